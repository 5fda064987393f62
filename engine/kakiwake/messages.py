"""What the engine says to users: written in English where it arises, and translated here.

The catalogue is `messages/` in the resources: for each package a TOML file, which maps the
English templates to Japanese ones with the same placeholders.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Self

from kakiwake_resources import FOLDER

CATALOGUE = FOLDER / "messages"


class Message(str):
    """English text that also knows its Japanese: `Message("Cannot read {path}.", path=path)`.

    The template must be a literal. A value that is a message, or an error raised with one, is
    translated too. Joining or formatting messages gives a plain string, which stays English.
    """

    _template: str
    _values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        message = super().__new__(cls, _fill(template, values))
        message._template = template
        # An error's traceback would keep its frames, and the user's text in them, alive.
        message._values = {
            name: _reason(value) if isinstance(value, BaseException) else value
            for name, value in values.items()
        }
        return message

    @cached_property
    def ja(self) -> str:
        values = {
            name: value.ja if isinstance(value, Message) else value
            for name, value in self._values.items()
        }
        return _fill(from_catalogue(self._template), values)


def in_japanese(said: str | BaseException) -> str:
    """A plain string, or an error raised with one, comes back as it is."""
    text = _reason(said) if isinstance(said, BaseException) else said
    return text.ja if isinstance(text, Message) else text


def from_catalogue(english: str) -> str:
    return _catalogue().get(english, english)


def bilingual(en: str, ja: str) -> Message:
    """For text that is data in both languages, such as a dictionary's name."""
    message = Message(en)
    message.ja = ja
    return message


def one_a_line(messages: Sequence[str]) -> Message:
    return bilingual("\n".join(messages), "\n".join(map(in_japanese, messages)))


def _fill(template: str, values: dict[str, object]) -> str:
    return template.format_map(values) if values else template


def _reason(error: BaseException) -> str:
    match error.args:
        case [Message() as message]:
            return message
    return str(error)


@cache
def _catalogue() -> dict[str, str]:
    import tomllib

    files = (tomllib.loads(path.read_text("utf-8")) for path in CATALOGUE.glob("*.toml"))
    return {english: japanese for file in files for english, japanese in file.items()}
