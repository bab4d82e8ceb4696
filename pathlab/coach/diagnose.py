"""Why a search never ends, misses a path, or returns what is not one."""

from collections import deque
from dataclasses import replace
from itertools import pairwise

from pathlab.coach import syllabus
from pathlab.coach.crashes import why_crash
from pathlab.coach.detours import why_too_long
from pathlab.coach.experiments import DIAGONAL_SLIPS, cures, expansions, observe, progress
from pathlab.coach.judge import Subject, Verdict, flaw
from pathlab.coach.report import Cause
from pathlab.coach.trials import TINY, WALL, Trial, is_small
from pathlab.conventions import Conventions, cell_of
from pathlab.conventions.probing import can_have_a_rim
from pathlab.conventions.roles import is_table, roles_of
from pathlab.heuristics import chebyshev
from pathlab.leash.source import show
from pathlab.spaces import Cell
from pathlab.spaces.steps import MOVES

MOVE_NAMES = ["right", "down", "left", "up", "down-right", "down-left", "up-left", "up-right"]
EDGE_NAMES = ["last column", "bottom row", "first column", "top row"]
AT_THE_EDGE = ("negative_index", "off_map", "wraps")
JUMPS = ("jump", "wraps", "diagonal")
LOST_ENDS = ("no_start", "no_goal", "wrong_ends")


def shared_cause(
    subject: Subject, own: Conventions | None, failures: list[Verdict]
) -> Cause | None:
    """Find one slip that is behind every symptom. ``own`` is what `infer` made of the search."""
    if cause := _global_end(subject, failures):
        return cause
    broken = [v for v in failures if v.broken and v.symptom not in DIAGONAL_SLIPS]
    mutates = any(verdict.kind == "mutates_input" for verdict in broken)  # any copy mends that
    if subject.conventions.takes_steps or mutates or not broken:
        return None

    def mended(changed: Subject) -> bool:
        return cures(changed, broken, entirely=False)

    turned = [(v.trial, [cell[::-1] for cell in v.path]) for v in broken if v.path]
    if len(turned) == len(broken) and not any(flaw(*answer, "")[0] for answer in turned):
        return Cause("swapped_path")
    asked = subject.conventions
    for name in [name for name, value in subject.copy.values.items() if is_table(value)]:
        if mended(
            replace(subject, conventions=replace(asked, globals=(*asked.globals, (name, "map"))))
        ):
            return Cause("ignores_map", {"name": name})
    if own and (called := replace(own, reading=asked.reading, proven=True)) != asked:
        differences = [name for name, value in vars(called).items() if value != vars(asked)[name]]
        fair = replace(subject, conventions=own)
        if own.corner_to_corner or own.terrain > asked.terrain or mended(fair):
            name = _CONVENTIONS.get(tuple(differences), "other_conventions")
            return Cause(name, {"facts": "; ".join(called.describe())})
    if cause := _mixed_up_sides(subject, broken):
        return cause
    if not asked.xy and mended(replace(subject, conventions=replace(asked, xy=True, square=True))):
        return Cause("swapped_lookup")
    return _stray_read(subject)


_CONVENTIONS = {
    ("xy",): "swapped_xy",
    ("free", "wall"): "wall_values",
    ("parameters",): "arguments",
    ("table",): "plain_inputs",
}


def _global_end(subject: Subject, failures: list[Verdict]) -> Cause | None:
    """See whether it works once a global named as an end is set to the end that it is given."""
    way = subject.conventions
    for name in [name for name in subject.copy.values if name not in dict(way.globals)]:
        end = roles_of(name)[0]
        if end in ("start", "goal") and name in subject.copy.globals:
            told = replace(subject, conventions=replace(way, globals=(*way.globals, (name, end))))
            if cures(told, failures):
                return Cause("global_end", {"name": name, "end": end})
    return None


def fenced_in(subject: Subject, failures: list[Verdict]) -> Subject | None:
    """If it goes off the map, return it with walls all round, to tell which other faults stay."""
    way = subject.conventions
    strays = [
        v for v in failures if v.symptom in AT_THE_EDGE or isinstance(v.run.error, IndexError)
    ]
    if not strays or not can_have_a_rim(way):
        return None
    fenced = replace(subject, conventions=replace(way, rim=True, square=True))
    mended = (fenced.judge(v.trial).symptom != v.symptom for v in strays[:4])
    return fenced if any(mended) else None


def is_side_effect(verdict: Verdict, failures: list[Verdict]) -> bool:
    """A path that jumps is no record of the search, so its steps and its cost tell nothing."""
    steps = ("long", "repeated_cell", "through_wall", *DIAGONAL_SLIPS)
    return verdict.symptom in steps and any(other.symptom == "jump" for other in failures)


def cause_of(subject: Subject, shown: Verdict, alike: list[Verdict], every: list[Verdict]) -> Cause:
    """Name the cause of some failures with one symptom, of which ``shown`` is the smallest."""
    symptom, symptoms = shown.symptom, {verdict.symptom for verdict in every}
    if shown.kind == "no_termination":
        return Cause(_why_endless(subject, shown, every))
    if not (walks := _walks(every)) and (cause := _why_never(subject, shown)):
        return cause
    if len(alike) > 2 and shown.kind == "crash" and (cause := _mixed_up_sides(subject, alike)):
        return cause
    if shown.kind == "crash":
        return why_crash(subject, shown, alike, symptoms)
    jumps = [verdict for verdict in every if verdict.symptom in JUMPS]
    if jumps and symptom not in ("same_cell", "reversed") and all(map(_lists_visits, jumps)):
        return Cause("visits")
    is_misstep = symptom in ("through_wall", "jump", "off_map", *DIAGONAL_SLIPS)
    if is_misstep and walks and _only_where_there_is_no_path(symptom, every):
        return Cause("false_path")
    if "false_path" in symptoms and all(_is_made_up(verdict) for verdict in alike):
        return Cause("false_path")
    if symptom in ("false_path", "wraps") and "wraps" in symptoms:
        return Cause("jump" if "jump" in symptoms else "wraps")
    # If it can trace a whole path, and makes one up when there is none, half a path is a miss.
    misses = ("missed", *LOST_ENDS) if walks and "false_path" in symptoms else ("missed",)
    if walks and symptom in LOST_ENDS and symptom not in misses:
        return Cause("wrong_ends")  # other paths are whole, so the walk back may be sound
    if symptom not in (*misses, "long"):
        return Cause(symptom, {"wall": show(subject.conventions.wall)})
    if not walks:  # a short path that loses its ends is empty, and seems to be none
        return Cause(next((name for name in LOST_ENDS if name in symptoms), "never_finds"))
    if blind := _blind_spot(subject, walks):
        return blind
    lost = [verdict for verdict in every if verdict.symptom in misses]
    is_early = any(is_small(verdict.trial) for verdict in lost)
    if shown.broken:
        return Cause("gives_up" if is_early or is_small(shown.trial) else "gives_up_late")
    # What loses whole paths loses the shortest too, so it explains both.
    if is_early and not _mixed_up_sides(subject, lost):
        return Cause("gives_up")
    return why_too_long(subject, shown, alike)


def kept_containers(subject: Subject, failures: list[Verdict]) -> list[str]:
    """Return the names of the lasting lists, sets and dicts whose emptying mends the failures."""
    used, fresh = subject.copy.values, replace(subject).copy.values
    names = [name for name, value in used.items() if isinstance(value, list | set | dict | deque)]
    grown = [name for name in names if len(used[name]) != len(fresh[name])]
    # One that was already full may no longer grow, so the others are tried too.
    for group in filter(None, [grown, *([*grown, name] for name in names if name not in grown)]):
        (fresh_copy := emptied(subject, group)).judge(syllabus.drawn("S..G", subject.rules))
        refills = all(fresh_copy.copy.values[name] for name in group)
        if refills and not any(emptied(subject, group).judge(v.trial).broken for v in failures[:8]):
            return group
    return []


def emptied(subject: Subject, names: list[str]) -> Subject:
    """Return a fresh copy of the search, in which these containers start empty."""
    fresh = replace(subject)
    for name in names:
        fresh.copy.values[name].clear()
    return fresh


def _why_endless(subject: Subject, shown: Verdict, every: list[Verdict]) -> str:
    if shown.run.stopped == "waiting":
        return "waiting"
    trial = shown.trial
    if trial.size > TINY and shown.run.stopped != "memory":
        repeats = shown.run.stopped == "room" or progress(subject, trial).repeats
        return "explodes" if repeats and _walks(every) else "loop"
    looked = [] if shown.run.stopped == "memory" else observe(subject, trial).looked
    # If it has copied the map, its reads tell nothing.
    is_seen = bool(looked) and (trial.best.found or trial.goal not in looked[2:])
    has_stopped_looking = is_seen and len(looked) < 10 * trial.size
    if not trial.best.found:
        if has_stopped_looking:
            return "no_way_out" if _walks(every) else "loop"
        return "endless_no_path" if any(verdict.path for verdict in every) else "endless"
    if any(verdict.run.stopped for verdict in every if not verdict.trial.best.found):
        return "loop" if has_stopped_looking and trial.size > 2 else "endless"
    return "parent_cycle" if has_stopped_looking or not looked else "endless"


def _why_never(subject: Subject, shown: Verdict) -> Cause | None:
    """Watch a search that never finds its way, along one corridor."""
    sight = observe(subject, syllabus.drawn("S....G", subject.rules))
    if not sight.verdict:
        return None
    for name, table in sight.locals.items():
        if isinstance(table, dict) and cell_of(table.get((0, 4))) == (0, 5) and (0, 5) not in table:
            return Cause("parents_backward", {"name": name})
    if shown.kind == "crash" or sight.verdict.kind != "missed_path" or not sight.looked:
        return None
    if (0, 4) in sight.looked:
        return Cause("loses_answer")
    return Cause("stuck") if expansions(subject, sight) == [(0, 0)] else None


def _stray_read(subject: Subject) -> Cause | None:
    """Look for a first step that lands nowhere near the cell that it left."""
    start, goal = (3, 7), (9, 3)
    looked = observe(subject, syllabus.open_map(12, start, goal, subject.rules)).looked
    turned = any(chebyshev(cell, end[::-1]) <= 1 for cell in looked[:2] for end in (start, goal))
    elsewhere = observe(subject, syllabus.open_map(12, (6, 10), goal, subject.rules)).looked
    scans = (0, 0) in looked[:4] or looked[:2] == elsewhere[:2]
    for number, cell in enumerate([] if scans or turned else looked[:6]):
        if min(chebyshev(cell, earlier) for earlier in [start, goal, *looked[:number]]) > 1:
            return Cause("stray_neighbour", {"start": str(start), "cell": str(cell)})
    return None


def _mixed_up_sides(subject: Subject, failures: list[Verdict]) -> Cause | None:
    """See whether failures that come only on oblong maps go once those are padded to squares."""
    way = subject.conventions
    if way.takes_steps or way.corner_to_corner or way.size:
        return None
    shapes = [verdict.trial.space.shape for verdict in failures]
    # A map of one row may be refused for its own sake.
    if any(height == width for height, width in shapes) or max(map(min, shapes)) == 1:
        return None
    if not cures(replace(subject, conventions=replace(way, square=True)), failures, entirely=False):
        return None
    height, width = shape = shapes[0]
    for name, table in observe(subject, failures[0].trial).locals.items():
        if isinstance(table, list) and table and all(isinstance(row, list) for row in table):
            sides = len(table), len(table[0])
            if sides != shape and set(sides) <= set(shape):
                sizes = {"is": f"{sides[0]} by {sides[1]}", "should": f"{height} by {width}"}
                return Cause("table_shape", {"name": name, **sizes})
    return Cause("square_only")


def _walks(verdicts: list[Verdict]) -> list[Verdict]:
    """The verdicts on legal answers of a step or more."""
    legal = (v for v in verdicts if not v.broken or v.kind == "mutates_input")
    return [v for v in legal if v.trial.best.found and v.trial.start != v.trial.goal]


def _only_where_there_is_no_path(symptom: str, every: list[Verdict]) -> bool:
    """Whether it keeps to the rules on many maps that have a path, and breaks them on no such."""
    solvable = [verdict for verdict in every if verdict.trial.best.found]
    return len(solvable) > 40 and all(verdict.symptom != symptom for verdict in solvable)


def _is_made_up(verdict: Verdict) -> bool:
    """Whether it gives just the two ends, where nothing joins them."""
    trial = verdict.trial
    return not trial.best.found and verdict.path == [trial.start, trial.goal]


def _lists_visits(verdict: Verdict) -> bool:
    """Whether each state of the answer follows from some earlier one, if not the last."""
    reachable = {verdict.trial.start}
    for state in verdict.path or []:
        if state not in reachable:
            return False
        reachable.update(dict(verdict.trial.space.successors(state)))
    return True


def _blind_spot(subject: Subject, walks: list[Verdict]) -> Cause | None:
    """Ask for single steps, to find a move that it cannot make or an edge that it cannot enter."""

    height, width = subject.conventions.size or (5, 5)

    def fails(start: Cell, goal: Cell) -> bool:
        rows, cols = zip(start, goal, strict=True)
        costs = tuple(
            tuple(1 if r in rows and c in cols else WALL for c in range(width))
            for r in range(height)
        )
        walled = Trial(costs, start, goal, subject.rules)
        trials = map(subject.fair, [walled, walled.cleared()])
        return all(t and subject.judge(t).symptom in ("missed", "long", *LOST_ENDS) for t in trials)

    paths = (verdict.path or [] for verdict in walks if isinstance(verdict.trial, Trial))
    made = {(b[0] - a[0], b[1] - a[1]) for path in paths for a, b in pairwise(path)}
    moves = zip(MOVES[: subject.rules.moves], MOVE_NAMES, strict=False)
    unseen = ((move, name) for move, name in moves if move not in made)
    if unmade := [name for (r, c), name in unseen if fails((2, 2), (2 + r, 2 + c))]:
        return Cause("missing_move", {"moves": " or ".join(unmade)})
    steps = [((2, width - 2), (2, width - 1)), ((height - 2, 2), (height - 1, 2))]
    steps += [((2, 1), (2, 0)), ((1, 2), (0, 2))]
    closed = [name for step, name in zip(steps, EDGE_NAMES, strict=True) if fails(*step)]
    return Cause("missing_edge", {"edge": " or the ".join(closed)}) if closed else None
