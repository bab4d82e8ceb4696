"""A map, in each of the forms in which searches take one."""

import math
from collections.abc import Callable
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from pathlab.conventions.roles import SIZES
from pathlab.conventions.spelling import states_of
from pathlab.conventions.tables import watched
from pathlab.spaces import Cell, State

if TYPE_CHECKING:
    from pathlab.conventions.calling import Conventions

Note = Callable[[State], Any]
Rows = list[list[Any]]
DEAR = 999  # what pads the map of a search that knows no walls


def ground(
    way: "Conventions", space: Any, start: Cell, goal: Cell, h: Any, note: Note | None
) -> dict[str, Any]:
    """Return a grid as a table, as sets of cells, and as its sizes, by role."""
    costs, spelling = _padded(way, space.costs.tolist()), way.spelling(space)
    height, width = len(costs), len(costs[0])
    step = 1 if "map" in way.roles else way.step
    shape = height * step, width * step
    values: dict[str, Any] = {"height": shape[0], "width": shape[1]}
    values |= {"last row": height - 1, "last column": width - 1}
    values |= {"shape": shape, "shape xy": shape[::-1], "price": lambda *_: 1}
    rows, cols = (range(-way.rim, side - way.rim) for side in (height, width))
    told = note and (lambda cell: note(spelling.read(cell)))
    if "blank map" in way.roles:  # for it to write in
        blank = np.zeros((height, width), int)
        values["blank map"] = blank if way.table == "array" else blank.tolist()
    if "h table" in way.roles:
        values["h table"] = [[h((r, c), goal) for c in cols] for r in rows]
    if way.roles & {"walls", "wall list", "cells", "is free", "is wall"}:
        free = [tuple(spelling.write(cell)) for cell in states_of(space)]
        # The walls go all round, for a search that is told no bounds.
        margin = way.roles.isdisjoint(SIZES)
        around = product(range(-margin, height + margin), range(-margin, width + margin))
        walls = {tuple(spelling.write(cell)) for cell in around}.difference(free)
        cells = watched(set(free), told) if told else set(free)
        values |= {"walls": watched(walls, told) if told else walls, "cells": cells}
        values["wall list"] = list(map(way.cell, sorted(walls)))
        values["is free"] = lambda *given: tuple(spelling.write(spelling.among(given)[0])) in cells
        values["is wall"] = lambda *given: not values["is free"](*given)
    if "map" not in way.roles:
        return values
    table: Any = [[_value(way, cost) for cost in row] for row in costs]
    for (row, col), mark in zip((start, goal), way.marks, strict=True):
        if mark is not None:
            table[row + way.rim][col + way.rim] = mark
    if way.table == "string":
        return values | {"map": "\n".join(map("".join, table))}
    if way.table == "flat":
        rows_in_one = [[value for row in table for value in row]]
        told = note and (lambda cell: note(tuple(n - way.rim for n in divmod(cell[1], width))))
        return values | {"map": (watched(rows_in_one, told) if told else rows_in_one)[0]}
    if way.table == "dict":
        keys = (tuple(spelling.write(cell)) for cell in product(rows, cols))
        table = dict(zip(keys, (value for row in table for value in row), strict=True))
    else:
        told = note and (lambda cell: note((cell[0] - way.rim, cell[1] - way.rim)))
        if way.table != "lists":
            table = np.array(table) if way.table == "array" else list(map("".join, table))
    return values | {"map": watched(table, told) if told else table}


def _padded(way: "Conventions", costs: Rows) -> Rows:
    edge = DEAR if way.wall is None else math.inf
    shape = len(costs), len(costs[0])
    height, width = map(max, shape, way.size or shape)
    if way.square:
        height = width = max(height, width)
    rim, rows = [edge] * way.rim, costs + [[]] * (height - len(costs))
    inside = [rim + row + [edge] * (width - len(row)) + rim for row in rows]
    lid = [[edge] * (width + 2)] * way.rim
    return lid + inside + lid


def _value(way: "Conventions", cost: float) -> Any:
    if cost == math.inf:
        return cost if way.wall is None else way.wall
    return (int(cost) if cost % 1 == 0 else cost) + way.free - 1 if way.terrain else way.free
