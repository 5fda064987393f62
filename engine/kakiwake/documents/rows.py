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
from kakiwake.messages import Message, one_a_line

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
        faults: list[Message] = []
        for number, cells in self._records(skipped, delimiter):
            if not any(cells) or self._names(cells) == header:
                continue
            named = dict(zip(header, cells, strict=False))
            try:
                if any(cells[len(header) :]):
                    raise KakiwakeError(
                        Message("more cells than the header's {count}", count=len(header))
                    )
                if empty := [column for column in columns if not named.get(column)]:
                    raise KakiwakeError(Message("the {column} is missing", column=empty[0]))
                rows.append(parse(*(named.get(column, "") for column in (*columns, *optional))))
            except (ValueError, KakiwakeError) as error:
                faults.append(self._fault(number, error))
        if (more := len(faults) - _SHOWN_FAULTS) > 0:
            faults[_SHOWN_FAULTS:] = [
                Message("{path}: and {more} more bad rows", path=self.path, more=more)
            ]
        if faults:
            raise KakiwakeError(one_a_line(faults))
        if not rows:
            raise KakiwakeError(Message("{path} has no rows below its header.", path=self.path))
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
                        cause = Message("two columns are named {column}", column=twice[0])
                        raise KakiwakeError(self._fault(number, cause))
                    return number, delimiter, header
        names = ", ".join(columns)
        cause = Message("expected a header with the columns {names}", names=names)
        raise KakiwakeError(self._fault(1, cause))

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
            cause = Message("check the quotation marks ({cause})", cause=error)
            raise KakiwakeError(self._fault(number, cause)) from error

    def _fault(self, line: int, cause: Message | Exception) -> Message:
        return Message("{path}:{line}: {cause}", path=self.path, line=line, cause=cause)


def _tab_separated(body: str, number: int) -> Iterator[tuple[int, list[str]]]:
    """Scripts leave a sentence's own quotation marks bare, and csv would join such lines."""
    cells: list[str] = []
    for quoted, bare, end in _TAB_CELL.findall(f"{body}\n"):
        cells.append(quoted.replace('""', '"') or bare)
        if end == "\n":
            yield number, [cell.strip() for cell in cells]
            number += 1 + sum(cell.count("\n") for cell in cells)
            cells = []
