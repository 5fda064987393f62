"""The whole checker, through the real model."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kakiwake import Checker
from kakiwake.check import sentence_cache
from kakiwake.check.homophones.network import Network
from kakiwake.check.homophones.opinions import with_opinions
from kakiwake.check.homophones.screen import OPEN_GATES
from kakiwake.check.homophones.tables import DECISION, TABLES, verify_tables
from kakiwake.dictionary.guide import guide_phrases
from kakiwake.documents.prose import Markup
from kakiwake.errors import KakiwakeError
from kakiwake.lab.data.benchmark import TEXTBOOK, written_mistakes
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.store import (
    DETECTOR_GRAPHS,
    FLOAT_GRAPHS,
    QUANTISED_GRAPH,
    Manifest,
)

MISTAKES = [
    ("問題は以外と簡単だった。", "以外", ["意外"]),
    ("健康に感心がある。", "感心", ["関心"]),
    ("体重を図った。", "図っ", ["量っ", "測っ", "計っ"]),
    ("政府の責任を追求する。", "追求", ["追及"]),
    ("四月に人事移動があった。", "移動", ["異動"]),
    ("国民は税金を治める。", "治める", ["納める"]),
    ("この図形は左右対象だ。", "対象", ["対称"]),
    ("彼は法律の専問家だ。", "専問", ["専門"]),
]


def corrected(text, findings):
    for finding in reversed(findings):
        text = text[: finding.start] + finding.suggestions[0] + text[finding.end :]
    return text


@pytest.mark.parametrize(("text", "wrong", "rights"), MISTAKES)
def test_a_mistake_is_corrected_and_its_correction_is_left_alone(checker, text, wrong, rights):
    fitting = [text.replace(wrong, right) for right in rights]
    assert corrected(text, checker.check(text)) in fitting
    assert [checker.check(one) for one in fitting] == [[]] * len(fitting)


def test_the_phrases_of_the_guide_are_hardly_ever_marked(checker):
    phrases = guide_phrases()[::100]
    marked = [phrase for phrase in phrases if checker.check(phrase + "。")]
    assert len(marked) < 0.005 * len(phrases), marked


@pytest.mark.parametrize("heading", ["決裁", "異動", "仕様", "清算", "本研究の構成"])
def test_a_heading_has_too_little_context_to_be_marked(checker, heading):
    assert checker.check(f"{heading}\n\nこの章では、全体の流れを述べる。") == []


def test_a_mistake_in_every_heading_is_found_from_the_text_below(checker):
    text = "\n".join(
        f"{topic}の課程\nここでは、{topic}の過程で起きることを述べる。"
        for topic in ("発酵", "乾燥", "熟成")
    )
    assert corrected(text, checker.check(text)) == text.replace("課程", "過程")


def test_markup_is_hidden_and_survives_a_correction(checker):
    text = "# 𠮟\n\n`以外と`\n\n**健康**に\n｜感心《かんしん》がある。\n"
    assert corrected(text, checker.check(text, Markup.MARKDOWN)) == text.replace("感心", "関心")


@pytest.mark.parametrize(
    ("stored", "mended"),
    [
        ("健康に感心か\u3099ある。", "健康に関心か\u3099ある。"),
        ("健康に感\u2f3cがある。", "健康に関心がある。"),
        ("健康に感\u200b心がある。", "健康に関\u200b心がある。"),
        ("政府の責任を追\U000e0100求する。", "政府の責任を追\U000e0100及する。"),
        ("話の辻\U000e0100妻が合わない。", "話の辻\U000e0100褄が合わない。"),
        ("国民は税金を治\ufe00める。", "国民は税金を納める。"),
        ("政府の責任を追\U000e0100及する。", "政府の責任を追\U000e0100及する。"),
    ],
)
def test_how_characters_are_stored_makes_no_difference(checker, stored, mended):
    assert corrected(stored, checker.check(stored)) == mended


def test_the_plainest_mistake_is_not_called_certain(checker):
    (found,) = checker.check("本研究では、地域の健康への感心が高まった過程を調べる。")
    assert 0.9 < found.confidence <= 0.99


def test_a_users_own_fit_is_used_and_a_damaged_one_is_named(language_model, home):
    Network({"features": np.array(["old"]), "tables": np.array("others")}).save(home / DECISION)
    assert Checker(model=language_model).check(MISTAKES[0][0])
    own = Network.load(TABLES / DECISION)
    own.arrays |= {"normal": np.array(2.0), "tables": np.array(verify_tables(TABLES))}
    own.save(home / DECISION)
    assert Checker(model=language_model).check(MISTAKES[0][0]) == []
    (home / DECISION).write_bytes((home / DECISION).read_bytes()[:999])
    with pytest.raises(KakiwakeError, match=DECISION):
        Checker(model=language_model)


def test_only_doubts_that_could_become_marks_get_the_closer_look(checker, monkeypatch):
    asked = []

    def noted(model, doubts, opinions):
        asked.extend(doubt.rival for doubt in doubts)
        return with_opinions(model, doubts, opinions)

    monkeypatch.setattr("kakiwake.check.homophones.decision.with_opinions", noted)
    judge, sentence = checker.judge, "この問題は以外と簡単だった。"
    ((_, scan),) = judge.screen.read([sentence], OPEN_GATES)
    doubts = judge.screen.rivals(sentence, scan, OPEN_GATES)
    chances = judge.decision.chances(checker.model, doubts)
    assert doubts[chances.argmax()].rival == "意外"
    assert "意外" in asked
    assert len(asked) < len(doubts) / 2


@pytest.mark.parametrize("filler", ["今日は晴れて風も穏やかだったが、", "あ", "山", "abc "])
def test_text_without_full_stops_is_checked_to_its_end(checker, filler):
    text = filler * (3000 // len(filler)) + "、この問題は以外と簡単だった"
    assert checker.check(text)[-1].start == text.index("以外")


def test_sensitivities_nest(language_model):
    text = "\n".join(mistake.text for mistake in written_mistakes(TEXTBOOK)[::2])
    checker, found = Checker(model=language_model), []
    for checker.sensitivity in ("low", "normal", "high"):
        found.append(set(checker.check(text)))
    assert found[0] < found[1] < found[2]
    assert {finding.likely for finding in found[2]} == {True, False}


def test_a_small_cache_changes_nothing(checker, language_model, monkeypatch):
    text = "".join(text for text, _, _ in MISTAKES * 2)
    expected = checker.check(text)
    monkeypatch.setattr(sentence_cache, "_CACHED_SENTENCES", 3)
    forgetful = Checker(model=language_model)
    assert forgetful.check(text) == forgetful.check(text) == expected
    assert len(forgetful.cache) == 3


@settings(max_examples=40)
@given(st.lists(st.sampled_from(["健康に感心がある", *"。\r\n\0\ud800𠮟😀\ufe00\xa0々《》「」"])))
def test_findings_point_at_their_word_in_any_text(checker, pieces):
    text = "".join(pieces)
    assert all(text[found.start : found.end] == found.word for found in checker.check(text))


def test_the_float_graph_agrees_with_the_quantised_one(checker, model_folder, tmp_path):
    floats = dict(zip((QUANTISED_GRAPH, *DETECTOR_GRAPHS), FLOAT_GRAPHS, strict=True))
    manifest = Manifest.read(model_folder)
    for name in manifest.checksums:
        (tmp_path / name).symlink_to(model_folder / floats.get(name, name))
    replace(manifest, checksums={}).write(tmp_path)
    mistakes = written_mistakes(TEXTBOOK)[::7]
    text = "\n".join(line for mistake in mistakes for line in (mistake.text, mistake.corrected))
    exact, quantised = (
        {(found.start, found.suggestions[0]) for found in one.check(text)}
        for one in (Checker(model=LanguageModel("cpu", tmp_path)), checker)
    )
    assert len(exact & quantised) >= 0.95 * len(exact | quantised) > 50


def test_checking_imports_neither_torch_nor_qt(ready_home):
    program = (
        "import sys, kakiwake; assert kakiwake.Checker().check('健康に感心がある。'); "
        "print([m for m in ('torch', 'transformers', 'PySide6', 'onnx') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
