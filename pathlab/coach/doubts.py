"""Tell a search's own fault from one that comes of calling it, or reading it, in the wrong way."""

from dataclasses import replace
from itertools import pairwise, starmap

from pathlab.coach import own_example, syllabus
from pathlab.coach.diagnose import JUMPS
from pathlab.coach.experiments import observe
from pathlab.coach.faults import Fault
from pathlab.coach.judge import Subject, Verdict
from pathlab.coach.survey import MAX_FAULTS
from pathlab.coach.wrappers import is_a_wrapper
from pathlab.conventions.inferring import Inference
from pathlab.conventions.probing import BUDGET, OPEN
from pathlab.conventions.roles import belies, is_a_guess, is_literal
from pathlab.conventions.uses import tables_inside
from pathlab.heuristics import chebyshev
from pathlab.leash import Leash

UNDER_ANY_CONVENTIONS = {"ignores_map", "not_imported", "unknown_name", "parents_backward"}
UNDER_ANY_CONVENTIONS |= {"tie", "unhashable"}
UNEXPLAINED = ("crash", "too_long", "gives_up", "gives_up_late")


def misread(subject: Subject, verdicts: list[Verdict]) -> list[Verdict]:
    """Return the failures that suggest that the coach has not understood a search."""
    if subject.conventions.is_open or own_example.has_other_walls(subject):  # walls unknown to us
        return [verdict for verdict in verdicts if verdict.kind]
    asked = [v for v in verdicts if v.trial.start != v.trial.goal]
    unknown = [v for v in asked if v.symptom == "not_a_path" or _leaps_on_purpose(subject, v)]
    suspect = unknown or _mostly_wrong(subject, asked)
    return [v for v in suspect[:8] if replace(subject).judge(v.trial).broken]  # or it keeps state


def _leaps_on_purpose(subject: Subject, verdict: Verdict) -> bool:
    """Whether each step of a path that jumps is among its own moves, as a knight's are."""
    if verdict.symptom != "jump" or subject.conventions.takes_steps:
        return False
    steps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(verdict.path or [])}
    return steps <= subject.clues.offsets


def may_come_of_a_guess(subject: Subject, faults: list[Fault], inference: Inference) -> bool:
    """Whether some faults may come of an argument that was a guess, and not of the search."""
    if not faults:
        return False
    filled = subject.conventions.filled(subject.clues.parameters)
    if any(starmap(belies, filled)) or any(_misses_its_own_table(subject, f) for f in faults):
        return True
    if inference.best.perfect and any(fault.cause not in UNEXPLAINED for fault in faults):
        return False
    if not inference.best.perfect and (len(faults) == MAX_FAULTS or is_a_wrapper(subject.fn)):
        return True  # one misreading is likelier than so many slips
    return any(starmap(is_a_guess, filled))


def _misses_its_own_table(subject: Subject, fault: Fault) -> bool:
    """A table that is written inside it knows only its own states."""
    if not isinstance(fault.got, KeyError):
        return False
    return any(f"{name}[" in fault.seen for name in tables_inside(subject.fn))


def _mostly_wrong(subject: Subject, verdicts: list[Verdict]) -> list[Verdict]:
    """What was picked out of its answer, and is often nonsense, may not be the answer at all."""
    reading, routes = subject.conventions.reading, [v for v in verdicts if v.trial.best.found]
    is_picked = reading.part or reading.label is not None or reading.form == "moves"
    wrong = [verdict for verdict in routes if verdict.broken and not verdict.run.error]
    if reading.form == "path":  # only jumps are the sign of a list of visits
        wrong = [verdict for verdict in wrong if verdict.symptom in JUMPS]
    return wrong if is_picked and 3 * len(wrong) > len(routes) else []


def is_sure(subject: Subject, fault: Fault, inference: Inference) -> bool:
    """Whether a fault stands, though the search followed no corridor under any conventions."""
    if is_a_wrapper(subject.fn):  # the slip may be there
        return False
    if isinstance(fault.got, UnboundLocalError):  # it may be set once a mark is found
        return False
    if fault.cause in UNDER_ANY_CONVENTIONS:
        return True
    if fault.cause == "through_wall":  # unless it reads no cell, its walls may be written otherwise
        looked = observe(subject, syllabus.drawn("S../.../..G", subject.rules)).looked
        return "map" in subject.conventions.roles and not looked
    if fault.cause == "stuck":
        return is_called_by_name(subject) and _halts_after_one_round(subject)
    if fault.cause == "no_start" and is_called_by_name(subject):
        corridor = syllabus.drawn(OPEN, subject.rules)
        return replace(subject).judge(corridor).path == [corridor.goal]
    if fault.kind not in ("crash", "no_termination") or not is_called_by_name(subject):
        return False
    if replace(subject).judge(syllabus.drawn(OPEN, subject.rules)).run.on_purpose:
        return False  # it refuses what it is given
    # On a graph, it may crash in some table or h of its own that one step does not need.
    may_be_ours = subject.conventions.takes_steps and fault.kind == "crash"
    if not may_be_ours and _takes_one_step(subject):
        return True
    is_doomed = inference.is_doomed(subject.conventions, fault.seen)
    return is_doomed or own_example.fails_there_too(subject, fault)


def _takes_one_step(subject: Subject) -> bool:
    """Whether it gets to a goal next door, and knows that a wall is in the way of another."""
    step, shut = (subject.fair(syllabus.drawn(text, subject.rules)) for text in ("SG", "S#G"))
    if not (step and shut):
        return False
    there, barred = (replace(subject).judge(trial).path for trial in (step, shut))
    return step.goal in (there or ()) and barred == []


def _halts_after_one_round(subject: Subject) -> bool:
    """Whether it does more with a free neighbour than with a wall, and nothing with what is next.

    Had its walls been misread, it would treat those two alike.
    """

    def lines(middle: str) -> set[int]:
        trial = subject.fair(syllabus.drawn(f"#######/#{middle}#/#######", subject.rules))
        leash = Leash(BUDGET, every_line=True)
        return replace(subject).judge(trial, leash=leash).run.lines if trial else set()

    sight = observe(subject, syllabus.open_map(9, (4, 4), (8, 1), subject.rules))
    if "h" in subject.conventions.roles and not sight.estimates:
        return False  # what it wanted was not a function
    stays = all(chebyshev(cell, (4, 4)) <= 1 or cell == (8, 1) for cell in sight.looked)
    return stays and len(lines("S...G")) > len(lines("S#..G"))


def is_called_by_name(subject: Subject) -> bool:
    """Whether it is given only what its names ask for, with no marks and no fixed values."""
    way = subject.conventions
    filled = way.filled(subject.clues.parameters)
    is_unasked = any(is_literal(role) or is_a_guess(name, role) for name, role in filled)
    return way.marks == (None, None) and not is_unasked
