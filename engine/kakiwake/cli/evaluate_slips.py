"""`kakiwake evaluate slips`."""

from typing import Annotated, Literal

import typer

from kakiwake.cli.options import Benchmark
from kakiwake.cli.output import show


def slips(
    folder: Benchmark,
    part: Annotated[
        Literal["fit", "report"], typer.Option(help="Study the fit part; quote the report part.")
    ] = "report",
) -> None:
    """The slip rules' marks on clean text, to be read, and the planted slips that they find."""
    from kakiwake.lab.data.benchmark import clean_lines_by_genre
    from kakiwake.lab.evaluate.slips import marks, planted_and_found

    genres = clean_lines_by_genre(folder, part)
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
