import json

import pytest

from kakiwake.check.homophones.suspicion import Suspicion
from kakiwake.cli.app import main
from kakiwake.errors import KakiwakeError
from kakiwake.lab.data import read_marks
from kakiwake.lab.data.benchmark import (
    Mistake,
    clean_documents_by_genre,
    mistakes_by_kind,
    read_mistakes,
)
from kakiwake.lab.data.overlap import Runs
from kakiwake.lab.evaluate.accuracy import CleanMark, CleanText, measure_accuracy
from kakiwake.lab.evaluate.pairs import Row, detection, judge, word_accuracy
from kakiwake.progress import no_progress


def test_accuracy_on_a_fixed_subset_has_not_dropped(checker, shared, monkeypatch):
    kinds = mistakes_by_kind(shared / "eval", "fit")
    subset = {kind: kinds[kind][::2] for kind in ("general", "writers", "textbook")}
    monkeypatch.setattr("kakiwake.lab.evaluate.accuracy.mistakes_by_kind", lambda *_: subset)
    result = measure_accuracy(checker, shared / "eval", "fit", every=12)
    normal, high = map(checker.judge.threshold, ("normal", "high"))
    assert result.among_candidates("general") >= 0.95
    assert result.found("general", normal) >= 0.77
    assert result.found("general", high) >= 0.89
    assert result.found("writers", normal) >= 0.81
    assert result.first_right("general", normal) >= 0.95
    assert result.corrected("textbook", normal) >= 0.94
    assert result.false_marks(normal) <= 0.4
    assert result.false_marks(high) <= 1.4


def test_a_mark_that_was_read_as_a_real_error_is_not_false(tmp_path, monkeypatch):
    sentence = "問題は以外と簡単だ。"
    (tmp_path / "marks.tsv").write_text(f"{read_marks.sentence_key(sentence)}\t3\t5\terror\n")
    monkeypatch.setattr(read_marks, "READ_MARKS", tmp_path / "marks.tsv")
    monkeypatch.setattr(read_marks, "_verdicts", read_marks._verdicts.__wrapped__)
    marks = [
        CleanMark(sentence, Suspicion(*at, ("",), 1), read_marks.is_real_error(sentence, *at))
        for at in ((0, 2), (4, 6))
    ]
    assert CleanText(1, 1000, marks).false_marks(0.5) == 1


def test_the_command_reports_and_lists_what_went_wrong(ready_home, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(Mistake, "part", "fit")
    textbook = [Mistake("人事移動の季節だ。", 2, 4, "異動")]
    monkeypatch.setattr("kakiwake.lab.data.benchmark.written_mistakes", lambda _: textbook)
    rows = [
        {"text": "健康に感心がある。", "start": 3, "end": 5, "wrong": "感心", "right": "関心"},
        {"text": "庭に犬がいる。", "start": 2, "end": 3, "wrong": "犬", "right": "猫"},
    ]
    (tmp_path / "errors-general.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "clean-diary.txt").write_text("問題は以外と簡単だ。\n" + "あ" * 490, "utf-8")
    assert main(["evaluate", "accuracy", str(tmp_path), "--part=fit", f"--output={tmp_path}"]) == 0
    printed = capsys.readouterr().out
    assert "| general (2): found | 50.0% | 50.0% | 50.0% |" in printed
    assert "| false marks: mean | 2.00 | 2.00 | 2.00 |" in printed
    assert "general\tcandidates\t0.000\t犬\t猫" in (tmp_path / "misses.tsv").read_text("utf-8")
    assert "以外\t意外" in (tmp_path / "false-marks.tsv").read_text("utf-8")
    assert (tmp_path / "found-against-false-marks.png").stat().st_size


def test_a_pair_stays_in_one_part_however_it_is_inflected():
    pairs = [("別れ", "分かれ"), ("分かれる", "別れる"), ("枝別れ", "枝分かれ")]
    assert len({Mistake(wrong, 0, len(wrong), right).pair for wrong, right in pairs}) == 1


def test_the_parts_of_clean_text_share_no_line_and_lose_none(tmp_path):
    lines = [str(number) for number in range(450)]
    (tmp_path / "clean-a.txt").write_text("\n".join(lines))
    fit, report = (
        [line for document in clean_documents_by_genre(tmp_path, part)["a"] for line in document]
        for part in ("fit", "report")
    )
    assert sorted(fit + report) == sorted(lines)
    assert len(report) == 200


def test_training_text_that_shares_twenty_characters_with_the_benchmark_is_known():
    text = "".join(map(chr, range(0x4E00, 0x4E40)))
    lines = ["前" + text[5:25] + "後", "前" + text[5:24] + "後", text[24:30], text[-20:]]
    assert list(Runs([text]).shared_by(lines)) == [True, False, False, True]


def test_a_bad_row_is_named_by_its_line(tmp_path):
    row = {"text": "以外と", "start": 1, "end": 3, "wrong": "以外", "right": "意外"}
    (tmp_path / "e.jsonl").write_text("\n" + json.dumps(row))
    with pytest.raises(KakiwakeError, match=r"e\.jsonl:2"):
        read_mistakes(tmp_path / "e.jsonl")


def test_the_papers_measures():
    rows = [Row("", word, "") for word in ["追及"] * 4 + ["追求"] * 4]
    always_prefers_the_first = [(False, True)] * 4 + [(True, False)] * 4
    assert detection(rows, always_prefers_the_first, ("追及", "追求")) == (50, 50)
    assert word_accuracy(rows, always_prefers_the_first, "追求") == 0


def test_every_method_marks_a_plain_swap_and_not_the_original(checker):
    verdicts = judge(checker, [Row("企業は利益を", "追求", "する。")], no_progress)
    assert list(verdicts.values()) == [[(False, True)]] * 3
