"""Failures that a user can act on."""


class KakiwakeError(Exception):
    """Raised with a `Message` that names the cause and what to do about it."""


class SetupNeededError(KakiwakeError):
    """No usable model has been prepared."""
