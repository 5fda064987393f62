"""The whole rebuild, on a corpus, a benchmark and a model small enough for a test."""

import json
import lzma

import pytest

from kakiwake.check.homophones.judge import Judge
from kakiwake.cli.app import main
from kakiwake.dictionary.guide import load_guide
from kakiwake.lab.data.benchmark import TEXTBOOK, Mistake, written_mistakes
from kakiwake.lab.train import decision_fitting, fitting, screen_fitting
from kakiwake.lab.train.decision_examples import Amounts, made_in
from kakiwake.lab.train.stages import Stages
from kakiwake.model.export.export import export_model
from kakiwake.model.language_model import LanguageModel
from kakiwake.progress import no_progress


@pytest.fixture
def inputs(tmp_path, monkeypatch):
    senses = [sense for group in load_guide() for word in group.words for sense in word.senses]
    text = "\n".join(example.text for sense in senses for example in sense.examples)
    (tmp_path / "guide.txt.xz").write_bytes(lzma.compress(text.encode()))
    (tmp_path / "words.tsv.xz").write_bytes(lzma.compress("イドウ\t異動\t1\t1\t1\t-9\n".encode()))
    mistakes = written_mistakes(TEXTBOOK)
    rows = [{**vars(one), "wrong": one.wrong, "before": one.corrected} for one in mistakes]
    (tmp_path / "errors-general.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "clean-a.txt").write_text("\n".join(m.corrected for m in mistakes), "utf-8")
    monkeypatch.setattr(screen_fitting, "_MISTAKES", 500)
    monkeypatch.setattr(screen_fitting, "_CLEAN_CHARACTERS", 5_000)
    for name in ("_AMOUNTS", "_PLAIN_AMOUNTS"):
        monkeypatch.setattr(decision_fitting, name, Amounts(0, 200, 100, 50, 50))
    return fitting.Inputs(tmp_path, tmp_path, tmp_path / "words.tsv.xz")


def test_rebuilt_tables_mark_mistakes_with_the_model_they_were_fitted_for(
    home, tiny_bert, tmp_path, inputs
):
    (home / "model").mkdir()
    export_model(str(tiny_bert), home / "model")
    fitting.build_tables(inputs, tmp_path / "tables", tmp_path / "cache", (), no_progress)

    judge = Judge(LanguageModel(), tmp_path / "tables")
    assert judge.notice is None
    wrong, right = (
        max((one.chance for one in found), default=0)
        for found in judge.suspect(["四月に人事移動があった。", "四月に人事異動があった。"])
    )
    assert wrong > right


def test_a_users_own_decision_suits_their_model(home, tiny_bert, tmp_path, inputs):
    (home / "model").mkdir()
    export_model(str(tiny_bert), home / "model")
    assert Judge(LanguageModel()).notice
    assert main(["fit", "decision", str(tmp_path)]) == 0
    assert Judge(LanguageModel()).notice is None


def test_without_a_gpu_the_detector_is_not_trained(home, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    folder, cache = str(tmp_path), tmp_path / "cache"
    assert main(["fit", "detector", folder, folder, "--sources", folder, "--cache", str(cache)])
    assert "GPU" in capsys.readouterr().err
    assert not cache.exists()


@pytest.mark.parametrize(
    ("habit", "expected"),
    [
        (False, ["課程を見る。", "猫がいる。", "その過程と過程。"]),
        (True, ["課程を見る。", "猫がいる。", "その課程と課程。"]),
    ],
)
def test_every_sentence_that_a_made_mistake_changes_is_a_case(habit, expected):
    clean = ["過程を見る。", "猫がいる。", "その過程と過程。"]
    cases = made_in(clean, Mistake("課程を見る。", 0, 2, "過程"), habit=habit)
    assert [case.sentence for case in cases] == [one for one in expected if one not in clean]
    assert all(case.document is cases[0].document and case.document == expected for case in cases)
    assert {case.mistake.wrong for case in cases} == {"課程"}


def test_a_stage_is_made_again_only_when_its_input_changes_or_it_was_cut_short(tmp_path):
    source, made = tmp_path / "input", []

    def run(redo=(), fails=False):
        def make(folder):
            made.append(source.read_text())
            (folder / "output").write_text(source.read_text())
            if fails:
                raise KeyboardInterrupt

        Stages(tmp_path / "cache", redo, no_progress).run("copy", [source], make)

    source.write_text("a")
    run(), run(), run(redo=["copy"])
    source.write_text("b")
    with pytest.raises(KeyboardInterrupt):
        run(fails=True)
    run(), run()
    assert made == ["a", "a", "b", "b"]
