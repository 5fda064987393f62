"""The settings dialog. A change takes effect at once."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from kakiwake_desktop.settings import FONT_SIZES, LINE_SPACINGS, SettingsStore
from kakiwake_desktop.widgets.plain import plain_label


class SettingsDialog(QDialog):
    def __init__(self, settings: SettingsStore, parent: QWidget) -> None:
        super().__init__(parent)
        self._settings = settings
        self.setWindowTitle(self.tr("Settings"))
        self._form = QFormLayout(self)
        self._form.setContentsMargins(22, 16, 22, 16)
        self._form.setHorizontalSpacing(18)
        self._form.setVerticalSpacing(9)

        self._form.addRow(plain_label(self.tr("Checking"), look="heading"))
        sensitivities = {
            "low": self.tr("Low: only near-certain errors"),
            "normal": self.tr("Normal"),
            "high": self.tr("High: finds more, with more false marks"),
        }
        self._choice("sensitivity", self.tr("Sensitivity"), sensitivities)
        devices = {"auto": self.tr("Automatic"), "cpu": "CPU", "cuda": "GPU (CUDA)"}
        self._choice("device", self.tr("Device"), devices)

        self._form.addRow(plain_label(self.tr("Appearance"), look="heading"))
        families = QFontDatabase.families(QFontDatabase.WritingSystem.Japanese)
        fonts = {"": self.tr("Default"), **{family: family for family in families}}
        self._choice("font_family", self.tr("Font"), fonts)
        self._number("font_size", self.tr("Size"), FONT_SIZES, 1, " pt")
        self._number("line_spacing", self.tr("Line spacing"), LINE_SPACINGS, 10, " %")
        cards = {"words": self.tr("Any word"), "marks": self.tr("Marked words only")}
        self._choice("hover", self.tr("Card on hovering"), cards)
        system = self.tr("Same as the system")
        themes = {"system": system, "light": self.tr("Light"), "dark": self.tr("Dark")}
        self._choice("theme", self.tr("Theme"), themes)
        languages = {"system": system, "ja": "日本語", "en": "English"}
        self._choice("language", self.tr("Language"), languages)
        note = self.tr("The language changes at the next start.")
        self._form.addRow("", plain_label(note, look="faint"))

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self._form.addRow(buttons)

    def _add(self, name: str, label: str, field: QWidget) -> None:
        field.setObjectName(name)
        field.setAccessibleName(label)
        self._form.addRow(label, field)

    def _choice(self, name: str, label: str, choices: dict[str, str]) -> None:
        box = QComboBox()
        for value, text in choices.items():
            box.addItem(text, value)
        box.setCurrentIndex(max(0, box.findData(getattr(self._settings.values, name))))
        box.currentIndexChanged.connect(lambda: self._settings.update(**{name: box.currentData()}))
        self._add(name, label, box)

    def _number(self, name: str, label: str, allowed: range, step: int, unit: str) -> None:
        box = QSpinBox(singleStep=step, suffix=unit)
        box.setRange(allowed[0], allowed[-1])
        box.setKeyboardTracking(False)
        box.setValue(getattr(self._settings.values, name))
        box.valueChanged.connect(lambda value: self._settings.update(**{name: value}))
        self._add(name, label, box)
