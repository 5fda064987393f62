"""Whole model-written texts, with some mistakes planted, so that any new mark shows as a diff.

After a refit, read the change and accept it:
    cd tests/check/snapshot
    kakiwake check essay.txt notes.tex report.md story.txt > findings.out
"""

from pathlib import Path

from kakiwake.cli.app import main

FOLDER = Path(__file__).parent / "snapshot"


def test_the_findings_are_those_that_were_last_read(ready_home, monkeypatch, capsys):
    monkeypatch.chdir(FOLDER)
    main(["check", "essay.txt", "notes.tex", "report.md", "story.txt"])
    assert capsys.readouterr().out == (FOLDER / "findings.out").read_text("utf-8")
