"""A message above the text, which does not interrupt typing."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QPushButton

from kakiwake_desktop.widgets.plain import flat_button, plain_label


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._action: Callable[[], object] | None = None
        self.label = plain_label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.progress = QProgressBar(textVisible=False, maximum=1000)
        self.progress.setFixedWidth(180)
        self.progress.setAccessibleName(self.tr("Progress"))
        self.button = QPushButton()
        self.button.clicked.connect(self._act)
        self._close = flat_button("close", self.tr("Close the message"), self.hide)
        row = QHBoxLayout(self)
        row.setContentsMargins(16, 7, 10, 7)
        row.setSpacing(12)
        row.addWidget(self.label, 1)
        for widget in (self.progress, self.button, self._close):
            row.addWidget(widget)
        self.hide()

    def tell(
        self,
        text: str,
        button: str = "",
        action: Callable[[], object] | None = None,
        *,
        alarm: bool = False,
        closable: bool = True,
        progress: float | None = None,
    ) -> None:
        """`progress` is the share done, or negative when that is unknown."""
        self._action = action
        self.label.setText(text)
        self.button.setText(button)
        self.button.setVisible(bool(button))
        self._close.setVisible(closable)
        self.progress.setVisible(progress is not None)
        if progress is not None:
            self.progress.setMaximum(1000 if progress >= 0 else 0)
            self.progress.setValue(round(progress * 1000))
        if (look := "alarm" if alarm else "notice") != self.objectName():
            self.setObjectName(look)
            self.style().polish(self)
        self.show()

    def _act(self) -> None:
        if self._action:
            self._action()
