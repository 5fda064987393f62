"""The language that the command line speaks."""

import os
import sys

from kakiwake.messages import in_japanese

_WINDOWS_JAPANESE = 0x411


def speaks_japanese() -> bool:
    """By gettext's rules, and on Windows without those variables by the display language."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if locale.partition(".")[0] in ("C", "POSIX"):
        return False
    language = os.environ.get("LANGUAGE") or locale
    if sys.platform == "win32" and not language:
        import ctypes

        return bool(ctypes.windll.kernel32.GetUserDefaultUILanguage() == _WINDOWS_JAPANESE)
    return language.lower().startswith("ja")


def in_language(said: str | BaseException) -> str:
    return in_japanese(said) if speaks_japanese() else str(said)
