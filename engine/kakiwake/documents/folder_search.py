"""The documents in a folder, and the files passed over that may hold prose."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from pathspec import GitIgnoreSpec

from kakiwake.documents.encodings import detect_encoding
from kakiwake.documents.formats import SUFFIXES
from kakiwake.documents.japanese import has_japanese_line, has_prose, has_sentence
from kakiwake.documents.name_order import in_counting_order
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.storage import reading_error

# Word keeps a ~$ lock file beside each open document.
HIDDEN = (".", "~$")

_NEVER_PROSE = {".git", ".hg", ".svn", ".venv", "node_modules", "__pycache__"}
_OTHER_DOCUMENTS = (".doc", ".docm", ".odt", ".rtf", ".jtd", ".pages", ".epub", ".pptx", ".ipynb")
# Programs, data, and what editors and LaTeX leave beside a source.
_NOT_DOCUMENTS = (
    *(".py", ".js", ".ts", ".rb", ".java", ".c", ".h", ".cpp", ".cs", ".go", ".rs", ".sh", ".css"),
    *(".json", ".toml", ".yml", ".yaml", ".csv", ".tsv", ".svg", ".sty", ".cls", ".bib", ".bst"),
    *(".aux", ".bbl", ".log", ".lof", ".lot", ".out", ".toc", ".bak", ".swp", "~"),
)
_SAMPLE_BYTES, _SAMPLE_FILES, _NAMES_SHOWN = 16_000, 200, 10

_FORMAT = Message("their format is not supported")
_IGNORED = Message(".gitignore lists them")
_CONCEALED = Message("they are hidden, or links to folders")
_TYPESET = Message("they were typeset from a source beside them")

# Patterns, and the folder that they are relative to.
Rules = list[tuple[Path, GitIgnoreSpec]]
# Those that hold in a folder.
RulesIn = Callable[[Path], Rules]


@dataclass
class Search:
    # In the order in which people count.
    documents: list[str] = field(default_factory=list)
    failures: list[KakiwakeError] = field(default_factory=list)
    # The names for each reason.
    passed_over: dict[Message, list[str]] = field(default_factory=lambda: defaultdict(list))

    def notices(self) -> list[Message]:
        return [not_checked(reason, names) for reason, names in self.passed_over.items()]


def exclusions(patterns: Iterable[str]) -> GitIgnoreSpec:
    """Patterns as in .gitignore."""
    try:
        return GitIgnoreSpec.from_lines(patterns)
    except ValueError as error:
        raise KakiwakeError(Message("A pattern is not valid: {cause}", cause=error)) from error


def absolute_path(path: Path | str) -> Path:
    """Patterns speak of a link's own name, so links are not resolved."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def is_listed(path: Path, rules: Rules, *, is_folder: bool = False) -> bool:
    """The last rules that speak of the path decide, as the deepest .gitignore does."""
    absolute = absolute_path(path)
    for folder, spec in reversed(rules):
        if absolute != folder and absolute.is_relative_to(folder):
            relative = absolute.relative_to(folder).as_posix() + "/" * is_folder
            if (listed := spec.check_file(relative).include) is not None:
                return listed
    return False


def search_folder(folder: str, excluded: RulesIn) -> Search:
    """What `excluded` lists is left out without a notice, since the user asked for that."""
    search = Search()

    def unreadable(error: OSError) -> None:
        search.failures.append(reading_error(Path(error.filename), error))

    ignored = {Path(folder): _rules_above(Path(folder))}
    for name, folders, files in os.walk(folder, onerror=unreadable):
        parent = Path(name)
        rules = ignored.pop(parent) + _rules_in(parent)
        unwanted = excluded(parent)
        for index, child in enumerate([*folders, *files]):
            path, is_folder = parent / child, index < len(folders)
            if child in _NEVER_PROSE or is_listed(path, unwanted, is_folder=is_folder):
                continue
            if reason := _reason_to_pass_over(path, rules, is_folder=is_folder):
                if _folder_may_hold_prose(path) if is_folder else may_hold_prose(path):
                    search.passed_over[reason].append(str(path))
            elif is_folder:
                ignored[path] = rules
            else:
                search.documents.append(str(path))
        folders[:] = [child for child in folders if parent / child in ignored]
    search.documents.sort(key=in_counting_order)
    return search


def _reason_to_pass_over(path: Path, rules: Rules, *, is_folder: bool) -> Message | None:
    if path.name.startswith(HIDDEN) or (is_folder and os.path.islink(path)):  # noqa: PTH114
        return _CONCEALED
    if is_listed(path, rules, is_folder=is_folder):
        return _IGNORED
    if is_folder:
        return None
    if path.suffix.lower() not in SUFFIXES:
        return _FORMAT
    sources = map(path.with_suffix, (".tex", ".aux"))
    typeset = path.suffix == ".pdf" and all(map(os.path.exists, sources))
    return _TYPESET if typeset else None


def _rules_in(folder: Path) -> Rules:
    try:
        lines = (folder / ".gitignore").read_text("utf-8-sig", "replace").splitlines()
        return [(absolute_path(folder), GitIgnoreSpec.from_lines(lines))]
    except (OSError, ValueError):
        # With no rules, more is checked and nothing is missed.
        return []


def _rules_above(folder: Path) -> Rules:
    """Those of its repository, unless they list the folder itself, which the user has named."""
    absolute = absolute_path(folder)
    rules: Rules = []
    for above in (absolute, *absolute.parents):
        if above != absolute:
            rules = _rules_in(above) + rules
        if os.path.exists(above / ".git"):  # noqa: PTH110
            return [] if is_listed(absolute, rules, is_folder=True) else rules
    return []


def _folder_may_hold_prose(folder: Path) -> bool:
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return any(map(may_hold_prose, islice(paths, _SAMPLE_FILES)))


def may_hold_prose(path: Path) -> bool:
    name = path.name.lower()
    if name.startswith(("~$", "._", ".~")) or name.endswith(_NOT_DOCUMENTS):
        return False
    if name.endswith((*_OTHER_DOCUMENTS, ".docx", ".pdf")):
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            # Whole lines, so that no character is cut in half.
            sample = file.read(_SAMPLE_BYTES) + file.readline(_SAMPLE_BYTES)
    except OSError:
        return False
    encoding = None if b"\0\0\0" in sample else detect_encoding(sample)
    text = sample.decode(encoding.codec, "ignore") if encoding else ""
    if name.endswith(SUFFIXES):
        return has_prose(text)
    return has_japanese_line(text) and has_sentence(text)


def not_checked(reason: Message, names: list[str]) -> Message:
    shown = ", ".join(sorted(names, key=in_counting_order)[:_NAMES_SHOWN])
    if (more := len(names) - _NAMES_SHOWN) > 0:
        shown = Message("{names} and {count} more", names=shown, count=more)
    return Message("Not checked, since {reason}: {names}", reason=reason, names=shown)
