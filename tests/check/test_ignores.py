import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kakiwake.check.finding import Finding
from kakiwake.check.ignores import Ignore, Ignores, Scope
from kakiwake.storage import StorageError

TEXT = "前の文。問題は以外と簡単だ。次の文。\n彼は以外に速い。"
REPORT, NOVEL = Path("report.txt"), Path("novel.txt")


def marked(text=TEXT, document=REPORT):
    """What follows each 以外 that is still marked, as a fresh process sees it."""
    findings = [Finding(*m.span(), m[0], ("意外",), 0.9, True) for m in re.finditer("以外", text)]
    return "".join(text[finding.end] for finding in Ignores().filter(findings, text, document))


def ignore_first(scope, document=REPORT):
    return Ignores().add(scope, TEXT, 7, 9, document)


@pytest.mark.parametrize(
    ("scope", "here", "elsewhere"),
    [(Scope.ONCE, "に", "とに"), (Scope.DOCUMENT, "", "とに"), (Scope.ALWAYS, "", "")],
)
def test_each_scope_reaches_so_far_and_can_be_taken_back(scope, here, elsewhere):
    ignore = ignore_first(scope)
    assert (marked(), marked(document=NOVEL)) == (here, elsewhere)
    assert Ignores().entries() == [ignore]
    Ignores().remove(ignore)
    assert marked() == "とに"


def test_once_survives_edits_to_other_sentences_but_not_to_its_own():
    ignore_first(Scope.ONCE)
    assert marked("題\n\u3000問題は以外と簡単だ！\n") == ""
    assert marked("試験は以外と簡単だ。") == "と"


def test_a_document_is_known_by_any_spelling_of_its_path():
    ignore_first(Scope.DOCUMENT)
    assert marked(document=Path.cwd() / "x" / ".." / REPORT) == ""


def test_entries_move_from_an_untitled_document_and_are_copied_from_a_file():
    ignore_first(Scope.DOCUMENT, "untitled-1")
    Ignores().rename("untitled-1", REPORT)
    Ignores().rename(REPORT, NOVEL)
    assert [marked(document=d) for d in ("untitled-1", REPORT, NOVEL)] == ["とに", "", ""]


def test_the_stored_format():
    ignore_first(Scope.ONCE, "untitled-1")
    ignore_first(Scope.ALWAYS)
    ignore_first(Scope.ALWAYS)
    once = {"document": "untitled-1", "before": "問題は", "after": "と簡単だ"}
    assert json.loads(Ignores().path.read_bytes()) == {
        "version": 1,
        "ignores": [{"scope": "once", "word": "以外", **once}, {"scope": "always", "word": "以外"}],
    }


def test_writers_at_once_lose_nothing_and_a_reader_sees_them():
    reader = Ignores()
    assert reader.entries() == []
    words = "亜意宇絵尾化木区"
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda word: Ignores().add(Scope.ALWAYS, word, 0, 1, REPORT), words))
    assert set(reader.entries()) == {Ignore(Scope.ALWAYS, word) for word in words}


@pytest.mark.parametrize(
    "stored",
    [
        "{",
        '{"version": 2, "ignores": []}',
        '{"version": 1}',
        '{"version": 1, "ignores": ["以外"]}',
        '{"version": 1, "ignores": [{"scope": "never", "word": "以外"}]}',
        '{"version": 1, "ignores": [{"scope": "always", "word": []}]}',
    ],
)
def test_a_bad_file_hides_no_mark_and_is_kept(stored):
    ignores = Ignores()
    ignores.path.write_text(stored, "utf-8")
    assert marked() == "とに"
    assert "ignores.json" in str(ignores.problem)
    with pytest.raises(StorageError):
        ignore_first(Scope.ALWAYS)
    assert ignores.path.read_text("utf-8") == stored


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_only_the_user_can_read_the_list_even_an_old_one():
    ignores = Ignores()
    ignores.add(Scope.ONCE, "問題は以外と簡単だ。", 3, 5, "untitled")
    assert ignores.path.stat().st_mode & 0o777 == 0o600
    ignores.path.chmod(0o644)
    assert len(Ignores().entries()) == 1
    assert ignores.path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "row",
    [
        {"scope": "always"},
        {"scope": "document", "document": "untitled"},
        {"scope": "once", "document": "untitled", "before": "貴様に幻", "after": "の力を見せる"},
    ],
)
def test_an_entry_for_part_of_a_word_silences_the_word_if_that_part_is_what_changes(row, tmp_path):
    file = tmp_path / "ignores.json"
    file.write_text(json.dumps({"version": 1, "ignores": [{"word": "装", **row}]}))
    same, other = (Finding(3, 5, "幻装", (each,), 0.6, True) for each in ("幻想", "現装"))
    assert Ignores(file).filter([same, other], "貴様に幻装の力を見せる。", "untitled") == [other]
