"""What tells the writer why: the hover card and the dictionary pane."""

from kakiwake_desktop.explain.card import HoverCard
from kakiwake_desktop.explain.pane import DictionaryPane, pick_sense

__all__ = ["DictionaryPane", "HoverCard", "pick_sense"]
