import errno
import http.server
import json
import os
import subprocess
import sys
import threading
from dataclasses import replace

import pytest
from filelock import FileLock

from kakiwake.errors import KakiwakeError, SetupNeededError
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.store import FLOAT_GRAPH, WEIGHTS, Manifest
from kakiwake.set_up import set_up


def model_files(home):
    return {path: path.stat().st_mtime_ns for path in home.glob("model*/**/*")}


def test_set_up_from_a_folder_and_a_second_run_keeps_the_model(home, tiny_bert):
    (home / "model.new").mkdir()
    (home / "model.new" / "left by a killed run").touch()
    set_up(str(tiny_bert))
    before = model_files(home)
    set_up()
    assert LanguageModel().name == str(tiny_bert)
    assert model_files(home) == before
    assert {path.parent.name for path in before} == {"model"}


@pytest.mark.parametrize(
    ("failure", "raised", "message"),
    [
        (KeyboardInterrupt(), KeyboardInterrupt, None),
        (OSError(errno.ENOSPC, "No space left on device"), KakiwakeError, "too full"),
    ],
)
def test_a_failure_midway_keeps_the_old_model(
    home, tiny_bert, monkeypatch, failure, raised, message
):
    set_up(str(tiny_bert))
    before = model_files(home)

    def fail(*_):
        raise failure

    monkeypatch.setattr("kakiwake.model.export.export.quantise", fail)
    with pytest.raises(raised, match=message):
        set_up(str(tiny_bert))
    assert model_files(home) == before


def test_a_model_set_aside_by_a_killed_run_comes_back(home, tiny_bert):
    set_up(str(tiny_bert))
    before = model_files(home)
    (home / "model").rename(home / "model.old")
    set_up()
    assert model_files(home) == before


def zero_some_weights(folder):
    with (folder / WEIGHTS).open("r+b") as file:
        file.write(bytes(2000))


def date_back(folder):
    manifest = json.loads((folder / "manifest.json").read_bytes())
    (folder / "manifest.json").write_text(json.dumps(manifest | {"version": 1}))


def change_adapters(folder):
    replace(Manifest.read(folder), adapters=1).write(folder)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (zero_some_weights, "is damaged"),
        (date_back, "another release"),
        (change_adapters, "another release"),
    ],
)
def test_a_damaged_or_outdated_model_is_refused_and_made_again(home, tiny_bert, spoil, cause):
    set_up(str(tiny_bert))
    spoil(home / "model")
    with pytest.raises(SetupNeededError, match=cause):
        LanguageModel()
    set_up()
    assert LanguageModel().name == str(tiny_bert)


def test_a_lost_float_graph_is_made_again_only_where_cuda_could_use_it(
    home, tiny_bert, monkeypatch
):
    set_up(str(tiny_bert))
    (graph := home / "model" / FLOAT_GRAPH).unlink()
    for has_cuda in (False, True):
        monkeypatch.setattr("kakiwake.model.runtime.has_provider", lambda _, has=has_cuda: has)
        set_up()
        assert graph.exists() == has_cuda


def test_a_second_set_up_is_turned_away(home, tiny_bert):
    with FileLock(home / "setup.lock"), pytest.raises(KakiwakeError, match="Another set-up"):
        set_up(str(tiny_bert))
    assert not model_files(home)


def test_a_refused_download_says_what_to_do(home, tmp_path):
    class Refusing(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_error(403)

        do_GET = do_HEAD

    with http.server.HTTPServer(("127.0.0.1", 0), Refusing) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        environment = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": tmp_path}
        run = subprocess.run(
            [sys.executable, "-m", "kakiwake", "setup", "--progress", "json"],
            env=os.environ | environment,
            capture_output=True,
        )
        hub.shutdown()
    assert run.returncode == 2
    assert "--model FOLDER" in json.loads(run.stdout.splitlines()[-1])["error"]["en"]
    assert not list(home.glob("model*"))
