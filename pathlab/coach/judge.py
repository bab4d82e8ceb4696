"""Put one question to a learner's search, and say what is wrong with the answer."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from pathlab.coach.trials import TINY, WALL, AnyTrial, GraphTrial, Rules, Trial
from pathlab.conventions import Conventions
from pathlab.conventions.clues import Clues
from pathlab.conventions.probing import stretched
from pathlab.conventions.roles import EDGE_LISTS, PLACES
from pathlab.conventions.spelling import states_of
from pathlab.leash import Leash
from pathlab.leash.source import show
from pathlab.leash.taming import Swaps, Tame
from pathlab.result import format_cost
from pathlab.spaces import State

NO_WALL = 9  # what stands in a wall's place, for a search that knows only costs


class Verdict(NamedTuple):
    """What a search did with one trial. ``kind`` is empty when it was right."""

    trial: Any
    run: Leash
    path: list[State] | None  # [] for "no path"; None where the answer is not a path at all
    kind: str = ""
    symptom: str = ""  # tells faults of one kind apart
    seen: str = ""  # in words, to follow "Your search"

    @property
    def broken(self) -> bool:
        """Whether it is worse than a legal path that is too long."""
        return self.kind not in ("", "suboptimal")


@dataclass(frozen=True)
class Subject:
    """A copy of a learner's search, with the way to call it and the rules to judge it by.

    `dataclasses.replace` gives a fresh copy, in which an experiment may change one thing.
    """

    fn: Callable[..., Any]
    conventions: Conventions
    rules: Rules
    swaps: Swaps = ()
    adjust: Callable[[dict[str, Any]], dict[str, Any]] = dict  # changes what is passed
    alter: Callable[[Tame], Any] = id  # changes the copy

    @cached_property
    def copy(self) -> Tame:
        """The copy that is called."""
        self.alter(copy := Tame(self.fn, self.swaps))
        return copy

    @cached_property
    def clues(self) -> Clues:
        """What its code and its globals suggest."""
        return Clues(self.fn)

    @property
    def name(self) -> str:
        name = str(getattr(self.fn, "__name__", ""))
        return name if name.isidentifier() else "your_search"

    def fair(self, trial: AnyTrial) -> Any:
        """Return a trial as this search can be asked it, or None if it cannot be."""
        if self.conventions.roles.intersection(EDGE_LISTS) and not _has_steps_at_both_ends(trial):
            return None  # a list of edges does not hold a state that has none
        if isinstance(trial, GraphTrial):  # without prices, a step may cost the way between places
            is_placed = self.conventions.roles.intersection(PLACES)
            if self.conventions.sparse and not trial.space.successors(trial.start):
                return None  # it may rightly refuse a start that is not in its graph
            return None if is_placed and not trial.rules.terrain else trial
        way, shape = self.conventions, (len(trial.costs), len(trial.costs[0]))
        if way.size and (shape[0] > way.size[0] or shape[1] > way.size[1]):
            return None
        if way.corner_to_corner:
            can_start = trial.start == (0, 0) or way.is_told_its_start
            if not can_start or trial.goal != (shape[0] - 1, shape[1] - 1):
                return None
            height, width = needed = way.size or ((max(shape),) * 2 if way.square else shape)
            if needed != shape:
                costs = stretched(trial.costs, needed)
                trial = replace(trial, costs=costs, goal=(height - 1, width - 1))
        if way.is_open:
            return trial.cleared()
        if way.marks != (None, None) and trial.start == trial.goal:
            return None
        if trial.rules.both_ways and {*chain(*trial.costs)} - {1, WALL}:  # it costs more one way
            return None
        if way.wall is None and any(WALL in row for row in trial.costs):
            costs = tuple(tuple(min(cost, NO_WALL) for cost in row) for row in trial.costs)
            return replace(trial, costs=costs)
        return trial

    def values(self, trial: AnyTrial, note: Any = None) -> dict[str, Any]:
        """Return what the search is given, by role."""
        return self.conventions.values(trial.space, trial.start, trial.goal, trial.h, note)

    def budget(self, trial: AnyTrial) -> int:
        """The lines that a call may take: quadratic, so that a scan is not taken for a loop."""
        padded = math.prod(self.conventions.size or (0,))
        return 30_000 + 40 * trial.size**2 + (40 + 4 * trial.size) * padded

    def room(self, trial: AnyTrial) -> int | None:
        """The entries that a list may grow to. On a tiny map, a loop is waited out."""
        return None if trial.size <= TINY else 500 + 15 * trial.size

    def judge(self, trial: AnyTrial, note: Any = None, leash: Leash | None = None) -> Verdict:
        """Run the search on a trial. ``note`` is told of each state that it looks up."""
        values, copy = self.adjust(self.values(trial, note)), self.copy
        copy.dice.seed(0)
        run = leash or Leash(self.budget(trial), room=self.room(trial))
        run.run(lambda: self.conventions.call(copy.fn, copy.globals, values))
        path, length = self.conventions.read(run, trial.space, trial.start, trial.goal)
        if run.error and path is None:
            kind = "no_termination" if run.stopped not in (None, "stack") else "crash"
            symptom = run.where if run.stopped else type(run.error).__name__ + run.where
            return Verdict(trial, run, None, kind, symptom, run.trouble)
        if length is not None:
            return Verdict(trial, run, None, *self._wrong_length(trial, length))
        if path is None and self.conventions.reading.form != "strict" and not trial.best.found:
            path = []  # it has many ways to say so
        outcome = "" if path else self._outcome(run)  # slow to write, and a path speaks for itself
        verdict = Verdict(trial, run, path, *flaw(trial, path, outcome))
        if self.conventions.soft and verdict.symptom in ("through_wall", "cut_corner"):
            return Verdict(trial, run, path)
        strict = self.conventions.reading.form == "strict" and "map" in values
        if strict and not verdict.kind and not _same(values["map"], self.values(trial)["map"]):
            seen = f"changed the map that it was given, to\n    {show(values['map'])}"
            return Verdict(trial, run, path, "mutates_input", "mutates_input", seen)
        return verdict

    def _outcome(self, run: Leash) -> str:
        reading = self.conventions.reading
        if reading.label is not None and not reading.in_words:
            return f"printed {show(' '.join(run.printed.split()))}"
        return f"raised {type(run.error).__name__}" if run.error else f"returned {show(run.value)}"

    def _wrong_length(self, trial: AnyTrial, length: float) -> tuple[str, str, str]:
        best = trial.best.cost
        if self.conventions.reading.with_start:
            best += trial.space.costs[trial.start] if isinstance(trial, Trial) else 1
        if math.isclose(length, best, rel_tol=1e-3):  # it may take a diagonal as 1.414
            return "", "", ""
        seen = f"gave a length of {format_cost(length)}"
        if not trial.best.found and length > _longest_possible(trial):  # it stands for infinity
            return "", "", ""
        if not trial.best.found:
            return "invalid_path", "false_length", f"{seen}, but there is no path."
        kind, symptom = ("suboptimal", "long") if length > best else ("invalid_path", "too_short")
        symptom = "same_cell" if trial.start == trial.goal else symptom
        return kind, symptom, f"{seen}; the best is {format_cost(best)}."


def costs_along(trial: AnyTrial, path: list[State]) -> list[float]:
    """Return the cost so far at each state of a path, which is inf after an illegal step."""
    steps = (dict(trial.space.successors(a)).get(b, WALL) for a, b in pairwise(path))
    costs = [0.0]
    for cost in accumulate(steps):
        costs.append(cost)
        if cost == WALL:
            break
    return costs


def flaw(trial: AnyTrial, path: list[State] | None, outcome: str) -> tuple[str, str, str]:
    """Return the kind, symptom and description of what is wrong with a path, or three blanks."""
    best = trial.best
    if path is None:
        return "invalid_path", "not_a_path", f"{outcome}, which is not a list of states."
    if not path:
        if not best.found:
            return "", "", ""
        symptom = "same_cell" if trial.start == trial.goal else "missed"
        return "missed_path", symptom, f"{outcome}, but there is a path."
    if path == best.path:
        return "", "", ""
    if not (wrong := _wrong_ends(trial, path)) and (costs := costs_along(trial, path))[-1] == WALL:
        wrong = _wrong_step(trial, path, *path[len(costs) - 2 : len(costs)])
    if wrong:
        return "invalid_path", wrong[0], f"returned {show(path)}, which {wrong[1]}."
    if costs[-1] <= best.cost * trial.rules.bound + 1e-6:
        return "", "", ""
    seen = f"found a path that costs {format_cost(costs[-1])}; the best costs"
    limit = "" if trial.rules.bound == 1 else f", and {trial.rules.bound:g} times that is allowed"
    symptom = "same_cell" if trial.start == trial.goal else "long"
    return "suboptimal", symptom, f"{seen} {format_cost(best.cost)}{limit}."


def _longest_possible(trial: AnyTrial) -> float:
    states = states_of(trial.space)
    costs = (cost for state in states for _, cost in trial.space.successors(state))
    return len(states) * float(max(costs, default=1))


def _has_steps_at_both_ends(trial: AnyTrial) -> bool:
    steps = trial.space.successors(trial.start), trial.space.predecessors(trial.goal)
    return all(map(list, steps))


def _same(table: Any, original: Any) -> bool:
    rows_kept = all(isinstance(row, type(original[0])) for row in table)
    return rows_kept and bool(np.all(table == original))


def _wrong_ends(trial: AnyTrial, path: list[State]) -> tuple[str, str] | None:
    start, goal = trial.start, trial.goal
    if (path[0], path[-1]) == (start, goal):
        return None
    if start == goal:
        return "same_cell", f"is not just [{show(start)}]"
    if (path[-1], path[0]) == (start, goal):
        return "reversed", "runs from the goal to the start"
    if not trial.best.found:
        return "false_path", "does not join the start to the goal: nothing does"
    if path == [goal]:
        return "no_start", "is the goal alone, with no way to it"
    if goal in (path[0], path[-1]) and start not in path:
        return "no_start", f"leaves out the start, {start}"
    if start in (path[0], path[-1]) and goal not in path:
        return "no_goal", f"stops short of the goal, {goal}"
    return "wrong_ends", f"does not lead from {start} to {goal}"


def _wrong_step(trial: AnyTrial, path: list[State], here: State, there: State) -> tuple[str, str]:
    step = f"from {here} to {there}"
    if here == there:
        same = trial.start == trial.goal
        return "same_cell" if same else "repeated_cell", f"has {there} twice in a row"
    if isinstance(trial, GraphTrial):
        return "jump" if trial.best.found else "false_path", f"jumps {step}"
    height, width = trial.space.shape
    down, across = abs(there[0] - here[0]), abs(there[1] - here[1])
    if min(there) < 0 or there[0] >= height or there[1] >= width:
        wraps = all(-height <= r < height and -width <= c < width for r, c in path)
        return "negative_index" if wraps else "off_map", f"steps off the map, {step}"
    if max(down, across) > 1:
        wraps = down in (0, 1, height - 1) and across in (0, 1, width - 1)
        wraps = wraps and (trial.rules.moves == 8 or not (down and across))
        symptom = "false_path" if not trial.best.found else "wraps" if wraps else "jump"
        return symptom, f"jumps {step}"
    if trial.costs[there[0]][there[1]] == WALL:
        return "through_wall", f"goes through the wall at {there}"
    if trial.rules.moves == 4:
        return "diagonal", f"steps diagonally, {step}"
    return "cut_corner", f"cuts the corner of a wall, {step}"
