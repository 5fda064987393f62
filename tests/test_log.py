import json
from pathlib import Path

import pytest

from kakiwake.documents.files import open_document
from kakiwake.log import log_failure, log_path

SECRET = "秘密の原稿 confidential"


def missing_key(_):
    return {}[SECRET]


def missing_file(folder):
    open_document(folder / f"{SECRET}.txt")


def unencodable(_):
    SECRET.encode("ascii")


def with_a_note(_):
    try:
        json.loads(SECRET)
    except ValueError as error:
        error.add_note(SECRET)
        raise ExceptionGroup(SECRET, [error, SyntaxError(SECRET, (SECRET, 1, 1, SECRET))]) from None


def log(fail, folder):
    try:
        fail(folder)
    except Exception as error:
        log_failure("testing", error)


@pytest.mark.parametrize(
    ("fail", "kind"),
    [
        (missing_key, "KeyError"),
        (missing_file, "FileNotFoundError errno=2\nwhich led to:"),
        (unencodable, "UnicodeEncodeError"),
        (with_a_note, "JSONDecodeError"),
    ],
)
def test_an_entry_has_the_traceback_and_no_text_name_or_path(tmp_path, fail, kind):
    log(fail, tmp_path)
    logged = log_path().read_text("utf-8")
    assert kind in logged and f"in {fail.__name__}" in logged and "while testing" in logged
    for private in (*SECRET.split(), tmp_path.name, str(Path(__file__).parents[1])):
        assert private not in logged
    assert logged.isascii()


def test_the_log_stays_small_and_keeps_the_latest(home, tmp_path, monkeypatch):
    monkeypatch.setattr("kakiwake.log._MOST_BYTES", 2000)
    for _ in range(30):
        log(missing_key, tmp_path)
    log(unencodable, tmp_path)
    assert [path.stat().st_size <= 2000 for path in home.iterdir()] == [True, True]
    assert "UnicodeEncodeError" in log_path().read_text("utf-8")


def test_a_log_that_cannot_be_written_is_no_second_failure(tmp_path, capsys):
    log_path().mkdir()
    log(missing_key, tmp_path)
    assert capsys.readouterr().err == ""
