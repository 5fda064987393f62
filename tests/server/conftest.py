import asyncio
import os
import sys
from pathlib import Path

import pytest
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities, make_test_lsp_client

RULE_SERVER = [sys.executable, str(Path(__file__).with_name("rule_server.py"))]
PATIENCE_SECONDS = 60


class Editor:
    """A client, and the documents that it has open in one folder."""

    def __init__(self, client, folder):
        self.client, self.folder = client, folder
        self._versions = {}

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def named(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def open(self, name, text, language="plaintext"):
        self._versions[name] = 1
        item = types.TextDocumentItem(self.uri(name), language, 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def change(self, name, text):
        self._versions[name] += 1
        named = types.VersionedTextDocumentIdentifier(self._versions[name], self.uri(name))
        changes = [types.TextDocumentContentChangeWholeDocument(text)]
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(named, changes))

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                await asyncio.sleep(0.01)

    async def shows(self, name, *beginnings):
        """Waits until its diagnostics are just those whose messages begin so."""

        def are_shown():
            shown = self.client.diagnostics.get(self.uri(name))
            return (
                shown is not None
                and len(shown) == len(beginnings)
                and all(map(str.startswith, (each.message for each in shown), beginnings))
            )

        try:
            await self.until(are_shown)
        except TimeoutError:
            pytest.fail(f"{name} shows {self.client.diagnostics.get(self.uri(name))}")
        return self.client.diagnostics[self.uri(name)]

    async def actions(self, name, line, character):
        caret = types.Position(line, character)
        params = types.CodeActionParams(
            self.named(name), types.Range(caret, caret), types.CodeActionContext([])
        )
        return {a.title: a for a in await self.client.text_document_code_action_async(params)}

    async def run(self, action):
        params = types.ExecuteCommandParams(action.command.command, action.command.arguments)
        await self.client.workspace_execute_command_async(params)

    async def hover(self, name, line, character):
        params = types.HoverParams(self.named(name), types.Position(line, character))
        return await self.client.text_document_hover_async(params)


def make_client():
    client = make_test_lsp_client()
    # lsprotocol would take a code action that has a command for a bare command.
    converter = client.protocol._converter
    converter.register_structure_hook(
        types.Command | types.CodeAction, lambda raw, _: converter.structure(raw, types.CodeAction)
    )
    return client


@pytest.fixture
async def start(tmp_path, home):
    """Starts a server, which must then end in good order."""
    clients = []

    async def start(editor="visual-studio-code", command=RULE_SERVER, **params):
        client = await ClientServerConfig(command, make_client, server_env=dict(os.environ)).start()
        clients.append(client)
        able = client_capabilities(editor) if editor else types.ClientCapabilities()
        await client.initialize_session(types.InitializeParams(capabilities=able, **params))
        return Editor(client, tmp_path)

    yield start
    (home / "go").touch()
    for client in clients:
        await client.shutdown_session()
        await client.stop()
        assert client._server.returncode == 0
