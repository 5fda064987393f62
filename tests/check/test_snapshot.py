"""Whole model-written texts, with some mistakes planted, so that any new mark shows as a diff.

After a refit, read the change and accept it:
    cd tests/check/snapshot
    kakiwake check essay.txt notes.tex report.md story.txt > findings.out
"""

import re
from pathlib import Path

from kakiwake.cli.app import main

FOLDER = Path(__file__).parent / "snapshot"
MARK = re.compile(r"^(\S+ \S+ -> [^ ,]+).* (\d+)%\)$", re.MULTILINE)
# Each processor rounds the model its own way, so a mark near the threshold may come and go.
CLEAR_PERCENT = 40


def marks(output, least_percent=0):
    return {mark for mark, percent in MARK.findall(output) if int(percent) >= least_percent}


def test_the_findings_are_those_that_were_last_read(ready_home, monkeypatch, capsys):
    monkeypatch.chdir(FOLDER)
    main(["check", "essay.txt", "notes.tex", "report.md", "story.txt"])
    now, read = capsys.readouterr().out, (FOLDER / "findings.out").read_text("utf-8")
    assert marks(now, CLEAR_PERCENT) - marks(read) == set()
    assert marks(read, CLEAR_PERCENT) - marks(now) == set()
    assert len(marks(now)) > 15
