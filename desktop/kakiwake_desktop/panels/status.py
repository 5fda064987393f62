"""The status bar."""

from PySide6.QtWidgets import QProgressBar, QStatusBar, QToolButton, QWidget

from kakiwake_desktop.text.counts import Extent
from kakiwake_desktop.widgets.plain import as_rich_text, plain_label

_GAPS_SHOWN = 10


class StatusBar(QStatusBar):
    def __init__(self) -> None:
        super().__init__(sizeGripEnabled=False)
        self.state = plain_label()
        self._progress = QProgressBar(textVisible=False)
        self._progress.setFixedWidth(90)
        self._progress.setAccessibleName(self.tr("Progress of the check"))
        self.device = plain_label()
        self.counts = plain_label()
        self.counts.setToolTip(self.tr("Ruby and line ends are not counted."))
        self.encoding = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.encoding.setObjectName("flat")
        self.encoding.setAccessibleName(self.tr("Encoding"))
        gap = QWidget()
        for widget in (self.state, self._progress, gap, self.counts, self.encoding, self.device):
            self.addPermanentWidget(widget, int(widget is gap))

    def show_state(self, text: str, share_checked: float | None) -> None:
        self.state.setText(text)
        self._progress.setVisible(share_checked is not None)
        self._progress.setValue(int(100 * (share_checked or 0)))

    def show_gaps(self, gaps: list[str]) -> None:
        """For when the findings are hidden."""
        self.state.setToolTip(as_rich_text("\n".join(gaps[:_GAPS_SHOWN])))

    def show_device(self, name: str, reason: str) -> None:
        text = self.tr("{device}: {reason}").format(device=name.upper(), reason=reason)
        self.device.setText(name.upper())
        self.device.setToolTip(as_rich_text(text if name else ""))

    def show_counts(self, counts: Extent, selected: int) -> None:
        text = self.tr("Characters: {characters:,}   Sheets (20×20): {sheets:,}")
        text = text.format(**counts._asdict())
        if selected:
            text = self.tr("Selected: {selected:,}   {total}").format(selected=selected, total=text)
        self.counts.setText(text)
