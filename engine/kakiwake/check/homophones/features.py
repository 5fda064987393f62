"""Columns of numbers that carry their names, so that nothing is matched by position."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Features(NamedTuple):
    names: tuple[str, ...]
    # [row, name]
    values: NDArray[np.floating[Any]]

    @classmethod
    def from_columns(cls, columns: Mapping[str, ArrayLike]) -> "Features":
        return cls(tuple(columns), np.array(list(columns.values()), np.float32).T)

    @classmethod
    def from_rows(cls, rows: Sequence[Mapping[str, float]]) -> "Features":
        return cls(tuple(rows[0]), np.array([list(row.values()) for row in rows], np.float32))

    def column(self, name: str) -> NDArray[np.floating[Any]]:
        return self.values[:, self.names.index(name)]

    def select(self, names: tuple[str, ...]) -> "Features":
        return Features(names, self.values[:, _positions(self.names, names)])

    def take(self, rows: NDArray[Any] | list[int]) -> "Features":
        return Features(self.names, self.values[rows])

    def prefixed(self, prefix: str) -> "Features":
        return Features(_prefixed(prefix, self.names), self.values)


def side_by_side(*tables: Features) -> Features:
    names = _joined(tuple(table.names for table in tables))
    return Features(names, np.hstack([table.values for table in tables], dtype=np.float32))


def stacked(tables: Iterable[Features]) -> Features:
    """The rows of tables that have the same columns."""
    names, values = zip(*tables, strict=True)
    return Features(names[0], np.concatenate(values))


# These are cached so that the many small tables share one tuple of names.
@cache
def _positions(names: tuple[str, ...], wanted: tuple[str, ...]) -> NDArray[np.intp]:
    return np.array([names.index(name) for name in wanted])


@cache
def _prefixed(prefix: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{prefix}.{name}" for name in names)


@cache
def _joined(groups: tuple[tuple[str, ...], ...]) -> tuple[str, ...]:
    return tuple(name for names in groups for name in names)
