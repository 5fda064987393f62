from pathlib import Path

import pytest

from kakiwake.documents import inputs


@pytest.fixture
def names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("[稿]").mkdir()
    for name in ("b.txt", "a.txt", "~$a.txt", "c.md", "[稿]/[1].txt", "[稿]/1.txt"):
        Path(name).write_text("本文", encoding="utf-8")

    def read(*paths):
        found = inputs.read_inputs(paths)
        return [Path(each.name).as_posix() for each in found.documents], len(found.failures)

    return read


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("*.txt", ["a.txt", "b.txt"]),
        ("?.md", ["c.md"]),
        ("[稿]/[1]*", ["[稿]/[1].txt"]),
        ("**/1.txt", ["[稿]/1.txt"]),
        ("*.docx", []),
    ],
)
def test_patterns_are_expanded_where_the_shell_does_not(names, monkeypatch, pattern, expected):
    monkeypatch.setattr(inputs, "_SHELL_EXPANDS_PATTERNS", False)
    assert names(pattern) == (expected, 0 if expected else 1)


def test_a_quoted_pattern_is_a_name_where_the_shell_expands(names, monkeypatch):
    monkeypatch.setattr(inputs, "_SHELL_EXPANDS_PATTERNS", True)
    assert names("*.txt") == ([], 1)


PROSE = "健康に感心がある。\n"


@pytest.fixture
def found(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(files, *paths):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")
        read = inputs.read_inputs(paths or ["."])
        assert read.failures == []
        names = [Path(each.name).as_posix() for each in read.documents]
        return names, sorted(notice.replace("\\", "/") for notice in read.notices)

    return read


@pytest.mark.parametrize(
    "names",
    [
        ["第2話.txt", "第３話.txt", "第10話.txt"],
        ["第一章.md", "第二章.md", "第三章.md", "第十章.md", "第十二章.md", "第二十章.md"],
        ["2/b.txt", "10/a.txt", "Ch9.tex", "ch10.tex"],
    ],
)
def test_chapters_sort_as_people_count(found, names):
    assert found(dict.fromkeys(reversed(names), PROSE)) == (names, [])


def test_a_folder_run_honours_gitignore_and_names_the_prose_that_it_passes_over(found):
    files = {".git/HEAD": "", ".gitignore": "out/\n*.md\n", "稿/.gitignore": "!a.md\n"}
    for name in ("a.md", "b.md", "out/c.txt", "node_modules/d.txt", ".e.txt", "f.rst", "g.py"):
        files[f"稿/{name}"] = PROSE
    files |= {"稿/h.odt": "", "稿/Makefile": f"# {PROSE}", "稿/english.md": "No prose."}
    assert found(files, "稿") == (
        ["稿/a.md"],
        [
            "Not checked, since .gitignore lists them: 稿/b.md, 稿/out",
            "Not checked, since their format is not supported: 稿/f.rst, 稿/h.odt",
            "Not checked, since they are hidden, or links to folders: 稿/.e.txt",
        ],
    )
    assert found({}, "稿/out", "稿/b.md") == (["稿/out/c.txt", "稿/b.md"], [])


def test_a_chapter_that_is_only_included_is_named(found):
    files = {"main.tex": "\\input{ch/1}\n%\\input{ch/2}\n\\input{macros}", "macros.tex": "\\def"}
    files |= {"ch/1.tex": PROSE, "ch/2.tex": PROSE, "main.aux": "", "main.pdf": ""}
    assert found(files, "main.tex")[1] == [
        "main.tex includes ch/1.tex, which was not checked. Name it, or its folder."
    ]
    assert found({})[1] == [
        "Not checked, since they were typeset from a source beside them: main.pdf"
    ]


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("\\input ch1", "ch1.tex"),
        ("\\input{1.2}", "1.2.tex"),
        ("\\input{ch1.ltx}", "ch1.ltx"),
        ("\\input{ch1.txt}", "ch1.txt"),
        ("\\subimport{ch/}{one}", "ch/one.tex"),
    ],
)
def test_an_included_chapter_is_named_however_its_name_is_given(found, command, name):
    assert found({"main.tex": command, name: PROSE}, "main.tex")[1] == [
        f"main.tex includes {name}, which was not checked. Name it, or its folder."
    ]
