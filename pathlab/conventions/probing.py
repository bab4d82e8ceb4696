"""Try a search on a few tiny, lopsided maps, to see how well some conventions suit it.

Each map is one corridor, so that even a faulty search finds the way.
"""

import math
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from itertools import pairwise, product
from typing import Any, NamedTuple

from pathlab.conventions.answers import Answer, Reading
from pathlab.conventions.calling import Conventions
from pathlab.conventions.clues import Clues
from pathlab.conventions.giving import DEAR
from pathlab.conventions.readings import pieces, readings_of
from pathlab.conventions.roles import STEP_ROLES, UNPRICED, is_table
from pathlab.conventions.spelling import states_of
from pathlab.heuristics import chebyshev
from pathlab.leash import Leash
from pathlab.leash.taming import Tame
from pathlab.search import bfs, dijkstra
from pathlab.spaces import Cell, Graph, Grid
from pathlab.tables import distances

BUDGET = 20_000  # lines for one call
ROOM = 500  # entries for one list
LINES_PER_CALL = 300  # what the work of making a call is worth
LINES_PER_LIBRARY_CALL = 2
SPENT = 10**9  # the effort of a call that is too dear to repeat

# Rows are parted by "/". Squares come first, and get a rim of walls, so that faults of shape and
# at the edge do not show at once. The first only ever nears its goal.
OPEN, SHUT = "S..#/##.#/##../###G", "S..#/####/####/###G"
CORRIDORS = [OPEN, "..S#/.###/.#G#/...#", "S#G/.#./.#./...", "...S/.###/...G"]
CORNERS = [OPEN, "S#.../.#.#./.#.#./.#.#./...#G", "S.../###./..../.###/...G", "S#.../.#.#./...#G"]
FORK = "S..../.###./.#.../.#.##/.#..G"  # its dead end looks the better way
ROOMS = ["S.../..../..../...G", "S..../.####/.#.../.#.#./...#G"]  # open, and the fork turned
RUNS = ["S...G", "G/././S", "G....S", "S/./G"]
# Three steps each way, too far out for a search of one small size.
_HOPS = ["S..G/####/####/####", "###S/###./###./###G", "G..S/####/####/####", "###G/###./###./###S"]
HOPS = ["#######/" * 3 + "###" + hop.replace("/", "/###") for hop in _HOPS]
THIN_WALLS = ["S###/.###/.###/.#.G", "S.../####/###./###G"]
DETOUR = "S4G/..."  # the direct way is the dearer
FORK_WORTH = 2  # corridors
ENOUGH = 6  # cells of the first corridor


class Fit(NamedTuple):
    """How well some conventions suit a search."""

    conventions: Conventions
    solved: int = 0  # corridors and the fork, counting a path with a flaw
    explored: int = 0  # cells of the first corridor, which tell even where the answer is lost
    lines: frozenset[int] = frozenset()  # of its code that ran
    error: str = ""
    exact: bool = False  # whether no path had a flaw

    @property
    def score(self) -> tuple[int, ...]:
        return self.solved, self.exact, self.explored, len(self.lines), not self.error

    @property
    def perfect(self) -> bool:
        return self.exact and self.solved == len(CORRIDORS) + FORK_WORTH


class Probe(NamedTuple):
    """One call of a search."""

    way: Conventions
    grid: Any
    run: Leash

    def answer(self, reading: Reading | None = None) -> Answer:
        way = replace(self.way, reading=reading) if reading else self.way
        return way.read(self.run, self.grid, self.grid.start, self.grid.goal)

    @property
    def route(self) -> list[Cell]:
        """The one way to the goal, without diagonal steps."""
        return _route(self.grid)

    @property
    def costs(self) -> list[float]:
        """What the best path costs with 4 moves, and with diagonals of 1, 1.41 and 1.5."""
        return _costs(self.grid)

    def crosses(self, reading: Reading) -> bool:
        """Whether it reaches the goal step by step, be there walls or not."""
        path = self.answer(reading).path or [None]
        joins = (path[0], path[-1]) == (self.grid.start, self.grid.goal)
        return joins and all(chebyshev(a, b) == 1 for a, b in pairwise(path))

    def countings(self, length: float) -> set[tuple[int, int]]:
        """Return each choice among `costs`, and of counting the start, that gives a length."""
        ways = product(enumerate(self.costs), (0, 1))
        return {(i, n) for (i, cost), n in ways if math.isclose(length, cost + n, rel_tol=0.01)}

    def marks(self, reading: Reading) -> int:
        """Return 2 if the answer is that route, 1 if it nearly is, and else 0."""
        (path, length), route = self.answer(reading), self.route
        if length is not None:
            return 2 * bool(self.countings(length))
        if not path or not set(route).issuperset(path) or len(set(path)) < len(route) / 2:
            return 0
        if self.crosses(reading):
            return 2
        places = [route.index(cell) for cell in dict.fromkeys(path)]
        return int(places == sorted(places) and places[-1] >= len(route) - 3)


class Prober:
    """Puts questions to one search, and counts the lines that they take."""

    def __init__(self, fn: Any) -> None:
        self.fn, self.clues, self.effort = fn, Clues(fn), 0

    def ask(self, way: Conventions, text: str, note: Any = None) -> Probe:
        """Call a fresh copy of the search on a map."""
        grid = _grid(text)
        if way.corner_to_corner and (way.size or way.square):
            grid = _stretched(grid, way.size or (max(grid.shape),) * 2)
        run = self._run(way, grid, note)
        has_looped = run.steps > len(run.lines) + 3
        if way.takes_steps and run.error and has_looped and not run.on_purpose:
            run = self._run(way, _one_way(grid), note)  # it may only be unable to step back
        return Probe(way, grid, run)

    def _run(self, way: Conventions, space: Any, note: Any) -> Leash:
        budget = BUDGET + 10 * math.prod(way.size or (0,))
        copy, run = Tame(self.fn), Leash(budget, room=ROOM, every_line=True)
        try:
            values = way.values(space, space.start, space.goal, chebyshev, note)
        except (TypeError, ValueError):  # these conventions do not go together
            return run
        run.run(lambda: way.call(copy.fn, copy.globals, values))
        work = max(run.steps, LINES_PER_LIBRARY_CALL * run.library_calls) + LINES_PER_CALL
        self.effort += SPENT if run.stopped in ("time", "memory") else work
        return run

    def fit(self, way: Conventions) -> Fit:
        """Try some conventions on the corridors, and find where its answer is."""
        walled, looked = walled_in(way), set[Cell]()
        texts = CORNERS if way.corner_to_corner else CORRIDORS
        probes = [first := self.ask(walled, texts[0], looked.add), self.ask(walled, texts[1])]
        explored = min(len(looked.intersection(first.route)), ENOUGH)
        if not (looked or self.clues.uses_own_map):  # it may be blind to walls
            explored = ENOUGH * first.crosses(Reading("path"))
        if _marked(probes):
            probes += [self.ask(way, text) for text in texts[2:]]
            marks = _marked(probes)
            if fit := self._fit_with_answer(way, marks, bool(looked)):
                return fit
            # The map that it was given looks like a drawing of the corridor, and is no progress.
            if any(reading.form != "drawn" for reading in marks):
                explored = ENOUGH + 1
        error = first.run.trouble if first.run.error else ""
        unread = replace(way, reading=Reading("path"))
        return Fit(unread, 0, explored, frozenset(first.run.lines), error)

    def fit_on_open_ground(self, way: Conventions) -> Fit | None:
        """Try a search that knows no walls on straight runs, each of which it must follow."""
        marks = _marked([self.ask(way, text) for text in RUNS])
        exact = [reading for reading in marks if set(marks[reading]) == {2}]
        return Fit(replace(way, reading=exact[0]), len(RUNS)) if exact else None

    def fit_on_a_hop(self, way: Conventions) -> Fit | None:
        """Try a search that follows no corridor on a few steps, which a wall must then stop."""
        for text in HOPS:
            hop = self.ask(walled_in(way), text)
            returned = [r for r in _marked([hop]) if r.form == "path" and r.label is None]
            exact = [r for r in returned if hop.marks(r) == 2 and not r.turned]
            if len({reading.place for reading in exact}) == 1:
                shut = self.ask(walled_in(way), text.replace(".", "#"))
                return None if shut.crosses(exact[0]) else Fit(replace(way, reading=exact[0]), 1)
        return None

    def _fit_with_answer(
        self, way: Conventions, marks: dict[Reading, list[int]], is_seen: bool
    ) -> Fit | None:
        walled = walled_in(way)
        shut = self.ask(walled, SHUT)
        fork = self.ask(walled, FORK) if min(way.size or (5,)) >= 5 else None
        if fork and fork.run.error and "h" in dict(way.globals).values():
            return None  # what was taken for its h is something else
        marks = {reading: marks[reading] for reading in self._without_tallies(walled, marks)}
        trusted = (reading for reading in marks if _is_trusted(way, reading, marks[reading]))
        ranks = {reading: _rank(reading, marks[reading], fork, shut) for reading in trusted}
        if not (best := max(filter(ranks.get, ranks), key=ranks.__getitem__, default=None)):
            return None
        missed, crosses = marks[best].count(0), shut.crosses(best)
        # One that crosses walls, or has ends of its own, may follow some corridors by chance.
        if missed and (crosses or way.corner_to_corner or not way.is_told_its_goal):
            return None
        forks = fork.marks(best) if fork else 2
        is_unusual = way.marks != (None, None) or best.turned or best.backward
        if (is_unusual or not is_seen) and forks + (not any(shut.answer(best))) < 2:
            return None  # too much is assumed, on too little
        solved = len(marks[best]) - missed + FORK_WORTH * bool(forks)
        soft = crosses and "map" in way.roles and self._minds_walls(walled, best)
        is_chatter = best.label is not None and any(shut.answer(best))  # printed, path or no path
        exact = 1 not in (*marks[best], forks) and not is_chatter
        return Fit(replace(way, reading=best, soft=soft), solved - crosses, ENOUGH, exact=exact)

    def _minds_walls(self, way: Conventions, reading: Reading) -> bool:
        """Whether it crosses where the wall is thinnest, as a path that is made up does not."""
        priced = replace(way, wall=DEAR) if way.wall == math.inf else way  # or all ways tie
        probes = (self.ask(priced, text) for text in THIN_WALLS)
        crossed = (set(p.answer(reading).path or ()) - set(states_of(p.grid)) for p in probes)
        return all(len(walls) <= 1 for walls in crossed)

    def _without_tallies(self, way: Conventions, readings: Collection[Reading]) -> list[Reading]:
        """Drop the cells visited, and their number, even where they did as well as the answer."""
        kept = list(readings)
        if way.roles & (STEP_ROLES - UNPRICED) and any(r.form == "length" for r in kept):
            dear = self.ask(way, "S7.G")
            kept = [r for r in kept if r.form != "length" or (dear.answer(r).length or 0) > 8]
        if not way.takes_steps and any(r.form == "length" for r in kept):
            room = self.ask(way, ROOMS[0])
            held = dict(pieces(room.run.value))
            tables = [r for r in kept if r.form == "length" and is_table(held.get(r.part))]
            kept = [r for r in kept if r not in tables or room.marks(r)]
        paths = [reading for reading in kept if reading.form == "path"]
        if len({reading.place for reading in paths}) > 1:
            rooms = [self.ask(way, text) for text in ROOMS]
            whole = [r for r in paths if all(room.crosses(r) for room in rooms)]
            if way.takes_steps:  # a frontier that it prints holds paths too, but dearer ones
                detour = self.ask(way, DETOUR)
                whole = [r for r in whole if (0, 1) not in (detour.answer(r).path or ())] or whole
            places = {reading.place for reading in whole}
            kept = [r for r in kept if r.form != "path" or r.place in places or not places]
        return kept


def can_have_a_rim(way: Conventions) -> bool:
    """Whether walls all round leave the question as it was."""
    return "map" in way.roles and not (way.corner_to_corner or way.size)


def walled_in(way: Conventions) -> Conventions:
    """Return some conventions with a rim, if they can have one."""
    return replace(way, rim=way.rim or can_have_a_rim(way))


def stretched(costs: Any, shape: tuple[int, int]) -> tuple[tuple[float, ...], ...]:
    """Pad a map with walls, but for a passage from its last corner to the new one."""
    height, width = map(max, shape, (len(costs), len(costs[0])))
    extra = width - len(costs[0])
    rows = [(*row, *[math.inf] * extra) for row in costs[:-1]] + [(*costs[-1], *[1] * extra)]
    return (*rows, *[(*[math.inf] * (width - 1), 1)] * (height - len(costs)))


def _marked(probes: list[Probe]) -> dict[Reading, list[int]]:
    """Return the marks of each reading that gets any."""
    readings = readings_of([probe.run for probe in probes], [probe.route for probe in probes])
    marks = {reading: [probe.marks(reading) for probe in probes] for reading in readings}
    marks = {r: each for r, each in marks.items() if any(each) and _counts_alike(probes, r)}
    # What is wholly right when it is read in one way is not half right in another.
    whole = {r.place for r, each in marks.items() if all(each)}
    return {r: each for r, each in marks.items() if all(each) or r.place not in whole}


def _counts_alike(probes: list[Probe], reading: Reading) -> bool:
    """Whether a length was counted in one way wherever it fits, and is not just one number."""
    if reading.form != "length":
        return True
    fitting = [(p, p.answer(reading).length or 0) for p in probes if p.marks(reading)]
    in_common = set.intersection(*(probe.countings(length) for probe, length in fitting))
    return bool(in_common) and len({length for _, length in fitting}) > 1


def _is_trusted(way: Conventions, reading: Reading, marks: list[int]) -> bool:
    """A flaw may be the coach's own, if it read the path out of words or guessed at the marks."""
    if reading.backward and None not in way.marks:  # or else it has them the wrong way round
        return reading.with_start and 1 not in marks
    if reading.then_cost:  # or else what it takes for a cost is the goal's number
        return 1 not in marks
    return reading.label is None or 2 in marks


def _rank(reading: Reading, marks: list[int], fork: Probe | None, shut: Probe) -> tuple[int, ...]:
    """Return how likely a reading is to be the answer, or () if it cannot be.

    On a corridor the cells visited are the path, and their number is its length. A fork tells them
    apart, and so does a map with no path.
    """
    solved, returned = len(marks) - marks.count(0), reading.label is None
    forks = bool(fork and fork.marks(reading))
    strays = bool(fork and not forks and any(fork.answer(reading)))
    quiet = not any(shut.answer(reading))
    if reading.form == "length":  # any number fits a corridor or two by chance
        fits = not strays and solved + forks > 2 and (returned or quiet or solved + forks == 5)
        return (1, forks, quiet, returned, solved) if fits else ()
    if strays and not returned:
        return ()
    if reading.form == "drawn":  # on a corridor, the free cells look like a path too
        return (2, returned, False, quiet, solved) if forks and quiet else ()
    # A faulty path is still the answer, even if a sound length comes with it.
    tier = 3 if forks else 2 if returned and solved > 1 else 0
    return tier, returned, reading.form == "path", quiet, solved, marks.count(2)


@cache
def _grid(text: str) -> Any:
    grid = Grid.from_text(text.replace("/", "\n"))
    return grid if grid.goal else grid.replace(goal=grid.start)


@cache
def _stretched(grid: Any, shape: tuple[int, int]) -> Any:
    costs = stretched(grid.costs.tolist(), shape)
    return Grid.from_costs(costs, start=grid.start, goal=(len(costs) - 1, len(costs[0]) - 1))


@cache
def _one_way(grid: Any) -> Any:
    """Keep the steps that lead away from the start."""
    cells, far = states_of(grid), distances(grid, engine="python")
    steps = [(a, b, cost) for a in cells for b, cost in grid.successors(a) if far[a] < far[b]]
    return Graph.from_edges(steps, nodes=cells).replace(start=grid.start, goal=grid.goal)


@cache
def _costs(grid: Any) -> list[float]:
    aslant = (grid.replace(moves=8, cut_corners=True, diagonal_cost=d) for d in (1, 1.41, 1.5))
    return [dijkstra(space, engine="python").cost for space in (grid, *aslant)]


@cache
def _route(grid: Any) -> list[Cell]:
    return bfs(grid, engine="python").path
