"""How often a writer uses a phrase."""

import threading
from collections import Counter, deque
from collections.abc import Sequence

from kakiwake.language.composing import compose


class Usage:
    """Counts over the sentences of a document, or of all the documents that share it.

    Sentences are composed first, so phrases are asked for as a reader sees them. A change is only
    noted, and is counted by the thread that next asks, so typing never waits for it.
    """

    def __init__(self) -> None:
        # Goes up with every change.
        self.revision = 0
        self._changes: deque[tuple[Sequence[str], Sequence[str]]] = deque()
        self._sentences: Counter[str] = Counter()
        self._characters = 0
        self._prose: str | None = None
        self._counts: dict[str, int] = {}
        self._lengths: set[int] = set()
        self._lock = threading.Lock()

    def change(self, *, removed: Sequence[str] = (), added: Sequence[str] = ()) -> None:
        """`removed` are sentences that were added before."""
        if removed or added:
            self._changes.append((removed, added))
            self.revision += 1

    @property
    def characters(self) -> int:
        self.catch_up()
        return self._characters

    def count(self, phrase: str) -> int:
        """Occurrences that do not overlap, each within one sentence."""
        self.catch_up()
        if (known := self._counts.get(phrase)) is not None:
            return known
        if not phrase or "\n" in phrase:
            return 0
        with self._lock:
            if self._prose is None:
                self._prose = "\n".join(self._sentences.elements())
            self._lengths.add(len(phrase))
            count = self._counts[phrase] = self._prose.count(phrase)
        return count

    def catch_up(self) -> None:
        """Count the changes that have been noted."""
        if not self._changes:
            return
        with self._lock:
            net: Counter[str] = Counter()
            while self._changes:
                removed, added = self._changes.popleft()
                net.subtract(removed)
                net.update(added)
            for sentence, times in net.items():
                if times:
                    self._take(compose(sentence)[0], times)

    def _take(self, sentence: str, times: int) -> None:
        self._prose = None
        self._characters += times * len(sentence)
        self._sentences[sentence] += times
        if not self._sentences[sentence]:
            del self._sentences[sentence]
        for length in self._lengths:
            pieces = {sentence[at : at + length] for at in range(len(sentence) - length + 1)}
            for phrase in filter(self._counts.__contains__, pieces):
                self._counts[phrase] += times * sentence.count(phrase)
