"""What a function's source does with a parameter, and so what that may be for."""

import ast
from contextlib import suppress
from inspect import getsource
from textwrap import dedent
from typing import Any

from pathlab.conventions.roles import is_table, is_vague, roles_of

_CALLED = ["successors", "neighbours", "h", "is goal", "is free", "is wall", "price", "callback"]
_LOOKED_UP = ["edges", "graph", "adjacency", "h table", "map"]
_OF_PAIRS, _OF_DICTS = ["edges"], ["graph"]
_BOUND = ["height", "width", "count", "100000"]
_SEARCHED = ["walls", "goals", "cells", "wall list", "[]"]
_TESTED = ["True"]
_LOOPED_OVER = ["nodes", "offsets", "edge list", "walls", "goals"]


def syntax_of(fn: Any) -> list[ast.AST]:
    """Return every node of a function's source, or none if that cannot be had."""
    try:
        return list(ast.walk(ast.parse(dedent(getsource(fn)))))
    except (OSError, TypeError, SyntaxError):
        return []


def roles_by_use(fn: Any) -> dict[str, list[str]]:
    """Return the roles that suit each name whose use tells. Without source, none does."""
    uses: dict[str, list[list[str]]] = {}
    for node in syntax_of(fn):
        for operand, roles in _uses_in(node):
            if isinstance(operand, ast.Name):
                uses.setdefault(operand.id, []).append(roles)
    # What is indexed may be nearly anything, however else it is used.
    most_telling = [
        _CALLED,
        _OF_DICTS,
        _OF_PAIRS,
        _LOOKED_UP,
        [],
        _BOUND,
        _SEARCHED,
        _LOOPED_OVER,
        _TESTED,
    ]
    return {name: min(roles, key=most_telling.index) for name, roles in uses.items()}


def tables_inside(fn: Any) -> list[str]:
    """Return the names of the maps, graphs and tables of h that are written out in a function."""
    names = []
    for node in syntax_of(fn):
        match node:
            case ast.Assign(targets=[ast.Name(name)], value=ast.Dict() | ast.List() as written):
                with suppress(ValueError):  # unless it is a literal
                    table = ast.literal_eval(written)
                    is_keyed = isinstance(table, dict) and not is_vague(name) and len(table) > 2
                    names += [name] * (is_table(table) or is_keyed)
    return [name for name in names if roles_of(name)[0] != "offsets"]


def _uses_in(node: ast.AST) -> list[tuple[ast.AST, list[str]]]:
    match node:
        case ast.Call(func=ast.Name(id="range"), args=[operand]):
            return [(operand, _BOUND)]
        case ast.Call(func=ast.Name(id="set" | "frozenset"), args=[operand]):
            return [(operand, _SEARCHED)]
        case ast.Call(func=ast.Attribute(value=ast.Subscript(value=operand), attr="items")):
            return [(operand, _OF_DICTS)]
        case ast.For(target=ast.Tuple(), iter=ast.Subscript(value=operand)):
            return [(operand, _OF_PAIRS)]
        case ast.Call(func=ast.Attribute(value=operand, attr="get" | "items" | "keys")):
            return [(operand, _LOOKED_UP)]
        case ast.Call(func=operand):
            return [(operand, _CALLED)]
        case ast.Subscript(value=operand):
            return [(operand, [])]
        case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[operand]):
            return [(operand, _SEARCHED)]
        case ast.Compare(ops=[*_, ast.Lt() | ast.GtE()], comparators=[*_, operand]):
            return [(operand, _BOUND)]
        case ast.For(iter=operand) | ast.comprehension(iter=operand):
            return [(operand, _LOOPED_OVER)]
        case ast.If(test=operand) | ast.IfExp(test=operand):
            return [(operand, _TESTED)]
    return []
