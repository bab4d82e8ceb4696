"""What a search may need to be given, and what a name says of that."""

import re
from inspect import Parameter, signature
from typing import Any

import numpy as np

Roles = tuple[tuple[str, str], ...]
STARTS, GOALS = {"start", "start 0", "starts"}, {"goal", "goal 0", "goals", "is goal"}
ADJACENCIES = ("adjacency", "adjacency sets")
PLACES = ("positions", "degrees", "place records")
GUIDES = ("h", "h table", *PLACES)
UNPRICED = {"neighbours", "pairs", *ADJACENCIES}  # steps without their costs
PRICES = {"price", "prices", "price lists", "price table"}
EDGE = "state, cost"
EDGE_LISTS = ("edge list", "pairs")
GRAPHS = (*ADJACENCIES, "graph", "edges", "matrix", *EDGE_LISTS)
STEP_ROLES = {"successors", "neighbours", *GRAPHS}  # with these, the search sees no map
MAPS = {"map", "walls", "wall list", "cells", *STEP_ROLES}
SOURCES = {*MAPS, "is free", "is wall"}
OF_GRAPHS = {*STEP_ROLES, *(PRICES - {"price"}), *PLACES, "nodes", "count"}
SIZES = {"height", "width", "last row", "last column", "shape", "shape xy"}
OF_GRIDS = {*(SOURCES - STEP_ROLES), *SIZES, "offsets"}
OF_GRIDS |= {"blank map", "start 0", "start 1", "goal 0", "goal 1"}
SHORTEST = (r"a.?(\*|star)", "dijkstra|ucs", "bfs")

_ASKED_FOR = {"h": "h", "h table": "h", "blank map": "set()"}  # by a name with this role
_START = "(start|src|(?<!re)source|begin|orig|init|inici|first|root|from|entr|d[eé]part|awal|mulai)"
_GOAL = "(goal|end|dest|dst|target|finish|final|stop|exit|last|objet|meta|ziel|arriv|tujuan|akhir)"
_MAP = "(grid|maze|map|mat|board|arr|world|field|terrain|lab|image|img|^cells|^tiles)"
_H = "(heur|huer|estimate|guess)"
_HEIGHT = "(rows|height|length|filas|linhas|lignes|baris|altura|hauteur)"
_WIDTH = "(cols|columns|width|colum?nas|colonnes|kolom|ancho|largura|largeur)"
# The first pattern that matches a whole name gives its roles, likeliest first.
_NAMES = {
    r"\w*diag\w*": "False True",
    r"\w*(draw|callback|render|visual|verbose|show|debug)\w*": "False callback",
    r"\w*(visited|seen|closed|explored)\w*": "set() [] blank_map",
    r"\w*(valid|passable|walkable|free|can_?move|is_?open)\w*": "is_free cells [0]",
    r"\w*(is_?(wall|blocked|obstacle)|colli)\w*": "is_wall walls map",
    r"\w*neighbo\w*": "neighbours successors adjacency graph edges",
    r"\w*(succ|expand|children)\w*": "successors neighbours adjacency graph edges",
    rf"h|h_?(fn|func\w*|val\w*|table|dist|info)|\w*{_H}\w*": "h h_table 1 positions",
    rf"\w*{_HEIGHT}|\w+_h|[nm]_?row|row|n": "height width count",
    rf"\w*{_WIDTH}|\w+_w|[nm]_?col|col|m|w": "width height",
    r"\w*(cell|tile|block|square|node)_?size|\w*resolution|step|stride": "1",
    r"\w*(size|shape)|dims?|bounds": "height shape shape_xy",
    rf"(is|at)_?{_GOAL}\w*|{_GOAL}_?(test|fn|func\w*|check|reached)": "is_goal",
    rf"{_START}\w*(grid|maze|map|graph)": "map",
    rf"\w*{_START}\w*|s": "start",
    rf"\w*{_GOAL}\w*|to|fi[nm]|[egt]": "goal goals map",
    r"\w*(gra(ph|f)|adj|edges|^roads?$)\w*": "map adjacency graph edges matrix",
    r"\w*(wall|obstac|blocked|barrier)\w*": "walls map wall_list is_wall",
    rf"\w*{_MAP}\w*": "map walls blank_map None",
    r"\w*(cost|weight)\w*|dist(ance)?(_\w+)?": "1 map price h price_lists",
    r"\w*(moves|dir|delta|actions)\w*": "offsets 1",
    r"\w*(coord|positions|locations)\w*": "positions start goal walls",
    r"\w*": "map start goal h 1 None walls h_table height width",
}


def roles_of(name: str) -> list[str]:
    """Return what a name may stand for."""
    name = "graph" if name == "G" else name.lower()
    roles = next(roles for names, roles in _NAMES.items() if re.fullmatch(names, name))
    return [role.replace("_", " ") for role in roles.split()]


def part_of_edge(field: str) -> str:
    """Return what a key of an edge's dict stands for: "tail", "head", "cost" or "h"."""
    if roles_of(field)[0] == "h":
        return "h"
    if re.search("weight|peso|c[ou]st|dist|len|time|price|km|^w$", field.lower()):
        return "cost"
    return "tail" if roles_of(field)[0] == "start" or field in ("u", "node1") else "head"


def is_vague(name: str) -> bool:
    """Whether a name says nothing of what it is for."""
    return roles_of(name) == roles_of("")


def is_a_guess(name: str, role: str) -> bool:
    """Whether a parameter's name gives no ground for its role. Any may be the map or an end."""
    if role in SOURCES or role.startswith(("start", "goal")) or names_a_search(role.strip("'")):
        return False
    if role in _ASKED_FOR:
        return roles_of(name)[0] != _ASKED_FOR[role]
    return is_vague(name)


def belies(name: str, role: str) -> bool:
    """Whether a parameter that is named as h is given walls, or a table with nothing in it."""
    return len(name) > 1 and roles_of(name)[0] == "h" and role in (*SOURCES, "{}", "[]", "set()")


def names_a_search(word: str) -> bool:
    """Whether a word is the name of a search for shortest paths."""
    return any(re.fullmatch(name, word.lower()) for name in SHORTEST)


def may_be_last(name: str) -> bool:
    """Whether a bound is named as if it were the last index, and not the size."""
    return bool(re.fullmatch("max_?([xyrc]|row|col)|[xy]_?max", name.lower()))


def is_literal(role: str) -> bool:
    """Whether a role is a value, written as Python, to be passed as it is."""
    return not role[0].islower() or role == "set()"


def parameters_of(fn: Any) -> list[Parameter]:
    """Return the parameters that have names."""
    try:
        every = signature(fn).parameters.values()
    except (TypeError, ValueError):
        return []
    return [p for p in every if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]


def is_table(value: Any) -> bool:
    """Whether a value could be a map: rows of one length, which are not pairs of offsets."""
    if isinstance(value, np.ndarray):
        return value.ndim == 2 and value.shape[1] > 2
    rows = value if isinstance(value, list | tuple) else []
    widths = {len(row) if isinstance(row, list | tuple | str) else 0 for row in rows}
    return len(widths) == 1 and min(widths) > 2
