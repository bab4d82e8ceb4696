"""For a search that needs objects of its own, a wrapper to paste, which `review` can call.

The wrapper takes the plain things that those objects are made of, under their author's names,
and so leaves it to `review` to work out what each is for.
"""

import ast
import re
from inspect import Parameter, isfunction
from itertools import takewhile
from numbers import Real
from textwrap import indent
from typing import Any

from pathlab.coach.faults import Fault
from pathlab.coach.objects import Objects, first_values, method_named, methods_of, planner_of
from pathlab.coach.report import hint
from pathlab.conventions.clues import is_table_of_h
from pathlab.conventions.roles import SIZES, SOURCES, is_vague, parameters_of, roles_of
from pathlab.conventions.spelling import AXES
from pathlab.conventions.uses import tables_inside

PREFIX = "wrapped_"
_ENDS = ("start", "goal")
_PLAIN = {"map": "grid", "start": "start", "goal": "goal"}
_PLAIN |= {"height": "len(grid)", "width": "len(grid[0])"}
_CELL_METHODS = {
    "wall": "(make|set|mark)_?(barrier|wall|obstacle|block)",
    "link": "(update|find|set|add).*nei",
    "paint": "(make|set).*path",
}
_JOINS = "add_?(nei|edge|route|conn|adj|child|link)|connect"
_PAINTED = """cells = [[{cell} for c in range(size)] for r in range(size)]
path = [goal]
for r in range(size):
    for c in range(size):
        cells[r][c].{paint} = lambda cell=(r, c): path.append(cell)
        if grid[r][c] == 1:
            cells[r][c].{wall}()
for row in cells:
    for cell in row:
        cell.{link}(cells)
first, last = cells[start[0]][start[1]], cells[goal[0]][goal[1]]
if {call}:
    return path"""
_LINKED = """nodes = {{name: {node} for name in graph}}
for name in graph:
    for other, cost in graph[name].items():
        nodes[name].{link}({given})"""


def is_a_wrapper(fn: Any) -> bool:
    """Whether a function is one that the coach printed."""
    return str(getattr(fn, "__name__", "")).startswith(PREFIX)


def wrapper_for(thing: Any, guess: Fault | None = None) -> str:
    """Say why a search has no verdict, and what to paste. ``guess`` is the likeliest call."""
    planner, search = planner_of(thing) or (None, thing)
    name = getattr(search, "__name__", "").strip("<>") or "your_search"
    tried = []
    if guess and guess.cause != "signature":
        tried = [f"Called as below, it {guess.seen}", indent(guess.snippet, "    ")]
    opening = [hint("no_conventions", name=name), *tried]
    if is_a_wrapper(search):
        return "\n\n".join([*opening, hint("wrapper_misfit")])
    lacking = getattr(guess.got, "name", None) if guess else None  # as of an AttributeError
    writer = Writer(search, planner, lacking) if isfunction(search) else None
    if writer and writer.makes_objects:
        code = _code(name, writer.parameters, writer.lines)
        return "\n\n".join([hint("needs_objects", name=name), code])
    if inside := tables_inside(search):
        names = " and ".join(f"`{name}`" for name in inside)
        opening.append(hint("table_inside", names=names))
    required = (p.name for p in parameters_of(search) if p.default is p.empty)
    given = ", ".join(f"{p}={_PLAIN.get(roles_of(p)[0], '...')}" for p in required)
    code = _code(name, ["grid", *_ENDS], [f"return {name}({given})"])
    return "\n\n".join([*opening, hint("wrapper"), code])


def _code(name: str, parameters: list[str], lines: list[str]) -> str:
    name = name.lstrip("_")
    head = f"def {PREFIX}{name}({', '.join(dict.fromkeys(parameters))}):"
    body = indent("\n".join(lines), "    ")
    return indent(f"{head}\n{body}\n\nreview({PREFIX}{name})", "    ")


class Writer:
    """The parameters and the lines of one wrapper. ``lacking`` is an attribute that it missed."""

    def __init__(self, search: Any, planner: type | None, lacking: str | None) -> None:
        self.objects = objects = Objects(search, planner)
        self.parameters: list[str] = []
        self.lines: list[str] = []
        asked = parameters_of(search)[bool(planner) :]
        every = [*(parameters_of(planner) if planner else ()), *asked]
        self.given = {roles_of(p.name)[0] for p in every}
        ends = [p for p in every if roles_of(p.name)[0] in _ENDS]
        self.ends = [p for p in ends if len(p.name) > 1] or ends  # g may be a graph
        nodes = list(map(objects.class_for, self.ends))
        if lacking and not any(objects.reads[p.name] for p in every):
            nodes.append(objects.class_with([lacking]))  # its ends may be read under other names
        self.node = next(filter(None, nodes), None)
        self.makes_objects = bool(planner or self.node)
        if not planner and (cell := next(filter(_is_painted, objects.classes), None)):
            self._paint(search.__name__, asked, cell)
            return
        owner = f"{self._built('planner', planner)}." if planner else ""
        self.lines.append(f"return {owner}{search.__name__}({self._arguments(asked)})")

    def _arguments(self, parameters: list[Parameter]) -> str:
        given = []
        for p in filter(_is_needed, parameters):
            by_place = p.default is p.empty and p.kind is not p.KEYWORD_ONLY
            given.append(self._value(p) if by_place else f"{p.name}={self._value(p)}")
        return ", ".join(given)

    def _value(self, parameter: Parameter) -> str:
        name, reads = parameter.name, sorted(self.objects.reads[parameter.name])
        if self.node and parameter in self.ends:
            return self._end(name, self.node)
        if kind := self.objects.class_for(parameter):
            self.makes_objects = True
            # What it is made of may go by the same name, or be of the same kind.
            self.objects.classes.remove(kind)
            self.objects.reads[name].clear()
            return self._built(f"the_{kind.__name__.lower()}", kind)
        self.parameters += reads or [name]
        if not reads:
            return name
        self.makes_objects = True
        self.lines.insert(0, "from types import SimpleNamespace")
        return f"SimpleNamespace({', '.join(f'{part}={part}' for part in reads)})"

    def _built(self, variable: str, kind: type) -> str:
        """Add the lines that make an object, and then replace any map and h of its own."""
        self.lines.append(f"{variable} = {kind.__name__}({self._arguments(parameters_of(kind))})")
        own = [name for name, method in methods_of(kind).items() if is_table_of_h(name, method)]
        taken = {p.name for p in parameters_of(kind) if _is_needed(p)}
        if not any(map(_is_a_map, taken)):
            values = first_values(kind).items()
            parts = [name for name, value in values if self._is_of_the_question(name, value)]
            spare = list(filter(_is_a_map, parts))[1:]
            own += [name for name in parts if name not in spare]
        for name in own:
            self.parameters.append(name.lstrip("_"))
            self.lines.append(f"{variable}.{name} = {name.lstrip('_')}")
        return variable

    def _is_of_the_question(self, name: str, value: ast.expr) -> bool:
        """Whether an attribute holds a map, or something that goes with one."""
        role = roles_of(name)[0]
        is_a_number = isinstance(value, ast.Constant) and value.value is not None
        is_a_setting = (is_a_number or isinstance(value, ast.Name)) and role not in SIZES
        if is_a_setting or (role in self.given and not (is_vague(name) or _is_a_map(name))):
            return False
        is_a_dict = isinstance(value, ast.Dict) and bool(value.keys)
        return is_a_dict if is_vague(name) else role in (*SOURCES, *_PLAIN, "h")

    def _end(self, name: str, kind: type) -> str:
        self.parameters.append(name)
        if not (link := method_named(kind, _JOINS)):
            return self._node(kind, name)
        if "graph" not in self.parameters:
            self.parameters.insert(0, "graph")
            given = ["nodes[other]", "cost"][: len(parameters_of(getattr(kind, link))) - 1]
            node = self._node(kind, "name")
            self.lines.append(_LINKED.format(node=node, link=link, given=", ".join(given)))
        return f"nodes[{name}]"

    def _node(self, kind: type, state: str) -> str:
        """Write the node for a state, which has no parent and no cost so far."""
        names = [p.name for p in parameters_of(kind)]
        maps = list(takewhile(_is_a_map, names))
        self.parameters += maps
        is_split = tuple(names[:2]) in AXES
        rest = (p for p in parameters_of(kind)[len(maps) + 1 + is_split :] if p.default is p.empty)
        blanks = (f"{p.name}={None if re.search('par|prev', p.name) else 0}" for p in rest)
        return f"{kind.__name__}({', '.join([*maps, '*' * is_split + state, *blanks])})"

    def _paint(self, name: str, asked: list[Parameter], cell: type) -> None:
        """Its cells are objects, and it shows its path by changing their colour."""
        given = {"map": "cells", "start": "first", "goal": "last", "False": "lambda *_: None"}
        required = (p.name for p in asked if p.default is p.empty)
        call = f"{name}({', '.join(given.get(roles_of(p)[0], '...') for p in required)})"
        rest = ["size" for p in parameters_of(cell)[2:] if p.default is p.empty]
        names = {job: method_named(cell, pattern) for job, pattern in _CELL_METHODS.items()}
        made = f"{cell.__name__}({', '.join(['r', 'c', *rest])})"
        self.parameters, self.makes_objects = ["grid", "size", *_ENDS], True
        self.lines = [_PAINTED.format(cell=made, call=call, **names)]


def _is_painted(kind: type) -> bool:
    return all(method_named(kind, pattern) for pattern in _CELL_METHODS.values())


def _is_needed(parameter: Parameter) -> bool:
    if parameter.default is parameter.empty:
        return True
    name, is_a_setting = parameter.name, isinstance(parameter.default, Real)
    return not is_a_setting and (_is_a_map(name) or roles_of(name)[0] in _ENDS)


def _is_a_map(name: str) -> bool:
    return not is_vague(name) and roles_of(name)[0] in SOURCES
