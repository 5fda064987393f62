import json

import pytest

from kakiwake.dictionary.core import CORE_FOLDER
from kakiwake.dictionary.guide import GUIDE_FOLDER
from kakiwake.errors import KakiwakeError
from kakiwake.lab.data import benchmark
from kakiwake.lab.evaluate.pairs import read_pairs

ROW = {
    "text": "以外と簡単だ。",
    "start": 0,
    "end": 2,
    "wrong": "以外",
    "right": "意外",
    "word": "以外",
}
READERS = [benchmark.read_mistakes, read_pairs, lambda path: list(benchmark.all_text(path.parent))]


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("bad", ["{", "{}", "[]", json.dumps(ROW | {"end": 0, "wrong": ""})])
def test_a_bad_row_is_named_and_a_blank_line_is_passed_over(tmp_path, read, bad):
    path = tmp_path / "rows.jsonl"
    path.write_text(f"{json.dumps(ROW)}\n\n")
    assert read(path)
    path.write_text(f"{json.dumps(ROW)}\n\n{bad}\n")
    with pytest.raises(KakiwakeError, match=r"rows\.jsonl:3"):
        read(path)


def test_any_run_of_empty_lines_ends_one_document(tmp_path):
    (tmp_path / "clean-a.txt").write_text("a\n\n\n\nb\nc\n\n\nd\n")
    assert benchmark.clean_documents_by_genre(tmp_path, "fit") == {"a": [["a"], ["d"]]}


def test_a_genre_with_no_text_to_report_on_is_refused(tmp_path):
    (tmp_path / "clean-a.txt").write_text("a\nb\n")
    with pytest.raises(KakiwakeError, match="two documents"):
        benchmark.clean_documents_by_genre(tmp_path, "report")


@pytest.mark.parametrize("kind", benchmark.WRITTEN)
def test_no_reported_sentence_is_an_example_that_the_detector_is_trained_on(kind):
    paths = [*GUIDE_FOLDER.glob("*.txt"), *CORE_FOLDER.glob("*.txt")]
    text = "".join(path.read_text("utf-8") for path in paths).replace("{", "").replace("}", "")
    reported = [one.corrected for one in benchmark.written_mistakes(kind) if one.part == "report"]
    assert [sentence for sentence in reported if sentence in text] == []
