"""What the editor shows outside the text: messages, and the progress of a long check."""

import uuid

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from kakiwake.server.client import Client


class Status:
    def __init__(self, server: LanguageServer, client: Client) -> None:
        self._server, self._client = server, client
        self._token: str | None = None
        # The editor must have accepted the token before it is used.
        self._begun = False

    def tell(self, said: str | BaseException, kind: types.MessageType) -> None:
        # VS Code would make a link of [a](b), which a file's name may hold.
        text = self._client.say(said).replace("](", "] (")
        self._server.window_show_message(types.ShowMessageParams(kind, f"Kakiwake: {text}"))

    def busy(self, doing: str, share: float = 0) -> None:
        if not self._client.shows_progress:
            return
        progress, text = self._server.work_done_progress, self._client.say(doing)
        if self._token is None:
            token = self._token = str(uuid.uuid4())
            progress.create(token).add_done_callback(lambda _: self._begin(token, text))
        elif self._begun:
            report = types.WorkDoneProgressReport(message=text, percentage=int(100 * share))
            progress.report(self._token, report)

    def idle(self) -> None:
        if self._token and self._begun:
            self._server.work_done_progress.end(self._token, types.WorkDoneProgressEnd())
        self._token, self._begun = None, False

    def _begin(self, token: str, text: str) -> None:
        if token == self._token:
            begin = types.WorkDoneProgressBegin(title="Kakiwake", message=text, percentage=0)
            self._server.work_done_progress.begin(token, begin)
            self._begun = True
