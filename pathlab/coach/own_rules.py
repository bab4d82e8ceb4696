"""Work out the rules that a search goes by: its moves, its corners and the price of a diagonal."""

import math
import re
from dataclasses import replace
from itertools import compress, islice, pairwise
from typing import Any

from pathlab.coach import own_example, syllabus
from pathlab.coach.experiments import Sight, holds, observe
from pathlab.coach.judge import Subject, Verdict
from pathlab.coach.survey import survey
from pathlab.coach.trials import WALL, Rules, Trial
from pathlab.conventions import Conventions
from pathlab.conventions.roles import PRICES, UNPRICED
from pathlab.heuristics import chebyshev, manhattan, octile
from pathlab.result import format_cost

MISPRICED = ("long", "too_short")
_ON_TERRAIN, _ROADS = Rules(terrain=True), ("S79G", "S/9/4/G")
LOOSEST = Rules(moves=8, cut_corners="always", diagonal_cost=1)


def by_own_rules(fn: Any, conventions: Conventions) -> tuple[Subject, list[Verdict]]:
    """Return the search under the rules that suit it best, and its verdicts under them."""
    conventions = _with_ground_as_priced(fn, conventions)
    ways = [Subject(fn, conventions, rules) for rules in candidates(fn, conventions)]
    verdicts = survey(ways[0])
    failed = [verdict.trial for verdict in verdicts if verdict.symptom in MISPRICED][:5]
    for way in ways[1:] if failed else []:
        if not any(way.judge(replace(trial, rules=way.rules)).kind for trial in failed):
            others = survey(way)
            if not any(verdict.symptom in MISPRICED for verdict in others):
                return way, others
    return ways[0], verdicts


def candidates(fn: Any, conventions: Conventions) -> list[Rules]:
    """Return the rules that a search may go by, the likeliest first."""
    rules = _steps(Subject(fn, conventions, LOOSEST))
    if rules.moves == 4 or conventions.takes_steps:
        return [rules]
    return [replace(rules, diagonal_cost=price) for price in _prices(fn, conventions, rules)]


def describe(rules: Rules, conventions: Conventions) -> list[str]:
    """Return the rules of movement, in words."""
    if conventions.takes_steps:
        why = "" if "matrix" in conventions.roles else ", as it is a BFS"
        facts = {
            "each step can be taken both ways": rules.both_ways,
            f"every step costs 1{why}": _is_given_costs(conventions) and not rules.terrain,
            f"a diagonal step may cost {format_cost(rules.diagonal_cost)}, as in its own graph": (
                rules.moves == 8
            ),
        }
        return [fact for fact, holds in facts.items() if holds]
    if rules.moves == 4:
        return ["it has 4 moves"]
    corners = {
        False: "needs both cells beside it free",
        True: "needs one cell beside it free",
        "always": "ignores the cells beside it",
    }
    diagonal = f"costs {format_cost(rules.diagonal_cost)} and {corners[rules.cut_corners]}"
    return ["it has 8 moves", f"a diagonal {diagonal}"]


def _prices(fn: Any, way: Conventions, rules: Rules) -> list[float]:
    """Return what a diagonal may cost, going by the costs that it works out on flat ground."""
    subject = Subject(fn, way, flat := replace(rules, terrain=False))
    trials = filter(None, map(subject.fair, syllabus.maps(flat, way.corner_to_corner, way.size)[1]))
    # Where the path is no straight run, its cost cannot be mistaken for an h.
    winding = (
        t for t in trials if t.best.cost % 1 and WALL > t.best.cost > octile(t.start, t.goal) + 0.1
    )
    sights = [observe(subject, trial) for trial in islice(winding, 6)]
    sights = [sight for sight in sights if not sight.verdict.run.error]
    fractions = [math.sqrt(2), *_written_prices(subject)]
    held = {p: sum(_works_out(p, sight) for sight in sights) for p in (*fractions, 1, 2)}
    if sure := [price for price in fractions if 2 * held[price] > len(sights)]:
        return list(dict.fromkeys(sure))
    # A whole number may be a count of its steps, or be held by chance.
    likeliest = 2 if sights and held[2] == len(sights) else 1
    return list(dict.fromkeys([likeliest, *held]))


def _written_prices(subject: Subject) -> list[float]:
    """The numbers in its code that could be a diagonal, such as 1.4, or 14 to a step's 10."""
    numbers = [number for number in subject.clues.constants if not isinstance(number, str)]
    ratios = (number / unit for unit in (1, 10, 100, 2) for number in numbers if unit in numbers)
    return [ratio for ratio in ratios if 1.3 < ratio < 1.8]


def _steps(subject: Subject) -> Rules:
    """Which diagonal steps does it take, given the chance?"""
    conventions = subject.conventions
    if conventions.takes_steps:
        is_unpriced = _is_named_bfs(subject) or _takes_only_ones(subject)
        priced = Rules(terrain=_is_given_costs(conventions) and not is_unpriced)
        if diagonal := own_example.diagonal(subject):
            priced = replace(priced, moves=8, cut_corners="always", diagonal_cost=diagonal)
        return replace(priced, both_ways=_needs_steps_both_ways(replace(subject, rules=priced)))

    def tries(text: str) -> list[bool | None]:
        if not conventions.corner_to_corner:  # walls all round keep faults at the edge away
            lid = "#" * text.index("/")
            text = "/".join(f"#{row}#" for row in [lid, *text.split("/"), lid])
        trials = map(subject.fair, syllabus.drawn(text, LOOSEST).orientations())
        return [trial and _begins_aslant(subject, trial) for trial in trials]

    in_the_open = tries("S./.G")

    def takes(text: str) -> bool:
        """A diagonal that it lacks altogether says nothing of its rule for corners."""
        taken = tries(text)
        has_it = (free is not False for free in in_the_open)
        return any(taken) and False not in compress(taken, has_it)

    cuts = "always" if takes("S##/#.#/##G") else takes("S#/.G")
    if not (cuts or any(in_the_open)):
        return Rules(terrain=conventions.terrain)
    return Rules(moves=8, terrain=conventions.terrain, cut_corners=cuts)


def _is_given_costs(conventions: Conventions) -> bool:
    return bool(conventions.roles & PRICES) or not conventions.roles & UNPRICED


def _is_named_bfs(subject: Subject) -> bool:
    """Such a search offers the fewest steps, and may use costs only to add them up."""
    return bool(re.search("bfs|breadth", subject.name.lower()))


def _takes_only_ones(subject: Subject) -> bool:
    """Whether its matrix holds 1 for an edge, and no costs."""
    if "matrix" not in subject.conventions.roles or {*subject.clues.drawn} - {0, 1}:
        return False
    cheap, dear = (syllabus.graph(text, _ON_TERRAIN) for text in ("SG1,GS1", "SG2,GS2"))
    return not replace(subject).judge(cheap).kind and replace(subject).judge(dear).path == []


def _with_ground_as_priced(fn: Any, way: Conventions) -> Conventions:
    """A step may cost 1 more than its cell holds. At any other price, the ground is left flat."""
    if not way.terrain:
        return way
    for priced in [way] if way.wall == 0 else [way, replace(way, free=0)]:
        if all(_holds_our_cost(Subject(fn, priced, _ON_TERRAIN), road) for road in _ROADS):
            return priced
    wall = way.free + 98 if way.wall is None else way.wall
    return replace(way, terrain=False, wall=wall, soft=way.wall is None)


def _holds_our_cost(subject: Subject, road: str) -> bool:
    """Whether it works out what a road costs as we do, with the start's own cost or without."""
    sight = observe(subject, trial := syllabus.drawn(road, subject.rules))
    if not sight.verdict:
        return False
    cost = sight.verdict.trial.best.cost
    return any(holds(sight, cost + extra) for extra in (0, trial.costs[0][0]))


def _needs_steps_both_ways(subject: Subject) -> bool:
    """Whether it takes a step against its arrow, or needs to, as a search from both ends does."""
    against = subject.judge(syllabus.graph("GA1,AS1", subject.rules))
    if against.path == ["S", "A", "G"] or against.symptom == "false_length":
        return True
    chain = syllabus.graph("SA1,AB1,BC1,CG1", subject.rules)
    mirrored = replace(chain, rules=replace(subject.rules, both_ways=True))
    return bool(subject.judge(chain).kind) and not subject.judge(mirrored).kind


def _begins_aslant(subject: Subject, trial: Trial) -> bool:
    run = replace(subject).judge(trial).run
    path, length = subject.conventions.read(run, trial.space, trial.start, trial.goal)
    if length is not None:
        ends, steps = (trial.start, trial.goal), length - subject.conventions.reading.with_start
        return chebyshev(*ends) <= steps < manhattan(*ends)
    return (path or [])[:2] == trial.best.path[:2]


def _works_out(price: float, sight: Sight) -> bool:
    """Whether it held what its path costs at this price for a diagonal, or ten times that."""
    path = sight.verdict.path or sight.verdict.trial.best.path
    cost = sum(price if a[0] != b[0] and a[1] != b[1] else 1 for a, b in pairwise(path))
    return holds(sight, cost) or holds(sight, 10 * cost)
