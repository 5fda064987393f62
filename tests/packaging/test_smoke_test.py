import pytest

from layout import ROOT
from smoke_test import expect_self_contained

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
