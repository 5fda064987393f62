"""The editor's speed on a long manuscript: `python -m kakiwake_desktop.benchmark FILE`.

It starts the real editor on the real model, with settings and drafts in a temporary folder.
"""

import lzma
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from kakiwake.dictionary.store import DATABASE_NAME
from kakiwake.errors import KakiwakeError
from kakiwake.folders import prepared_path
from kakiwake.language.script import KANJI_CLASS
from kakiwake.language.words import split_words
from kakiwake.model.store import MODEL_FOLDER, Manifest, model_folder

_KANJI_WORD = re.compile(f"[{KANJI_CLASS}]{{2,}}")
_CHARACTERS_BETWEEN_RUBY = 60


def with_ruby(line: str) -> str:
    parts: list[str] = []
    done = 0
    for word in split_words(line):
        spaced = not parts or word.start - done >= _CHARACTERS_BETWEEN_RUBY
        if spaced and word.analysis.reading and _KANJI_WORD.fullmatch(word.surface):
            parts += [line[done : word.start], f"｜{word.surface}《{word.analysis.reading}》"]
            done = word.end
    return "".join(parts) + line[done:]


def build_manuscript(source: Path, characters: int, markdown: bool) -> str:
    """A source that is too short is refused: repeating it would measure the cache."""
    opener = lzma.open if source.suffix == ".xz" else open
    with opener(source, "rt", encoding="utf-8") as file:
        lines = file.read(characters).split("\n")
    text = ("\n\n" if markdown else "\n").join(map(with_ruby, lines))
    if len(text) < characters:
        raise typer.BadParameter(f"{source} has fewer than {characters:,} characters.")
    return text[:characters]


def write_work(folder: Path, text: str, chapters: int, suffix: str) -> Path:
    """Returns what to open: the folder, or its only file."""
    folder.mkdir()
    size = -(-len(text) // chapters)
    paths = [folder / f"{number + 1}{suffix}" for number in range(chapters)]
    for number, path in enumerate(paths):
        path.write_text(text[number * size : (number + 1) * size], encoding="utf-8")
    return folder if chapters > 1 else paths[0]


def main(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="UTF-8 text, or .xz")],
    characters: Annotated[int, typer.Option(min=1000)] = 300_000,
    chapters: Annotated[int, typer.Option(min=1, help="Split it into a folder of files.")] = 1,
    markdown: Annotated[bool, typer.Option(help="Open the manuscript as Markdown.")] = False,
    quick: Annotated[bool, typer.Option(help="Skip the whole check and the idle time.")] = False,
) -> None:
    """Time start-up, keystrokes, fresh underlines, cards, a jump to the end, and idling."""
    try:
        Manifest.read(model_folder())
    except KakiwakeError as error:
        sys.exit(str(error))
    with tempfile.TemporaryDirectory() as home:
        for name in (MODEL_FOLDER, DATABASE_NAME):
            if prepared_path(name).exists():
                Path(home, name).symlink_to(prepared_path(name))
        text = build_manuscript(file, characters, markdown)
        path = write_work(Path(home, "work"), text, chapters, ".md" if markdown else ".txt")
        print(f"{characters:,} characters with ruby, in {chapters} file(s)", flush=True)
        typist = [sys.executable, "-m", "kakiwake_desktop.benchmark.typist", str(path)]
        for run in ["quick" if quick else "whole", *["again"] * (chapters > 1)]:
            environment = {**os.environ, "KAKIWAKE_HOME": home}
            if code := subprocess.call([*typist, str(time.time()), run], env=environment):
                sys.exit(code)


if __name__ == "__main__":
    typer.run(main)
