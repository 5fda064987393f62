"""Builds the database of the downloadable dictionaries."""

import os
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from kakiwake.dictionary.install.download import PINNED_FILES, Downloader, PinnedFile, blob_id
from kakiwake.dictionary.install.readers import read_usage_dictionary, read_wlsp, read_wordnet
from kakiwake.dictionary.library import Library
from kakiwake.dictionary.senses import Source
from kakiwake.dictionary.sources import BUILT_IN, SHIPPED, USAGE, WLSP
from kakiwake.dictionary.store import DATABASE_NAME, Store
from kakiwake.dictionary.store_writer import StoreWriter, changing
from kakiwake.dictionary.user_dictionaries import remove_user_dictionary
from kakiwake.documents.formats import TEXT
from kakiwake.documents.text_file import read_text
from kakiwake.errors import KakiwakeError
from kakiwake.folders import data_folder, prepared_path
from kakiwake.messages import Message, bilingual
from kakiwake.progress import Progress, no_progress
from kakiwake.storage import system_cause

_BUILDING = Message("Building the dictionaries")


def build_dictionary(
    sources: Path | None = None,
    progress: Progress = no_progress,
    wlsp: bool | None = None,
    remark: Callable[[Message], object] = lambda _: None,
) -> list[Message]:
    """Adds what can be had, keeps what is already there, and returns notes on the rest.

    With a `sources` folder nothing is downloaded. `wlsp=None` keeps the user's earlier choice.
    `remark` is told what is worth knowing but no failure.
    """
    if not sources and (default := os.environ.get("KAKIWAKE_SOURCES")):
        sources = Path(default).expanduser()
    installed, left_out = {}, set()
    if prepared_path(DATABASE_NAME).exists():
        with closing(Store(prepared_path(DATABASE_NAME))) as store:
            installed, left_out = store.fingerprints(), store.left_out()
            if store.problem:
                return [store.problem]
    if wlsp is False and WLSP.key not in left_out:
        remove_source(WLSP)
    with_wlsp = WLSP.key not in left_out if wlsp is None else wlsp
    downloader = Downloader(progress)
    found: dict[PinnedFile, bytes] = {}
    failed: dict[PinnedFile, str | ValueError] = {}
    for file in PINNED_FILES:
        current = installed.get(file.source.key)
        if (file.source == WLSP and not with_wlsp) or (current == file.blob_id and not sources):
            continue
        try:
            data = (sources / file.name).read_bytes() if sources else downloader.fetch(file)
            if blob_id(data) != current:
                found[file] = data
        except OSError as error:
            failed[file] = Message(
                "{file}: {cause}", file=error.filename, cause=system_cause(error)
            )
        except ValueError as error:
            failed[file] = error
    if found:
        failed |= _install(found, progress, remark)
    return [_note(file, why, file.source.key in installed) for file, why in failed.items()]


def remove_named(name: str) -> Source:
    """By its key, or its name in either language."""
    with Library() as library:
        removable = [source for source in library.sources() if source not in SHIPPED]
    for source in removable:
        if name in (source.key, source.name, source.name_ja):
            remove_source(source)
            return source
    names = bilingual(
        ", ".join(source.name for source in removable),
        "、".join(source.name_ja for source in removable),
    )
    raise KakiwakeError(
        Message(
            "Cannot remove “{name}”. Those that can be removed: {names}.",
            name=name,
            names=names or Message("none"),
        )
    )


def remove_source(source: Source) -> None:
    """分類語彙表 is non-commercial, so its removal also holds for later set-ups."""
    if source.key not in BUILT_IN:
        remove_user_dictionary(source)
        return
    with changing(data_folder() / DATABASE_NAME, seed=prepared_path(DATABASE_NAME)) as writer:
        if source == WLSP:
            writer.leave_out(source)
        else:
            writer.remove(source)


def _install(
    found: dict[PinnedFile, bytes], progress: Progress, remark: Callable[[Message], object]
) -> dict[PinnedFile, str]:
    failed: dict[PinnedFile, str] = {}
    with changing(data_folder() / DATABASE_NAME, seed=prepared_path(DATABASE_NAME)) as writer:
        for done, (file, data) in enumerate(found.items()):
            progress(_BUILDING, done, len(found))
            try:
                if skipped := _put(writer, file, data):
                    remark(
                        Message(
                            "{name}: lines that could not be read were skipped ({count}, the "
                            "first being line {first}).",
                            name=file.source.title,
                            count=len(skipped),
                            first=skipped[0],
                        )
                    )
            except (ValueError, KakiwakeError) as error:
                failed[file] = Message("{file}: {cause}", file=file.name, cause=error)
    progress(_BUILDING, len(found), len(found))
    return failed


def _put(writer: StoreWriter, file: PinnedFile, data: bytes) -> list[int]:
    """Returns the lines that were skipped."""
    fingerprint = blob_id(data)
    # The whole file is read before the writer is called, so a bad one removes nothing.
    if fingerprint == file.blob_id:
        text = data.decode(file.encoding, "replace")
    else:
        text = read_text(data, file.name, TEXT, None).text
    if file.source == WLSP:
        categories, members, skipped = read_wlsp(text)
        writer.put_categories(fingerprint, categories, members)
        return skipped
    read = read_usage_dictionary if file.source == USAGE else read_wordnet
    writer.put_meanings(file.source, fingerprint, read(text))
    return []


def _note(file: PinnedFile, why: str | ValueError, kept: bool) -> Message:
    name = file.source.title
    if kept:
        return Message(
            "{name} was not updated ({cause}). The installed copy is kept.", name=name, cause=why
        )
    return Message(
        "{name} is missing ({cause}). Checking and the usage guide work without it. To add it, "
        "run `kakiwake dictionary install` online, or save {url} in a folder and run `kakiwake "
        "dictionary install --sources FOLDER`.",
        name=name,
        cause=why,
        url=file.url,
    )
