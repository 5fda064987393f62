"""The one place where what the judge said of a sentence is remembered."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kakiwake.check.homophones.judge import Judge, Suspicion

_CACHED_SENTENCES = 20_000
_CHARACTERS_A_BATCH = {"cpu": 16_000, "cuda": 50_000}


class SentenceCache:
    def __init__(self, judge: "Judge") -> None:
        self.judge = judge
        self._known: OrderedDict[str, tuple[Suspicion, ...]] = OrderedDict()

    def __contains__(self, sentence: object) -> bool:
        """Safe to ask while another thread is in `suspect`."""
        return sentence in self._known

    def __len__(self) -> int:
        return len(self._known)

    def suspect(self, sentences: Sequence[str]) -> list[tuple["Suspicion", ...]]:
        """As the judge's, which is asked only about sentences that it has not seen lately."""
        if unseen := [text for text in dict.fromkeys(sentences) if text not in self._known]:
            self._known.update(zip(unseen, self.judge.suspect(unseen), strict=True))
        results = [self._known[sentence] for sentence in sentences]
        for sentence in sentences:
            self._known.move_to_end(sentence)
        while len(self._known) > _CACHED_SENTENCES:
            self._known.popitem(last=False)
        return results

    def stream(self, sentences: Iterable[str]) -> Iterator[tuple["Suspicion", ...]]:
        """The same for any number of sentences, in batches of the size that suits the device."""
        batch: list[str] = []
        size = 0
        for sentence in sentences:
            batch.append(sentence)
            size += len(sentence)
            if size >= _CHARACTERS_A_BATCH[self.judge.model.device.name]:
                yield from self.suspect(batch)
                batch, size = [], 0
        yield from self.suspect(batch)
