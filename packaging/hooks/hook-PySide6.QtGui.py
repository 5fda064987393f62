"""Only the Qt plugins that the editor uses: the others would bring GTK, QML and more with them."""

import re
from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

_USED = re.compile(
    r"""
      platforms/(lib)?q(xcb|wayland.*|windows|cocoa|offscreen)
    | platforminputcontexts/lib(ibus|compose).*
    | platformthemes/libqxdgdesktopportal
    | wayland-decoration-client/.* | wayland-shell-integration/libxdg-shell
    | (imageformats|iconengines)/(lib)?qsvg.*
    """,
    re.VERBOSE,
)

hiddenimports, _binaries, datas = add_qt6_dependencies(__file__)  # type: ignore[no-untyped-call]
binaries = [
    (source, folder)
    for source, folder in _binaries
    if _USED.fullmatch(f"{Path(folder).name}/{Path(source).stem}")
]
