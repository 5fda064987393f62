"""Gathers the licence of everything in the bundle. A part without one stops the build."""

import re
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from contents import CPP_RUNTIME, Entry
from kakiwake.dictionary.install.download import PinnedFile, trusted_certificates
from kakiwake.dictionary.sources import WLSP
from kakiwake.errors import KakiwakeError
from kakiwake_resources import NOTICES
from layout import LICENCES, PACKAGING, ROOT

_TEXTS = PACKAGING / "notices"
_LICENCE_FILE = re.compile(
    r"(?i)(licen[cs]es?|copying|authors|(thirdparty)?notices?)\b(?!.*\.pyc?$)"
)
# These wheels come without their licence's text.
_TEXT_OF = {
    "pyside6_essentials": "LGPL-3.0.txt",
    "shiboken6": "LGPL-3.0.txt",
    "tokenizers": "Apache-2.0.txt",
}
# PyInstaller's analysis sees neither the font's origin nor its own bootloader.
_UNSEEN = ("noto-cjk-sans-jp-regular", "pyinstaller")


def write_data_licences(model: str, files: list[PinnedFile], sources: Path | None) -> None:
    notice = _TEXTS / "models" / f"{Path(model).name}.txt"
    if not notice.exists():
        raise KakiwakeError(f"Put the licence of {model} in {notice}.")
    _copy(notice, "model.txt")
    _copy(ROOT / "LICENSE", "Kakiwake.txt")
    _copy(NOTICES, NOTICES.name)
    for text in _TEXTS.glob("*.txt"):
        _copy(text, text.name if text.stem == "README" else f"texts/{text.name}")
    for file in files:
        source = file.source
        credit = [source.name_ja, source.name, source.credit, source.licence, source.url, ""]
        # Creative Commons asks for a link to its terms, which NOTICES.md has.
        terms = "" if source == WLSP else _dictionary_terms(file, sources)
        _write(f"dictionaries/{source.key}.txt", "\n".join([*credit, terms]))


def _dictionary_terms(file: PinnedFile, sources: Path | None) -> str:
    try:
        if sources:
            return (sources / "notices" / file.name).with_suffix(".LICENSE").read_text("utf-8")
        url = file.url.removesuffix(file.name) + "LICENSE"
        with urllib.request.urlopen(url, timeout=60, context=trusted_certificates()) as response:
            return str(response.read(), "utf-8")
    except OSError as error:
        raise KakiwakeError(f"No licence for {file.source.name}: {error}") from error


def write_software_licences(entries: Iterable[Entry]) -> None:
    """Traces each file that PyInstaller collected back to a package, Python or the system."""
    # Links and namespace packages have no file of their own.
    origins = {Path(source) for _, source, _ in entries if Path(source).is_absolute()}
    unclaimed = set(origins)
    for package in metadata.distributions():
        files = {Path(str(file.locate())) for file in package.files or []}
        if package.name != "kakiwake" and (package.name in _UNSEEN or origins & files):
            _write_package(package)
        unclaimed -= files

    python = Path(sys.base_prefix)
    folders = (Path(sysconfig.get_path("stdlib")), python)
    _copy(next(file for folder in folders for file in folder.glob("LICENSE*.txt")), "Python.txt")

    # Where Python is the system's, its prefix also holds the system's libraries.
    covered = (ROOT, folders[0] if python == Path("/usr") else python)
    foreign = [
        path
        for path in unclaimed
        if not any(path.resolve().is_relative_to(folder.resolve()) for folder in covered)
        and not CPP_RUNTIME.fullmatch(path.name)
    ]
    try:
        _write_debian_packages(foreign)
    except (OSError, subprocess.CalledProcessError) as error:
        names = ", ".join(map(str, foreign))
        raise KakiwakeError(f"No licence was found for one of {names}.") from error


def _write_package(package: metadata.Distribution) -> None:
    folder = f"packages/{package.name}-{package.version}"
    files = [
        file
        for file in package.files or []
        if _LICENCE_FILE.match(file.name) or file.parts[1:2] == ("licenses",)
    ]
    for file in files:
        _copy(Path(str(file.locate())), f"{folder}/{'/'.join(file.parts[1:] or file.parts)}")
    if not files:
        if not (text := _TEXT_OF.get(package.name.lower())):
            raise KakiwakeError(f"{package.name} has no licence file. Add it to _TEXT_OF.")
        _copy(_TEXTS / text, f"{folder}/{text}")


def _write_debian_packages(libraries: list[Path]) -> None:
    if not libraries:
        return
    # dpkg knows a library under /lib or under /usr/lib, whichever its package used.
    patterns = [f"*{str(library.resolve()).removeprefix('/usr')}" for library in libraries]
    names = {line.partition(":")[0] for line in _dpkg_query("--search", *patterns)}
    for line in _dpkg_query("--show", "--showformat=${Package} ${Version}\n", *names):
        name = line.split()[0]
        terms = Path("/usr/share/doc", name, "copyright").read_text(encoding="utf-8")
        _write(f"system/{name}.txt", f"{line}\n\n{terms}")
        for text in Path("/usr/share/common-licenses").iterdir():
            if str(text) in terms:
                _copy(text, f"system/common-licenses/{text.name}")


def _dpkg_query(*arguments: str) -> list[str]:
    return subprocess.check_output(["dpkg-query", *arguments], text=True).splitlines()


def _copy(source: Path, name: str) -> None:
    (LICENCES / name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, LICENCES / name)


def _write(name: str, text: str) -> None:
    (LICENCES / name).parent.mkdir(parents=True, exist_ok=True)
    (LICENCES / name).write_text(text, encoding="utf-8")
