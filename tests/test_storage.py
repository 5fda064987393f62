import contextlib
import errno
import os
import stat
import subprocess
import sys

import pytest

from kakiwake.messages import in_japanese
from kakiwake.storage import (
    StorageError,
    read_versioned_json,
    remove_leftovers,
    write_atomically,
    write_versioned_json,
)

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions and links")


@pytest.fixture
def manuscript(tmp_path):
    path = tmp_path / "原稿.txt"
    path.write_bytes(b"old")
    return path


@posix_only
def test_a_save_keeps_the_permissions(manuscript):
    manuscript.chmod(0o640)
    write_atomically(manuscript, b"new")
    assert manuscript.read_bytes() == b"new"
    assert stat.S_IMODE(manuscript.stat().st_mode) == 0o640


@posix_only
def test_a_new_file_gets_the_usual_permissions(manuscript):
    new = manuscript.with_name("あ" * 80 + ".txt")
    write_atomically(new, b"new")
    assert new.stat().st_mode == manuscript.stat().st_mode


@posix_only
def test_a_save_goes_through_a_link(manuscript):
    link = manuscript.with_name("link.txt")
    link.symlink_to(manuscript.name)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert manuscript.read_bytes() == b"new"


def test_a_read_only_file_is_left_alone(manuscript):
    manuscript.chmod(0o444)
    with pytest.raises(StorageError, match="read-only"):
        write_atomically(manuscript, b"new")
    assert manuscript.read_bytes() == b"old"


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_failed_save_leaves_the_old_file_and_nothing_else(manuscript, monkeypatch, failing):
    def full_disk(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, failing, full_disk)
    with pytest.raises(StorageError, match="No space") as caught:
        write_atomically(manuscript, b"new")
    assert "空き容量" in in_japanese(caught.value)
    assert manuscript.read_bytes() == b"old"
    assert list(manuscript.parent.iterdir()) == [manuscript]


@pytest.mark.parametrize(
    ("winerror", "failures", "saved"),
    [(5, 3, True), (32, 1, True), (33, 6, True), (32, 99, False), (112, 1, False)],
)
def test_a_file_held_for_a_moment_is_tried_again(
    manuscript, monkeypatch, winerror, failures, saved
):
    replace, waits = os.replace, []

    def held(*paths):
        if len(waits) < failures:
            error = OSError(errno.EACCES, "held")
            error.winerror = winerror
            raise error
        replace(*paths)

    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr("time.sleep", waits.append)
    with contextlib.nullcontext() if saved else pytest.raises(StorageError):
        write_atomically(manuscript, b"new")
    assert manuscript.read_bytes() == (b"new" if saved else b"old")
    assert sum(waits) < 2 and list(manuscript.parent.iterdir()) == [manuscript]


STALLED_SAVE = """
import os, pathlib, sys
from kakiwake.storage import write_atomically
os.fsync = lambda _: input("\\n")
write_atomically(pathlib.Path(sys.argv[1]), b"never")
"""


@posix_only
def test_the_copy_that_a_killed_save_left_goes_and_a_running_one_s_stays(manuscript):
    command = [sys.executable, "-c", STALLED_SAVE, manuscript]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            write_atomically(manuscript, b"new")
            assert len(list(manuscript.parent.iterdir())) == 2
        finally:
            process.kill()
    write_atomically(manuscript, b"newer")
    assert list(manuscript.parent.iterdir()) == [manuscript]


def test_without_locks_only_old_leftovers_go(manuscript, monkeypatch):
    monkeypatch.setattr("kakiwake.storage._lock", lambda _: False)
    old, new, other = (
        manuscript.with_name(f".kakiwake-{name}.tmp") for name in ("0" * 16, "1" * 16, "notes")
    )
    for path in (old, new, other):
        path.write_bytes(b"text")
    for path in (old, other):
        os.utime(path, (0, 0))
    remove_leftovers(manuscript)
    assert set(manuscript.parent.iterdir()) == {manuscript, new, other}


@pytest.mark.parametrize("name", ["missing/a.txt", ".", "原稿.txt/a.txt"])
def test_an_impossible_place_is_a_clear_error(manuscript, name):
    with pytest.raises(StorageError, match="Cannot save"):
        write_atomically(manuscript.parent / name, b"new")


def test_versioned_json_is_readable_and_comes_back(tmp_path):
    path = tmp_path / "new" / "settings.json"
    assert read_versioned_json(path, 1) is None
    content = {"word": "𠮟る", "path": "\udc82.txt"}
    write_versioned_json(path, 1, content)
    assert "𠮟る" in path.read_text("utf-8")
    assert read_versioned_json(path, 1) == content


@pytest.mark.parametrize(
    ("stored", "cause"),
    [(b'{"version": 2}', "version 2"), (b'{"ver', "damaged"), (b"[]", "damaged"), (b"", "damaged")],
)
def test_a_newer_or_damaged_file_is_never_overwritten(manuscript, stored, cause):
    manuscript.write_bytes(stored)
    with pytest.raises(StorageError, match=cause):
        write_versioned_json(manuscript, 1, {})
    assert manuscript.read_bytes() == stored
