"""Failures that a user can act on."""


class KakiwakeError(Exception):
    """Names the cause and what to do about it, in English and, for the editor, in Japanese."""

    def __init__(self, message: str, *, ja: str | None = None) -> None:
        super().__init__(message)
        self.ja = ja or message


class SetupNeededError(KakiwakeError):
    """No usable model has been prepared."""
