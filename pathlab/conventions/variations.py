"""The conventions that differ from some others in one thing."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations, product
from typing import Any

from pathlab.conventions.calling import Conventions
from pathlab.conventions.clues import Clues
from pathlab.conventions.guessing import fit_for_a_graph, is_sound
from pathlab.conventions.roles import (
    EDGE,
    GOALS,
    GRAPHS,
    STARTS,
    STEP_ROLES,
    Roles,
    belies,
    is_literal,
    is_vague,
    part_of_edge,
    roles_of,
)
from pathlab.conventions.spelling import AXES

Change = Callable[[Conventions], Conventions]
_HABITS = ("table", "square", "size", "rim", "xy", "cell", "step", "names", "no_edge", "edge")
_VALUES = [(0, 1), (1, 0), (1, math.inf), (0, -1), (1, -1), (".", "#"), (" ", "#"), (255, 0)]
_VALUES += [(0, 100), (0, 255), (0, math.inf)]
_MARKS = [("S", "G"), ("S", "E"), ("A", "B"), (2, 3)]
_ROLES = [*GRAPHS, "map", "walls", "wall list", "cells", "is free", "is wall", "neighbours"]
_ROLES += ["successors", "start", "goal", "starts", "goals", "is goal", "h", "h table", "positions"]
_ROLES += ["price", "prices", "height", "width", "shape", "shape xy", "count", "nodes", "offsets"]
_ROLES += ["callback", "1", "0", "False", "None", "[]", "set()", "{}", "(0, 0)", "4", "100000"]
_ROLES += ["[0]", "blank map", "price lists", "price table", "{0: 1, 1: 1e999}"]
_NAMES = ("letters", "numbers", "numbers from 1", "")
_EDGES = ["cost, state", "state, cost, label", "label, state, cost", "state, label, cost"]
_EDGES += ["state, cost, False", "x, y, cost"]
_OF_RECORDS = {"edges", "graph", "edge list"}
_OF_A_GOAL = ("goal", "goals", "is goal", "map", "start")  # a table of costs spreads from its goal
_OTHER_SIDE = {"height": "width", "width": "height", "shape": "shape xy", "shape xy": "shape"}
_OTHER_SIDE |= {"last row": "last column", "last column": "last row"}


def variations(way: Conventions, clues: Clues) -> Iterator[Conventions]:
    """Yield the neighbours of some conventions, the plainest first."""
    if way.takes_steps:
        yield from (replace(way, names=kind) for kind in _NAMES)
        yield from _of_fixed_ends(way, clues)
    else:
        yield from _of_cells(way, clues)
        if "map" in way.roles:
            values, marks = list(_of_values(way, clues)), list(_of_marks(way, clues))
            # Marks come first if they are needed: a map that is all goals may end in the right one.
            yield from marks + values if way.corner_to_corner else values + marks
            # A length does not show which of two things is amiss.
            yield from (replace(other, xy=True) for other in values if other.table == way.table)
        yield from _of_pixels(way, clues)
    recast = [
        *(replace(way, parameters=parameters) for parameters in _of_parameters(way, clues)),
        *(replace(way, globals=outside) for outside in _of_globals(way, clues)),
    ]
    for other in filter(is_sound, (fit_for_a_graph(other, clues) for other in recast)):
        yield (other := _tidied(other, clues))
        if other.takes_steps and not (way.takes_steps or other.names):
            yield replace(other, names="letters")
        if other.roles & STEP_ROLES - way.roles:
            yield from _of_edges(other, clues)
    yield from _of_edges(way, clues)
    if not way.takes_steps:
        yield from _of_shape(way, clues)


def simplifications(way: Conventions, clues: Clues) -> Iterator[Change]:
    """Yield changes that would leave some conventions plainer, to be tried one after another."""
    plain = Conventions()
    changes = [{name: getattr(plain, name)} for name in _HABITS]
    changes += [{"free": plain.free, "wall": plain.wall}]
    changes += [{"xy": not way.xy}] * way.reading.turned
    changes += [{"marks": way.marks[::-1]}] * (way.reading.backward and None not in way.marks)
    if way.roles & GOALS:
        changes += [{"marks": (way.marks[0], None)}]
    elif way.corner_to_corner:
        changes += [{"marks": plain.marks}]
    yield from (partial(replace, **change) for change in changes)
    # Corridors cannot show whether it reads a cost that has a default.
    yield from (partial(_without_field, f) for f in way.fields if part_of_edge(f) != "cost")
    for i, (name, role) in enumerate(way.filled(clues.parameters)):
        if role in (*_OTHER_SIDE, "h table") and roles_of(name)[0] != role.removesuffix(" table"):
            yield partial(_given, i, "1")
        if belies(name, role):
            yield from (partial(_given, i, guide) for guide in ("h", "h table"))


def _without_field(field: str, way: Conventions) -> Conventions:
    return replace(way, fields=tuple(other for other in way.fields if other != field))


def _given(place: int, role: str, way: Conventions) -> Conventions:
    return replace(way, parameters=_recast(way.parameters, {place: role}))


def _tidied(way: Conventions, clues: Clues) -> Conventions:
    """Drop what was settled about a map, once there is none."""
    if way.takes_steps:
        outside = tuple((clues.guides | dict(way.globals)).items())
        marks = way.marks if way.names else (None, None)  # or else they were for a map
        fields = way.fields if way.roles & _OF_RECORDS else ()
        names = way.names or ("numbers" if "count" in way.roles else "")
        plain = Conventions(way.parameters, outside, marks=marks, fields=fields, names=names)
        plain = replace(plain, edge=way.edge) if way.roles & {"edges", "successors"} else plain
        return replace(plain, no_edge=way.no_edge) if "matrix" in way.roles else plain
    if "map" not in way.roles:
        return Conventions(way.parameters, way.globals, xy=way.xy, cell=way.cell, step=way.step)
    return replace(way, names="", fields=(), no_edge=0, edge=EDGE)


def _of_fixed_ends(way: Conventions, clues: Clues) -> Iterator[Conventions]:
    if not way.roles & STARTS:
        yield replace(way, names="numbers from 1", marks=(1, None))
    starts = [None] if way.roles & STARTS else clues.states[:8]
    goals = [None] if way.roles & GOALS else [None, *(clues.states or clues.words)[:8]]
    for start, goal in product(starts, goals):
        if start != goal:
            yield replace(way, names="letters", marks=(start, goal))


def _of_edges(way: Conventions, clues: Clues) -> Iterator[Conventions]:
    """Edges may be dicts, keyed by words in its code, or other tuples, or inf in a matrix."""
    if clues.words and way.roles & _OF_RECORDS:
        yield replace(way, fields=tuple(dict.fromkeys(clues.words)))
    if way.roles & {"edges", "successors"} and not way.fields:
        yield from (replace(way, edge=edge) for edge in _EDGES if "x" not in edge or not way.names)
    if "matrix" in way.roles:
        large = [n for n in clues.drawn if not isinstance(n, str) and n > 900]
        yield from (replace(way, no_edge=value) for value in (*large, math.inf, -1))


def _of_values(way: Conventions, clues: Clues) -> Iterator[Conventions]:
    yield from (replace(way, table=table) for table in ("array", "dict", "lists"))
    if "width" in way.roles:
        yield from (replace(way, table="flat", xy=xy) for xy in (False, True))
    pairs: list[Any] = [*_VALUES[:2], *permutations(clues.drawn[:2], 2)]
    for symbol in clues.symbols:
        free, wall = _like(symbol, way)
        pairs += [(free, symbol), (symbol, wall)]
    for free, wall in dict.fromkeys(
        [*pairs, *permutations(clues.symbols[:2], 2), *_VALUES, (None, 1)]
    ):
        is_odd = isinstance(free, int) and free < 0 and free not in clues.drawn  # it may be a cost
        if free != wall and not is_odd and not {free, wall} & {*way.marks} - {None}:
            yield (changed := replace(way, free=free, wall=wall))
            if all(isinstance(value, str) and len(value) == 1 for value in (free, wall)):
                yield from (replace(changed, table=table) for table in ("text", "string"))


def _of_marks(way: Conventions, clues: Clues) -> Iterator[Conventions]:
    spare = [symbol for symbol in clues.symbols if symbol not in (way.free, way.wall)]
    if way.roles & STARTS:  # a mark on a start that is given could only hide a fault
        yield from (replace(way, marks=(None, mark)) for mark in spare)
    else:
        start, goal = way.marks
        marks: list[Any] = [pair for pair in _MARKS if {*pair} <= {*spare}]
        marks += [(start, mark) for mark in spare if mark != start]
        marks += [(mark, goal) for mark in spare if mark != goal]
        yield from (replace(way, marks=pair) for pair in marks)
    if way.roles & GOALS:
        return
    # The marks and the walls may each be no use without the other, so they are also tried together.
    letters = [symbol for symbol in clues.symbols if isinstance(symbol, str)]
    few = (letters if len(letters) > 1 else clues.symbols)[:5]
    ground = list(permutations(clues.drawn[:2], 2))  # what its own map is mostly made of
    rare = [symbol for symbol in few if symbol not in clues.drawn[:2]]
    starts = [None] if way.roles & STARTS else [*rare, None]
    for start, goal, other in product(starts, rare, few):
        free, wall = _like(other, way)
        for values in *ground, (free, other), (other, wall):
            if len({start, goal, *values}) == 4:
                yield replace(way, marks=(start, goal), free=values[0], wall=values[1])


def _like(symbol: Any, way: Conventions) -> tuple[Any, Any]:
    """Return a free cell and a wall that could stand in one map with a symbol."""
    if isinstance(symbol, str) == isinstance(way.free, str):
        return way.free, way.wall
    return (".", "#") if isinstance(symbol, str) else (0, 1)


def _of_pixels(way: Conventions, clues: Clues) -> Iterator[Conventions]:
    steps = [n for n in dict.fromkeys(clues.constants) if type(n) is int and 1 < n <= 100]
    yield from (replace(way, step=step) for step in sorted(steps, key=lambda n: n < 5)[:4])


def _of_cells(way: Conventions, clues: Clues) -> Iterator[Conventions]:
    yield (turned := replace(way, xy=not way.xy))
    yield _sides_swapped(way)
    yield _sides_swapped(turned)
    yield replace(way, cell=list if way.cell is tuple else tuple)
    if {"map", "start", "goal"} <= way.roles and way.table != "dict":
        yield from (replace(way, keys=keys) for keys in AXES if {*keys} <= {*clues.constants})


def _sides_swapped(way: Conventions) -> Conventions:
    parameters, outside = (
        tuple((name, _OTHER_SIDE.get(role, role)) for name, role in roles)
        for roles in (way.parameters, way.globals)
    )
    return replace(way, parameters=parameters, globals=outside)


def _of_shape(way: Conventions, clues: Clues) -> Iterator[Conventions]:
    # A search with one size, or none to tell it where the goal is, may be meant for squares.
    if way.corner_to_corner or len(way.roles & {"height", "width"}) == 1:
        yield replace(way, square=True)
    if way.corner_to_corner:
        yield replace(way, rim=True)
        shapes = [(len(table), len(table[0])) for table in clues.maps]
        shapes += [(side, side) for side in clues.sides[:6]]
        for (height, width), rim in product(shapes, [False, True]):
            yield replace(way, size=(height - rim, width - rim), rim=rim)
            yield replace(way, size=(height - 2 * rim, width - 2 * rim), rim=rim)
        return
    has_rim = clues.has_rimmed_map(way.wall) if clues.maps else isinstance(way.wall, str)
    if "map" in way.roles and has_rim:
        yield from (replace(way, rim=True), replace(_sides_swapped(way), rim=True))
    if clues.sides:
        yield replace(way, size=(max(clues.sides[0], 7),) * 2)


def _of_parameters(way: Conventions, clues: Clues) -> Iterator[Roles]:
    filled = way.parameters
    names = [name for name, _ in way.filled(clues.parameters)]
    for i, j in combinations(range(len(filled)), 2):
        one, other = filled[i][1], filled[j][1]
        if other in _kin(names[i]) and one in _kin(names[j]) and {one, other} != {"start", "goal"}:
            yield _recast(filled, {i: other, j: one})
    for i, (_, role) in enumerate(filled):
        for other in _kin(names[i]):
            if not (is_literal(other) and role.startswith(("start", "goal"))):
                yield _recast(filled, {i: other})
        yield from (_recast(filled, {i: word}) for word in clues.choices[:4] if is_literal(role))
    unfilled = clues.parameters[sum(not keyword for keyword, _ in filled) :]
    # A switch keeps its default.
    optional = [
        p.name for p in unfilled if p.name not in dict(filled) and type(p.default) is not bool
    ]
    for name in optional:
        yield from ((*filled, (name, role)) for role in _kin(name) if not is_literal(role))
    for first, second in zip(optional, optional[1:], strict=False):
        yield (*filled, (first, "height"), (second, "width"))


def _kin(name: str) -> list[str]:
    """Return the roles that a name does not speak against."""
    likeliest = roles_of(name)[0]
    if len(name) > 1 and likeliest in STARTS | GOALS:
        return ["start", "starts"] if likeliest in STARTS else [*_OF_A_GOAL]
    may_be_an_end = len(name) == 1 or is_vague(name)
    return [role for role in _ROLES if may_be_an_end or role not in STARTS | GOALS]


def _recast(filled: Roles, roles: dict[int, str]) -> Roles:
    return tuple((keyword, roles.get(i, role)) for i, (keyword, role) in enumerate(filled))


def _of_globals(way: Conventions, clues: Clues) -> Iterator[Roles]:
    taken = dict(way.globals)
    possible = {name: clues.roles_for(name) for name in clues.globals}
    given = {role for _, role in way.parameters}
    for first, second in permutations([name for name in possible if name not in clues.sizes], 2):
        for one, other in ("height", "width"), ("last row", "last column"), ("start", "goal"):
            if one in possible[first] and other in possible[second] and one not in way.roles:
                yield tuple((taken | {first: one, second: other}).items())
    for name, roles in possible.items():
        is_an_end = len(name) > 1 and roles_of(name)[0] in ("start", "goal")
        for role in roles:
            if role == roles_of(name)[0] if is_an_end else role not in given & (STARTS | GOALS):
                yield tuple((taken | {name: role}).items())
