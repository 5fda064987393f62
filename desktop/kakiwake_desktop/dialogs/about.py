"""What Kakiwake is, and whose work it stands on."""

from html import escape
from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QLabel, QTextBrowser, QWidget

from kakiwake_desktop.theme import icon
from kakiwake_desktop.widgets.plain import plain_label
from kakiwake_resources import NOTICES

_PAPERS = (
    "藤井真・新納浩幸「BERT を利用した Zero-shot 学習による同音異義語の誤り検出」",
    "河野稜斗・平林照雄・古宮嘉那子「BERT を用いた二つの辞書の対応付け」",
)
_SOFTWARE = (
    "Qt, PySide6 (LGPL-3.0)",
    "ONNX Runtime (MIT)",
    "MeCab, UniDic (BSD-3-Clause); fugashi, unidic-lite (MIT)",
    "Hugging Face Tokenizers (Apache-2.0); NumPy (BSD-3-Clause)",
)


class AboutDialog(QDialog):
    def __init__(self, model_name: str, parent: QWidget) -> None:
        from markdown_it import MarkdownIt

        from kakiwake.dictionary.sources import BUILT_IN, MODEL_WRITTEN
        from kakiwake_desktop.explain.rich_text import source_name

        super().__init__(parent)
        self.setWindowTitle(self.tr("About Kakiwake"))
        self.resize(620, 540)
        logo = QLabel()
        logo.setPixmap(icon("kakiwake").pixmap(64))
        title = plain_label(f"Kakiwake {version('kakiwake')}", look="heading")
        purpose = self.tr(
            "Finds homophone mistakes in Japanese. Your text never leaves this computer. "
            "Free software under the MIT licence."
        )
        dictionaries = [
            f"{source_name(source)}: {source.credit} ({source.licence})"
            for source in BUILT_IN.values()
            if source not in MODEL_WRITTEN
        ]
        sections = {
            self.tr("Methods"): _PAPERS,
            self.tr("Language model"): [model_name or self.tr("Not loaded")],
            self.tr("Dictionaries, where installed"): [
                self.tr("The core dictionary and the usage guide are ours, and model-written."),
                *dictionaries,
            ],
            self.tr("Software"): _SOFTWARE,
            self.tr("Word statistics and fitted weights"): (),
        }
        # They go under that last heading, in place of their own title.
        _, _, notices = NOTICES.read_text(encoding="utf-8").partition("\n")
        self.credits = QTextBrowser()
        self.credits.setAccessibleName(self.tr("Credits"))
        self.credits.document().setDocumentMargin(12)
        self.credits.setHtml(
            "".join(
                f"<p><b>{escape(heading)}</b><br>{'<br>'.join(map(escape, lines))}</p>"
                for heading, lines in sections.items()
            )
            + MarkdownIt().enable("table").render(notices.replace("\n## ", "\n#### "))
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        grid = QGridLayout(self)
        grid.setContentsMargins(20, 18, 20, 16)
        grid.setHorizontalSpacing(16)
        grid.setColumnStretch(1, 1)
        grid.addWidget(logo, 0, 0, 2, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(title, 0, 1)
        grid.addWidget(plain_label(purpose, wrap=True), 1, 1)
        grid.addWidget(self.credits, 2, 0, 1, 2)
        grid.addWidget(buttons, 3, 0, 1, 2)
