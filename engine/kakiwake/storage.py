"""Writing users' files so that a failure or a crash leaves the old file whole."""

import contextlib
import errno
import json
import os
import re
import secrets
import stat
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message

_CAUSES = {
    errno.EACCES: Message("Permission denied"),
    errno.EPERM: Message("Operation not permitted"),
    errno.EDQUOT: Message("Disk quota exceeded"),
    errno.EISDIR: Message("Is a directory"),
    errno.ENAMETOOLONG: Message("File name too long"),
    errno.ENOENT: Message("No such file or directory"),
    errno.ENOSPC: Message("No space left on device"),
    errno.EROFS: Message("Read-only file system"),
}
_PRIVATE = 0o600
_TEMPORARY = re.compile(r"\.kakiwake-[0-9a-f]{16}\.tmp")
# No save takes this long.
_ABANDONED_SECONDS = 60
# Windows' access denied, sharing violation and lock violation, which a virus scanner or OneDrive
# causes for a moment while it reads a file.
_HELD = (5, 32, 33)
_RETRY_SECONDS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


class StorageError(KakiwakeError):
    """A file could not be read or written. What was on the disk is unchanged."""


def system_cause(error: OSError) -> str:
    """The system's reason for a failure, translated where it is a common one."""
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)


def reading_error(path: Path, error: OSError) -> StorageError:
    return StorageError(
        Message("Cannot read {path}: {cause}.", path=path, cause=system_cause(error))
    )


def writing_error(path: Path, error: OSError) -> StorageError:
    return StorageError(
        Message("Cannot save {path}: {cause}.", path=path, cause=system_cause(error))
    )


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace the file, or the one a link points to, keeping its owner and permissions.

    A `private` file can be read by its owner alone, whatever the old one allowed.
    """
    target = Path(os.path.realpath(path))
    try:
        old = target.stat() if target.exists() else None
        if old and not stat.S_ISREG(old.st_mode):
            raise StorageError(
                Message("Cannot save {path}: it is not an ordinary file.", path=path)
            )
        # A rename needs only the folder's permission, so it would replace a read-only file.
        if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
            raise StorageError(
                Message(
                    "Cannot save {path}: it is read-only. Save it under another name.", path=path
                )
            )
        remove_leftovers(target)
        _replace(target, data, old, private)
    except OSError as error:
        raise writing_error(path, error) from error


def remove_leftovers(beside: Path) -> None:
    """Delete the hidden copies that saves which were killed have left in a file's folder."""
    folder = Path(os.path.realpath(beside)).parent
    for path in folder.glob(".kakiwake-*.tmp"):
        with contextlib.suppress(OSError):
            if _TEMPORARY.fullmatch(path.name) and _is_abandoned(path):
                path.unlink()


def make_private(path: Path) -> None:
    """For a file that an older release left open to other users."""
    with contextlib.suppress(OSError):
        if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
            path.chmod(mode & 0o700)


def read_versioned_json(path: Path, version: int) -> dict[str, Any] | None:
    """The stored fields without "version", or None if there is no file."""
    try:
        content = json.loads(path.read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise reading_error(path, error) from error
    except (ValueError, RecursionError) as error:
        raise damage_error(path, str(error)) from error
    if not isinstance(content, dict) or not isinstance(content.get("version"), int):
        raise damage_error(path, "no version")
    if (found := content.pop("version")) != version:
        raise StorageError(
            Message(
                "{path} has format version {found}, and this Kakiwake reads version {version}. "
                "Update Kakiwake, or move the file away.",
                path=path,
                found=found,
                version=version,
            )
        )
    return content


def write_versioned_json(
    path: Path, version: int, content: Mapping[str, Any], *, private: bool = False
) -> None:
    """Store readable JSON, unless that would overwrite a damaged file or another version."""
    read_versioned_json(path, version)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise writing_error(path, error) from error
    text = json.dumps({"version": version, **content}, ensure_ascii=False, indent=2) + "\n"
    # A lone surrogate, as in an undecodable file name, becomes its JSON escape.
    write_atomically(path, text.encode("utf-8", "backslashreplace"), private=private)


def damage_error(path: Path, detail: str) -> StorageError:
    """For a stored file whose content is not what its format says."""
    return StorageError(
        Message(
            "{path} is damaged ({detail}). Mend it or move it away; it will not be overwritten.",
            path=path,
            detail=detail,
        )
    )


def _replace(target: Path, data: bytes, old: os.stat_result | None, private: bool) -> None:
    temporary = target.with_name(f".kakiwake-{secrets.token_hex(8)}.tmp")
    mode = _PRIVATE if old or private else 0o666
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            locked = _lock(file)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            if old:
                _copy_permissions(old, temporary, private)
            # Windows cannot rename an open file.
            if not locked:
                file.close()
            _rename(temporary, target)
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def _rename(temporary: Path, target: Path) -> None:
    for seconds in _RETRY_SECONDS:
        try:
            temporary.replace(target)
            return
        except OSError as error:
            if getattr(error, "winerror", None) not in _HELD:
                raise
        time.sleep(seconds)
    temporary.replace(target)


def _lock(file: BinaryIO) -> bool:
    """Until the file is closed, or its process dies."""
    if sys.platform != "win32":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
    return False


def _is_abandoned(temporary: Path) -> bool:
    status = temporary.lstat()
    if not stat.S_ISREG(status.st_mode):
        return False
    if time.time() - status.st_mtime > _ABANDONED_SECONDS:
        return True
    # A save locks its file before it writes anything.
    with temporary.open("rb") as file:
        return status.st_size > 0 and _lock(file)


def _copy_permissions(old: os.stat_result, path: Path, private: bool) -> None:
    # Only root may give a file away, and FAT and some network drives have no permissions.
    if hasattr(os, "chown"):
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(path, owner, group)
    with contextlib.suppress(OSError):
        path.chmod(_PRIVATE if private else stat.S_IMODE(old.st_mode))
