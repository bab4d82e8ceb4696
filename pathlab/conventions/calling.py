"""A search's conventions: how to put a question to it, and how to say what they are."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from inspect import Parameter
from typing import Any

from pathlab.conventions import giving
from pathlab.conventions.answers import MAX_PATH, Answer, Reading, Yielded
from pathlab.conventions.graphs import GraphForms
from pathlab.conventions.roles import EDGE, GOALS, SOURCES, STARTS, STEP_ROLES, Roles, is_literal
from pathlab.conventions.spelling import Spelling, named, states_of
from pathlab.leash import Leash
from pathlab.spaces import Grid, State
from pathlab.spaces.steps import MOVES

PLAIN = (("", "map"), ("", "start"), ("", "goal"))


@dataclass(frozen=True)
class Conventions:
    """How one search is called, and how its answer is read. The default is the coach's own."""

    parameters: Roles = PLAIN  # (keyword or "", role)
    globals: Roles = ()  # (name, role)
    table: str = "lists"  # or "array", "text", "string", "flat" or "dict"
    free: Any = 0
    wall: Any = 1  # None if it knows no walls
    terrain: bool = False  # if so, ``free`` is the value of the cheapest ground
    soft: bool = False  # whether a wall is only dear ground, which it crosses if it must
    marks: tuple[Any, Any] = (None, None)  # of the start and the goal: in a map, or their names
    square: bool = False
    size: tuple[int, int] | None = None  # the one shape that it takes
    rim: bool = False  # whether the map has walls all round
    xy: bool = False
    cell: type = tuple
    keys: tuple[str, ...] = ()
    step: int = 1
    sparse: bool = False  # whether a graph has no entry for a dead end
    no_edge: float = 0  # in a matrix
    edge: str = EDGE  # what a tuple for a step holds
    fields: tuple[str, ...] = ()  # if an edge is a dict
    names: str = ""  # for a graph's states, as `named` takes it
    reading: Reading = Reading()
    proven: bool = field(default=True, compare=False)  # or else it only seemed to search by these

    @cached_property
    def roles(self) -> set[str]:
        return {role for _, role in (*self.parameters, *self.globals)}

    @property
    def takes_steps(self) -> bool:
        """Whether it is told the legal steps, and so works on any space."""
        return bool(self.roles & STEP_ROLES)

    @property
    def is_open(self) -> bool:
        """Whether it is given no map of any kind."""
        return self.roles.isdisjoint(SOURCES)

    @property
    def is_told_its_start(self) -> bool:
        return self.marks[0] is not None or bool(self.roles & STARTS)

    @property
    def is_told_its_goal(self) -> bool:
        return self.marks[1] is not None or bool(self.roles & GOALS)

    @property
    def corner_to_corner(self) -> bool:
        """Whether it cannot be told where to start, or where to go."""
        return not (self.takes_steps or (self.is_told_its_start and self.is_told_its_goal))

    def filled(self, parameters: list[Parameter]) -> Roles:
        """Return the name of each of a search's parameters that is given, with its role."""
        pairs = zip(self.parameters, parameters, strict=False)
        return tuple((keyword or parameter.name, role) for (keyword, role), parameter in pairs)

    def spelling(self, space: Any) -> Spelling:
        """Return how it writes the states of a space."""
        if self.names or not isinstance(space, Grid):
            fixed = dict(zip((space.start, space.goal), self.marks, strict=True))
            return Spelling(names=named(states_of(space), self.names, fixed))
        return Spelling(self.xy, self.cell, self.keys, self.rim, self.step)

    def values(
        self, space: Any, start: State, goal: State, h: Any, note: giving.Note | None = None
    ) -> dict[str, Any]:
        """Return what to pass for each role. ``note`` is told of each state that is looked up."""
        spelling = self.spelling(space)

        def estimate(*arguments: Any) -> Any:
            return h(*(*(spelling.among(arguments) or arguments), goal)[:2])

        values = {role: ast.literal_eval(role) for role in self.roles if is_literal(role)}
        values |= {"h": estimate, "callback": lambda *_, **__: None, "offsets": list(MOVES[:4])}
        values |= {"start": spelling.write(start), "goal": spelling.write(goal)}
        values |= {"starts": [values["start"]], "goals": [values["goal"]]}
        values["is goal"] = lambda *given: spelling.among(given)[:1] == [goal]
        if self.takes_steps:
            return values | GraphForms(self, space, goal, h, note).values()
        for end in () if self.keys else ("start", "goal"):
            values |= {f"{end} {i}": values[end][i] for i in (0, 1)}
        return values | giving.ground(self, space, start, goal, h, note)

    def call(self, fn: Callable[..., Any], names: dict[str, Any], values: dict[str, Any]) -> Any:
        """Call ``fn``, whose globals are ``names``, with what `values` gave."""
        names.update({name: values[role] for name, role in self.globals})
        keywords = {keyword: values[role] for keyword, role in self.parameters if keyword}
        got = fn(*(values[role] for keyword, role in self.parameters if not keyword), **keywords)
        if not isinstance(got, Iterator):
            return got
        # One that yields every path, the best first, is asked for one.
        return _drained(got, 1 if self.reading.part[:1] == (0,) and self.reading.lazy else MAX_PATH)

    def read(self, run: Leash, space: Any, start: State, goal: State) -> Answer:
        """Return a call's answer, in our own states."""
        try:
            return self.reading.read(run, self.spelling(space), start, goal)
        except Exception:  # the learner's own objects may raise anything
            return Answer()

    def describe(self) -> list[str]:
        """Say how these differ from the coach's own conventions."""
        given = ", ".join(f"{key}={role}" if key else role for key, role in self.parameters)
        values = f"{self.free!r} is free, and {self.wall!r} is a wall"
        if self.terrain:
            extra = f" less {1 - self.free}" if self.free != 1 else ""
            walls = "there are no walls" if self.wall is None else f"{self.wall!r} is a wall"
            values = f"a cell holds the cost to enter it{extra}, and {walls}"
        marks = zip(("start", "goal"), self.marks, strict=True)
        marked = "" if self.takes_steps else "marked "
        origin = "" if self.is_told_its_start else "from the top left "
        facts = {
            f"its arguments are ({given})": self.parameters != PLAIN,
            **{f"the global {name} is the {role}": True for name, role in self.globals},
            "the map is a numpy array": self.table == "array",
            "the map is a list of strings": self.table == "text",
            "the map is one string": self.table == "string",
            "the map is one list, row after row": self.table == "flat",
            "it knows no walls, and is tried only on open ground": self.is_open,
            "the map is a dict of cells": self.table == "dict",
            values: self.terrain or (self.free, self.wall) != (0, 1),
            "a wall is only dear to cross, and paths that cross one are not judged": self.soft,
            **{f"the {end} is {marked}{mark!r}": mark is not None for end, mark in marks},
            "a cell is (x, y)": self.xy,
            "a cell is a list": self.cell is list,
            f"a cell is a dict of {' and '.join(self.keys)}": bool(self.keys),
            f"an edge is a dict of {' and '.join(self.fields)}": bool(self.fields),
            f"{self.no_edge} in the matrix is no edge": bool(self.no_edge),
            f"an edge is ({self.edge})": self.edge != EDGE,
            "a dead end has no entry, as in its own graph": self.sparse,
            f"a cell is {self.step} wide": self.step > 1,
            f"states are {self.names}": bool(self.names),
            "the map is square": self.square,
            "the map has {} rows of {}".format(*self.size or (0, 0)): bool(self.size),
            "the map has a rim of walls, which is not shown or counted here": self.rim,
            f"it goes {origin}to the bottom right": self.corner_to_corner,
        }
        return [fact for fact, holds in facts.items() if holds] + self.reading.describe()


def _drained(generator: Iterator[Any], most: int) -> Any:
    """Return what a generator returns, or else all that it yields."""
    items = Yielded()
    try:
        while len(items) < most:
            items.append(next(generator))
    except StopIteration as stop:
        return items if stop.value is None else stop.value
    return items
