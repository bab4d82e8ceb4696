"""A map or a graph, in each of the forms in which searches take one."""

import math
from collections.abc import Callable
from itertools import product, starmap
from typing import TYPE_CHECKING, Any

import numpy as np

from pathlab.conventions.roles import EDGE, SIZES, part_of_edge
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
    values |= {"shape": shape, "shape xy": shape[::-1]}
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


def steps(way: "Conventions", space: Any, goal: State, h: Any, note: Note | None) -> dict[str, Any]:
    """Return a space as functions of its steps, and as tables of them, by role."""
    roles, spelling, expanded = way.roles, way.spelling(space), list[State]()

    def ways_on(state: State) -> list[tuple[Any, float]]:
        onward = space.successors(state)
        return [(spelling.write(to), cost if cost % 1 else int(cost)) for to, cost in onward]

    def shaped(to: Any, cost: float) -> tuple[Any, ...]:
        if way.edge == EDGE:
            return to, cost
        if way.edge == "x, y, cost":
            return *to, cost
        parts = {"state": to, "label": to, "cost": cost, "False": False}
        return tuple(parts[part] for part in way.edge.split(", "))

    def record(tail: Any, head: Any, cost: float) -> dict[str, Any]:
        parts = {"tail": tail, "cost": cost, "h": h(spelling.read(head), goal)}
        parts["head"] = None if "graph" in roles else head  # there, such a key is something else
        return {field: parts[part_of_edge(field)] for field in way.fields}

    def expand(*given: Any) -> list[tuple[Any, float]]:
        # The state may come after a map. An entry that holds one is no state.
        states = (state for state in spelling.among(given) if spelling.write(state) in given)
        state = next(states, given[0])
        if note:
            note(state)
        return ways_on(state)

    def told(name: Any) -> None:
        state = spelling.read(name)
        if note and state is not None and [state] != expanded[-1:]:  # graph[a][b] comes again
            expanded.append(state)
            note(state)

    def price(*given: Any) -> float:
        here, there = spelling.among(given)
        return float(dict(space.successors(here))[there])

    values: dict[str, Any] = {"price": price}
    values["successors"] = lambda *given: list(starmap(shaped, expand(*given)))
    values["neighbours"] = lambda *given: list(dict(expand(*given)))
    if roles <= {*values, "start", "goal", "is goal", "h"}:
        return values
    states = {spelling.write(state): state for state in states_of(space)}
    edges = {name: ways_on(state) for name, state in states.items()}
    graph = {name: dict(onward) for name, onward in edges.items()}
    tables: dict[str, Any] = {"graph": graph}
    tables["adjacency"] = {name: list(onward) for name, onward in graph.items()}
    tables["adjacency sets"] = {name: set(onward) for name, onward in graph.items()}
    tables["edges"] = {name: list(starmap(shaped, onward)) for name, onward in edges.items()}
    values["edge list"] = [(name, *edge) for name in edges for edge in edges[name]]
    values["pairs"] = [edge[:2] for edge in values["edge list"]]
    values["prices"] = {(tail, head): cost for tail, head, cost in values["edge list"]}
    if way.fields:
        values["edge list"] = [record(*edge) for edge in values["edge list"]]
        tables["edges"] = {name: [record(name, *edge) for edge in edges[name]] for name in edges}
        tables["graph"] = {n: {e[0]: record(n, *e) for e in edges[n]} for n in edges}
    for role in roles.intersection(tables):
        table = {name: onward for name, onward in tables[role].items() if onward or not way.sparse}
        values[role] = watched(table, told) if note else table
    if "matrix" in roles:
        order = sorted(graph)
        rows = [[graph[a].get(b, 0 if a == b else way.no_edge) for b in order] for a in order]
        values["matrix"] = watched(rows, lambda cell: told(cell[0])) if note else rows
    values["price lists"] = {name: list(onward.values()) for name, onward in graph.items()}
    values["price table"] = graph
    values |= {"nodes": list(states), "count": len(states)}
    if roles.isdisjoint(["h table", "positions", "degrees"]):
        return values
    values["h table"] = estimates = {name: h(state, goal) for name, state in states.items()}
    # Where states have no place, a line on which each lies h from the goal does as well.
    values["positions"] = {
        name: state if isinstance(state, tuple) else (estimates[name], 0)
        for name, state in states.items()
    }
    # A 128th of a degree is under a kilometre.
    values["degrees"] = {name: (a / 128, b / 128) for name, (a, b) in values["positions"].items()}
    return values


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
