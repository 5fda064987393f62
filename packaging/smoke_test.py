"""Tries a bundle as a new user would: in a Japanese folder, with no Python, data or network."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from editor_stand_in import marks_from
from layout import BUNDLE_NAME, DIST, ROOT, data_in, holds_wlsp, licences_in
from window_titles import window_titles

SENTENCE, WRONG, RIGHT = "健康に感心がある。", "感心", "関心"
_PATIENCE_SECONDS = 180
# Time for a library that reports home in the background to do so.
_LINGER_SECONDS = 10
_OFFLINE = {
    "linux": ["unshare", "--map-root-user", "--net"],
    "darwin": ["sandbox-exec", "-p", "(version 1)(allow default)(deny network* (remote ip))"],
}.get(sys.platform, [])
_INHERITED = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT")
_UNWANTED = {"torch", "transformers", "optimum", "onnx", "wordfreq", "matplotlib"}
_UNWANTED |= {
    "float.onnx",
    "float-detector-lower.onnx",
    "float-detector-upper.onnx",
    "detector.npz",
}


class NewUser:
    """Each run of the program has an empty home, so each is a first start."""

    def __init__(self, bundle: Path, folder: Path) -> None:
        self.folder = folder
        self.bundle = shutil.copytree(bundle, folder / bundle.name, symlinks=True)
        programs = self.bundle / "Contents/MacOS" if bundle.suffix == ".app" else self.bundle
        self.program = programs / ("kakiwake.exe" if sys.platform == "win32" else "kakiwake")
        self.editor = programs / "kakiwakew.exe" if sys.platform == "win32" else self.program
        self.manuscript = folder / "原稿 一.txt"
        self.manuscript.write_text(SENTENCE + "\n", encoding="utf-8")
        self.trace = folder / "trace"
        self._homes = 0

    @contextmanager
    def start(self, *command: str | Path, traced: bool) -> Iterator[subprocess.Popen[bytes]]:
        self._homes += 1
        home = self.folder / f"ホーム {self._homes}"
        home.mkdir()
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        environment |= dict.fromkeys(("HOME", "USERPROFILE", "TEMP", "PATH"), str(home))
        # Or D-Bus would start a daemon that outlives the test.
        environment["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
        if sys.platform == "win32":
            # Windows does not take the data folder from the environment.
            environment["KAKIWAKE_HOME"] = str(home / "kakiwake")
        wrappers = [_OFFLINE] if _OFFLINE else []
        if traced:
            # -D keeps the program itself as the child, whose windows can then be found.
            calls = "trace=socket,connect,openat"
            wrappers.append(["strace", "-Dfq", "--seccomp-bpf", "-e", calls, "-o", str(self.trace)])
        prefix = [part for tool, *options in wrappers for part in (_locate(tool), *options)]
        with subprocess.Popen(
            [*prefix, *command],
            cwd=home,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *arguments: str | Path, code: int, traced: bool = False) -> bytes:
        with self.start(self.program, *arguments, traced=traced) as process:
            output, _ = process.communicate(timeout=_PATIENCE_SECONDS)
        expect(process.returncode == code, f"{arguments[0]} exited with {process.returncode}")
        return output

    def traced_calls(self) -> str:
        return self.trace.read_text(encoding="utf-8")


def holds_only_what_runs(user: NewUser) -> str:
    paths = list(user.bundle.rglob("*"))
    unwanted = {path.name for path in paths} & _UNWANTED
    expect(not unwanted, f"it holds {unwanted}")
    # With the lab, this would print the help and succeed.
    user.run("evaluate", "--help", code=2)
    data = data_in(user.bundle)
    expect(any(data.glob("prepared/fonts/*")), "it has no font")
    if sys.platform == "linux":
        expect(any(data.rglob("libibusplatforminputcontextplugin.so")), "it has no ibus plugin")
    return f"{sum(path.lstat().st_size for path in paths) / 1e6:.0f} MB"


def checks_a_sentence(user: NewUser) -> str:
    findings = json.loads(user.run("check", user.manuscript, "--format", "json", code=1))
    found = [(finding["word"], finding["suggestions"][0]) for finding in findings]
    expect(found == [(WRONG, RIGHT)], f"it found {found}")
    return "one mistake found"


def looks_up_a_word(user: NewUser) -> str:
    output = user.run("lookup", "手", "--context", "手を洗う。", "--format", "json", code=0)
    senses = json.loads(output)["senses"]
    expect(any(sense["in_context"] for sense in senses), "no sense was chosen for the context")
    categories = sum(len(sense["categories"]) for sense in senses)
    expect(bool(categories) == holds_wlsp(licences_in(user.bundle)), f"{categories} categories")
    return f"{len(senses)} senses, {categories} categories"


def serves_an_editor(user: NewUser) -> str:
    with user.start(user.program, "lsp", traced=sys.platform == "linux") as server:
        # Reading from a pipe has no time limit, but ends when the server does.
        limit = threading.Timer(_PATIENCE_SECONDS, server.kill)
        limit.start()
        try:
            marks = marks_from(server, user.manuscript)
            server.wait()
        finally:
            limit.cancel()
    expect(len(marks) == 1 and marks[0].startswith(f"{WRONG} → {RIGHT}"), f"it showed {marks}")
    expect(server.returncode == 0, f"lsp exited with {server.returncode}")
    if sys.platform == "linux":
        expect_self_contained(user.traced_calls())
    return "one mistake marked"


def opens_the_window(user: NewUser) -> str:
    began = time.monotonic()
    with user.start(user.editor, user.manuscript, traced=False) as editor:
        wait_for(editor, "a window", lambda: "kakiwake" in str(window_titles(editor.pid)).lower())
        shown = time.monotonic() - began
        time.sleep(2)
        expect(editor.poll() is None, f"the editor exited with {editor.returncode}")
    return f"after {shown:.1f} s"


def keeps_to_itself(user: NewUser) -> str:
    user.run("check", user.manuscript, code=1, traced=True)
    expect_self_contained(user.traced_calls())
    user.trace.write_text("")
    with user.start(user.editor, user.manuscript, traced=True) as editor:
        wait_for(editor, "the model", lambda: "quantised.onnx" in user.traced_calls())
        time.sleep(_LINGER_SECONDS)
        expect(editor.poll() is None, f"the editor exited with {editor.returncode}")
    expect_self_contained(user.traced_calls())
    return "neither the command nor the editor made an Internet socket"


def expect_self_contained(trace: str) -> None:
    expect("quantised.onnx" in trace, "the trace does not show the model being loaded")
    # A name look-up may go through a local resolver, and open no Internet socket of its own.
    attempts = re.findall(r".*(?:AF_INET|resolv\.conf|/etc/hosts).*", trace)
    expect(not attempts, "it reached for the network:\n" + "\n".join(attempts))
    borrowed = re.findall(rf'.*"(?:{re.escape(str(ROOT))}|[^"]*/site-packages)/.* = \d+', trace)
    expect(not borrowed, "it read files outside the bundle:\n" + "\n".join(borrowed))


def wait_for(process: subprocess.Popen[bytes], what: str, ready: Callable[[], bool]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not ready():
        expect(process.poll() is None, f"the editor exited with {process.returncode}")
        expect(time.monotonic() < deadline, f"gave up waiting for {what}")
        time.sleep(0.05)


def expect(condition: bool, complaint: str) -> None:
    if not condition:
        raise AssertionError(complaint)


def _locate(tool: str) -> str:
    return shutil.which(tool) or sys.exit(f"The smoke test needs {tool}.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundle", nargs="?", type=Path, default=DIST / BUNDLE_NAME)
    bundle = parser.parse_args().bundle
    if not licences_in(bundle).is_dir():
        parser.error(f"{bundle} is not a bundle. Run packaging/build.py first.")
    steps = [holds_only_what_runs, checks_a_sentence, looks_up_a_word]
    steps += [serves_an_editor, opens_the_window]
    if sys.platform == "linux":
        steps.append(keeps_to_itself)
    failed = False
    with TemporaryDirectory(prefix="山田 太郎") as folder:
        user = NewUser(bundle, Path(folder))
        for step in steps:
            name = step.__name__.replace("_", " ")
            try:
                print(f"ok      {name}: {step(user)}", flush=True)
            except (AssertionError, OSError, ValueError, subprocess.TimeoutExpired) as error:
                print(f"FAILED  {name}: {error}".encode("ascii", "backslashreplace").decode())
                failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
