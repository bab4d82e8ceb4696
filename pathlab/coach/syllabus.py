"""The maps and graphs that every search is tried on, and those that lure one kind of fault."""

import math
import random
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, permutations, product

from pathlab.coach.trials import WALL, AnyTrial, GraphTrial, Rules, Trial
from pathlab.spaces import Cell, Grid

RANDOM_MAPS, RANDOM_GRAPHS = 400, 100

# Rows are parted by "/". The first few are in an order that shows state kept between calls.
OPENING = """S..G S..G G..S S.G/... S#G/... S#G/.#./... S#G/###/... S#G S.#G SG S/G S../.../..G
    G../.../..S S..#./...#G G#../##.S S./#./G. .S/.#/.G S#/#G S#/.G S.../.##./.#G./.... S ../.S"""
# Each of these is tried in all eight orientations, since a fault may hide behind a lucky tie.
TRAPS = """S...G/..... S.../..../..../...G ...#G/S#.#./..... .....S/.##.../..G#..
    ....##G/#S#..#./....... ...G/.#../S... S..../##.#./...#./.###./....G
    S..##/.#.##/...#G/#.##./#.... #....../.S#.#../.#...#./....##./.#.#..#/#.....G
    .S../.#../..../..../#.../.#../G... ...G#S/.###../....../...... ....../.#..#S/G#....
    .S../.##./..../.#../.#../..../.##./#G..
    ....../.#.#../..#.#S/.....#/..#.../.#..##/..#.../....#./...#../..#G.."""
# These catch a cheaper way that is dropped, or is recorded and not queued again, which is rare.
DIAGONAL_TRAPS = """ G....../.....#./.....#S/....... ...S/..../..../..../.#../#.../G...
    .S../..#./##../..../.#../..#./..../.#.#/..#./..G. ...G/.##./..#./..../S...
    .....G/....../..###./....#./..#.../....../.#..../S....."""
CORNER_TRAPS = """ S#........../............/......#....G S....../..##.../.....#./...#..G
    S......./..#...../......#./..#..#../.......G S.../#.../..../.#../..#./#.../..##/...G
    S......../.#......./...#...../.....#.../........./.....#.../.......#./........G
    S......../........./....#..../.###...#./...#..#../.....#..#/........G
    S......../........./..#....../........./........./........./........./......###/........G"""
TERRAIN_TRAPS = " S9G/... S2G/... S99G/.22./.... S.9./3..G S5./..G .S/.#/../2./22/3./G."
# "SA1" is a step from S to A that costs 1.
GRAPHS = """SG1 SA1,AG1 SA1,GS1 SA1,AS1,AB1 SG5,SA1,AG1 SA5,SB1,BA1,AG1 SA1,SB1,AG1,BG1
    SA1,SB2,AC1,BC5,CG9 SG3,SA2,AG2 SA0,AS0,AG1 SA8,AG1,SB5,BG5"""


def lure(length: int, rise: int, dip: int) -> str:
    """Draw two corridors: a shorter that first leads away, and one that turns aside at the end.

    They meet only at the goal, so only the order of the frontier decides between them.
    """
    rows = ["." * (length + 1), *["." + "#" * (length - 1) + "."] * (rise - 1)]
    rows += ["S" + "." * (length - 2) + "#G", *["#" * (length - 2) + ".#."] * (dip - 1)]
    return "/".join([*rows, "#" * (length - 2) + "..."])


LURES_OVERESTIMATE = lure(30, 2, 3)  # fools a weight above 1.08
LURES_GREEDY = lure(12, 3, 12)  # fools no weight below 19, nor a squared distance
LURES_GUESSED_G = "......./.#####./S#...#./.#.#.#./.#.#.#./...#..G"  # the long way looks direct
FORKS = (LURES_OVERESTIMATE, LURES_GREEDY, LURES_GUESSED_G)
LURES_HASTE = "S99G/...."  # fools a search that ignores terrain
LURES_MANHATTAN = "...#..../......../S......./......../...#..../##....G./........"  # on 8 moves
_SERPENT = "/".join(["S" + "." * 19, *(["#" * 19 + ".", "." * 20, "." + "#" * 19, "." * 20] * 5)])
_PEN = [*[""] * 7, "###", "#G#", "###", *[""] * 6]  # all the rest is searched, by many equal routes
WALLED_IN = "S" + "/".join(part.rjust(10, ".").ljust(16, ".") for part in _PEN)[1:]
_NEAR_PEN = ["S", ".###", ".#G#", ".###", *[""] * 16]  # the same, with nothing to draw it on
WALLED_IN_NEAR = "/".join(part.ljust(20, ".") for part in _NEAR_PEN)
LARGE = [LURES_OVERESTIMATE, LURES_GREEDY, _SERPENT[:-1] + "G"]


@lru_cache(maxsize=256)
def drawn(text: str, rules: Rules) -> Trial:
    """Read a map whose rows are parted by "/". Without a G, the start is the goal."""
    grid = Grid.from_text(text.replace("/", "\n"))
    assert grid.start is not None
    costs = tuple(tuple(c if c == WALL else int(c) for c in row) for row in grid.costs.tolist())
    return Trial(costs, grid.start, grid.goal or grid.start, rules)


def graph(text: str, rules: Rules) -> GraphTrial:
    """Read a graph that is written as in `GRAPHS`."""
    edges = ((e[0], e[1], int(e[2]) if rules.terrain else 1) for e in text.split(","))
    return GraphTrial(tuple(edges), rules)


def winding(rules: Rules) -> Trial:
    """Return one corridor, whose cost is no coordinate and no h."""
    text = "S.3../####./..2../.####/.4..G"
    return drawn(text if rules.terrain else re.sub(r"\d", ".", text), rules)


def sealed(side: int) -> str:
    """Draw an open square with the goal walled off below it, so that all of it is searched."""
    row = "." * side
    return "/".join(["S" + row[1:], *[row] * (side - 1), "#" * side, "G" + row[1:]])


def open_map(side: int, start: Cell, goal: Cell, rules: Rules, walled: Sequence[int] = ()) -> Trial:
    """Return a square that is empty, but for any rows that are ``walled``."""
    costs = tuple((WALL if row in walled else 1,) * side for row in range(side))
    return Trial(costs, start, goal, rules)


def _round_the_edge(height: int, width: int, rules: Rules) -> Trial:
    """Draw a way down to the last row and back, to which a step off the top is a short cut."""
    rows = ["S#G", *[".#."] * (height - 2), "..."]
    return drawn("/".join(row.ljust(width, "#") for row in rows), rules)


@lru_cache(maxsize=8)
def maps(
    rules: Rules, corner_to_corner: bool = False, most: tuple[int, int] | None = None
) -> tuple[list[AnyTrial], list[AnyTrial]]:
    """Return the designed maps, small ones first, and seeded random ones that fit in ``most``."""
    designed: list[AnyTrial] = [drawn(text, rules) for text in OPENING.split()]
    traps = TRAPS + TERRAIN_TRAPS * rules.terrain
    traps += CORNER_TRAPS if corner_to_corner else DIAGONAL_TRAPS * (rules.moves == 8)
    for text in traps.split():
        designed += drawn(text, rules).orientations()
    if most and not corner_to_corner:  # smaller maps are padded with walls, which hide the edges
        designed += [
            _round_the_edge(*most, rules),
            _round_the_edge(*most[::-1], rules).transposed(),
        ]
    designed += [open_map(11, (0, 0), (10, 10), rules), *(drawn(text, rules) for text in LARGE)]
    designed += [open_map(20, (5, 6), (14, 15), rules), drawn(WALLED_IN, rules)]
    if rules.terrain:  # where all ground is dear, h is too weak to break its ties
        designed.append(Trial(((2,) * 13,) * 13, (0, 0), (12, 12), rules))
    rng = random.Random(1968)
    scattered: list[AnyTrial] = []
    for i in range(RANDOM_MAPS):
        low, high = (14, 18) if i % 16 == 15 else (2, 7) if i < 40 else (5, 10)
        height, width = rng.randint(low, high), rng.randint(low, high)
        width = height if corner_to_corner and i % 4 else width
        height, width = map(min, (height, width), most or (height, width))
        walls = rng.uniform(0.1, 0.35)
        ground = (1, 1, 1, 2, 3, 5, 9) if rules.terrain else (1,)
        costs = [
            [WALL if rng.random() < walls else rng.choice(ground) for _ in range(width)]
            for _ in range(height)
        ]
        cells = list(product(range(height), range(width)))
        pairs = [cells[:: len(cells) - 1]] if corner_to_corner else []
        pairs = pairs or [rng.sample(cells, 2) for _ in range(3)]
        start, goal = max(pairs, key=lambda pair: math.dist(*pair))  # far ends leave room to err
        for row, col in start, goal:
            costs[row][col] = rng.choice(ground)
        scattered.append(Trial(tuple(map(tuple, costs)), start, goal, rules))
    return designed, scattered


@lru_cache(maxsize=8)
def graphs(rules: Rules, strict: bool) -> list[AnyTrial]:
    """Return small graphs: with ties, loops, one-way steps and cheaper routes that come late.

    Only the ``strict`` ones have free steps, and states with no order.
    """
    trials = [graph(text, rules) for text in GRAPHS.split() if strict or "0" not in text]
    trials += [replace(trial, informed=True) for trial in trials]
    rng = random.Random(1959)
    pairs = list((combinations if rules.both_ways else permutations)("SABCDEFG", 2))
    dearest, count = 9 if rules.terrain else 1, 10 if rules.both_ways else 16
    for i in range(RANDOM_GRAPHS):
        edges = tuple((a, b, rng.randint(1, dearest)) for a, b in sorted(rng.sample(pairs, count)))
        trials.append(GraphTrial(edges, rules, informed=i % 2 == 1))
    return [*trials, *(replace(trial, ordered=False) for trial in trials[:30] if strict)]
