"""Draws the application's icon in each platform's format."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from kakiwake_resources import FOLDER

SVG = FOLDER / "icons" / "kakiwake.svg"


def write_icons(folder: Path) -> None:
    reader = QImageReader(str(SVG))
    reader.setScaledSize(QSize(1024, 1024))
    reader.read().save(str(folder / "kakiwake.png"))
    with Image.open(folder / "kakiwake.png") as image:
        image.save(folder / "kakiwake.ico")
        image.save(folder / "kakiwake.icns")
