"""Findings go back to the writer, and no manuscript is touched."""

import csv
import zipfile

import docx
import pytest


@pytest.fixture
def essays(tmp_path):
    (folder := tmp_path / "essays").mkdir()
    (folder / "a.txt").write_text("<b>は以外と簡単だった。\n健康に感心がある。", "utf-8")
    (folder / "b.txt").write_text("責任を追求した。", "utf-8")
    return folder


def send_to(editor, path):
    editor.window.sending.dialogs.path_to_save = lambda _: path
    return editor.window.sending


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_report_covers_the_work_and_says_what_was_not_read(start, essays, tmp_path):
    (essays / "c.docx").write_bytes(b"PK\x03\x04 broken")
    send_to(start(essays).settle(), tmp_path / "out.html").report("html")
    page = (tmp_path / "out.html").read_text("utf-8")
    assert all(part in page for part in ("意外", "追及", "c.docx", "&lt;b&gt;は"))


def test_a_report_names_an_included_file_that_was_not_checked(start, essays, tmp_path):
    (essays / "near.tex").write_text("川を渡った。", "utf-8")
    (essays / "main.tex").write_text("山を歩いた。\n\n\\input{near}\n\\input{../far}\n", "utf-8")
    send_to(start(essays).settle(), tmp_path / "out.csv").report("csv")
    notices = [row["Sentence"] for row in table(tmp_path / "out.csv") if not row["Written"]]
    assert notices == ["main.tex, line 4: ../far.tex is a file of its own. Open it to check it."]


def test_only_what_is_listed_is_sent(start, essays, tmp_path):
    editor = start(essays).settle()
    sending, chosen = send_to(editor, tmp_path / "out.csv"), editor.window.findings.filter
    chosen.kind.setCurrentIndex(chosen.kind.findData("here"))
    sending.report("csv")
    assert [row["Written"] for row in table(tmp_path / "out.csv")] == ["以外", "感心"]
    chosen.words.setText("感心")
    sending.report("csv")
    kept, notice = table(tmp_path / "out.csv")
    assert kept["Written"] == "感心" and "filter" in notice["Sentence"]


@pytest.mark.parametrize("name", ["a.txt", "b.txt"], ids=["in a tab", "without one"])
def test_a_manuscript_is_never_written_over(start, essays, dialogs, name):
    before, dialogs.answers = (essays / name).read_bytes(), ["OK"]
    send_to(start(essays).settle(), essays / name).report("csv")
    assert (essays / name).read_bytes() == before and name in dialogs.seen[0]


def test_an_unfinished_check_is_asked_about_and_named(start, essays, tmp_path, rules, dialogs):
    rules.gate.clear()
    dialogs.answers = ["Write Them Out"]
    send_to(start(essays / "a.txt"), tmp_path / "out.csv").report("csv")
    assert "had not finished" in table(tmp_path / "out.csv")[0]["Sentence"]


def test_a_word_copy_has_the_unsaved_text_and_tracks_the_findings(start, tmp_path):
    document = docx.Document()
    document.add_paragraph("問題は以外と簡単だった。")
    document.save(path := tmp_path / "report.docx")
    before = path.read_bytes()
    send_to(start(path).write("その").settle(), tmp_path / "copy.docx").annotate()
    with zipfile.ZipFile(tmp_path / "copy.docx") as copy:
        body, comments = (copy.read(f"word/{n}.xml").decode() for n in ("document", "comments"))
    assert "その問題" in body and "<w:ins " in body and "<w:del " in body and "意外" in comments
    assert path.read_bytes() == before
