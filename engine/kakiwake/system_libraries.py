"""The system's libraries that wheels need and pip cannot install.

`start.py` imports this before anything is installed, so it needs the standard library alone.
"""

import ctypes
import re

from kakiwake.messages import Message

# What Qt links to, with the packages of Debian and Ubuntu. These bring the rest with them.
_PACKAGES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_VISUAL_CPP = "https://aka.ms/vs/17/release/vc_redist.x64.exe"
# How Linux's loader begins its complaint about a library that it cannot find.
_NOT_FOUND = re.compile(r"(lib[\w.+-]+\.so[.\d]*): ")


def missing_debian_packages() -> list[str]:
    return [package for library, package in _PACKAGES.items() if not _loads(library)]


def cure_for(error: ImportError | OSError) -> Message | None:
    """What to install, if the error is that a system library is missing."""
    if str(error).startswith("DLL load failed"):
        return Message(
            "A library did not load ({cause}). Install or update Microsoft's Visual C++ runtime "
            "from {url}, and try again.",
            cause=error,
            url=_VISUAL_CPP,
        )
    if not (match := _NOT_FOUND.match(str(error))):
        return None
    lacking = Message(
        "The system library {name} is missing. Install the package that holds it.", name=match[1]
    )
    if packages := missing_debian_packages():
        return Message(
            "{lacking} On Debian and Ubuntu, run: sudo apt install {packages}",
            lacking=lacking,
            packages=" ".join(packages),
        )
    return lacking


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
