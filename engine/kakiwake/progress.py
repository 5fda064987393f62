"""How long jobs report to a terminal or a window."""

from collections.abc import Callable

# Called with the stage, the units done and their total (0 when unknown). Raising stops the job.
# A stage that writers see is a `Message`.
Progress = Callable[[str, int, int], None]


def no_progress(stage: str, done: int, total: int) -> None:
    """The default for callers that show nothing."""
