"""Colours, fonts and icons."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from kakiwake.check.finding import Finding
from kakiwake.folders import prepared_path
from kakiwake_resources import FOLDER

ICONS = FOLDER / "icons"
# Unless a Japanese font is named, Qt may draw kanji in their Chinese forms.
_JAPANESE_FONTS = (
    "Hiragino Sans",
    "Noto Sans CJK JP",
    "Noto Sans JP",
    "Yu Gothic UI",
    "Meiryo",
    "BIZ UDPGothic",
    "IPAexGothic",
    "IPAGothic",
)


@dataclass(frozen=True)
class Colours:
    paper: str
    chrome: str
    border: str
    ink: str
    faint: str
    accent: str
    selection: str
    likely: str
    doubtful: str
    match: str
    notice: str
    alarm: str
    term: str

    def of(self, finding: Finding) -> str:
        colour: str = getattr(self, colour_name(finding))
        return colour


def colour_name(finding: Finding) -> str:
    return "term" if finding.kind == "term" else "likely" if finding.likely else "doubtful"


LIGHT = Colours(
    paper="#fffefb",
    chrome="#f4f2ed",
    border="#dcd8cf",
    ink="#24221f",
    faint="#6e6a62",
    accent="#2f5d9b",
    selection="#d3e1f5",
    likely="#d03a24",
    doubtful="#a86f00",
    match="#fbeaa0",
    notice="#e8eff9",
    alarm="#fbe7e2",
    term="#1b7f6b",
)
DARK = Colours(
    paper="#1e1f22",
    chrome="#28292d",
    border="#404248",
    ink="#e4e2dd",
    faint="#a09f9b",
    accent="#8fb6f0",
    selection="#364b6b",
    likely="#ff806b",
    doubtful="#e3b34c",
    match="#574a1d",
    notice="#273449",
    alarm="#4a2a27",
    term="#5fc9b3",
)


def colours_of(palette: QPalette) -> Colours:
    return DARK if palette.base().color().lightness() < 128 else LIGHT


def icon(name: str) -> QIcon:
    return QIcon(str(ICONS / f"{name}.svg"))


def install_fonts() -> None:
    for path in prepared_path("fonts").glob("*.[ot]t[fc]"):
        QFontDatabase.addApplicationFont(str(path))
    font = QApplication.font()
    if family := next(filter(QFontDatabase.hasFamily, _JAPANESE_FONTS), None):
        font.setFamily(family)
    font.setPointSizeF(max(font.pointSizeF(), 10))
    QApplication.setFont(font)


def writing_font(family: str, size: int) -> QFont:
    # The "UI" cut of a Windows font has narrow kana, which tire the eye in running text.
    default = QApplication.font().family().removesuffix(" UI")
    return QFont([family or default, default], size)


def apply_theme(app: QApplication, choice: str) -> None:
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    sheet = (FOLDER / "editor.qss").read_text(encoding="utf-8")
    for name, value in {**vars(colours), "icons": ICONS.as_posix()}.items():
        sheet = sheet.replace(f"@{name}", value)
    if sheet != app.styleSheet():
        app.setPalette(_palette(colours))
        app.setStyleSheet(sheet)


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.chrome), QColor(colours.chrome))
    inked = (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText)
    for roles, colour in (
        (inked, colours.ink),
        ((role.Base, role.ToolTipBase), colours.paper),
        ((role.AlternateBase,), colours.chrome),
        ((role.Mid,), colours.border),
        ((role.PlaceholderText,), colours.faint),
        ((role.Highlight,), colours.selection),
        ((role.Link, role.LinkVisited, role.Accent), colours.accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    disabled = QColor(colours.faint)
    disabled.setAlpha(150)
    for each in inked:
        palette.setColor(QPalette.ColorGroup.Disabled, each, disabled)
    return palette
