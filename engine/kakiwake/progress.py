"""How long jobs report to a terminal or a window."""

from collections.abc import Callable
from typing import NamedTuple


class Step(NamedTuple):
    """A stage of work, named in both languages of the interface."""

    en: str
    ja: str


# Called with the stage, the units done and their total (0 when unknown). Raising stops the job.
Progress = Callable[[Step, int, int], None]


def no_progress(step: Step, done: int, total: int) -> None:
    """The default for callers that show nothing."""
