"""The table of formats. The editor, its Open dialog, `check` and folder runs all go by it."""

from pathlib import PurePath

from kakiwake.documents.document import MEGABYTE, Format
from kakiwake.documents.pdf_file import read_pdf
from kakiwake.documents.prose import Markup
from kakiwake.documents.signatures import PDF, ZIP
from kakiwake.documents.text_file import read_text
from kakiwake.documents.word_file import read_word
from kakiwake.messages import Message

# One for all text, so that a file still opens after it is saved under another suffix.
_TEXT_LIMIT = 20 * MEGABYTE


def _text(name: Message, markup: Markup, *suffixes: str) -> Format:
    return Format(name, suffixes, read_text, markup, _TEXT_LIMIT)


TEXT = _text(Message("Text"), Markup.PLAIN, ".txt", ".text")
FORMATS = (
    TEXT,
    _text(Message("Markdown"), Markup.MARKDOWN, ".md", ".markdown", ".mdx", ".qmd", ".rmd"),
    _text(Message("LaTeX"), Markup.LATEX, ".tex", ".ltx"),
    _text(Message("HTML"), Markup.HTML, ".html", ".htm", ".xhtml"),
    _text(Message("Typst"), Markup.TYPST, ".typ"),
    _text(Message("Re:VIEW"), Markup.REVIEW, ".re"),
    Format(
        Message("Word"),
        (".docx",),
        read_word,
        Markup.PARAGRAPHS,
        200 * MEGABYTE,
        editable=False,
        signature=ZIP,
    ),
    Format(
        Message("PDF"),
        (".pdf",),
        read_pdf,
        Markup.PARAGRAPHS,
        200 * MEGABYTE,
        editable=False,
        read_only=True,
        signature=PDF,
    ),
)
SUFFIXES = tuple(suffix for kind in FORMATS for suffix in kind.suffixes)


def format_for(name: str, data: bytes = b"") -> Format:
    """By the file's first bytes, or else its suffix. An unknown suffix is plain text."""
    suffix = PurePath(name).suffix.lower()
    signed = (kind for kind in FORMATS if kind.signature and data.startswith(kind.signature))
    return next(signed, None) or next((kind for kind in FORMATS if suffix in kind.suffixes), TEXT)
