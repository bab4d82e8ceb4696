"""What a search's code and globals suggest, before it is run."""

import ast
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from enum import EnumType
from functools import cached_property
from numbers import Real
from types import FunctionType
from typing import Any

from pathlab.conventions.roles import (
    ADJACENCIES,
    GUIDES,
    SHORTEST,
    is_table,
    may_be_last,
    parameters_of,
    roles_of,
)
from pathlab.conventions.uses import roles_by_use
from pathlab.leash.copying import Copy

MAX_SYMBOLS = 16
MAX_SIDE = 256  # of a map whose size is fixed
_SIDES = {"h": "height", "r": "height", "c": "width"}


class Clues:
    """The parameters, globals and constants of one search."""

    def __init__(self, fn: Any) -> None:
        self.copy = copy = Copy(fn)
        self.parameters = parameters_of(fn)
        self.uses = roles_by_use(fn)
        self.globals = {name: copy.globals[name] for name in copy.values if name in copy.globals}
        self.unset = copy.unset
        self.globals |= dict.fromkeys(self.unset)
        self.uses_own_map = any(map(is_table, copy.values.values()))
        # A map that lies beside it shows how its author writes one, even if it is passed in.
        self.beside = {name.lower(): v for name, v in copy.globals.items() if name[0] != "_"}
        self.maps = [v for v in self.beside.values() if is_table(v) and len(v) > 2][:8]
        # A graph that it names counts before others, which may be for another search.
        named = {name.lower() for name in (*self.globals, *(p.name for p in self.parameters))}
        graphs = {name: value for name, value in self.beside.items() if _is_graph(value)}
        self.graphs = [graphs[name] for name in graphs if name in named] or [*graphs.values()]

    @cached_property
    def constants(self) -> list[Any]:
        """The plain values that it holds, in its code, its globals or groups of those."""
        found = _flat([*self.copy.constants, *self.copy.values.values()])
        return [c for c in found if type(c) in (int, float, str)]

    @cached_property
    def words(self) -> list[str]:
        """The strings in its code, or its defaults, that could name a key or a state."""
        written = (*self.copy.constants, *(p.default for p in self.parameters))
        return [c for c in written if isinstance(c, str) and c.isidentifier()]

    @cached_property
    def offsets(self) -> set[tuple[int, int]]:
        """The steps that it lists along with their opposites."""
        pairs = _flat([*self.copy.constants, *self.copy.values.values()])
        listed = {(pair[0], pair[1]) for pair in pairs if _is_cell(pair)}
        return {(down, right) for down, right in listed if (-down, -right) in listed}

    @cached_property
    def drawn(self) -> list[Any]:
        """What stands in the cells of its own maps, the commonest first."""
        cells = (cell for table in self.maps for row in table[:30] for cell in list(row[:30]))
        plain = (getattr(cell, "item", lambda cell=cell: cell)() for cell in cells)
        counts = Counter(cell for cell in plain if isinstance(cell, Real | str))
        return [cell for cell, _ in counts.most_common(5)]

    @cached_property
    def symbols(self) -> list[Any]:
        """What may stand in a cell of its map, the likeliest first."""
        words = [c for c in self.constants if isinstance(c, str) and 0 < len(c) < 9]
        letters = [c for c in words if len(c) == 1 and c != "\n"]
        numbers = [c for c in self.constants if type(c) is int and -9 < c < 10_000]
        kinds: list[Any] = [
            kind for kind in self.copy.values.values() if isinstance(kind, EnumType)
        ]
        members: list[Any] = [member for kind in kinds for member in kind]
        grouped = [c for word in words if len(word) < 5 for c in word]  # as in `cell in "#X"`
        likely = [*self.drawn, *letters, *members[:6], *numbers]
        return list(dict.fromkeys([*likely, *filter(str.isalnum, words), *grouped]))[:MAX_SYMBOLS]

    @cached_property
    def choices(self) -> list[str]:
        """The words by which it may be told how to search, as literals: shortest paths first."""
        words = [c for c in self.constants if isinstance(c, str)]
        shortest = [w for name in SHORTEST for w in words if re.fullmatch(name, w.lower())]
        names = (word for word in words if word.isidentifier() or word.isdigit())
        return list(map(repr, dict.fromkeys([*shortest, *names])))

    @cached_property
    def states(self) -> list[str]:
        """The states of its own graphs that its code names."""
        named = (c for c in _flat(self.copy.constants) if isinstance(c, str))
        known = {name for graph in self.graphs for name in (*graph, *_heads(graph))}
        return [name for name in dict.fromkeys(named) if name in known]

    @cached_property
    def sides(self) -> list[int]:
        """Numbers that may be a side of a map whose size is fixed, the largest first."""
        numbers = {n + last for n in self.constants if type(n) is int for last in (0, 1)}
        numbers |= {side for table in self.maps for side in (len(table), len(table[0]))}
        return sorted((n for n in numbers if 3 < n < MAX_SIDE), reverse=True)

    @property
    def limits(self) -> set[int]:
        """The sides that its numbers could give, as they are, or as pixels over a cell's width."""
        numbers = {n for n in self.constants if type(n) is int and n > 0}
        quotients = {pixels // cell for pixels in numbers for cell in numbers}
        return {side + more for side in (*self.sides, *quotients) for more in (-1, 0, 1)}

    @cached_property
    def sizes(self) -> dict[str, str]:
        """The globals that are named as the map's height or width, with that role."""
        roles = {name: _SIDES.get(name.lower()) or roles_of(name)[0] for name in self.globals}
        sides = {name: role for name, role in roles.items() if role in ("height", "width")}
        return {name: role for name, role in sides.items() if "height" in self.roles_for(name)}

    @cached_property
    def guides(self) -> dict[str, str]:
        """The globals that guide it over a graph of its own, and so cannot over another."""
        roles = {name: next(iter(self.roles_for(name)), "") for name in self.globals}
        guides = {name: role for name, role in roles.items() if role in GUIDES}
        if any(roles_of(name)[0] == "h" for name in guides if guides[name] == "h table"):
            # Its other tables of numbers are something else.
            return {n: r for n, r in guides.items() if r != "h table" or roles_of(n)[0] == "h"}
        return guides

    @cached_property
    def left_out(self) -> set[str]:
        """The globals that are not set, or are empty, as when they would be typed in or loaded."""
        empty = (n for n, v in self.globals.items() if isinstance(v, list | dict) and not v)
        return {*self.unset, *empty}

    @property
    def omits_dead_ends(self) -> bool:
        """Whether a graph of its own leads to a state that it has no entry for."""
        return any(not _heads(graph) <= graph.keys() for graph in self.graphs)

    @property
    def own_names(self) -> str:
        """How its own graphs name their states, if it has any: by "letters" or by "words"."""
        if not self.graphs:
            return ""
        return "letters" if any(max(map(len, graph)) == 1 for graph in self.graphs) else "words"

    def has_rimmed_map(self, wall: Any) -> bool:
        """Whether a map of its own has walls all round, bar a way in and a way out."""
        for table in self.maps:
            rim = [*table[0], *table[-1], *(row[i] for row in table[1:-1] for i in (0, -1))]
            if sum(cell is wall or str(cell) == str(wall) for cell in rim) >= len(rim) - 2:
                return True
        return False

    def roles_for(self, name: str) -> list[str]:
        """Return what a global may be for, going by its value, the likeliest first."""
        value = self.globals[name]
        if isinstance(value, FunctionType) and value is not self.copy.fn:
            pairs = (c for c in value.__code__.co_consts if isinstance(c, tuple) and len(c) == 2)
            has_places = any(isinstance(pair[0], Real) for pair in pairs)
            names_states = len(_names_in(value).intersection(self.states)) > 1 and not has_places
            return ["h"] if is_table_of_h(name, value) or names_states else []
        return _roles_of_value(name, value)

    def roles_by_example(self, name: str) -> list[str]:
        """Return what a global of a parameter's name suggests for it, and then that very value."""
        if (value := self.beside.get(name.lower())) is None:
            return []
        roles = _roles_of_value(name, value)
        with suppress(ValueError, SyntaxError):
            if len(text := repr(value)) < 100 and ast.literal_eval(text) == value:
                roles.append(text)
        return roles


def is_table_of_h(name: str, fn: FunctionType) -> bool:
    """Whether a function is an h that names several states, and so is a table in effect."""
    return roles_of(name)[0] == "h" and len(_names_in(fn)) > 3


def _names_in(fn: FunctionType) -> set[str]:
    return {c for c in _flat(fn.__code__.co_consts) if isinstance(c, str)}


def _roles_of_value(name: str, value: Any) -> list[str]:
    if type(value) is int and 0 <= value < 10_000:
        last = ["last row", "last column"] if may_be_last(name) else []
        return ["height", "width", *last, "count", "start", "goal"]
    if isinstance(value, str):
        return ["start", "goal"]
    if is_table(value):
        return ["h table"] if roles_of(name)[0] == "h" else ["map", "matrix", "edge list"]
    if _is_cell(value):
        return ["start", "goal", "shape", "shape xy"]
    if isinstance(value, dict) and value:
        return _roles_of_dict(*next(iter(value.items())), values=list(value.values()))
    if isinstance(value, set | list | tuple) and value and all(map(_is_cell, value)):
        return ["walls", "wall list", "cells"] if min(map(min, value)) >= 0 else []
    if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        return _roles_of_dict(0, value[0], value) or ["edges", "adjacency"]
    if value is None or (isinstance(value, set | list | dict) and not value):
        roles = ["map", "walls", "wall list", "edges", "graph", "adjacency", "h table", "prices"]
        roles += ["start", "goal", "height", "width", "count"] * (value is None)
        named = roles_of(name)
        first = "h table" if named[0] == "h" else named[0]
        first = "edges" if value == {} and "edges" in named else first
        return sorted(roles, key=lambda role: role != first)
    return []


def _is_graph(value: Any) -> bool:
    """Whether a value is a dict from names to the steps that lead to others of them."""
    is_named = type(value) is dict and all(isinstance(key, str) for key in value)
    return is_named and not _heads(value).isdisjoint(value)


def _heads(graph: dict[str, Any]) -> set[str]:
    lists = [steps for steps in graph.values() if isinstance(steps, list | set | dict | tuple)]
    steps = (step for steps in lists for step in steps)
    parts = (step if isinstance(step, tuple | list) else [step] for step in steps)
    return {name for part in parts for name in [p for p in part if isinstance(p, str)][:1]}


def _flat(values: Iterable[Any]) -> list[Any]:
    """Return some values, and then what is in those that are small groups."""
    groups = [v for v in values if isinstance(v, tuple | list | set | frozenset | dict)]
    return [*values, *(v for group in groups if len(group) < 30 for v in sorted(group, key=repr))]


def _is_cell(value: Any) -> bool:
    return isinstance(value, tuple | list) and [type(n) for n in value] == [int, int]


def _roles_of_dict(key: Any, first: Any, values: list[Any]) -> list[str]:
    if isinstance(key, tuple) and isinstance(first, Real | str):
        return ["map", "prices", "h table"]
    if isinstance(first, Real):
        return ["h table"]
    if all(isinstance(v, tuple | list) and len(v) == 2 and isinstance(v[0], Real) for v in values):
        return ["degrees"] if any(v[0] % 1 for v in values) else ["positions", "adjacency"]
    if isinstance(first, dict):
        return ["graph"]
    inside = [item for value in values if isinstance(value, list | set | tuple) for item in value]
    priced = any(isinstance(item, tuple | list | dict) and not _is_cell(key) for item in inside)
    return ["edges"] if priced else [*ADJACENCIES, "edges"] if inside else []
