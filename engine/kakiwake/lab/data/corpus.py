"""A folder of plain corpora, cut into words once, with a part held out for fitting."""

import json
import lzma
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kakiwake.check.homophones.encoding import EDGE_WORD
from kakiwake.errors import KakiwakeError
from kakiwake.lab.data.overlap import Runs
from kakiwake.language.sentences import sentences_of
from kakiwake.language.words import Analysis, parse_features, tagger

# Neighbouring lines share an article, so a block of them stands for a document.
_BLOCK_CHARACTERS = 6_000
_HELD_OUT_SHARE = 0.08
_HELD_OUT_CHARACTERS = 900_000
# Old usage says little about what is right today; the others repeat themselves.
_GENRE_WEIGHTS = {"literature": 0.4, "laws": 0.5, "judgments": 0.7, "survey-comments": 0.6}
# What the models are trained on leans to what students, novelists and bloggers write.
_GENRE_SHARES = {
    **{"wikipedia": 17, "fiction": 17, "manuals": 14, "blogs": 10, "wikipedia-kyoto": 8},
    **{"news": 7, "everyday": 6, "speeches": 3, "judgments": 2, "survey-comments": 2, "laws": 0.5},
}
_WORDS, _TYPES, _SENTENCES, _HELD_OUT = "words.npz", "types.json", "sentences.txt", "held-out.json"

# A document is its lines.
Documents = dict[str, list[list[str]]]


@dataclass(frozen=True)
class TaggedCorpus:
    """`words` indexes `types`. Type 0 stands between sentences."""

    types: list[tuple[str, Analysis]]
    words: NDArray[np.int32]
    # Where each genre's words end.
    ends: dict[str, int]

    def weights(self) -> NDArray[np.float16]:
        """Each word has its genre's."""
        weights = [_GENRE_WEIGHTS.get(genre, 1.0) for genre in self.ends]
        return np.repeat(
            np.array(weights, np.float16), np.diff(list(self.ends.values()), prepend=0)
        )


def genre_share(genre: str) -> float:
    return _GENRE_SHARES.get(genre, 4)


def genres(folder: Path) -> dict[str, Path]:
    paths = {path.name.removesuffix(".txt.xz"): path for path in sorted(folder.glob("*.txt.xz"))}
    if not paths:
        raise KakiwakeError(f"{folder} holds no corpus (GENRE.txt.xz, a paragraph a line).")
    return paths


def split_genre(path: Path, benchmark: Runs) -> tuple[list[str], list[list[str]]]:
    """The lines to count, and the held-out documents. Neither repeats the benchmark."""
    lines = lzma.decompress(path.read_bytes()).decode().splitlines()
    lines = list(dict.fromkeys(filter(None, lines)))
    lines = [line for line, old in zip(lines, benchmark.shared_by(lines), strict=True) if not old]
    every = round(max(1 / _HELD_OUT_SHARE, sum(map(len, lines)) / _HELD_OUT_CHARACTERS))
    counted, held_out = [], []
    for number, block in enumerate(blocks(lines)):
        if number % every == 1:
            held_out.append(block)
        else:
            counted += block
    return counted, held_out


def blocks(lines: Iterable[str]) -> Iterator[list[str]]:
    block, size = [], 0
    for line in lines:
        block.append(line)
        if (size := size + len(line)) >= _BLOCK_CHARACTERS:
            yield block
            block, size = [], 0
    if block:
        yield block


def tag_corpus(folder: Path, benchmark: Runs, target: Path) -> None:
    """Fills the folder `target`, for the three readers below."""
    index: dict[str, int] = defaultdict(count(1).__next__)
    words, ends, parse = array("i", [0]), {}, tagger().parse
    held_out: Documents = {}
    with (target / _SENTENCES).open("w", encoding="utf-8") as sentences:
        for genre, path in genres(folder).items():
            lines, held_out[genre] = split_genre(path, benchmark)
            for sentence in sentences_of(lines):
                *nodes, _cost = parse(sentence).split("\n")
                words.extend([*map(index.__getitem__, nodes), 0])
                sentences.write(sentence + "\n")
            ends[genre] = len(words)
    np.savez(target / _WORDS, words=np.frombuffer(words, np.int32))
    for name, content in ((_TYPES, {"types": list(index), "ends": ends}), (_HELD_OUT, held_out)):
        (target / name).write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")


def read_tagged(folder: Path) -> TaggedCorpus:
    stored = json.loads((folder / _TYPES).read_bytes())
    fields = (node.partition("\t") for node in stored["types"])
    types = [EDGE_WORD, *((surface, parse_features(features)) for surface, _, features in fields)]
    with np.load(folder / _WORDS) as arrays:
        return TaggedCorpus(types, arrays["words"], stored["ends"])


def read_sentences(folder: Path) -> Iterator[str]:
    """The text of the tagged sentences, in their order."""
    with (folder / _SENTENCES).open(encoding="utf-8", newline="\n") as sentences:
        yield from (sentence[:-1] for sentence in sentences)


def read_held_out(folder: Path) -> Documents:
    documents: Documents = json.loads((folder / _HELD_OUT).read_bytes())
    return documents
