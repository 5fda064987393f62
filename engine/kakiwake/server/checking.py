"""Feeds the checker small jobs from the open documents, and publishes what it finds."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, LiteralString, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from kakiwake.check.finding import Sensitivity
from kakiwake.check.ignores import Ignores
from kakiwake.errors import KakiwakeError
from kakiwake.log import log_failure, log_path
from kakiwake.messages import Message, bilingual, in_japanese
from kakiwake.server.client import Client
from kakiwake.server.diagnostics import diagnostics
from kakiwake.server.open_document import OpenDocument
from kakiwake.server.status import Status
from kakiwake.system_libraries import cure_for

if TYPE_CHECKING:
    from kakiwake.check.checker import Checker

Result = TypeVar("Result")
# A fraction of a second, which is the longest that an edit or a hover has to queue.
_CHARACTERS_A_JOB = {"cpu": 240, "cuda": 2400}
# Between the showings of a check that is not yet done.
_SECONDS_A_SHOWING = 0.5
# Between looks at kakiwake.toml and the ignore list. Few editors would report their changes.
_SECONDS_A_LOOK = 1.0


class Checking:
    """Only the jobs run on the model's thread, so the editor is answered meanwhile."""

    def __init__(
        self,
        server: LanguageServer,
        client: Client,
        load: Callable[[], "Checker"],
        sensitivity: Sensitivity,
    ) -> None:
        self._server, self._client = server, client
        self._load, self._sensitivity = load, sensitivity
        self.status = Status(server, client)
        self.documents: dict[str, OpenDocument] = {}
        self.ignores = Ignores()
        self.checker: Checker | None = None
        # Why there is no checker, and whether to try for one.
        self._failure: str | None = None
        self._should_load = True
        # Those whose final diagnostics are yet to be published, the last touched last.
        self._due: dict[OpenDocument, None] = {}
        self._published: dict[OpenDocument, list[types.Diagnostic]] = {}
        self._ignored: object = None
        self._next_showing = 0.0
        self._woken = asyncio.Event()
        self._thread = ThreadPoolExecutor(1, "running the model")
        self._tasks = [asyncio.create_task(self._work()), asyncio.create_task(self._watch())]

    def open(self, item: types.TextDocumentItem) -> None:
        if item.uri in self.documents:
            self.close(item.uri)
        document = self.documents[item.uri] = OpenDocument(item)
        document.checked.ignore_with(self.ignores, document.key)
        self.try_again(document)

    def close(self, uri: str) -> None:
        document = self.documents.pop(uri)
        self._due.pop(document, None)
        self._publish(document, [])
        del self._published[document]
        if isinstance(document.key, str):
            self.ignores.forget(document.key)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        for document in self.documents.values():
            if isinstance(document.key, str):
                self.ignores.forget(document.key)

    def touch(self, document: OpenDocument) -> None:
        """It has changed, and goes before the others."""
        if not self._due:
            self._next_showing = time.monotonic() + _SECONDS_A_SHOWING
        self._due.pop(document, None)
        self._due[document] = None
        self._woken.set()

    def attend_to(self, document: OpenDocument, number: int) -> None:
        """The user is on this line, so what is left to check there comes first."""
        document.look_at(number)
        if document in self._due:
            self.touch(document)

    def try_again(self, document: OpenDocument) -> None:
        """Set-up may have been run since the model failed to load."""
        self._should_load, document.failure = self.checker is None, None
        self.touch(document)

    def follow_files(self) -> None:
        ignored = (self.ignores.entries(), str(self.ignores.problem))
        is_new, self._ignored = ignored != self._ignored, ignored
        for document in self.documents.values():
            if is_new:
                document.checked.ignore_with(self.ignores, document.key)
            if document.follow_work_file() or is_new:
                self.touch(document)

    async def run(self, job: Callable[..., Result], *arguments: object) -> Result:
        """On the model's thread, after the job in hand. Cancelling drops it if it has not begun."""
        return await asyncio.wrap_future(self._thread.submit(job, *arguments))

    async def _watch(self) -> None:
        while True:
            self.follow_files()
            await asyncio.sleep(_SECONDS_A_LOOK)

    async def _work(self) -> None:
        while True:
            if not self._due:
                self.status.idle()
                self._woken.clear()
                await self._woken.wait()
            elif self._should_load:
                await self._load_checker()
            elif not await self._advance(document := next(reversed(self._due))):
                del self._due[document]
                self._publish(document, self._diagnostics(document))
            elif document in self._due and time.monotonic() >= self._next_showing:
                self._show_so_far(document)

    async def _load_checker(self) -> None:
        self.status.busy(Message("Loading the model"))
        told = self._failure
        try:
            self.checker, self._failure = await self.run(self._load), None
        except Exception as error:
            self._failure = _cause("loading the model", error)
            if self._failure != told:
                self.status.tell(self._failure, types.MessageType.Error)
        self._should_load = False
        if self.checker and self.checker.notice:
            self.status.tell(self.checker.notice, types.MessageType.Warning)
        self._due = dict.fromkeys(self.documents.values()) | self._due
        self._next_showing = time.monotonic() + _SECONDS_A_SHOWING

    async def _advance(self, document: OpenDocument) -> bool:
        """Does one job. False, without waiting, when there is none."""
        if not self.checker or document.left_out or document.failure:
            return False
        try:
            document.checked.check_with(self.checker.cache, self._sensitivity)
            characters = _CHARACTERS_A_JOB[self.checker.model.device.name]
            if not (job := document.checked.next_job(characters, document.sight)):
                return False
            (await self.run(job))()
        except Exception as error:
            document.failure = _cause("checking", error)
        return True

    def _show_so_far(self, document: OpenDocument) -> None:
        self.status.busy(Message("Checking"), document.checked.share_checked())
        # Before the outline is whole, notices would blink; and no news must not say "no errors".
        if document.checked.unchecked() is not None:
            found = self._diagnostics(document)
            if found != self._published.get(document, []):
                self._publish(document, found)
        self._next_showing = time.monotonic() + _SECONDS_A_SHOWING

    def _diagnostics(self, document: OpenDocument) -> list[types.Diagnostic]:
        problems = []
        if cause := self.ignores.problem:
            problems.append(Message("Nothing is being ignored: {cause}", cause=cause))
        if document.work and (problem := document.work.problem):
            problems.append(Message("kakiwake.toml cannot be read. {cause}", cause=problem))
        return diagnostics(document, self._client, self._failure or document.failure, problems)

    def _publish(self, document: OpenDocument, found: list[types.Diagnostic]) -> None:
        self._published[document] = found
        self._server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, found, document.version)
        )


def _cause(doing: LiteralString, error: Exception) -> str:
    if isinstance(error, KakiwakeError):
        return bilingual(str(error), in_japanese(error))
    if isinstance(error, ImportError) and (cure := cure_for(error)):
        return cure
    log_failure(doing, error)
    return Message(
        "Kakiwake failed unexpectedly. For a bug report, {log} has the details and none of your "
        "text.",
        log=log_path(),
    )
