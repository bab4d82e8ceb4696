"""First guesses, from names, at what a search's parameters and globals are for."""

import re
from collections.abc import Iterator
from dataclasses import replace
from inspect import Parameter
from itertools import islice, product

from pathlab.conventions import roles as kinds
from pathlab.conventions.calling import Conventions
from pathlab.conventions.clues import Clues
from pathlab.conventions.roles import (
    GOALS,
    MAPS,
    SOURCES,
    STARTS,
    Roles,
    is_literal,
    is_vague,
    roles_of,
)

MAX_GUESSES = 48
_AXIS = "row|col(umn)?|[xyrcij]"
_AS_FUNCTIONS = {"goal": ["is goal"], "offsets": ["neighbours", "successors"]}
_PAIRS = [("start 0", "start 1"), ("goal 0", "goal 1"), ("height", "width"), ("width", "height")]


def guesses(clues: Clues) -> Iterator[Conventions]:
    """Yield ways to fill the parameters and the globals, the likeliest first."""
    ways = (
        fit_for_a_graph(Conventions(parameters, outside), clues)
        for parameters in _for_parameters(clues)
        for outside in _for_globals(clues, {role for _, role in parameters})
    )
    sound = list(dict.fromkeys(islice(filter(is_sound, ways), 20 * MAX_GUESSES)))
    sound.sort(key=lambda way: -sum(bool(way.roles & end) for end in (STARTS, GOALS)))
    whole = sound[:MAX_GUESSES]
    for way in whole:  # without a table, only the names tell (x, y) from (row, col)
        is_unnamed = way.takes_steps and not way.names
        yield from [replace(way, names=clues.own_names)] * is_unnamed
        yield way
        yield from [replace(way, names="letters")] * is_unnamed
        yield from [replace(way, xy=True)] * ("width" in way.roles and "map" not in way.roles)
    yield from (replace(way, table="array") for way in whole[:6] if "map" in way.roles)
    # Its ends may be marked in the map, or fixed.
    yield from islice((way for way in sound if way.roles.isdisjoint(GOALS)), 4)


def guesses_without_a_map(clues: Clues) -> Iterator[Conventions]:
    """Yield ways to call a search that knows only its ends, and perhaps the size of its ground."""
    for parameters in islice(_for_parameters(clues), MAX_GUESSES):
        way = Conventions(parameters, tuple(clues.sizes.items()))
        others = way.roles - kinds.SIZES - {"h"}
        has_only_ends = all(role.startswith(("start", "goal")) for role in others)
        if has_only_ends and not (way.corner_to_corner or clues.uses_own_map):
            way = replace(way, square=len(way.roles & {"height", "width"}) == 1)
            yield from (way, replace(way, xy=True), replace(way, cell=list))


def fit_for_a_graph(way: Conventions, clues: Clues) -> Conventions:
    """A graph's one size is its number of states. A start that is not given is named, or is 0."""
    if not way.takes_steps:
        return way
    counted = ((keyword, "count" if role == "height" else role) for keyword, role in way.parameters)
    names = "numbers" if "matrix" in way.roles else way.names
    way = replace(way, parameters=tuple(counted), names=names)
    if way.is_told_its_start:
        return way
    if clues.states:
        return replace(way, names="letters", marks=(clues.states[0], None))
    return replace(way, names="numbers", marks=(0, None))


def is_sound(way: Conventions) -> bool:
    """Whether these roles give a search one map or one graph, and nothing twice."""
    given = [role for _, role in way.parameters if not is_literal(role)]
    halves = all(
        (f"{end} 0" in way.roles) == (f"{end} 1" in way.roles) for end in ("start", "goal")
    )
    return (
        len(set(given)) == len(given)
        and halves
        and ("map" in way.roles or "blank map" not in way.roles)
        and (way.takes_steps or "h" not in dict(way.globals).values())  # on a grid, its h is judged
        and not {"h", "h table"} <= set(given)
        and [role for _, role in way.globals].count("h table") < 2
        and all(len(way.roles & alike) <= 1 for alike in (STARTS, GOALS, MAPS))
        and bool(way.roles & SOURCES)
        and way.roles.isdisjoint(kinds.OF_GRIDS if way.takes_steps else kinds.OF_GRAPHS)
        and (way.is_told_its_start or not way.takes_steps)
    )


def _for_parameters(clues: Clues) -> Iterator[Roles]:
    choices, waiting = [], list(clues.parameters)
    while waiting:
        is_pair = len(waiting) > 1 and _is_pair(*waiting[:2])
        group, waiting = waiting[: 1 + is_pair], waiting[1 + is_pair :]
        if _is_needed(group[0]):
            options = _pair_roles(group[0]) if is_pair else _single_roles(group[0], clues)
            choices.append([tuple(zip(group, roles, strict=True)) for roles in options])
            if group[0].default is not Parameter.empty:
                choices[-1].insert(1, ())
    ranked = islice(product(*map(enumerate, choices)), 100_000)
    unknown = {p.name for p in clues.parameters if is_vague(p.name)}
    for ranks in sorted(ranked, key=lambda ranks: sum(rank for rank, _ in ranks)):
        filled = [pair for _, choice in ranks for pair in choice]
        vague = [role.removesuffix(" 0") for p, role in filled if p.name in unknown]
        if {"start", "goal"} <= {*vague} and vague.index("goal") < vague.index("start"):
            continue  # where the names tell nothing, the goal follows the start
        yield tuple(
            ("" if p is in_order and p.kind is not p.KEYWORD_ONLY else p.name, role)
            for (p, role), in_order in zip(filled, clues.parameters, strict=False)
        )


def _is_pair(first: Parameter, second: Parameter) -> bool:
    """Whether two names differ only in their axis, as x1 and y1 do."""
    stems = {re.sub(_AXIS, "", parameter.name.lower()) for parameter in (first, second)}
    return len(stems) == 1 and (first.default is first.empty) == (second.default is second.empty)


def _is_needed(parameter: Parameter) -> bool:
    if parameter.default is parameter.empty:
        return True
    roles = roles_of(parameter.name)
    if roles[0] in ("h", "height", "width"):
        return not parameter.default
    return not is_vague(parameter.name) and roles[0] in (*SOURCES, "start", "goal")


def _pair_roles(first: Parameter) -> list[tuple[str, ...]]:
    if kinds.may_be_last(first.name):
        return [*_PAIRS[2:], ("last row", "last column"), ("last column", "last row")]
    named = roles_of(first.name)[0]
    if named in ("height", "width") and first.name.lower() not in ("row", "col"):
        return sorted(_PAIRS[2:], key=lambda pair: pair[0] != named)
    return [*sorted(_PAIRS, key=lambda pair: pair[0] != f"{named} 0"), ("0", "0")]


def _single_roles(parameter: Parameter, clues: Clues) -> list[tuple[str, ...]]:
    roles = roles_of(parameter.name)
    if parameter.name.lower() == "h":
        roles.insert(0 if parameter.name == "H" else 2, "height")
    if roles[0] == "h":
        roles[3:3] = clues.choices[:2]  # it may choose among ways, by name
    if roles[0] == "goal" and [roles_of(p.name)[0] for p in clues.parameters].count("goal") > 1:
        roles.append("h table")  # of distances to the goal
    if len(parameter.name) == 1:
        roles += ["map", "start", "goal"]
    by_use = [] if roles[0] == "start" else clues.uses.get(parameter.name, [])
    if re.search("algo|method|mode|strateg", parameter.name.lower()) and roles[0] != "h":
        return [(role,) for role in (*clues.choices[:3], "1")]
    by_example = clues.roles_by_example(parameter.name)
    is_placed, reads_latitudes = roles[0] == "positions", "lat" in clues.words
    may_be_placed = is_placed or is_vague(parameter.name)
    if (is_placed and "x" in clues.words) or (may_be_placed and reads_latitudes):
        roles.insert(0, "place records")
    if is_vague(parameter.name):
        roles = [*by_example[-1:], *by_use, *by_example, *roles]
    else:  # first what its name suggests, along with its example or its use
        akin = [*roles, *_AS_FUNCTIONS.get(roles[0], ())]
        agreed = [role for hints in (by_example, by_use) for role in akin if role in hints]
        extra = [] if roles[0] in ("start", "goal") else by_example
        roles = [*agreed, *roles, *by_use, *(role for role in extra if role not in STARTS | GOALS)]
    return [(role,) for role in dict.fromkeys(roles)]


def _for_globals(clues: Clues, given: set[str]) -> Iterator[Roles]:
    """Globals stand in for what no parameter gives. Sizes may be read from them in any case."""
    possible = {name: clues.roles_for(name) for name in clues.globals}
    ends = {name: roles_of(name)[0] for name in possible if roles_of(name)[0] in possible[name]}
    wanted = {"start"} if given.isdisjoint(STARTS) else set()
    wanted |= {"goal"} if given.isdisjoint(GOALS) else set()
    needed = [(name, role) for name, role in ends.items() if role in wanted]
    sources = [(name, roles[0]) for name, roles in possible.items() if MAPS & set(roles[:1])]
    sources.sort(key=lambda source: is_vague(source[0]))
    for source in [[]] if given & SOURCES else [[source] for source in sources[:3]]:
        if not kinds.STEP_ROLES & {*given, *(role for _, role in source)}:
            other = {"height": "width", "width": "height"}
            tables = [
                (n, "h table") for n in possible if possible[n] == ["h table"] and ends.get(n)
            ]
            for sizes in clues.sizes, {name: other[role] for name, role in clues.sizes.items()}:
                yield (*needed, *source, *tables, *sizes.items())
            yield (*needed, *source)
            if "map" in given and sources:  # it may read that, in place of the one that it is given
                yield (*needed, sources[0], *clues.sizes.items())
        else:
            yield (*needed, *source, *clues.guides.items())
