"""Maps that tell which of their cells are read. An index is told as it came, even off the map."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np

from pathlab.spaces import Cell

Note = Callable[[Cell], None]
_INDEX = (int, np.integer)


def watched(table: Any, note: Note) -> Any:
    """Return a copy of a list of rows, an array, a dict or a set that calls ``note`` on a read."""
    if isinstance(table, np.ndarray):
        made: Any = table.view(_Array)
    elif isinstance(table, dict):
        made = _Dict(table)
    elif isinstance(table, set):
        made = _Cells(table)
    else:
        made = _Rows(_row(row, number, note) for number, row in enumerate(table))
    made.note = note
    return made


def _row(values: Any, number: int, note: Note) -> Any:
    if isinstance(values, np.ndarray):
        row: Any = values.view(_Array)
    else:
        row = _Text(values) if isinstance(values, str) else _List(values)
    row.number, row.note = number, note
    return row


class _Row:
    number: int
    note: Note

    def __getitem__(self, col: Any) -> Any:
        if isinstance(col, _INDEX):
            self.note((self.number, int(col)))
        return super().__getitem__(col)  # type: ignore[misc]


class _List(_Row, list[Any]):
    def __deepcopy__(self, memo: Any) -> Any:
        return _row(self, self.number, self.note)


class _Text(_Row, str):
    def __deepcopy__(self, memo: Any) -> Any:
        return self


class _Rows(list[Any]):
    note: Note

    def __getitem__(self, row: Any) -> Any:
        if isinstance(row, int) and not -len(self) <= row < len(self):
            self.note((row, 0))
        return super().__getitem__(row)

    def __deepcopy__(self, memo: Any) -> Any:
        return watched(self, self.note)


class _Array(np.ndarray[Any, Any]):
    """The table or one row of it. What is computed from it is not watched."""

    number: int | None = None
    note: Note | None = None

    def __getitem__(self, index: Any) -> Any:
        cell: Any = index if self.number is None else (self.number, index)
        if self.note and isinstance(cell, _INDEX):
            if not -len(self) <= cell < len(self):
                self.note((int(cell), 0))
            return _row(np.asarray(self)[index], int(cell), self.note)
        if self.note and type(cell) is tuple and all(isinstance(i, _INDEX) for i in cell):
            self.note((int(cell[0]), int(cell[-1])))
        return np.asarray(self)[index]

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()]


class _Cells(set[Any]):
    note: Note

    def __contains__(self, cell: Any) -> bool:
        if isinstance(cell, tuple) and len(cell) == 2:
            self.note(cell)
        return super().__contains__(cell)


class _Dict(dict[Any, Any]):
    note: Note

    def __getitem__(self, key: Any) -> Any:
        self.note(key)
        return super().__getitem__(key)

    def get(self, key: Any, default: Any = None) -> Any:
        self.note(key)
        return super().get(key, default)

    def __deepcopy__(self, memo: Any) -> Any:
        return watched(deepcopy(dict(self)), self.note)
