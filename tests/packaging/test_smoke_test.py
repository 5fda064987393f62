import subprocess
import sys

import pytest

from editor_stand_in import marks_from
from layout import ROOT
from smoke_test import SENTENCE, expect_self_contained

LOADED = '7 openat(AT_FDCWD, "/opt/kakiwake/_internal/prepared/model/quantised.onnx", 0) = 5\n'


@pytest.mark.parametrize(
    ("trace", "complaint"),
    [
        ("", "model being loaded"),
        (LOADED + "7 socket(AF_INET, SOCK_STREAM, IPPROTO_TCP) = 3", "network"),
        (LOADED + "7 socket(AF_INET6, SOCK_DGRAM, IPPROTO_IP) = 3", "network"),
        (LOADED + '7 openat(AT_FDCWD, "/etc/resolv.conf", O_RDONLY) = 3', "network"),
        (LOADED + f'7 openat(AT_FDCWD, "{ROOT}/engine/kakiwake/errors.py", 0) = 3', "outside"),
        (LOADED + '7 openat(AT_FDCWD, "/usr/lib/python3/site-packages/a.py", 0) = 3', "outside"),
    ],
)
def test_a_trace_that_is_empty_or_reaches_out_fails(trace, complaint):
    expect_self_contained(LOADED + "7 socket(AF_UNIX, SOCK_STREAM, 0) = 3")
    with pytest.raises(AssertionError, match=complaint):
        expect_self_contained(trace)


def test_the_stand_in_for_an_editor_gets_a_server_s_marks_and_ends_it(tmp_path, home):
    document = tmp_path / "原稿 一.txt"
    document.write_text(SENTENCE, encoding="utf-8")
    command = [sys.executable, ROOT / "tests/server/rule_server.py"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert marks_from(server, document) == ["感心 → 関心, 歓心 (likely error)"]
        assert server.wait() == 0
