"""Tell a search's own fault from one that comes of calling it, or reading it, in the wrong way."""

from collections import defaultdict
from dataclasses import replace
from itertools import islice, permutations
from typing import Any

from pathlab.coach import syllabus
from pathlab.coach.experiments import observe
from pathlab.coach.faults import Fault
from pathlab.coach.judge import Subject, Verdict
from pathlab.conventions.clues import Clues
from pathlab.conventions.inferring import is_doomed
from pathlab.conventions.probing import BUDGET, OPEN, ROOM
from pathlab.conventions.roles import GOALS, GRAPHS, STARTS
from pathlab.leash import Leash

UNDER_ANY_CONVENTIONS = {"ignores_map", "not_imported", "unknown_name", "parents_backward"}
UNDER_ANY_CONVENTIONS |= {"tie", "unhashable"}
PAIRS = 30  # of the states of its own graph that are tried as ends


def misread(subject: Subject, verdicts: list[Verdict]) -> list[Verdict]:
    """Return the failures that suggest that the coach has not understood a search."""
    asked = [v for v in verdicts if v.trial.start != v.trial.goal]
    if unread := [v for v in asked if v.symptom == "not_a_path"]:
        return unread
    # What was picked out of its answer, and is mostly wrong, may not be the answer at all.
    reading, routes = subject.conventions.reading, [v for v in asked if v.trial.best.found]
    is_picked = reading.part or reading.label is not None or reading.form == "moves"
    wrong = [v for v in routes if v.broken and not v.run.error]
    if not is_picked or 3 * len(wrong) <= len(routes):
        return []
    return [v for v in wrong[:8] if replace(subject).judge(v.trial).broken]  # or it keeps state


def is_sure(subject: Subject, fault: Fault) -> bool:
    """Whether a fault stands, though the search followed no corridor under any conventions."""
    if isinstance(fault.got, UnboundLocalError):  # it may be set once a mark is found
        return False
    if fault.cause in UNDER_ANY_CONVENTIONS:
        return True
    if fault.cause == "through_wall":  # unless it reads no cell, its walls may be written otherwise
        return not observe(subject, syllabus.drawn("S../.../..G", subject.rules)).looked
    if fault.cause == "no_start":
        corridor = syllabus.drawn(OPEN, subject.rules)
        return replace(subject).judge(corridor).path == [corridor.goal]
    if fault.kind == "crash" and is_doomed(subject.fn, subject.conventions, fault.seen):
        return True
    return fault.kind in ("crash", "no_termination") and _fails_on_its_own_graph(subject, fault)


def _fails_on_its_own_graph(subject: Subject, fault: Fault) -> bool:
    """Whether it fails at the same line on the graph beside it, with nothing of ours but ends."""
    way, clues = subject.conventions, Clues(subject.fn)
    if not (clues.graphs and way.roles.intersection(GRAPHS)):
        return False
    values = subject.values(syllabus.graph("SG1", subject.rules))
    values |= {"h": lambda *_: 0, "h table": defaultdict(int)}
    values |= dict.fromkeys(GRAPHS, clues.graphs[0])
    for parameter, (_, role) in zip(clues.parameters, way.parameters, strict=False):
        if role in ("h", "h table", *GRAPHS):
            values[role] = clues.beside.get(parameter.name.lower(), values[role])
        elif role not in STARTS | GOALS:
            return False
    ends = replace(way, globals=tuple(g for g in way.globals if g[1] in STARTS | GOALS))
    for start, goal in islice(permutations(clues.graphs[0], 2), PAIRS):
        values |= {"start": start, "goal": goal, "starts": [start], "goals": [goal]}
        run = _call(replace(subject, conventions=ends), values)
        if run.where and run.where in fault.seen and not isinstance(run.error, KeyError):
            return True
    return False


def _call(subject: Subject, values: dict[str, Any]) -> Leash:
    copy = subject.copy
    leash = Leash(10 * BUDGET, room=10 * ROOM)
    return leash.run(lambda: subject.conventions.call(copy.fn, copy.globals, values))
