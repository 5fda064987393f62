"""Speaks the least of the Language Server Protocol, since a bundle's builder has no pytest-lsp."""

import json
import subprocess
from pathlib import Path
from typing import Any


def marks_from(server: subprocess.Popen[bytes], document: Path) -> list[str]:
    """Opens the document, takes the messages of its first diagnostics, and ends the session."""
    requests, answers = server.stdin, server.stdout
    assert requests and answers

    def send(method: str, **fields: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, **fields}).encode()
        requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        requests.flush()

    def wait_for(key: str, value: object) -> Any:
        while header := answers.readline():
            length = int(header.removeprefix(b"Content-Length:"))
            while answers.readline().strip():
                pass
            if (message := json.loads(answers.read(length))).get(key) == value:
                return message
        raise ConnectionError(f"the server ended before it sent {key} {value}")

    send("initialize", id=1, params={"processId": None, "rootUri": None, "capabilities": {}})
    wait_for("id", 1)
    send("initialized", params={})
    text = document.read_text(encoding="utf-8")
    item = {"uri": document.as_uri(), "languageId": "plaintext", "version": 1, "text": text}
    send("textDocument/didOpen", params={"textDocument": item})
    published = wait_for("method", "textDocument/publishDiagnostics")
    send("shutdown", id=2)
    wait_for("id", 2)
    send("exit")
    return [diagnostic["message"] for diagnostic in published["params"]["diagnostics"]]
