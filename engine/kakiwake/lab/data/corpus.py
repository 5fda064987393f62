"""A folder of plain corpora, cut into words once, with a part held out for fitting."""

import lzma
from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kakiwake.check.homophones.encoding import EDGE_WORD
from kakiwake.errors import KakiwakeError
from kakiwake.language.sentences import split_sentences
from kakiwake.language.words import Analysis, parse_features, tagger
from kakiwake.progress import Progress

# Neighbouring lines share an article, so whole blocks are held out.
_BLOCK = 100
_HELD_OUT_EVERY = 20
_HELD_OUT_CHARACTERS = 400_000
# Old usage says little about what is right today, and statutes repeat themselves.
_GENRE_WEIGHTS = {"literature": 0.4, "laws": 0.5}


@dataclass(frozen=True)
class TaggedCorpus:
    """`words` indexes `types`. Type 0 stands between sentences."""

    types: list[tuple[str, Analysis]]
    words: NDArray[np.int32]
    weights: NDArray[np.float16]


def genres(folder: Path) -> dict[str, Path]:
    paths = {path.name.removesuffix(".txt.xz"): path for path in sorted(folder.glob("*.txt.xz"))}
    if not paths:
        raise KakiwakeError(f"{folder} holds no corpus (GENRE.txt.xz, a paragraph a line).")
    return paths


def read_lines(path: Path, *, held_out: bool) -> Iterator[str]:
    lines = dict.fromkeys(lzma.decompress(path.read_bytes()).decode().splitlines())
    room = _HELD_OUT_CHARACTERS
    for number, line in enumerate(lines):
        is_held_out = number // _BLOCK % _HELD_OUT_EVERY == 1 and room > 0
        room -= len(line) * is_held_out
        if is_held_out == held_out:
            yield line


def tag_corpus(folder: Path, progress: Progress) -> TaggedCorpus:
    index: dict[str, int] = defaultdict(count(1).__next__)
    words, ends = array("i", [0]), []
    paths = genres(folder)
    for done, path in enumerate(paths.values()):
        progress("Tagging the corpus", done, len(paths))
        for line in read_lines(path, held_out=False):
            for start, end in split_sentences(line):
                *nodes, _cost = tagger().parse(line[start:end]).split("\n")
                words.extend([*map(index.__getitem__, nodes), 0])
        ends.append(len(words))
    fields = (node.partition("\t") for node in index)
    weights = np.array([_GENRE_WEIGHTS.get(genre, 1.0) for genre in paths], np.float16)
    return TaggedCorpus(
        [EDGE_WORD, *((surface, parse_features(features)) for surface, _, features in fields)],
        np.array(words, np.int32),
        np.repeat(weights, np.diff(ends, prepend=0)),
    )
