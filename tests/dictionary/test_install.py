import shutil
import socket
import sqlite3
import ssl
import subprocess
import threading
from contextlib import closing
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.install import build, download
from kakiwake.dictionary.install.build import build_dictionary, remove_source
from kakiwake.dictionary.install.download import PINNED_FILES, blob_id
from kakiwake.dictionary.sources import SHIPPED, WLSP

SOURCES = Path(__file__).parents[1] / "dictionary" / "sources"
EVERYTHING = {"usage", "wordnet", "wlsp"}


def installed():
    return {source.key for source in Dictionary().sources() if source not in SHIPPED}


@pytest.fixture
def host(monkeypatch):
    """A loopback server with the sample files, pinned in place of the real ones."""
    files = {f.name: (SOURCES / f.name).read_text("utf-8").encode(f.encoding) for f in PINNED_FILES}
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(name := self.path.rpartition("/")[2])
            self.send_response(200 if name in files else 404)
            self.end_headers()
            self.wfile.write(files.get(name, b""))

        def log_message(self, *arguments):
            pass

    pinned = [replace(file, blob_id=blob_id(files[file.name])) for file in PINNED_FILES]
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setattr(download, "HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(build, "PINNED_FILES", pinned)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("KAKIWAKE_SOURCES")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield SimpleNamespace(files=files, asked=asked, server=server)
        server.shutdown()


def test_pins_are_git_blob_ids(shared):
    assert blob_id((shared / "sources/usage_dict.txt").read_bytes()) == PINNED_FILES[0].blob_id


def test_files_are_downloaded_once(host):
    assert build_dictionary() == build_dictionary() == []
    assert installed() == EVERYTHING
    assert sorted(host.asked) == sorted(host.files)
    assert Dictionary().lookup("追及").related[0].words == ("詰問", "質問")


def test_a_changed_or_absent_download_is_left_out_and_the_rest_installed(host):
    host.files["usage_dict.txt"] += "あ\t亜\t*\t次。\n".encode()
    del host.files["wn-data-jpn.tab"]
    changed, absent = build_dictionary()
    assert "checksum" in changed
    assert "404" in absent
    assert installed() == {"wlsp"}


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_host_is_trusted_by_the_bundled_certificates_or_not_at_all(host, monkeypatch, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    host.server.socket = context.wrap_socket(host.server.socket, server_side=True)
    monkeypatch.setattr(download, "HOST", download.HOST.replace("http:", "https:"))
    assert "CERTIFICATE_VERIFY_FAILED" in build_dictionary()[0]
    monkeypatch.setattr(download.certifi, "where", lambda: certificate)
    assert build_dictionary() == []


def test_malformed_wlsp_lines_are_skipped_and_counted(host, monkeypatch):
    bad = b"cut short\n1,1,A,a,b,c,d,1.3132,x,1,1,w,w,r\n1,1,A,a,b,c,d,1.3132,1,1,1,w,\x81 ,r\n"
    data = host.files["bunruidb.txt"] = bad + host.files["bunruidb.txt"]
    monkeypatch.setattr(build, "PINNED_FILES", [replace(PINNED_FILES[2], blob_id=blob_id(data))])
    remarks = []
    assert build_dictionary(remark=remarks.append) == []
    assert ["(3, the first being line 1)" in remark for remark in remarks] == [True]
    assert Dictionary().lookup("追及").related[0].words == ("詰問", "質問")


def test_a_silent_host_is_waited_for_once(host, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setattr(download, "_TIMEOUT_SECONDS", 0.05)
        port = silent.getsockname()[1]
        monkeypatch.setattr(download, "HOST", f"http://127.0.0.1:{port}")
        steps = []
        notes = build_dictionary(progress=lambda step, *_: steps.append(step))
    assert len(steps) == 1
    assert len(notes) == 3
    assert all("no connection" in note and "--sources" in note.ja for note in notes)
    assert Dictionary().lookup("追及").senses


def test_with_a_folder_nothing_is_downloaded(host, tmp_path):
    shutil.copy(SOURCES / "usage_dict.txt", tmp_path)
    notes = build_dictionary(tmp_path)
    assert host.asked == []
    assert installed() == {"usage"}
    assert "wn-data-jpn.tab" in notes[0]
    assert "bunruidb.txt" in notes[1]


def test_wlsp_may_be_saved_as_upstream_saves_it(tmp_path):
    text = (SOURCES / "bunruidb.txt").read_text("utf-8")
    (tmp_path / "bunruidb.txt").write_text(text, "cp932", newline="\r\n")
    build_dictionary(tmp_path)
    assert Dictionary().lookup("楓").related[0].words == ("かえで",)


def test_missing_and_bad_files_cost_nothing_that_was_installed(tmp_path):
    build_dictionary(SOURCES)
    before = Dictionary().lookup("追及")
    (tmp_path / "bunruidb.txt").write_text("<html>Not found</html>")
    notes = build_dictionary(tmp_path)
    assert ["is kept" in note for note in notes] == [True] * 3
    assert Dictionary().lookup("追及") == before


def test_a_newer_file_replaces_its_source(tmp_path):
    build_dictionary(SOURCES)
    (tmp_path / "usage_dict.txt").write_text("こぐ\t漕ぐ\t五段\t進める。\n", "utf-8")
    build_dictionary(tmp_path)
    senses = Dictionary().lookup("漕ぐ").senses
    assert [sense.definition for sense in senses if sense.source.key == "usage"] == ["進める。"]


def test_an_interrupted_build_changes_nothing(home):
    build_dictionary(SOURCES, wlsp=False)
    before = (home / "dictionary.sqlite").read_bytes()

    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_dictionary(SOURCES, interrupt, wlsp=True)
    assert (home / "dictionary.sqlite").read_bytes() == before


def test_wlsp_stays_out_until_it_is_asked_for(home):
    build_dictionary(SOURCES)
    remove_source(WLSP)
    assert "問答".encode() not in (home / "dictionary.sqlite").read_bytes()
    assert build_dictionary(SOURCES) == []
    assert installed() == EVERYTHING - {"wlsp"}
    build_dictionary(SOURCES, wlsp=True)
    assert installed() == EVERYTHING


@pytest.mark.parametrize("cause", ["newer Kakiwake", "cannot be read"])
def test_an_unusable_database_is_reported_and_kept(home, cause):
    path = home / "dictionary.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {99 if 'newer' in cause else 1}")
    before = path.read_bytes()
    (note,) = build_dictionary(SOURCES)
    entry = Dictionary().lookup("追及")
    assert cause in note
    assert entry.problems == (note,)
    assert entry.senses
    assert path.read_bytes() == before


def test_why_a_folder_s_files_were_not_used_is_said_in_japanese(tmp_path):
    (tmp_path / "usage_dict.txt").write_text("本文\n", "utf-8")
    (tmp_path / "bunruidb.txt").write_bytes(bytes(100))
    notes = "\n".join(note.ja for note in build_dictionary(tmp_path))
    assert "usage_dict.txt: 1 行目の項目" in notes
    assert "bunruidb.txt を開けません" in notes
    assert "No such file" not in notes
