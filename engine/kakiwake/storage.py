"""Writing users' files so that a failure or a crash leaves the old file whole."""

import contextlib
import errno
import json
import os
import secrets
import stat
from collections.abc import Mapping
from pathlib import Path
from typing import Any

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


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file, or the one a link points to, keeping its owner and permissions."""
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
        _replace(target, data, old)
    except OSError as error:
        raise writing_error(path, error) from error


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


def write_versioned_json(path: Path, version: int, content: Mapping[str, Any]) -> None:
    """Store readable JSON, unless that would overwrite a damaged file or another version."""
    read_versioned_json(path, version)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise writing_error(path, error) from error
    text = json.dumps({"version": version, **content}, ensure_ascii=False, indent=2) + "\n"
    # A lone surrogate, as in an undecodable file name, becomes its JSON escape.
    write_atomically(path, text.encode("utf-8", "backslashreplace"))


def damage_error(path: Path, detail: str) -> StorageError:
    """For a stored file whose content is not what its format says."""
    return StorageError(
        Message(
            "{path} is damaged ({detail}). Mend it or move it away; it will not be overwritten.",
            path=path,
            detail=detail,
        )
    )


def _replace(target: Path, data: bytes, old: os.stat_result | None) -> None:
    temporary = target.with_name(f".kakiwake-{secrets.token_hex(8)}.tmp")
    mode = 0o600 if old else 0o666
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            _copy_permissions(old, temporary)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def _copy_permissions(old: os.stat_result, path: Path) -> None:
    # Only root may give a file away, and FAT and some network drives have no permissions.
    if hasattr(os, "chown"):
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(path, owner, group)
    with contextlib.suppress(OSError):
        path.chmod(stat.S_IMODE(old.st_mode))
