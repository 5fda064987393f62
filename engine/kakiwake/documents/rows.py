"""Reads named columns from a tab-, comma- or semicolon-separated file."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from kakiwake.documents.files import open_document
from kakiwake.errors import KakiwakeError
from kakiwake.progress import Step

Row = TypeVar("Row")
_SHOWN_FAULTS = 20
# A spreadsheet quotes a cell that holds a line break.
_TAB_CELL = re.compile(r'(?:"((?:[^"\t]|"")*)"|([^\t\n]*))([\t\n])')


def read_rows(
    path: Path, columns: Sequence[str], parse: Callable[..., Row], encoding: str | None = None
) -> list[Row]:
    return Sheet(path, encoding).rows(columns, parse)


class Sheet:
    def __init__(
        self, path: Path, encoding: str | None = None, aliases: Mapping[str, str] | None = None
    ) -> None:
        """`aliases` gives the column that each other name in a header stands for."""
        self.path = path
        self.lines = open_document(path, encoding).text.split("\n")
        self._aliases = aliases or {}

    def rows(
        self, columns: Sequence[str], parse: Callable[..., Row], optional: Sequence[str] = ()
    ) -> list[Row]:
        """Calls `parse` with each row's cells, and reports all that it refuses by file and line."""
        skipped, delimiter, header = self._find_header(columns, optional)
        rows: list[Row] = []
        faults: list[Step] = []
        for number, cells in self._records(skipped, delimiter):
            if not any(cells) or self._names(cells) == header:
                continue
            named = dict(zip(header, cells, strict=False))
            try:
                if any(cells[len(header) :]):
                    raise KakiwakeError(
                        f"more cells than the header's {len(header)}",
                        ja=f"見出し行の {len(header)} 列より多くの列があります",
                    )
                if empty := [column for column in columns if not named.get(column)]:
                    raise KakiwakeError(f"the {empty[0]} is missing", ja=f"{empty[0]} の列が空です")
                rows.append(parse(*(named.get(column, "") for column in (*columns, *optional))))
            except (ValueError, KakiwakeError) as error:
                faults.append(self._fault(number, str(error), getattr(error, "ja", str(error))))
        if (more := len(faults) - _SHOWN_FAULTS) > 0:
            faults[_SHOWN_FAULTS:] = [
                Step(f"{self.path}: and {more} more bad rows", f"ほか {more} 行")
            ]
        if faults:
            raise _error(*faults)
        if not rows:
            raise KakiwakeError(
                f"{self.path} has no rows below its header.",
                ja=f"{self.path} には見出し行しかありません。",
            )
        return rows

    def _find_header(
        self, columns: Sequence[str], optional: Sequence[str]
    ) -> tuple[int, str, list[str]]:
        """Whatever stands above the header, such as a title, is skipped."""
        for number, line in enumerate(self.lines[:100], 1):
            for delimiter in "\t,;":
                header = self._names(line.split(delimiter))
                if set(columns) <= set(header):
                    if twice := [name for name in (*columns, *optional) if header.count(name) > 1]:
                        en, ja = f"two columns are named {twice[0]}", f"{twice[0]} の列が重複"
                        raise _error(self._fault(number, en, f"{ja}しています"))
                    return number, delimiter, header
        names = ", ".join(columns)
        en, ja = f"expected a header with the columns {names}", f"{names} の見出し行がありません"
        raise _error(self._fault(1, en, ja))

    def _names(self, cells: list[str]) -> list[str]:
        names = (unicodedata.normalize("NFKC", cell).strip(' "').lower() for cell in cells)
        return [self._aliases.get(name, name) for name in names]

    def _records(self, skipped: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
        if delimiter == "\t":
            yield from _tab_separated("\n".join(self.lines[skipped:]), skipped + 1)
            return
        body = io.StringIO("\n".join(self.lines[skipped:]))
        reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
        number = skipped + 1
        try:
            for cells in reader:
                yield number, [cell.strip() for cell in cells]
                number = skipped + reader.line_num + 1
        except csv.Error as error:
            en, ja = f"check the quotation marks ({error})", "引用符の対応を確認してください"
            raise _error(self._fault(number, en, ja)) from error

    def _fault(self, number: int, en: str, ja: str) -> Step:
        return Step(f"{self.path}:{number}: {en}", f"{self.path.name} の {number} 行目: {ja}")


def _error(*faults: Step) -> KakiwakeError:
    english, japanese = zip(*faults, strict=True)
    return KakiwakeError("\n".join(english), ja="\n".join(japanese))


def _tab_separated(body: str, number: int) -> Iterator[tuple[int, list[str]]]:
    """Scripts leave a sentence's own quotation marks bare, and csv would join such lines."""
    cells: list[str] = []
    for quoted, bare, end in _TAB_CELL.findall(f"{body}\n"):
        cells.append(quoted.replace('""', '"') or bare)
        if end == "\n":
            yield number, [cell.strip() for cell in cells]
            number += 1 + sum(cell.count("\n") for cell in cells)
            cells = []
