"""The whole rebuild, on a corpus and a benchmark small enough for a test."""

import json
import lzma
import shutil

import pytest

from kakiwake.check.homophones.decision import Decision
from kakiwake.check.homophones.screen import Screen
from kakiwake.check.homophones.tables import TABLES
from kakiwake.dictionary.guide import load_guide
from kakiwake.errors import KakiwakeError
from kakiwake.lab.data.benchmark import textbook_mistakes
from kakiwake.lab.train import fitting, screen_fitting
from kakiwake.model.export.export import export_model
from kakiwake.model.language_model import LanguageModel
from kakiwake.progress import no_progress


def test_rebuilt_tables_mark_mistakes_with_the_model_they_were_fitted_for(
    home, tiny_bert, tmp_path, monkeypatch
):
    (home / "model").mkdir()
    export_model(str(tiny_bert), home / "model")
    senses = [sense for group in load_guide() for word in group.words for sense in word.senses]
    text = "\n".join(example.text for sense in senses for example in sense.examples)
    (tmp_path / "guide.txt.xz").write_bytes(lzma.compress(text.encode()))
    mistakes = textbook_mistakes()
    rows = [{**vars(mistake), "wrong": mistake.wrong} for mistake in mistakes]
    (tmp_path / "errors-general.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "clean-a.txt").write_text("\n".join(m.corrected for m in mistakes), "utf-8")
    monkeypatch.setattr(screen_fitting, "_MISTAKES", 500)

    fitting.build_tables(tmp_path, tmp_path, tmp_path, no_progress, recount=True)

    model, screen = LanguageModel(), Screen(tmp_path)
    decision = Decision.load(tmp_path, model)
    assert decision.suits(model)
    wrong, right = (
        max(decision.chances(model, list(screen.unscreened(sentence))))
        for sentence in ("四月に人事移動があった。", "四月に人事異動があった。")
    )
    assert wrong > right

    shutil.copy(TABLES / "screen.npz", tmp_path)
    with pytest.raises(KakiwakeError, match="half rebuilt"):
        Decision.load(tmp_path, model)
