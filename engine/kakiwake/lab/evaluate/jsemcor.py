"""Reads JSemCor, the Japanese translation of SemCor, from its archive of KAF files."""

import lzma
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

from kakiwake.errors import KakiwakeError
from kakiwake.lab.evaluate.split import Split

_SYNSET = re.compile(r"\d{8}-[nvar]$")


@dataclass(frozen=True, slots=True)
class TaggedWord:
    file: str
    sentence: str
    start: int
    end: int
    lemma: str
    # As in Japanese WordNet: 08409617-n.
    synset: str


def read_jsemcor(archive: Path, part: Split | None = None) -> list[TaggedWord]:
    """The words that have exactly one sense tag, in the order of the files' names.

    Every third file is the tuning part, so both parts hold every genre.
    """
    try:
        with tarfile.open(archive) as tar:
            files = {
                PurePosixPath(member.name).stem: stream.read()
                for member in tar
                if member.name.endswith(".xml") and (stream := tar.extractfile(member))
            }
        return [
            word
            for index, name in enumerate(sorted(files))
            if part in (None, Split.REPORT if index % 3 else Split.TUNING)
            for word in _tagged_words(name, ElementTree.fromstring(files[name]))
        ]
    except (OSError, EOFError, lzma.LZMAError, tarfile.TarError, ElementTree.ParseError) as error:
        raise KakiwakeError(f"Cannot read {archive} as a JSemCor archive: {error}") from error


def _tagged_words(file: str, kaf: ElementTree.Element) -> Iterator[TaggedWord]:
    sentences: dict[str, str] = defaultdict(str)
    places = {}
    for form in kaf.iter("wf"):
        sentence = form.attrib["sent"]
        start = len(sentences[sentence])
        sentences[sentence] += form.text or ""
        places[form.attrib["wid"]] = (sentence, start, len(sentences[sentence]))
    for term in kaf.iter("term"):
        synsets = {
            match.group()
            for reference in term.iter("externalRef")
            if (match := _SYNSET.search(reference.attrib["reference"]))
        }
        spans = [places[target.attrib["id"]] for target in term.iter("target")]
        if len(synsets) == 1 and spans:
            (sentence, start, _), (_, _, end) = spans[0], spans[-1]
            if start < end:
                text = sentences[sentence]
                yield TaggedWord(file, text, start, end, term.attrib["lemma"], synsets.pop())
