import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import docx
import pytest
from rule_checker import Suspicion
from typer.testing import CliRunner

from kakiwake.check.checker import Checker
from kakiwake.check.ignores import Ignores, Scope
from kakiwake.check.sentence_cache import SentenceCache
from kakiwake.cli import check as command
from kakiwake.cli.app import app
from kakiwake.errors import KakiwakeError

WRONG = "問題は以外と簡単だった。"


class MarksOneWord(Checker):
    """Its own judge, with no model."""

    notice = None
    sensitivity = "normal"
    model = SimpleNamespace(device=SimpleNamespace(name="cpu"))

    def __init__(self):
        self.cache = SentenceCache(self)

    def suspect(self, sentences):
        starts = (sentence.find("以外") for sentence in sentences)
        return [(Suspicion(at, at + 2, ("意外", "遺骸"), 0.875),) * (at >= 0) for at in starts]

    def review(self, suspected, usage):
        return suspected

    def threshold(self, sensitivity):
        return 0.5


@pytest.fixture
def loads(monkeypatch):
    """The options of each load of the model, which gives the double."""
    calls = []
    monkeypatch.setattr(
        command, "_load_checker", lambda *options: calls.append(options) or MarksOneWord()
    )
    return calls


@pytest.fixture
def run(loads, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*args, stdin=None, charset="utf-8"):
        runner = CliRunner(charset=charset)
        return runner.invoke(app, ["check", *args], input=stdin, catch_exceptions=False)

    return run


def write(name, text=WRONG, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return name


def places(result):
    return [(Path(r["path"]).as_posix(), r["line"], r["column"]) for r in json.loads(result.stdout)]


def test_json_counts_code_points_from_one(run, loads):
    write("a.txt", f"題\r\n\r\n𠮟😀{WRONG}", "utf-16")
    result = run("a.txt", "--format", "json", "--sensitivity", "high", "--device", "cpu")
    assert (result.exit_code, loads) == (1, [("high", "cpu")])
    assert json.loads(result.stdout) == [
        {
            "path": "a.txt",
            "line": 3,
            "column": 6,
            "end_column": 8,
            "kind": "homophone",
            "word": "以外",
            "suggestions": ["意外", "遺骸"],
            "confidence": 0.875,
            "likely": True,
        }
    ]


def test_text_puts_carets_under_the_word(run):
    result = run(write("a.txt", f"題\nab\tｱ𠮟か\u3099{WRONG}\n次"))
    assert result.stdout.splitlines() == [
        "a.txt:2:11: 以外 -> 意外, 遺骸 (likely error, 88%)",
        f"  ab ｱ𠮟か\u3099{WRONG}",
        "  " + " " * 14 + "^^^^",
    ]
    assert result.stderr == "1 finding in 1 file.\n"


def test_a_japanese_locale_changes_the_words_but_not_the_place_or_the_json(run, request):
    in_english = run(write("a.txt"), "--format", "json").stdout
    request.getfixturevalue("japanese_locale")
    result = run("a.txt", "missing.txt")
    assert result.stdout.startswith("a.txt:1:4: 以外 -> 意外, 遺骸 (誤りの可能性が高い, 88%)\n")
    assert "missing.txt を読み込めません" in result.stderr
    assert "指摘は 1 件です" in result.stderr
    assert run("a.txt", "--format", "json").stdout == in_english


def test_a_long_line_is_trimmed_round_the_word(run):
    lines = run(write("a.txt", "あ" * 500 + "以外" + "い" * 500)).stdout.splitlines()
    assert lines[1:] == [f"  ...{'あ' * 16}以外{'い' * 16}...", " " * 37 + "^^^^"]


@pytest.mark.parametrize("output_format", ["text", "json"])
def test_control_characters_never_reach_the_terminal(run, output_format):
    name = "\x1b[2J\x9b\u202e"
    text = f"{name}{WRONG}"
    result = run("-", f"{name}.txt", "--stdin-name", name, "--format", output_format, stdin=text)
    assert "以外" in result.stdout or "\\u4ee5" in result.stdout
    assert not set("\x1b\x9b\u202e") & set(result.stdout + result.stderr)


def test_a_terminal_of_another_encoding_gets_escapes(run):
    write("a.txt", "𠮟以外")
    assert run("a.txt", charset="cp932").stdout.splitlines()[1:] == [
        "  \\U00020b9f以外",
        " " * 12 + "^^^^",
    ]
    output = run("a.txt", "--format", "json", charset="cp932").stdout_bytes
    assert json.loads(output)[0]["word"] == "以外"


@pytest.mark.parametrize("charset", ["ascii", "cp1252"])
def test_a_stream_with_no_japanese_gets_utf_8(run, charset):
    assert WRONG.encode() in run(write("a.txt"), charset=charset).stdout_bytes


@pytest.mark.parametrize("text", ["問題は意外と簡単だった。", ""])
def test_no_findings_exits_0(run, text):
    result = run(write("a.txt", text), "--format", "json")
    assert (result.exit_code, result.stdout) == (0, "[]\n")


def test_a_folder_is_searched_in_order_and_each_file_checked_once(run):
    for name in ("b.TXT", "sub/c.md", ".git/d.txt", "._b.txt", "~$e.docx", "f.py"):
        write(f"原稿/{name}")
    report = docx.Document()
    for text in ("題", "", WRONG):
        report.add_paragraph(text)
    report.save("原稿/a.docx")
    result = run("原稿", "./原稿/b.TXT", "--format", "json")
    assert places(result) == [("原稿/a.docx", 3, 4), ("原稿/b.TXT", 1, 4), ("原稿/sub/c.md", 1, 4)]
    assert result.exit_code == 1


def test_standard_input_is_plain_text_unless_it_is_named(run):
    data = f"`以外`\n\n{WRONG}".encode("cp932")
    assert places(run("-", "--format", "json", stdin=data)) == [("-", 1, 2), ("-", 3, 4)]
    named = run("-", "--format", "json", "--stdin-name", "a.md", stdin=data)
    assert places(named) == [("a.md", 3, 4)]


def test_the_encoding_can_be_named(run):
    assert run(write("a.txt", encoding="utf-16-le"), "--encoding", "utf-16-le").exit_code == 1


def test_it_carries_on_past_bad_files(run):
    result = run(write("a.txt", "\0"), "missing.txt", write("b.txt"), "--format", "json")
    assert (result.exit_code, places(result)) == (2, [("b.txt", 1, 4)])
    assert "a.txt: it is a binary" in result.stderr
    assert "Cannot read missing.txt" in result.stderr


@pytest.mark.parametrize("given", ["a.txt", "."])
def test_the_output_never_replaces_a_manuscript_that_could_not_be_read(run, given):
    data = Path(write("a.txt", encoding="utf-16-le")).read_bytes()
    with pytest.raises(KakiwakeError, match="name another file"):
        run(given, "--encoding", "utf-8", "-o", "a.txt")
    assert Path("a.txt").read_bytes() == data


def test_the_output_is_known_for_a_manuscript_under_another_name(run):
    Path("b.out").hardlink_to(write("a.txt"))
    with pytest.raises(KakiwakeError, match="name another file"):
        run("a.txt", "-o", "b.out")


def test_with_nothing_to_check_it_fails_without_loading_the_model(run, loads):
    result = run("scans", write("scans/a.rtf", "{\\rtf1}"))
    assert (result.exit_code, result.stdout, loads) == (2, "", [])
    assert "Nothing to check in scans" in result.stderr
    assert "0 findings" not in result.stderr


def test_text_that_was_not_checked_is_named_on_standard_error(run):
    write("論文/a.md", f"本文。\n\n```\nx\n\n{WRONG}")
    write("論文/b.rst")
    result = run("論文", "-", stdin="?????")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr.replace(os.sep, "/").splitlines() == [
        "Not checked, since their format is not supported: 論文/b.rst",
        "論文/a.md:3: ``` is not closed, so the text after it was not checked.",
        "-: No Japanese prose was found, so nothing was checked.",
        "0 findings in 2 files.",
        "Some text was not checked: see the notices above.",
    ]


def test_a_finding_in_a_pdf_has_its_page(run, shared):
    report = str(shared / "cases/works/report.pdf")
    rows = json.loads(run(report, "--format", "json").stdout)
    assert [row["page"] for row in rows if row["kind"] == "homophone"] == [1]
    assert "88%) [page 1]\n" in run(report).stdout


def test_excluded_files_are_left_out_even_when_named(run):
    for name in ("稿/old/a.txt", "稿/b.md", "稿/c.txt"):
        write(name)
    result = run("稿", "稿/b.md", "--exclude", "/old/", "--exclude", "*.md", "--format", "json")
    assert (places(result), result.stderr) == ([("稿/c.txt", 1, 4)], "")


@pytest.mark.parametrize(("chance", "status"), [(0.4, 0), (0.9, 1)])
def test_fail_on_likely_passes_what_is_only_worth_a_look(run, monkeypatch, chance, status):
    suspicion = Suspicion(3, 5, ("意外",), chance)
    monkeypatch.setattr(MarksOneWord, "suspect", lambda _, texts: [(suspicion,) for _ in texts])
    monkeypatch.setattr(MarksOneWord, "threshold", lambda *_: 0.3)
    result = run(write("a.txt"), "--fail-on", "likely")
    assert (result.exit_code, "以外 -> 意外" in result.stdout) == (status, True)
    assert run("a.txt").exit_code == 1


def test_each_document_follows_the_nearest_work_file(run):
    settings = 'exclude = ["old/"]\nwords = ["想定以外"]\n[prefer]\n"サーバー" = ["サーバ"]'
    write("稿/kakiwake.toml", settings)
    for name in ("稿/一部/a.txt", "稿/old/b.txt", "c.txt"):
        write(name, "想定以外のサーバ。")
    rows = json.loads(run(".", "--format", "json").stdout)
    assert [(Path(row["path"]).name, row["kind"]) for row in rows] == [
        ("c.txt", "homophone"),
        ("a.txt", "term"),
    ]
    named = run("稿/old/b.txt")
    assert (named.exit_code, "kakiwake.toml excludes them" in named.stderr) == (0, True)


def test_a_mistake_in_the_work_file_stops_the_run_before_the_model_loads(run, loads):
    write("kakiwake.toml", "version = 1\nwords = 3")
    with pytest.raises(KakiwakeError, match=r"kakiwake\.toml:2: "):
        run(write("a.txt"))
    assert loads == []


def test_a_folder_s_documents_are_evidence_for_each_other(run, monkeypatch):
    def review(_, suspected, usage):
        return [() if usage.count("以外") > 1 else found for found in suspected]

    monkeypatch.setattr(MarksOneWord, "review", review)
    names = write("稿/1.txt"), write("稿/2.txt")
    assert (run("稿").exit_code, run(*names).exit_code) == (0, 1)


def test_the_ignore_list_is_honoured(run):
    Ignores().add(Scope.ONCE, WRONG, 3, 5, Path(write("a.txt")).absolute())
    assert places(run("a.txt", write("b.txt"), "--format", "json")) == [("b.txt", 1, 4)]


def test_notices_go_to_standard_error(run, monkeypatch):
    monkeypatch.setattr(MarksOneWord, "notice", "Fitted for another model.")
    Ignores().path.write_text("{")
    result = run(write("a.txt"), "--format", "json")
    assert places(result) == [("a.txt", 1, 4)]
    assert "another model" in result.stderr
    assert "ignores.json is damaged" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX pipes")
def test_a_closed_pipe_ends_the_run_quietly():
    script = "from kakiwake.cli.check_output import write_output; exit(write_output('a') + 7)"
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-c", script], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (7, b"")


def test_the_real_model_finds_a_mistake_through_markup(ready_home, tmp_path, capsys):
    from kakiwake.cli.app import main

    path = write(tmp_path / "a.md", "# 報告\n\n問題は**以外**と\n簡単だった。\n", "cp932")
    assert main(["check", str(path), "--format", "json"]) == 1
    (row,) = json.loads(capsys.readouterr().out)
    assert (row["line"], row["column"], row["suggestions"][0]) == (3, 6, "意外")
