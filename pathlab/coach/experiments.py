"""Ways to look inside a learner's search, and to change one thing in a copy of it."""

import heapq
import inspect
import math
import queue
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, count, islice, product, repeat, takewhile
from numbers import Real
from traceback import walk_stack
from types import FrameType, FunctionType
from typing import Any, NamedTuple

import numpy as np

from pathlab.coach import syllabus
from pathlab.coach.judge import Subject, Verdict
from pathlab.coach.trials import WALL, AnyTrial, Trial
from pathlab.conventions.roles import roles_of
from pathlab.leash import Leash
from pathlab.leash.ownership import is_learners
from pathlab.leash.source import loop_turns, name_of
from pathlab.leash.taming import Tame, swaps_in
from pathlab.spaces import Cell, State

Hook = Callable[[Any], Any]
DIAGONAL_SLIPS = ("diagonal", "cut_corner")
MAX_OBSERVED = 100_000  # lines


class Estimate(NamedTuple):
    """One call of a function that gives a number for two states, as a heuristic does."""

    name: str
    ends: tuple[State, State]
    value: float


@dataclass
class Sight:
    """What a search was seen to do on one trial."""

    verdict: Any = None
    looked: list[State] = field(default_factory=list)  # cells read, or states expanded
    turns: set[int] = field(default_factory=set)  # the looks that began a round of a while loop
    estimates: list[Estimate] = field(default_factory=list)
    locals: dict[str, Any] = field(default_factory=dict)  # as its functions returned
    goal: Any = None  # as it writes that


def observe(subject: Subject, trial: AnyTrial) -> Sight:
    """Run a fresh copy of the search, and watch it."""
    sight, spelling = Sight(), subject.conventions.spelling(trial.space)
    searching = {getattr(subject.fn, "__code__", None)}  # what these return is no estimate

    def listen(frame: FrameType, event: str, value: Any) -> None:
        if event == "line" and frame.f_lineno in loop_turns(frame.f_code):
            sight.turns.add(len(sight.looked))
            if frame.f_code not in searching:
                searching.update(outer.f_code for outer, _ in walk_stack(frame))
        if event != "return":
            return
        sight.locals |= (names := frame.f_locals)
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if is_number and frame.f_code.co_argcount > 1 and frame.f_code not in searching:
            given = [names.get(n) for n in frame.f_code.co_varnames[: frame.f_code.co_argcount]]
            has_a_cost = sum(isinstance(x, Real) for x in given) % 2  # then it may give g + h
            if len(cells := spelling.among(given)) == 2 and not has_a_cost:
                ends = cells[0], cells[1]
                sight.estimates.append(Estimate(name_of(frame.f_code), ends, float(value)))

    def spied(values: dict[str, Any]) -> dict[str, Any]:
        def h(*given: Any) -> Any:
            value, ends = values["h"](*given), [*spelling.among(given), trial.goal, trial.goal]
            sight.estimates.append(Estimate("h", (ends[0], ends[1]), value))
            return value

        return subject.adjust(values | {"h": h})

    if trial := subject.fair(trial):
        sight.goal = spelling.write(trial.goal) if spelling.names else trial.goal
        leash = Leash(min(subject.budget(trial), MAX_OBSERVED), listener=listen)
        sight.verdict = replace(subject, adjust=spied).judge(trial, sight.looked.append, leash)
    sight.looked = sight.looked[:]  # our own reads of its tables are not its looks
    return sight


def expansions(subject: Subject, sight: Sight) -> list[State]:
    """Return the states that a search expanded, in order, as far as its reads of a map tell."""
    if subject.conventions.takes_steps:
        return sight.looked
    trial = sight.verdict.trial
    near = [(r, c) for r, c in product((-1, 0, 1), repeat=2) if trial.rules.moves == 8 or not r * c]
    free = {(r, c) for r, row in enumerate(trial.costs) for c, x in enumerate(row) if x != WALL}
    known, expanded = {trial.start}, list[Cell]()
    centres, batch = set[Cell](), set[Cell]()  # a run of reads, and the cells that it is all around
    first = min(sight.turns, default=0)  # before its loop, it may scan the map
    for number, (row, col) in enumerate([*sight.looked[first:], (-9, -9)], first):
        around = {(row + r, col + c) for r, c in near}
        if number in sight.turns or not centres & around:
            fresh = centres.difference(expanded)
            fresh = fresh - batch or fresh  # a search seldom reads the cell that it is on
            expanded += fresh if len(fresh) == 1 else []
            known |= batch & free if centres else set()
            centres, batch = known, set()
        centres, batch = centres & around, batch | {(row, col)}
    return expanded


def holds(sight: Sight, number: float) -> bool:
    """Whether a search ended with this number in a variable, or stored for the goal."""
    held = _numbers((sight.verdict.run.value, *sight.locals.values()), sight.goal)
    return any(math.isclose(value, number, rel_tol=3e-4) for value in held)


def _numbers(thing: Any, goal: Any, depth: int = 3) -> Iterator[float]:
    """Yield the numbers in a value: of a table, only what it holds for the goal."""
    if isinstance(thing, Real):
        yield float(thing)
    elif depth and not callable(thing):
        parts = thing if isinstance(thing, tuple) else getattr(thing, "__dict__", {}).values()
        for part in *parts, *_stored_for(goal, thing):
            yield from _numbers(part, goal, depth - 1)


def _stored_for(goal: Any, table: Any) -> Iterator[Any]:
    """Yield what a table holds under a name, or under a cell written either way round."""
    keys = (goal, goal[::-1]) if isinstance(goal, tuple) else (goal,)
    for key in keys if isinstance(table, dict | list | np.ndarray) else ():
        with suppress(LookupError, TypeError):
            yield table.get(key) if isinstance(table, dict) else table[key[0]][key[1]]


def knows_the_best_cost(subject: Subject, trial: AnyTrial) -> bool:
    """Whether some dict of its own ends with the true cost under the goal."""
    goal = subject.conventions.spelling(trial.space).write(trial.goal)
    tables = (table for table in observe(subject, trial).locals.values() if type(table) is dict)
    return isinstance(goal, Hashable) and any(
        isinstance(cost := table.get(goal), Real) and math.isclose(cost, trial.best.cost)
        for table in tables
    )


class Progress(NamedTuple):
    """What a search was doing until it was stopped."""

    goes_on: bool  # it was still getting to new states
    repeats: bool  # it came back to old ones again and again


def progress(subject: Subject, trial: AnyTrial) -> Progress:
    """Count its looks at each state, for as long as it is allowed to run."""
    leash = Leash(subject.budget(trial), room=subject.room(trial))
    first_seen, looks = dict[State, int](), count()
    often = 3 * (1 if subject.conventions.takes_steps else subject.rules.moves)

    def note(state: State) -> None:
        first_seen.setdefault(state, leash.steps)
        if next(looks) > 2 * often * max(trial.size, len(first_seen)):
            leash.budget = leash.steps  # that it repeats is settled

    replace(subject).judge(trial, note, leash)
    latest = max(first_seen.values(), default=0)
    is_unseen = not first_seen  # then nothing speaks against it
    return Progress(is_unseen or latest > leash.steps / 2, next(looks) > often * len(first_seen))


def is_only_slow(subject: Subject, trial: AnyTrial) -> bool:
    """Whether a search that was stopped would have got there in the end."""
    return progress(subject, trial) == Progress(goes_on=True, repeats=False)


def is_two_way(subject: Subject) -> bool:
    """Whether it searches around the goal long before it could have got there."""
    looked = observe(subject, syllabus.open_map(15, (7, 2), (7, 12), subject.rules)).looked
    early = list(dict.fromkeys(looked))[:14]
    return all(sum(0 < math.dist(c, end) < 2 for c in early) > 1 for end in [(7, 2), (7, 12)])


def fools(subject: Subject, text: str, check: Callable[[Iterable[bool]], bool] = all) -> bool:
    """Whether a map draws a longer path from the search, in all its orientations or in any.

    Where it has two corridors, only taking the wrong one counts, and not a slip at a bend.
    """
    trial = syllabus.drawn(text, replace(subject.rules, bound=1))
    fair = [turned for turned in trial.orientations() if subject.fair(turned) is turned]
    verdicts = (subject.judge(turned, leash=Leash(MAX_OBSERVED)) for turned in fair)
    ended = takewhile(lambda verdict: not verdict.run.stopped, verdicts)
    by_corridor = text in syllabus.FORKS
    fooled = (v.kind == "suboptimal" and (not by_corridor or _goes_elsewhere(v)) for v in ended)
    return check(islice(chain(fooled, repeat(False)), 8))


def _goes_elsewhere(verdict: Verdict) -> bool:
    best = verdict.trial.best.path
    return 2 * len(set(best).intersection(verdict.path or best)) < len(best) or not verdict.path


def cures(changed: Subject, failures: list[Verdict], entirely: bool = True) -> bool:
    """Whether a change mends nearly all of some failures, or at least leaves them paths."""
    sample = failures[:12]
    allowed = len(sample) // 6
    for failure in sample:
        verdict = changed.judge(failure.trial)
        walks = not verdict.broken or verdict.symptom in DIAGONAL_SLIPS
        allowed -= bool(verdict.kind) if entirely else not walks
        if allowed < 0:
            return False
    return bool(sample)


def with_distances(subject: Subject, change: Callable[[float], float]) -> Subject:
    """Change each difference from the goal's row or column, and so h, wherever it is written."""

    class Coordinate(int):
        def __sub__(self, other: Any) -> Any:
            return change(int(self) - other)

        def __rsub__(self, other: Any) -> Any:
            return change(other - int(self))

    def marked(values: dict[str, Any]) -> dict[str, Any]:
        values = values | {"h": lambda *states, h=values["h"]: change(h(*states))}
        if isinstance(table := values.get("h table"), dict):
            values["h table"] = {state: change(h) for state, h in table.items()}
        elif table:
            values["h table"] = [list(map(change, row)) for row in table]
        if places := values.get("positions"):
            place = tuple(map(Coordinate, places[values["goal"]]))
            values["positions"] = places | {values["goal"]: place}
        if subject.conventions.names or not isinstance(values["goal"], tuple | list):
            return values
        goal = type(values["goal"])(map(Coordinate, values["goal"]))
        return values | {"goal": goal, "goals": [goal], "goal 0": goal[0], "goal 1": goal[1]}

    def dist(a: Any, b: Any) -> float:
        return math.hypot(*(p - q for p, q in zip(a, b, strict=True)))

    return replace(subject, adjust=marked, swaps=swaps_in(math, {"dist": dist}))


def with_weak_h(subject: Subject, calls: list[float], by: float = 1000) -> Subject:
    """Make h many times smaller, and note in ``calls`` each time that this takes effect."""

    def shrunk(value: float) -> float:
        calls.append(value)
        return value / by

    def weak(h: Any) -> Any:
        return lambda *given, **named: shrunk(h(*given, **named))

    def weaken(copy: Tame) -> None:
        # The goal's coordinates may never be subtracted as they were given, as when numpy does it.
        for name, value in copy.values.items():
            if isinstance(value, FunctionType) and roles_of(name)[0] == "h":
                copy.globals[name] = weak(value)

    return replace(with_distances(subject, shrunk), alter=weaken)


def adds_squares(subject: Subject, trial: Trial) -> bool:
    """Whether squared distances to the goal are added to something else, with no root taken."""
    added = []

    class Square(float):
        def __add__(self, other: Any) -> Any:
            if isinstance(other, Square) or not other:
                return Square(float(self) + float(other))
            added.append(other)
            return float(self) + other

        __radd__ = __add__

    class Distance(float):
        def __abs__(self) -> Any:
            return Distance(abs(float(self)))

        def __pow__(self, power: Any, modulo: None = None) -> Any:
            return (Square if power == 2 else float)(float(self) ** power)

        def __mul__(self, other: Any) -> Any:
            return (Square if isinstance(other, Distance) else float)(float(self) * float(other))

    with_distances(subject, Distance).judge(trial)
    return bool(added)


def with_sound_queue(subject: Subject, key: Hook | None = None, pushed: Hook = id) -> Subject:
    """Have heappop and PriorityQueue give the entry of least key, whatever was done to them."""

    def heappush(heap: list[Any], entry: Any) -> None:
        pushed(entry)
        heap.append(entry)
        if not key:
            heap.sort()  # it may take the front of the list for itself

    def heappop(heap: list[Any]) -> Any:
        ranks = list(map(key, heap)) if key else heap
        return heap.pop(min(range(len(heap)), key=ranks.__getitem__))

    class PriorityQueue(queue.LifoQueue[Any]):
        def _put(self, item: Any) -> None:
            heappush(self.queue, item)

        def _get(self) -> Any:
            return heappop(self.queue)

    swaps = swaps_in(heapq, {"heappop": heappop, "heappush": heappush})
    return replace(subject, swaps=swaps + swaps_in(queue, {"PriorityQueue": PriorityQueue}))


def with_fresh_priorities(subject: Subject, drops: list[float]) -> Subject:
    """Lower the priority of each waiting entry by as much as its state's cost has since fallen.

    The costs are read from the dicts of the search. Each fall is noted in ``drops``.
    """
    costs_when_pushed: dict[int, dict[str, float]] = {}

    def costs_of(entry: Any) -> dict[str, float]:
        frame = inspect.currentframe()
        while frame and not is_learners(frame.f_code, frame.f_globals):
            frame = frame.f_back
        tables = {n: v for n, v in (frame.f_locals if frame else {}).items() if isinstance(v, dict)}
        costs = {name: dict.get(table, entry[-1]) for name, table in tables.items()}
        return {name: float(cost) for name, cost in costs.items() if isinstance(cost, Real)}

    def pushed(entry: Any) -> None:
        costs_when_pushed[id(entry)] = costs_of(entry)

    def priority(entry: Any) -> Any:
        then, now = costs_when_pushed.get(id(entry), {}), costs_of(entry)
        falls = [then[name] - now[name] for name in then.keys() & now if then[name] < WALL]
        drops.extend(fall for fall in falls if fall > 0)
        return entry[0] - max([0, *falls]), *entry[1:]

    return with_sound_queue(subject, priority, pushed)


def with_put_priority(subject: Subject) -> Subject:
    """Have PriorityQueue.put take its second argument as the priority, and insist on one."""
    ties = count()

    class PriorityQueue(queue.PriorityQueue[Any]):
        def put(self, item: Any, block: Any = None, timeout: Any = None) -> None:
            super().put((block + 0, next(ties), item))

        def get(self, block: bool = True, timeout: Any = None) -> Any:
            return super().get(block)[2]

    return replace(subject, swaps=swaps_in(queue, {"PriorityQueue": PriorityQueue}))
