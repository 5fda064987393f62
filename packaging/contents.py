"""What goes into the bundle, and what stays out."""

import pkgutil
import re
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path, PurePath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PyInstaller import isolated

import kakiwake
import kakiwake_resources
from kakiwake.dictionary.core import LABELS_FOLDER
from kakiwake.dictionary.links import SHIPPED_TABLE
from kakiwake.documents.formats import FORMATS
from kakiwake.model.store import ADAPTERS

# PyInstaller's: the name in the bundle, the file it comes from, and its kind.
Entry = tuple[str, str, str]

# The lab, and the commands that need it.
_LAB = ("kakiwake.lab", "kakiwake.cli.evaluate", "kakiwake.cli.fit")
_UNUSED_MODULES = [
    *_LAB,
    # readline is under the GPL.
    *("readline", "curses", "tkinter", "pydoc_data"),
    *("PySide6.QtDBus", "PySide6.QtNetwork"),
    *("onnxruntime.quantization", "onnxruntime.tools", "onnxruntime.transformers"),
]
_UNUSED_FILES = re.compile(
    r"""
    # ONNX Runtime's C library: the Python extension has a copy compiled in.
      (lib)?onnxruntime\.(dll|so.*|.*dylib)
    | opengl32sw\.dll
    # Qt's own translations, but for its dialogs in Japanese.
    | qt(?!base_ja\.).*\.qm
    # Every desktop has these, and its graphics drivers and font cache need its own.
    | lib(stdc\+\+|gcc_s|X11|X11-xcb|Xau|Xdmcp|fontconfig|freetype|expat|png16|brotli\w+|z)\.so.*
    | ucrtbase\.dll | api-ms-win-.*
    # These name folders of the computer that built the bundle.
    | direct_url\.json | RECORD
    """,
    re.VERBOSE | re.IGNORECASE,
)
# tokenizers requires it, but only to download.
_UNUSED_DISTRIBUTION = "huggingface-hub"
CPP_RUNTIME = re.compile(r"(msvcp|vcruntime)140(_\w+)?\.dll", re.IGNORECASE)


def needed_distributions(requirements: Iterable[str]) -> set[str]:
    """These requirements and all of theirs."""
    seen: set[tuple[str, str]] = set()
    pending = [(line, "") for line in requirements]
    while pending:
        line, parent_extra = pending.pop()
        requirement = Requirement(line)
        if requirement.marker and not requirement.marker.evaluate({"extra": parent_extra}):
            continue
        name = canonicalize_name(requirement.name)
        for extra in ("", *requirement.extras):
            if (name, extra) not in seen and name != _UNUSED_DISTRIBUTION:
                seen.add((name, extra))
                pending += [(each, extra) for each in metadata.requires(name) or []]
    return {name for name, _ in seen}


def excluded_modules(requirements: Iterable[str]) -> list[str]:
    """All that running does not require, so that the bundle is the same from any environment."""
    needed = needed_distributions(requirements) | {"kakiwake"}
    return _UNUSED_MODULES + [
        module
        for module, owners in metadata.packages_distributions().items()
        if needed.isdisjoint(map(canonicalize_name, owners))
        and module not in sys.stdlib_module_names
    ]


def engine_modules() -> list[str]:
    modules = pkgutil.walk_packages(kakiwake.__path__, "kakiwake.")
    # The bundle starts from entry.py.
    left_out = (*_LAB, "kakiwake.__main__")
    return [module.name for module in modules if not module.name.startswith(left_out)]


@isolated.decorate
def modules_loaded_by(modules: list[str], excluded: list[str]) -> list[str]:
    """Imports them in a new interpreter, to see what they load by name or from compiled code."""
    import contextlib
    import importlib
    import sys

    sys.modules.update(dict.fromkeys(excluded))  # type: ignore[arg-type]
    before = set(sys.modules)
    for name in modules:
        # What prepares a model needs torch, here as in the bundle.
        with contextlib.suppress(ModuleNotFoundError):
            importlib.import_module(name)
    specs = [getattr(sys.modules[name], "__spec__", None) for name in set(sys.modules) - before]
    return sorted({spec.name for spec in specs if spec and spec.has_location})


def resource_files(wlsp: bool) -> list[tuple[str, str]]:
    """Each file, and its folder in the bundle."""
    folder = kakiwake_resources.FOLDER
    return [
        (str(path), str(path.parent.relative_to(folder.parent)))
        for path in folder.rglob("*")
        if path.is_file()
        and path.suffix not in (".py", ".pyc", ".ts")
        # The model is prepared already.
        and path != ADAPTERS
        and (wlsp or not (path == SHIPPED_TABLE or path.is_relative_to(LABELS_FOLDER)))
    ]


def macos_document_types() -> list[dict[str, object]]:
    """By suffix, since macOS has no identifier for most of the formats."""
    return [
        {
            "CFBundleTypeName": str(kind.name),
            "CFBundleTypeExtensions": [suffix.removeprefix(".") for suffix in kind.suffixes],
            "CFBundleTypeRole": "Viewer" if kind.read_only else "Editor",
            # Offered under "Open With", without taking over any file type.
            "LSHandlerRank": "Alternate",
        }
        for kind in FORMATS
    ]


def without_unused(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if not _UNUSED_FILES.fullmatch(PurePath(entry[0]).name)]


def with_one_cpp_runtime(binaries: list[Entry]) -> list[Entry]:
    """Windows keeps the first copy that loads, and ONNX Runtime crashes on an old one."""
    copies = [entry for entry in binaries if CPP_RUNTIME.fullmatch(PurePath(entry[0]).name)]
    sources = sorted((Path(source) for _, source, _ in copies), key=_file_version)
    newest = {source.name.lower(): str(source) for source in sources}
    others = [entry for entry in binaries if entry not in copies]
    return others + [(name, source, "BINARY") for name, source in newest.items()]


def _file_version(library: Path) -> tuple[int, int]:
    import pefile  # type: ignore[import-not-found, import-untyped, unused-ignore]

    (info,) = pefile.PE(data=library.read_bytes()).VS_FIXEDFILEINFO
    return info.FileVersionMS, info.FileVersionLS
