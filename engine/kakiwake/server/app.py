"""The protocol's methods, each handed on to the part that does the work."""

import logging
import os
from collections.abc import Callable
from importlib.metadata import version
from typing import TYPE_CHECKING, BinaryIO

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from kakiwake.check.finding import Sensitivity
from kakiwake.check.ignores import Scope
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.server.actions import ADD_WORD, IGNORE, actions_in
from kakiwake.server.checking import Checking
from kakiwake.server.client import Client
from kakiwake.server.hover import HoverOn, Hovers

if TYPE_CHECKING:
    from kakiwake.check.checker import Checker

_QUICK_FIXES = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])


class Server(LanguageServer):
    # Made once the editor has introduced itself.
    client: Client
    checking: Checking
    hovers: Hovers
    was_shut_down = False


def serve(
    load: Callable[[], "Checker"], sensitivity: Sensitivity, hover_on: HoverOn, japanese: bool
) -> bool:
    """On standard input and output, until the editor leaves. True if it said that it would."""
    # The whole text comes with each change, so no slip in counting can put a fix on other text.
    whole = types.TextDocumentSyncKind.Full
    server = Server("kakiwake", version("kakiwake"), text_document_sync_kind=whole)

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        server.client = Client.of(params, server.workspace.position_encoding, japanese)
        server.checking = Checking(server, server.client, load, sensitivity)
        server.hovers = Hovers(server.checking, server.client, hover_on)

    @server.feature(types.SHUTDOWN)
    def shut_down(_: None) -> None:
        server.was_shut_down = True
        server.checking.stop()

    _follow_documents(server)
    _answer_requests(server)
    _take_commands(server)
    # It warns of what is routine, such as a request that is cancelled too late.
    logging.getLogger("pygls").setLevel(logging.ERROR)
    server.start_io(*_take_standard_streams())
    return server.was_shut_down


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Whatever a library prints then goes to standard error, and it finds nothing to read.

    On Windows, loading a library can hang while another thread waits on standard input.
    """
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return streams


def _follow_documents(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        server.checking.open(params.text_document)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        named = params.text_document
        if document := server.checking.documents.get(named.uri):
            document.change(server.workspace.get_text_document(named.uri).source, named.version)
            server.checking.touch(document)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        if document := server.checking.documents.get(params.text_document.uri):
            server.checking.try_again(document)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        if params.text_document.uri in server.checking.documents:
            server.checking.close(params.text_document.uri)


def _answer_requests(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, _QUICK_FIXES)
    def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        if not (document := server.checking.documents.get(params.text_document.uri)):
            return []
        server.checking.attend_to(document, params.range.start.line)
        only = params.context.only
        wanted = not only or types.CodeActionKind.QuickFix in only
        return list(actions_in(document, params.range, server.client)) if wanted else []

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        if not (document := server.checking.documents.get(params.text_document.uri)):
            return None
        server.checking.attend_to(document, params.position.line)
        return await server.hovers.at(document, params.position)


def _take_commands(server: Server) -> None:
    def attempt(change: Callable[[], object]) -> None:
        try:
            change()
        except KakiwakeError as error:
            server.checking.status.tell(error, types.MessageType.Error)
        server.checking.follow_files()

    @server.command(IGNORE)
    def ignore(uri: str, scope: Scope, number: int, start: int, word: str) -> None:
        document = server.checking.documents.get(uri)
        marks = document.findings_on(number) if document else ()
        # A menu can outlive the text that its mark was on.
        if document and any((mark.start, mark.word) == (start, word) for mark in marks):
            line, end = document.checked.lines[number].text, start + len(word)
            attempt(lambda: server.checking.ignores.add(scope, line, start, end, document.key))
        else:
            said = Message("Nothing was ignored, since that mark has moved or gone.")
            server.checking.status.tell(said, types.MessageType.Warning)

    @server.command(ADD_WORD)
    def add_word(uri: str, word: str) -> None:
        if (document := server.checking.documents.get(uri)) and (work := document.work):
            attempt(lambda: work.add_word(word))
