"""How often each WordNet sense is tagged in JSemCor: Japanese WordNet has no order of its own."""

import lzma
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import kakiwake_resources
from kakiwake.dictionary.senses import Sense
from kakiwake.storage import write_atomically

SHIPPED_COUNTS = kakiwake_resources.FOLDER / "sense_counts.tsv.xz"


class SenseCounts:
    def __init__(self, counts: Counter[tuple[str, str]]) -> None:
        """`counts` is keyed by word and synset."""
        self._counts = counts
        self._synsets: Counter[str] = Counter()
        for (_, synset), count in counts.items():
            self._synsets[synset] += count

    def weight(self, sense: Sense) -> float:
        """The word's own count, and less than one more for how common its synonyms are."""
        shared = self._synsets[sense.synset]
        return self._counts[sense.word, sense.synset] + shared / (shared + 5)

    def write(self, path: Path) -> None:
        rows = (f"{word}\t{synset}\t{n}\n" for (word, synset), n in sorted(self._counts.items()))
        write_atomically(path, lzma.compress("".join(rows).encode()))


@cache
def shipped_counts() -> SenseCounts:
    lines = lzma.decompress(SHIPPED_COUNTS.read_bytes()).decode().splitlines()
    rows = (line.split("\t") for line in lines)
    return SenseCounts(Counter({(word, synset): int(count) for word, synset, count in rows}))


def commonest_first(senses: Iterable[Sense]) -> list[Sense]:
    return sorted(senses, key=shipped_counts().weight, reverse=True)
