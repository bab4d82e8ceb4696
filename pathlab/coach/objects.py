"""Which of its author's classes a search needs, going by the attributes that it reads."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from inspect import Parameter, getmembers, isfunction, ismethod
from types import FunctionType
from typing import Any

import numpy as np

from pathlab.conventions.roles import parameters_of
from pathlab.conventions.uses import syntax_of
from pathlab.leash.copying import Copy
from pathlab.leash.ownership import is_learners

_SEARCHES = ("star", "search", "(find|shortest).*path", "plan", "solve", "dijkstra", "bfs")
_OF_PLAIN_DATA = {name for kind in (list, dict, set, str, np.ndarray) for name in dir(kind)}
_OF_PLAIN_DATA.remove("size")  # seldom numpy's, beside a grid's other attributes


def planner_of(thing: Any) -> tuple[type, FunctionType] | None:
    """Return the class and the method, for a method, or a class or an object that can search."""
    if ismethod(thing) and not isinstance(thing.__self__, type):
        return type(thing.__self__), thing.__func__  # type: ignore[return-value]
    if isfunction(thing):
        owner = thing.__globals__.get(thing.__qualname__.rpartition(".")[0])
        takes_self = [p.name for p in parameters_of(thing)[:1]] == ["self"]
        return (owner, thing) if isinstance(owner, type) and takes_self else None
    kind = thing if isinstance(thing, type) else type(thing)
    public = {name: method for name, method in methods_of(kind).items() if name[0] != "_"}
    looping = [name for name in public if _has_while(public[name])]
    named = [name for word in _SEARCHES for name in public if re.search(word, name.lower())]
    ranked = [*(name for name in named if name in looping), *named, *looping]
    return (kind, public[ranked[0]]) if ranked else None


def methods_of(kind: type) -> dict[str, FunctionType]:
    """Return the methods of a class that the learner wrote."""
    members = getmembers(kind, isfunction)
    return {name: f for name, f in members if is_learners(f.__code__, f.__globals__)}


def first_values(kind: type) -> dict[str, ast.expr]:
    """Return what the constructor of a class puts in each attribute, as it is written."""
    values: dict[str, ast.expr] = {}
    for node in syntax_of(methods_of(kind).get("__init__")):
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            for target in (part for whole in targets for part in ast.walk(whole)):
                if isinstance(target, ast.Attribute) and isinstance(target.ctx, ast.Store):
                    values.setdefault(target.attr, node.value)
    return values


def attributes_of(kind: type) -> set[str]:
    """Return the names that an object of a class is likely to have."""
    return {*dir(kind), *first_values(kind), *(p.name for p in parameters_of(kind))}


class Objects:
    """The classes beside a search, and what it reads of each thing that it names."""

    def __init__(self, search: FunctionType, planner: type | None) -> None:
        beside = search.__globals__.values()
        self.classes = [k for k in beside if isinstance(k, type) and _is_authors(k, search)]
        self.classes = [kind for kind in dict.fromkeys(self.classes) if kind is not planner]
        self.reads: dict[str, set[str]] = defaultdict(set)
        for code in Copy(planner or search).codes:
            for node in syntax_of(code):
                match node:  # of `maze`, or of `self.maze`
                    case ast.Attribute(ast.Name(holder) | ast.Attribute(attr=holder), name):
                        self.reads[holder] |= {name} - _OF_PLAIN_DATA

    def class_for(self, parameter: Parameter) -> type | None:
        """Return the class that a parameter is annotated with, or that has what is read of it."""
        hinted = (k for k in self.classes if parameter.annotation in (k, k.__name__))
        return next(hinted, None) or self.class_with(self.reads[parameter.name])

    def class_with(self, names: Iterable[str]) -> type | None:
        """Return the class that has the most of some attributes, if it has over half of them."""
        wanted = set(names)
        counts = {kind: len(wanted & attributes_of(kind)) for kind in self.classes}
        best = max(counts, key=counts.__getitem__, default=None)
        return best if best and 2 * counts[best] > len(wanted) else None


def method_named(kind: type, pattern: str) -> str:
    """Return the name of a class's first method that matches a pattern, or ""."""
    return next((name for name in methods_of(kind) if re.search(pattern, name.lower())), "")


def _is_authors(kind: type, search: FunctionType) -> bool:
    return kind.__module__ == search.__module__ or bool(methods_of(kind))


def _has_while(fn: FunctionType) -> bool:
    return any(isinstance(node, ast.While) for node in syntax_of(fn))
