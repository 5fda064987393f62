"""`kakiwake evaluate slips` and `spellings`, whose results must be read to be judged."""

import random
from pathlib import Path
from typing import Annotated

import typer

from kakiwake.cli.options import Benchmark, Part
from kakiwake.cli.output import show


def slips(folder: Benchmark, part: Part = "report") -> None:
    """The slip rules' marks on clean text, to be read, and the planted slips that they find."""
    from kakiwake.lab.evaluate.slips import marks, planted_and_found

    genres = _clean_lines(folder, part)
    for genre, lines in genres.items():
        found, characters = list(marks(lines)), sum(map(len, lines))
        rate = 1000 * len(found) / max(characters, 1)
        show(f"{genre}: {len(found)} marks in {characters:,} characters, {rate:.3f} in 1,000")
        for sentence, slip in found:
            before, after = sentence[: slip.start][-15:], sentence[slip.end :][:15]
            show(f"  {before}[{slip.word}]{after}")
    shares = planted_and_found([line for lines in genres.values() for line in lines])
    for kind, (planted, mended) in shares.items():
        show(f"{kind}: {mended} of {planted} found, {mended / max(planted, 1):.0%}")


def spellings(
    folder: Benchmark,
    part: Part = "report",
    sample: Annotated[int, typer.Option(min=1, help="How many groups to show a genre.")] = 20,
    seed: Annotated[int, typer.Option(help="Another one gives another sample.")] = 0,
) -> None:
    """A seeded sample of the groups of spellings in each genre's clean text, to be read."""
    from kakiwake.check.spellings.survey import Survey
    from kakiwake.documents.prose import Markup

    for genre, lines in _clean_lines(folder, part).items():
        groups = Survey().groups({genre: ("\n".join(lines), Markup.PLAIN)})
        show(f"{genre}: {len(groups)} groups")
        for group in random.Random(seed).sample(groups, min(sample, len(groups))):
            examples = []
            for spelling in group.spellings:
                text, word = spelling.uses[0].sentence.text, spelling.uses[0].word
                before, after = text[: word.start][-6:], text[word.end :][:6]
                examples.append(f"{spelling.count} {before}[{text[word.start : word.end]}]{after}")
            show("  " + " / ".join(examples))


def _clean_lines(folder: Path, part: Part) -> dict[str, list[str]]:
    from kakiwake.lab.data.benchmark import clean_documents_by_genre

    genres = clean_documents_by_genre(folder, part)
    return {genre: [line for lines in own for line in lines] for genre, own in genres.items()}
