"""Settle what corridors cannot show: terrain, a fixed size, and how a length is counted."""

import math
from bisect import bisect_left
from dataclasses import replace
from functools import partial

from pathlab.conventions.answers import Answer, Reading, is_a_refusal, last_label
from pathlab.conventions.calling import Conventions
from pathlab.conventions.clues import MAX_SIDE, Clues
from pathlab.conventions.probing import OPEN, SHUT, Probe, Prober, walled_in
from pathlab.conventions.readings import pieces
from pathlab.conventions.roles import EDGE_LISTS, GRAPHS, roles_of
from pathlab.spaces import Cell

LARGEST_TRIAL = 32  # cells along a side
_AT_THE_SIDE = [["SG"], ["GS"], ["S.", "#.", "G."]]
_ROUND_DEAR_GROUND = ["S../99./99G", "S99/.99/..G", "S22/992/99G", "S99/299/22G"]


def refined(prober: Prober, way: Conventions) -> Conventions:
    """Return conventions that suit the corridors, with the rest settled."""
    # To read a global in place of an end that it is given is a fault, and no convention.
    given = {role for _, role in way.parameters} & {"start", "goal"}
    kept = tuple((name, role) for name, role in way.globals if role not in given)
    if way.takes_steps:
        way = _with_optional_h(prober, _like_its_own_graph(prober, way))
    elif way.corner_to_corner and way.is_told_its_start:  # a start in the corner hides (x, y)
        way = max(way, replace(way, xy=not way.xy), key=partial(_marks_aside, prober))
    if len(way.roles & {"height", "width"}) == 1 and not way.size:  # that may stand for both
        way = replace(way, square=True)
    way = replace(way, reading=_with_refusals(prober, way))
    way = with_its_size(prober, way)
    if "map" in way.roles and isinstance(way.free, int):
        way = _with_terrain(prober, way) or _with_heights(prober.clues, way)
    if way.reading.form == "length":
        way = replace(way, reading=replace(way.reading, with_start=_counts_start(prober, way)))
    return replace(way, globals=kept)


def with_its_size(prober: Prober, way: Conventions) -> Conventions:
    """Return some conventions with its one shape, if it has one that a trial could exceed."""
    if way.takes_steps or way.corner_to_corner or way.size:
        return way
    return replace(way, size=fixed_size(prober, way, LARGEST_TRIAL))


def fixed_size(prober: Prober, way: Conventions, most: int = MAX_SIDE) -> tuple[int, int] | None:
    """Return the shape beyond which it takes no step, if there is one below ``most``."""

    def is_beyond(side: int, down: bool) -> bool:
        square = (max(side, *way.size or (0,)) + 1,) * 2
        # It must turn in the last column, since it may take an end that lies off its map.
        shapes = [["#" * (side - 2) + row for row in rows] for rows in _AT_THE_SIDE]
        texts = (
            "/".join(map("".join, zip(*rows, strict=True)) if down else rows) for rows in shapes
        )
        probes = (prober.ask(replace(way, size=square), text) for text in texts)
        return any(not probe.run.stopped and _finds_nothing(probe) for probe in probes)

    limits = []
    for down in True, False:
        if not is_beyond(most, down) or is_beyond(3, down):
            return None
        sides = range(4, most + 1)
        limits.append(sides[bisect_left(sides, True, key=lambda n: is_beyond(n, down))] - 1)  # noqa: B023
    # Something else may fail on a large map, so the code must hold a number for each limit.
    if not {*limits} <= prober.clues.limits:
        return None
    height, width = (_as_meant(side, prober.clues) for side in limits)
    return height, width


def _as_meant(side: int, clues: Clues) -> int:
    """A limit that is one off a size that it names, or one past its own map, is a slip."""
    named = {clues.globals[name] for name in clues.sizes}
    drawn = {n for table in clues.maps for n in (len(table), len(table[0]))}
    if side in named | drawn:
        return side
    if side - 1 in named | drawn:
        return side - 1
    return side + 1 if side + 1 in named else side


def _finds_nothing(probe: Probe) -> bool:
    path, length = probe.answer()
    is_made_up = len(path or ()) < 3 < len(probe.route)  # one end, or both
    return not length and (not path or is_made_up)


def has_no_bounds(prober: Prober, way: Conventions) -> bool:
    """Whether it tests neither edge of the map, as is usual where walls go all round."""
    bare, looked = replace(way, rim=False), list[Cell]()
    prober.ask(bare, "###/S#G/###", looked.append)
    beyond = (prober.ask(bare, text).run.error for text in ("#G#/###/#S#", "###/G#S/###"))
    return (1, -1) in looked and all(isinstance(error, IndexError) for error in beyond)


def _like_its_own_graph(prober: Prober, way: Conventions) -> Conventions:
    """A search that crashes on graphs like its own has a fault, whatever else it can search."""
    own = prober.clues.own_names if way.roles & {*GRAPHS} - {"matrix"} else ""
    if way.marks == (None, None) and (own or not way.names):
        named = replace(way, names=own or "letters")
        fit = prober.fit(named)
        if own and prober.ask(named, OPEN).run.error:
            way = named
        elif fit.perfect and (own or prober.ask(way, SHUT).run.error):  # a message may need a str
            way = fit.conventions
    is_table = bool(own) and way.roles.isdisjoint(EDGE_LISTS)
    return replace(way, sparse=is_table and prober.clues.omits_dead_ends)


def _with_optional_h(prober: Prober, way: Conventions) -> Conventions:
    """A default h that suits states of any name is 0, and would hide how it uses one."""
    unfilled = prober.clues.parameters[len(way.parameters) :]
    names = [p.name for p in unfilled if roles_of(p.name)[0] == "h" and callable(p.default)]
    if not names or "h" in way.roles:
        return way
    if prober.ask(replace(way, names=way.names or "letters"), OPEN).run.error:
        return way
    guided = replace(way, parameters=(*way.parameters, (names[0], "h")))
    return guided if prober.ask(guided, OPEN).marks(way.reading) else way


def _marks_aside(prober: Prober, way: Conventions) -> int:
    return prober.ask(way, "..S#/.###/.###/...G").marks(way.reading)


def _with_refusals(prober: Prober, way: Conventions) -> Reading:
    """Learn how it says that there is no path, if that is in words or by a flag."""
    reading, walled = way.reading, walled_in(way)
    if reading.label is not None:
        return replace(reading, denial=last_label(reading.words(prober.ask(walled, SHUT).run)))
    if not reading.part:
        return reading
    found, not_found = (dict(pieces(prober.ask(walled, text).run.value)) for text in (OPEN, SHUT))
    beside = (part for part in found if part[:-1] == reading.part[:-1])
    flags = (p for p in beside if is_a_refusal(not_found.get(p)) and not is_a_refusal(found[p]))
    return replace(reading, flag=next(flags, None))


def _counts_start(prober: Prober, way: Conventions) -> bool:
    """Whether its length is one more than a straight run's, or than a bend's on a square."""
    if way.corner_to_corner and (way.square or way.size):
        bend = prober.ask(way, OPEN)
        return bend.answer().length in (len(bend.route), bend.costs[1] + 1)
    return prober.ask(walled_in(way), "S.G").answer().length == 3


def _with_terrain(prober: Prober, way: Conventions) -> Conventions | None:
    """It knows terrain if it crosses dear ground only when there is no good way round."""
    for free in 1, 0:
        priced = replace(way, terrain=True, free=free, wall=None, soft=False)
        across = prober.ask(priced, "S99/999/99G").answer()
        crosses = (across.length or 0) > 9 or len(_reach(across)) > 2
        if not crosses or not all(_keeps_off(prober.ask(priced, t)) for t in _ROUND_DEAR_GROUND):
            continue
        # It could not add a word to its cost, so one that it looks out for is its wall.
        words = [c for c in prober.clues.symbols if isinstance(c, str) and len(c) == 1]
        for word in words:
            walled = replace(priced, wall=word)
            if _reach(prober.ask(walled, "S#./.#./..G").answer()):
                return walled
        for wall in [math.inf, 0, -1, way.wall] if free else [math.inf, -1, way.wall]:
            walled = replace(priced, wall=wall)
            is_cost = isinstance(wall, int) and free <= wall < free + 9
            if not is_cost and prober.ask(walled, "S#./##./..G").answer().path == []:
                return walled
        return priced
    return None


def _with_heights(clues: Clues, way: Conventions) -> Conventions:
    """Where its own map holds many numbers, one that its code never names is no wall."""
    is_ground = len(clues.drawn) > 3 and way.wall in clues.drawn
    return replace(way, soft=True) if is_ground and way.wall not in clues.copy.constants else way


def _keeps_off(probe: Probe) -> bool:
    answer = probe.answer()
    if answer.length is not None:
        return 2.5 < answer.length < 10
    inside = [cell for cell in _reach(answer) if min(cell) >= 0 and max(cell) < 3]
    return len(inside) > 2 and all(probe.grid.costs[cell] < 9 for cell in inside)


def _reach(answer: Answer) -> list[Cell]:
    """The path, if it joins the corners of a 3x3 map."""
    path = answer.path or []
    return path if path[:1] + path[-1:] == [(0, 0), (2, 2)] else []
