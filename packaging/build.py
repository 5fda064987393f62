"""Builds the standalone bundle: `python packaging/build.py --help`."""

import argparse
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import noto_cjk_sans_jp_regular as font  # type: ignore[import-untyped]

from icons import write_icons
from kakiwake.cli.terminal import progress_bar
from kakiwake.dictionary.install.download import PINNED_FILES, PinnedFile
from kakiwake.dictionary.sources import WLSP
from kakiwake.dictionary.store import DATABASE_NAME, Store
from kakiwake.errors import KakiwakeError
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.store import FLOAT_GRAPHS, MODEL_FOLDER, Manifest
from kakiwake.set_up import set_up
from layout import BUNDLE_NAME, DIST, ICONS, LICENCES, PACKAGING, PREPARED, WORK
from licences import write_data_licences


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the standalone bundle.")
    model = parser.add_mutually_exclusive_group()
    model.add_argument("--model", metavar="NAME_OR_DIR", help="as for `kakiwake setup`")
    model.add_argument(
        "--prepared-model", type=Path, metavar="DIR", help="a model folder that set-up has made"
    )
    parser.add_argument(
        "--sources",
        type=Path,
        metavar="DIR",
        default=os.environ.get("KAKIWAKE_SOURCES") or None,
        help="as for `kakiwake setup`, with the dictionaries' licences in DIR/notices",
    )
    parser.add_argument("--no-wlsp", action="store_true", help="leave out non-commercial data")
    parser.add_argument("--dist", type=Path, default=DIST, metavar="DIR", help="default: dist")
    options = parser.parse_args()

    files = [file for file in PINNED_FILES if not (options.no_wlsp and file.source == WLSP)]
    for folder in (PREPARED, LICENCES, ICONS):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
    try:
        prepare(options.model, options.prepared_model, options.sources, files)
        write_data_licences(Manifest.read(PREPARED / MODEL_FOLDER).name, files, options.sources)
    except KakiwakeError as error:
        sys.exit(str(error))
    write_icons(ICONS)
    freeze(options.dist)
    bundle = options.dist / BUNDLE_NAME
    size = sum(path.lstat().st_size for path in bundle.rglob("*"))
    print(f"{bundle}: {size / 1e6:.0f} MB")


def prepare(
    model: str | None, reused: Path | None, sources: Path | None, files: list[PinnedFile]
) -> None:
    """Runs set-up in an empty data folder, so that nothing of the builder's own is shipped."""
    home = WORK / "home"
    shutil.rmtree(home, ignore_errors=True)
    os.environ["KAKIWAKE_HOME"] = str(home)
    if reused:
        # Set-up would quietly replace a model that does not load.
        LanguageModel("cpu", reused)
        shutil.copytree(reused, home / MODEL_FOLDER, ignore=shutil.ignore_patterns(*FLOAT_GRAPHS))
    with progress_bar() as progress:
        wlsp = any(file.source == WLSP for file in files)
        notes = set_up(model, sources, progress, wlsp=wlsp)
    with closing(Store(home / DATABASE_NAME)) as store:
        if store.sources.keys() != {file.source.key for file in files}:
            raise KakiwakeError("\n".join(["A dictionary is missing.", *notes]))

    for name in FLOAT_GRAPHS:
        (home / MODEL_FOLDER / name).unlink(missing_ok=True)
    for name in (MODEL_FOLDER, DATABASE_NAME):
        (home / name).rename(PREPARED / name)
    (PREPARED / "fonts").mkdir()
    (PREPARED / "fonts" / font.FONT_FILE).write_bytes(font.FONT_PATH.read_bytes())


def freeze(dist: Path) -> None:
    command = [sys.executable, "-m", "PyInstaller", str(PACKAGING / "kakiwake.spec")]
    folders = ["--distpath", str(dist), "--workpath", str(WORK)]
    # PyInstaller imports packages to inspect them, ONNX Runtime among them.
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
    options = ["--noconfirm", "--clean", "--log-level", "WARN"]
    if code := subprocess.run([*command, *folders, *options], env=environment).returncode:
        sys.exit(code)


if __name__ == "__main__":
    main()
