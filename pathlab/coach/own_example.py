"""Try a search, and its h, on the graph or the map that its author keeps beside it."""

import math
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from itertools import islice, permutations
from numbers import Real
from typing import Any

from pathlab.coach import syllabus
from pathlab.coach.experiments import observe
from pathlab.coach.faults import Fault
from pathlab.coach.judge import Subject
from pathlab.coach.report import hint
from pathlab.conventions.probing import BUDGET, ROOM
from pathlab.conventions.roles import ADJACENCIES, GOALS, GRAPHS, STARTS
from pathlab.heuristics import manhattan
from pathlab.leash import Leash
from pathlab.leash.taming import Tame
from pathlab.result import format_cost
from pathlab.spaces import Graph
from pathlab.tables import distances

PAIRS = 30  # of its states that are tried as ends


def fails_there_too(subject: Subject, fault: Fault) -> bool:
    """Whether it fails at the same line on its own graph, between some two of its states."""
    way, clues = subject.conventions, subject.clues
    if not (clues.graphs and way.roles.intersection(GRAPHS)):
        return False
    if not observe(subject, step := syllabus.graph("SG1", subject.rules)).looked:
        return False  # it may not take names for its ends
    values = subject.values(step)
    values |= {"h": lambda *_: 0, "h table": defaultdict(int)}
    values |= dict.fromkeys(GRAPHS, clues.graphs[0])
    values |= {role: value for role, (_, value) in _examples(subject).items()}
    ends = replace(way, globals=tuple(g for g in way.globals if g[1] in STARTS | GOALS))
    for start, goal in islice(permutations(clues.graphs[0], 2), PAIRS):
        values |= {"start": start, "goal": goal, "starts": [start], "goals": [goal]}
        run = _call(replace(subject, conventions=ends), values)
        # A missing key may only mean that its tables are for another goal.
        if run.where and run.where in fault.seen and not isinstance(run.error, KeyError):
            return True
    return False


def diagonal(subject: Subject) -> float | None:
    """Return what a diagonal costs, if its own graph of places has steps below Manhattan length."""
    way = subject.conventions
    if way.names or not way.roles & {"graph", "edges", *ADJACENCIES}:
        return None
    priced = dict if way.roles.isdisjoint(ADJACENCIES) else lambda cells: dict.fromkeys(cells, 1)
    steps = [s for value in subject.clues.beside.values() for s in _between_places(value, priced)]
    if any(cost < 0.95 * math.dist(a, b) for a, b, cost in steps if a[0] != b[0] and a[1] != b[1]):
        return 1
    return math.sqrt(2) if any(cost < manhattan(a, b) for a, b, cost in steps) else None


def _between_places(graph: Any, priced: Any) -> list[tuple[Any, Any, float]]:
    """Return the priced steps of a dict of (x, y) pairs, or none if it is anything else."""
    with suppress(TypeError, ValueError):
        some = islice(dict.items(graph), PAIRS)
        stored = ((a, onward) for a, onward in some if isinstance(onward, Collection))
        steps = ((a, *step) for a, onward in stored for step in priced(onward).items())
        return [((x + 0, y + 0), (u + 0, v + 0), cost + 0) for (x, y), (u, v), cost in steps]
    return []


def notes(subject: Subject) -> dict[str, str]:
    """Return what the verdict leaves out, going by its own map or graph."""
    return _on_its_h(subject) if subject.conventions.takes_steps else _on_its_ground(subject)


def has_other_walls(subject: Subject) -> bool:
    """Whether its own map has none of what the coach took for a wall, and something else."""
    return len(subject.clues.drawn) == 2 and bool(_untried(subject))


def _on_its_ground(subject: Subject) -> dict[str, str]:
    values = " and ".join(map(repr, _untried(subject)))
    return {"untried": hint("untried", values=values)} if values else {}


def _untried(subject: Subject) -> list[Any]:
    """Return what its own map holds, and its code names, that the coach's maps do not hold."""
    way, clues = subject.conventions, subject.clues
    if way.terrain or "map" not in way.roles or way.free not in clues.drawn:
        return []
    named = (value for value in clues.drawn if value in clues.constants)
    return [value for value in named if value not in (way.free, way.wall, *way.marks)]


def _on_its_h(subject: Subject) -> dict[str, str]:
    """Return a note if its own h overestimates, toward the one state at which it is 0."""
    examples = _examples(subject)
    graph = examples.get("edges") or examples.get("graph")
    guide = examples.get("h table") or examples.get("h")
    if not (graph and guide):
        return {}
    # Its tables may have any shape, and then there is nothing to say.
    worst = Leash(10 * BUDGET).run(lambda: _worst_estimate(graph[1], Tame(guide[1]).fn)).value
    return {"own_h": hint("own_h", name=guide[0], **worst)} if worst else {}


def _examples(subject: Subject) -> dict[str, tuple[str, Any]]:
    """Return its own graph and its own h, by role, each with its name."""
    way, clues = subject.conventions, subject.clues
    return {
        role: (name, clues.copy.globals.get(name, clues.beside[name.lower()]))
        for name, role in [*way.globals, *way.filled(clues.parameters)]
        if role in ("h", "h table", *GRAPHS) and name.lower() in clues.beside
    }


def _worst_estimate(graph: dict[Any, Any], guide: Any) -> dict[str, str] | None:
    edges = [(tail, *step) for tail, steps in graph.items() for step in dict(steps or ()).items()]
    space = Graph.from_edges(edges)
    h = {state: guide(state) if callable(guide) else guide.get(state) for state in space.nodes}
    (goal,) = (state for state in h if h[state] == 0)
    left: Any = distances(space, to=goal, engine="python")
    state = max((s for s in left if isinstance(h[s], Real)), key=lambda s: h[s] - left[s])
    if h[state] <= left[state] + 1e-9:
        return None
    costs = {"h": format_cost(h[state]), "cost": format_cost(left[state])}
    return {"state": repr(state), "goal": repr(goal), **costs}


def _call(subject: Subject, values: dict[str, Any]) -> Leash:
    copy, leash = subject.copy, Leash(10 * BUDGET, room=10 * ROOM)
    given = Tame(values).fn  # these are the learner's own, which the search may change
    return leash.run(lambda: subject.conventions.call(copy.fn, copy.globals, given))
