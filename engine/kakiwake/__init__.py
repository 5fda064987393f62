"""Finds Japanese homophone mistakes, and explains them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kakiwake.check.checker import Checker
    from kakiwake.check.finding import Finding
    from kakiwake.dictionary.dictionary import Dictionary

__all__ = ["Checker", "Dictionary", "Finding"]

# Loaded on first use, so that the editor's window need not wait for the model's libraries.
_MODULES = {
    "Checker": "check.checker",
    "Dictionary": "dictionary.dictionary",
    "Finding": "check.finding",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'kakiwake' has no attribute {name!r}")
    return getattr(import_module(f"kakiwake.{_MODULES[name]}"), name)
