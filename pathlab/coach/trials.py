"""One question for a search, on a map or a graph, and the smaller questions near it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from itertools import product
from typing import Any

from pathlab.heuristics import chebyshev, manhattan
from pathlab.result import Result, format_cost
from pathlab.search import astar, dijkstra
from pathlab.spaces import Cell, Graph, Grid, State
from pathlab.tables import distances

WALL = math.inf
TINY = 12  # states, on which a call that does not end can be told from a slow one


@dataclass(frozen=True)
class Rules:
    """What counts as a right answer, and which questions are fair."""

    moves: int = 4
    terrain: bool = False
    cut_corners: Any = False
    diagonal_cost: float = math.sqrt(2)
    bound: float = 1
    both_ways: bool = False  # whether each step of a graph can be taken back

    def grid(self, costs: Any, start: Cell, goal: Cell) -> Grid:
        steps: Any = {"cut_corners": self.cut_corners, "diagonal_cost": self.diagonal_cost}
        return Grid.from_costs(costs, moves=self.moves, start=start, goal=goal, **steps)


@dataclass(frozen=True)
class Trial:
    """A question on a map."""

    costs: tuple[tuple[float, ...], ...]
    start: Cell
    goal: Cell
    rules: Rules

    @cached_property
    def space(self) -> Grid:
        return self.rules.grid(self.costs, self.start, self.goal)

    @cached_property
    def best(self) -> Result:
        return astar(self.space, engine="python")

    @cached_property
    def size(self) -> int:
        return len(self.costs) * len(self.costs[0])

    @cached_property
    def clutter(self) -> tuple[int, int]:
        """What shrinking lowers: the cells, and then those that are not plain floor."""
        return self.size, sum(cost != 1 for row in self.costs for cost in row)

    @property
    def h(self) -> Any:
        """A heuristic that is consistent whatever a diagonal costs."""
        return manhattan if self.rules.moves == 4 else chebyshev

    def text(self) -> str:
        if self.start == self.goal:
            return f"{Grid.from_costs(self.costs, start=self.start).to_text()}\nS is the goal too."
        return Grid.from_costs(self.costs, start=self.start, goal=self.goal).to_text()

    def smaller(self) -> Iterator["Trial"]:
        """Yield this trial less some rows or columns, with an end moved in, or less a wall."""
        for flipped, trial in enumerate([self, self.transposed()]):
            height = len(trial.costs)
            for count in [n for n in (8, 4, 2, 1) if n < height]:
                for top in range(0, height - count + 1, max(1, count // 2)):
                    for cut in trial._without_rows(top, count):
                        yield cut.transposed() if flipped else cut
        for row, line in enumerate(self.costs):
            for col in (col for col, cost in enumerate(line) if cost != 1):
                cleared = (*line[:col], 1, *line[col + 1 :])
                yield replace(self, costs=(*self.costs[:row], cleared, *self.costs[row + 1 :]))

    def cleared(self) -> "Trial":
        """Return the same question on plain floor: this very trial, if it has nothing else."""
        floor = ((1,) * len(self.costs[0]),) * len(self.costs)
        return self if floor == self.costs else replace(self, costs=floor)

    def transposed(self) -> "Trial":
        costs = tuple(zip(*self.costs, strict=True))
        return replace(self, costs=costs, start=self.start[::-1], goal=self.goal[::-1])

    def orientations(self) -> Iterator["Trial"]:
        trial = self
        for _ in range(4):
            yield (trial := trial.transposed())
            start, goal = ((len(trial.costs) - 1 - r, c) for r, c in (trial.start, trial.goal))
            yield (trial := replace(trial, costs=trial.costs[::-1], start=start, goal=goal))

    def _without_rows(self, top: int, count: int) -> Iterator["Trial"]:
        costs = self.costs[:top] + self.costs[top + count :]

        def places(row: int, col: int) -> list[Cell]:
            rows = [row] if row < top else [row - count] if row >= top + count else [top - 1, top]
            return [(r, col) for r in rows if 0 <= r < len(costs) and costs[r][col] != WALL]

        for start, goal in product(places(*self.start), places(*self.goal)):
            yield replace(self, costs=costs, start=start, goal=goal)


class Unordered(Enum):
    """States that can be told apart and hashed, but not sorted."""

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__


_UNORDERED: Any = Unordered("State", list("SABCDEFG"))  # type: ignore[call-arg]


@dataclass(frozen=True)
class GraphTrial:
    """A question on a small graph of one-way steps, from S to G."""

    edges: tuple[tuple[str, str, int], ...]
    rules: Rules
    informed: bool = False  # whether h is other than 0
    ordered: bool = True

    @cached_property
    def space(self) -> Graph:
        state = str if self.ordered else _UNORDERED.__getitem__
        edges = [(state(tail), state(head), cost) for tail, head, cost in self.edges]
        edges += [(head, tail, cost) for tail, head, cost in edges if self.rules.both_ways]
        nodes = dict.fromkeys([state("S"), *(n for edge in edges for n in edge[:2]), state("G")])
        return Graph.from_edges(edges, nodes=nodes).replace(start=state("S"), goal=state("G"))

    @property
    def start(self) -> State:
        return self.space.start

    @property
    def goal(self) -> State:
        return self.space.goal

    @cached_property
    def best(self) -> Result:
        return dijkstra(self.space, engine="python")

    @property
    def size(self) -> int:
        return self.space.size

    @property
    def clutter(self) -> tuple[int, int]:
        return self.size, len(self.edges) + self.informed + (not self.ordered)

    @cached_property
    def estimates(self) -> dict[State, int]:
        """The true costs to the goal, less 2 and at most 9: any such h is consistent."""
        left: Any = distances(self.space, to=self.goal, engine="python") if self.informed else {}
        ceiling = 9 * self.informed
        return {n: int(min(max(left.get(n, WALL) - 2, 0), ceiling)) for n in self.space.nodes}

    def h(self, state: State, goal: State) -> float:
        return self.estimates[state] if goal == self.goal else 0

    def text(self) -> str:
        arrow = "--" if self.rules.both_ways else "->"
        lines = [
            f"{tail} {arrow} {head} costs {format_cost(cost)}" for tail, head, cost in self.edges
        ]
        if self.informed:
            lines.append(f"h is {self.estimates}")
        if not self.ordered:
            lines.append("These states have no order.")
        return "\n".join(lines)

    def smaller(self) -> Iterator["GraphTrial"]:
        yield from (replace(self, ordered=True), replace(self, informed=False))
        for i in range(len(self.edges)) if len(self.edges) > 1 else []:
            yield replace(self, edges=self.edges[:i] + self.edges[i + 1 :])


AnyTrial = Trial | GraphTrial


def is_small(trial: AnyTrial) -> bool:
    """Whether a learner can follow a search of it by hand."""
    return trial.size <= 30
