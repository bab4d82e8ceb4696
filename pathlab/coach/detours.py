"""Why a search's paths are legal but too long. Each cause needs its own experiment."""

import math
from dataclasses import replace
from itertools import islice
from typing import Any

from pathlab.coach import experiments, syllabus
from pathlab.coach.experiments import Sight, cures, expansions, fools, observe, with_weak_h
from pathlab.coach.judge import Subject, Verdict, costs_along
from pathlab.coach.report import Cause
from pathlab.coach.trials import WALL, AnyTrial, Trial
from pathlab.conventions import cell_of
from pathlab.result import format_cost
from pathlab.search import bfs
from pathlab.spaces import State
from pathlab.tables import distances


def why_too_long(subject: Subject, shown: Verdict, long: list[Verdict]) -> Cause:
    """Try each experiment in turn. If none shows a cause, say where the path goes astray."""
    on_maps = [verdict for verdict in long if isinstance(verdict.trial, Trial)]
    if cures(experiments.with_put_priority(subject), long):
        return Cause("put_priority")
    if cures(experiments.with_sound_queue(subject), long):
        return Cause("broken_heap")
    by_last = experiments.with_sound_queue(subject, lambda e: cell_of(e[0]) and e[-1] + 0)
    if cures(by_last, long):
        return Cause("priority_last")
    if cures(experiments.with_fresh_priorities(subject, drops := list[float]()), long) and drops:
        return Cause("stale_priority")
    if experiments.is_two_way(subject):
        halves = list(map(_is_two_shortest_halves, [shown, *long[:12]]))
        return (
            Cause("meets_early") if halves[0] and sum(halves) > len(halves) / 2 else _astray(shown)
        )
    if price := _ignored_price(subject, long):
        return Cause("counts_steps", {"price": price})
    if all(v.path and experiments.knows_the_best_cost(subject, v.trial) for v in long[:8]):
        lost = _lost_offer(subject, shown, long)
        return lost if lost and lost.name == "overwritten" else Cause("right_cost")
    if _adds_h_into_g(subject):
        return Cause("h_in_g")
    weakened = with_weak_h(subject, shrunk := list[float]())
    h_matters = cures(weakened, on_maps)
    if _wanders(subject):
        return Cause("wrong_order")
    if fools(subject, syllabus.LURES_GREEDY) and fools(weakened, syllabus.LURES_GREEDY) and shrunk:
        return Cause("greedy")
    if experiments.adds_squares(subject, syllabus.drawn("S../.../..G", subject.rules)):
        return Cause("squared", {"witness": _too_high(subject, on_maps)})
    if fools(subject, syllabus.LURES_OVERESTIMATE, any):
        witness = _too_high(subject, on_maps)
        is_mended = not fools(weakened, syllabus.LURES_OVERESTIMATE, any)
        is_shown = witness or (h_matters and fools(subject, syllabus.LURES_OVERESTIMATE))
        if (witness and not shrunk) or (is_mended and is_shown):
            return Cause("overestimate", {"witness": witness})
    if fools(subject, syllabus.LURES_GUESSED_G) and _measures_from_start(subject):
        return Cause("guessed_g")
    if subject.conventions.takes_steps and _stops_on_sight(subject):
        return Cause("stops_on_sight")
    if cause := _lost_offer(subject, shown, long):
        return cause
    if h_matters and subject.rules.moves == 8 and fools(subject, syllabus.LURES_MANHATTAN):
        return Cause("manhattan_diagonals", {"witness": _too_high(subject, on_maps)})
    # Far more than the true cost is another unit of cost.
    if h_matters and (witness := _too_high(subject, on_maps, at_most=3)):
        return Cause("overestimate", {"witness": witness})
    if (h_matters or not on_maps) and (name := misused_h(subject)):
        return Cause(name)
    return _astray(shown)


def misused_h(subject: Subject) -> str:
    """Watch the calls of the search's h, where it is a function, for the wrong arguments."""
    start, goal = (7, 7), (10, 12)
    calls = observe(subject, syllabus.open_map(15, start, goal, subject.rules)).estimates
    aimed = [call for call in calls if goal in call.ends]
    if len(calls) > 9 and all(start in call.ends for call in calls):
        return "h_constant" if len(aimed) == len(calls) else "h_to_start"
    if any(call.value < 0 for call in aimed):
        return "h_signed"
    first = [call.ends for call in aimed[:4]]
    return "parents_h" if len(first) == 4 and all(start in ends for ends in first) else ""


def _ignored_price(subject: Subject, long: list[Verdict]) -> str:
    """Whether the paths have the fewest steps, and so would be right if all steps cost the same."""
    if any(len(v.path or ()) != len(bfs(v.trial.space, engine="python").path) for v in long[:30]):
        return ""
    if subject.rules.terrain and fools(subject, syllabus.LURES_HASTE):
        given = subject.conventions.takes_steps
        return f"a step costs the number {'given with it' if given else 'in the cell entered'}"
    is_told = subject.conventions.reading.form == "strict"  # or else the price is its own
    if subject.rules.moves == 8 and is_told and not subject.rules.terrain:
        equal = replace(subject.rules, diagonal_cost=1)
        trials = filter(None, map(subject.fair, syllabus.maps(equal)[1][:100]))
        if not any(subject.judge(trial).kind for trial in trials):
            return f"a diagonal step is {format_cost(subject.rules.diagonal_cost)} long"
    return ""


def _measures_from_start(subject: Subject) -> bool:
    """Whether it works out the distance from the start to cells that are not beside it."""
    calls = observe(subject, syllabus.open_map(9, (1, 1), (7, 7), subject.rules)).estimates
    return len({call.ends for call in calls if (1, 1) in call.ends}) > 9


def _unit(subject: Subject) -> int:
    """What it charges for a straight step: 10, as some do to keep to whole numbers, or 1."""
    return 10 if subject.rules.moves == 8 and {10, 14} <= {*subject.clues.constants} else 1


def _adds_h_into_g(subject: Subject) -> bool:
    """Whether the cost that it works out for a corridor depends on h."""
    unit, winding = _unit(subject), syllabus.winding(subject.rules)
    with_h = observe(subject, winding)
    if with_h.verdict and with_h.verdict.path and not _holds_its_cost(subject, with_h):
        without = observe(with_weak_h(subject, [], by=1e9), winding)
        if without.verdict.path and _holds_its_cost(subject, without):
            return True
    # It may hold the right number by chance, so look for the wrong one: the steps, and every h.
    for steps in 9, 6:
        sight = observe(subject, syllabus.drawn("S".ljust(steps, ".") + "G", subject.rules))
        costs = (unit * (steps * (steps + 1) // 2 + first) for first in (0, steps))
        if not sight.verdict or not any(experiments.holds(sight, cost) for cost in costs):
            return False
    return True


def _holds_its_cost(subject: Subject, sight: Sight) -> bool:
    """Whether it prices steps as we do: it ends with what its path costs, or the best does."""
    trial = sight.verdict.trial
    costs = trial.best.cost, costs_along(trial, sight.verdict.path or [])[-1]
    first = trial.space.costs[trial.start] if isinstance(trial, Trial) else 1  # some count that
    sums = (_unit(subject) * (cost + extra) for cost in costs for extra in (0, first))
    return any(experiments.holds(sight, total) for total in sums)


def _wanders(subject: Subject) -> bool:
    """Whether it goes well out of its way on an empty map."""
    for trial in syllabus.open_map(7, (2, 3), (4, 3), subject.rules).orientations():
        if subject.fair(trial) and len(subject.judge(trial).path or ()) > 6:
            return True
    return False


def _too_high(subject: Subject, on_maps: list[Verdict], at_most: float = 99) -> str:
    """Test the search's h by itself, on the values that it gave, and quote the first too high."""
    unit = _unit(subject)
    for verdict in sorted(on_maps, key=lambda verdict: verdict.trial.clutter)[:5]:
        trial = verdict.trial
        empty = trial.cleared()
        left: Any = distances(empty.space, to=trial.goal, engine="python")
        left = unit * left
        for name, ends, value in observe(subject, empty).estimates:
            cell = ends[0] if ends[1] == trial.goal else ends[1]
            inside = all(0 <= n < side for n, side in zip(cell, left.shape, strict=True))
            if (
                trial.goal in ends
                and inside
                and left[cell] * 1.001 + 1e-3 < value < at_most * left[cell]
            ):
                return (
                    f"On an empty map, `{name}` gave {format_cost(value)} from {cell} to "
                    f"{trial.goal}, where the true cost is {format_cost(left[cell])}. "
                )
    return ""


def _stops_on_sight(subject: Subject) -> bool:
    """Whether it ends at a step to the goal, be that dear or cheap, offered first or last."""
    texts = "SG9,SA1,AG1", "SA1,SG9,AG1", "SG1,SA9,AG1"
    sights = (observe(subject, syllabus.graph(text, subject.rules)) for text in texts)
    return all(sight.looked == ["S"] and not sight.verdict.broken for sight in sights)


def _lost_offer(subject: Subject, shown: Verdict, long: list[Verdict]) -> Cause | None:
    """Look for a cheaper way to a state that turned up while it waited, and yet was not kept."""
    found = [_kept_the_earlier(subject, verdict) for verdict in [shown, *long[:16]]]
    found = [earlier for earlier in found if earlier is not None]
    if not found or len(found) < len(long[:16]) / 3 - 1 or not _prices_as_we_do(subject):
        return None
    if found.count(True) >= 0.8 * len(found):
        return Cause("closed_on_push", seen=_dearer_way(shown))
    if found.count(True) <= 0.2 * len(found):
        return Cause("overwritten", seen=_dearer_way(shown))
    return None


def _prices_as_we_do(subject: Subject) -> bool:
    """If it does not, a way that is cheaper by our sums may be dearer by its own."""
    trials = filter(subject.fair, syllabus.winding(subject.rules).orientations())
    sights = (observe(subject, trial) for trial in islice(trials, 3))
    return all(_holds_its_cost(subject, sight) for sight in sights if sight.verdict.path)


def _kept_the_earlier(subject: Subject, verdict: Verdict) -> bool | None:
    """Replay its expansions with sound bookkeeping. Where it kept a dearer way, which was first?"""
    trial, path = verdict.trial, verdict.path or []
    sight = observe(subject, trial)
    order = list(dict.fromkeys([trial.start, *expansions(subject, sight)]))
    if 2 * len(set(path).intersection(order)) < len(path):
        return None  # its reads do not tell the order of its work
    if not _holds_its_cost(subject, sight):
        return None
    g, parent, closed = {trial.start: 0.0}, {}, set()
    for state in order:
        closed.add(state)
        for child, cost in trial.space.successors(state):
            if child not in closed and g.get(state, WALL) + cost < g.get(child, WALL):
                g[child], parent[child] = g[state] + cost, state
    for before, state, cost in zip(path, path[1:], costs_along(trial, path)[1:], strict=False):
        if g.get(state, WALL) < cost - 1e-6:
            known = before in closed and before != parent[state]
            known = known and _can_step(subject, trial, parent[state], state)
            return order.index(before) < order.index(parent[state]) if known else None
    return None


def _can_step(subject: Subject, trial: AnyTrial, here: State, there: State) -> bool:
    """Whether it takes one step of a map when that is all that is asked, if it can be asked."""
    if not isinstance(trial, Trial):
        return True
    step = subject.fair(replace(trial, start=here, goal=there))
    return not step or step.best.path != [here, there] or not subject.judge(step).kind


def _least(verdict: Verdict, **ends: State) -> list[float]:
    """The true costs from or to one end, at each state of the path."""
    costs: Any = distances(verdict.trial.space, engine="python", **ends)
    return [costs.get(s, WALL) if isinstance(costs, dict) else costs[s] for s in verdict.path or []]


def _dearer_way(verdict: Verdict) -> str:
    path = verdict.path or []
    least = _least(verdict, source=verdict.trial.start)
    ways = zip(path, costs_along(verdict.trial, path), least, strict=True)
    state, cost, best = next(way for way in ways if way[1] > way[2] + 1e-7)
    return f"It reaches {state} with g = {format_cost(cost)}, not {format_cost(best)}."


def _astray(verdict: Verdict) -> Cause:
    """Point to the first step after which no shortest path is left."""
    if not (path := verdict.path):
        return Cause("too_long")
    ways = zip(
        costs_along(verdict.trial, path), _least(verdict, to=verdict.trial.goal), strict=True
    )
    step = next(i for i, way in enumerate(ways) if sum(way) > verdict.trial.best.cost + 1e-7)
    return Cause("too_long", seen=f"It first goes astray from {path[step - 1]} to {path[step]}.")


def _is_two_shortest_halves(verdict: Verdict) -> bool:
    if not verdict.path:
        return False
    trial, costs = verdict.trial, costs_along(verdict.trial, verdict.path)
    halves = zip(_least(verdict, source=trial.start), _least(verdict, to=trial.goal), strict=True)
    return any(math.isclose(sum(half), costs[-1]) for half in halves)
