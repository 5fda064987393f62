"""Pieces of Qt rich text. Whatever comes from a dictionary or a manuscript is escaped here."""

from enum import StrEnum
from html import escape
from urllib.parse import quote, unquote

from kakiwake.dictionary.guide import Example
from kakiwake.dictionary.senses import Source
from kakiwake_desktop.language import in_language


class Action(StrEnum):
    """The schemes of links."""

    LOOK_UP = "word"
    CATEGORY = "category"
    MORE = "more"
    FOLD = "fold"
    IMPORT = "import"
    DOWNLOAD = "download"
    REMOVE = "remove"


def span(text: str, colour: str, style: str = "") -> str:
    return f'<span style="color:{colour}; white-space:pre-wrap; {style}">{escape(text)}</span>'


def small(text: str, colour: str) -> str:
    return span(text, colour, "font-size:small")


def paragraph(html: str, above: int = 0) -> str:
    return f'<p style="margin-top:{above}px; margin-bottom:0">{html}</p>' if html else ""


def box(html: str, background: str, above: int) -> str:
    return (
        f'<table width="100%" cellspacing="0" cellpadding="7" bgcolor="{background}" '
        f'style="margin-top:{above}px"><tr><td>{html}</td></tr></table>'
    )


def link(action: str, value: str, text: str, colour: str) -> str:
    target = f"{action}:{quote(value, safe='', errors='replace')}"
    return f'<a href="{target}" style="color:{colour}; text-decoration:none">{escape(text)}</a>'


def read_link(target: str) -> tuple[str, str]:
    action, _, value = target.partition(":")
    return action, unquote(value)


def example(shown: Example, colour: str) -> str:
    before, after = shown.text[: shown.start], shown.text[shown.end :]
    word = span(shown.word, colour, "font-weight:bold")
    return span(f"「{before}", colour) + word + span(f"{after.removesuffix('。')}」", colour)


def source_name(source: Source) -> str:
    return in_language(source.title)


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"
