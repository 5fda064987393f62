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
