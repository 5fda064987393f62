"""A work: documents that are evidence for each other, and follow one `kakiwake.toml`."""

from collections.abc import Iterable
from pathlib import Path

from kakiwake.check.checked_document import CheckedDocument
from kakiwake.check.own_words import OwnWords
from kakiwake.check.usage import Usage
from kakiwake.check.work_file import (
    NAME,
    WorkSettings,
    add_preference,
    add_word,
    find_work_file,
    read_work_file,
)
from kakiwake.documents.folder_search import (
    Rules,
    Search,
    absolute_path,
    exclusions,
    is_listed,
    search_folder,
)
from kakiwake.documents.inputs import Input
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message

_ANOTHER_WORK = Message("they have a kakiwake.toml of their own")


class Work:
    """Opening one reads nothing but its settings. Use it on its documents' thread.

    For a document that is opened alone, `Work(path.parent)` and `join` give it its work's words.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = absolute_path(folder)
        # The nearest kakiwake.toml at or above the folder, or else where one would be made.
        self.file = self.folder / NAME
        self.settings = WorkSettings()
        # Why the file cannot be read, which the user must be shown. The last good settings hold.
        self.problem: KakiwakeError | None = None
        self.own_words = OwnWords()
        self._usage = Usage()
        self._members: list[CheckedDocument] = []
        self.refresh()

    def refresh(self) -> bool:
        """Read the file again, as when the window regains focus. True if the settings changed."""
        self.file = find_work_file(self.folder) or self.folder / NAME
        try:
            settings, self.problem = read_work_file(self.file), None
        except KakiwakeError as error:
            settings, self.problem = self.settings, error
        if settings == self.settings:
            return False
        self.settings, self.own_words = settings, OwnWords(settings.words, settings.prefer)
        for document in self._members:
            document.follow(self.own_words)
        return True

    def search(self) -> Search:
        """The paths of its `documents` in counting order, with `notices()` and `failures`."""
        search = search_folder(str(self.folder), lambda _: self.exclusions())
        for name in search.documents[:]:
            if find_work_file(Path(name).parent) not in (None, self.file):
                search.documents.remove(name)
                search.passed_over[_ANOTHER_WORK].append(name)
        return search

    def exclusions(self) -> Rules:
        return [(self.file.parent, exclusions(self.settings.exclude))]

    def excludes(self, path: Path) -> bool:
        return is_listed(path, self.exclusions())

    def join(self, document: CheckedDocument) -> None:
        """From now on it follows the settings, and it and the others are evidence for each other.

        A change in one member can give every other a job, so ask them all for `next_job`.
        """
        if document not in self._members:
            self._members.append(document)
            document.share(self._usage)
            document.follow(self.own_words)

    def leave(self, document: CheckedDocument) -> None:
        self._members.remove(document)
        document.share(Usage())
        document.follow(OwnWords())

    def add_word(self, word: str) -> None:
        """Never mark it, nor any part of it. Makes the file if need be. Raises KakiwakeError."""
        self.refresh()
        add_word(self.file, word)
        self.refresh()

    def prefer(self, preferred: str, others: Iterable[str]) -> None:
        """Mark the others as kind "term". Makes the file if need be. Raises KakiwakeError."""
        self.refresh()
        add_preference(self.file, preferred, others)
        self.refresh()


class Works:
    """The works that a command meets. A mistake in the file of one is raised."""

    def __init__(self) -> None:
        self._by_key: dict[Path, Work] = {}

    def exclusions(self, folder: Path) -> Rules:
        """For `read_inputs`."""
        file = find_work_file(folder)
        return self._work(file, file.parent).exclusions() if file else []

    def of(self, source: Input) -> Work:
        """That of its kakiwake.toml, or else of the folder that was named, or else its own."""
        path = Path(source.name)
        if file := find_work_file(path.parent):
            return self._work(file, file.parent)
        folder = Path(source.folder or path.parent)
        return self._work(folder if source.folder else path, folder)

    def open(self, source: Input) -> CheckedDocument:
        """A member of its work. Open them all before finishing any."""
        document = CheckedDocument(source.text, source.markup)
        self.of(source).join(document)
        document.read_through()
        return document

    def _work(self, key: Path, folder: Path) -> Work:
        work = self._by_key.get(key) or self._by_key.setdefault(key, Work(folder))
        if work.problem:
            raise work.problem
        return work
