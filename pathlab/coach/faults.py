"""A fault of a search: the smallest trial that shows it, and the words for it."""

from dataclasses import dataclass, replace
from textwrap import indent
from typing import Any

from pathlab.coach.judge import Subject, Verdict
from pathlab.coach.report import Cause
from pathlab.coach.snippets import call_for
from pathlab.coach.trials import TINY, AnyTrial, GraphTrial
from pathlab.leash import Leash
from pathlab.spaces import Graph, Grid, State

# Effort is counted in lines of the learner's code, so that a report is the same on any machine.
SHRINK_EFFORT = 350_000
LINES_PER_CALL = 500  # what the coach's own work on one map is worth
PATIENCE = 10  # times the usual budget, before a call is said to be endless


@dataclass(frozen=True)
class Fault:
    """One way in which a search is wrong.

    Attributes
    ----------
    kind : str
        "crash", "no_termination", "invalid_path", "suboptimal", "missed_path", "mutates_input"
        or "keeps_state".
    grid, start, goal, space
        The table that it was given, if any; the ends; and the same as a `Grid` or a `Graph`.
    got, expected
        What it returned or raised, and a shortest path or None.
    path
        ``got`` as a list of states, where it can be read as one.
    seen, hint, cause
        What happened; the reason, with its lesson; and a short name for that reason.
    snippet
        Code that makes it happen again.
    text
        All of that, as the report tells it.
    """

    kind: str
    grid: Any
    start: State
    goal: State
    space: Grid | Graph
    got: Any
    expected: list[State] | None
    path: list[State] | None
    seen: str
    hint: str
    cause: str
    snippet: str
    text: str


def fault_of(
    subject: Subject, verdict: Verdict, cause: Cause, after: AnyTrial | None = None, setup: str = ""
) -> Fault:
    """Describe a failure. ``after`` is an earlier call that it needs, and ``setup`` comes first."""
    trial, run = verdict.trial, verdict.run
    seen = f"{verdict.seen} {cause.seen}".strip()
    snippet = call_for(subject, trial)
    if verdict.kind == "no_termination":
        seen, warning = _how_endless(subject, verdict)
        snippet += warning
    if verdict.kind == "mutates_input":
        snippet += "\nprint(grid)"
    if after:
        seen = f"went wrong after an earlier call. It {seen}"
        snippet = f"{setup}{call_for(subject, after)}\n{snippet}"
    parts = [f"On this {'graph' if isinstance(trial, GraphTrial) else 'map'} it {seen}"]
    parts += [indent(trial.text(), "    "), cause.hint]
    return Fault(
        kind="keeps_state" if after else verdict.kind,
        grid=subject.values(trial).get("map"),
        start=trial.start,
        goal=trial.goal,
        space=trial.space,
        got=run.error or run.value,
        expected=trial.best.path or None,
        path=verdict.path,
        seen=seen,
        hint=cause.hint,
        cause=cause.name,
        snippet=snippet,
        text="\n\n".join([*parts, f"To see it for yourself:\n{indent(snippet, '    ')}"]),
    )


def smallest(subject: Subject, alike: list[Verdict], witness: Subject | None = None) -> Verdict:
    """Shrink several failures, since one can stall, and return the simplest that comes of it.

    A ``witness``, which is the search with another fault mended, must go on failing too.
    """

    def nature(trial: AnyTrial) -> tuple[bool, bool]:
        # A call that was stopped may only be slow, and that is least likely on the smallest map.
        return trial.start == trial.goal, not (alike[0].run.stopped or trial.best.found)

    typical = min(nature(verdict.trial) for verdict in alike)
    seeds = [verdict for verdict in alike if nature(verdict.trial) == typical]
    shrunk, tried, effort = [], set(), 0
    for verdict in sorted(seeds, key=lambda verdict: verdict.trial.clutter)[:6]:
        candidates = verdict.trial.smaller()
        while effort < SHRINK_EFFORT and (trial := next(candidates, None)):
            fair = trial not in tried and subject.fair(trial) is trial
            if fair and trial.clutter < verdict.trial.clutter and nature(trial) == typical:
                tried.add(trial)
                smaller = subject.judge(trial)
                effort += smaller.run.steps + LINES_PER_CALL
                same = (smaller.kind, smaller.symptom) == (verdict.kind, verdict.symptom)
                if same and (not witness or witness.judge(trial).symptom == verdict.symptom):
                    verdict, candidates = smaller, trial.smaller()
        shrunk.append(verdict)
    return min(shrunk, key=lambda verdict: verdict.trial.clutter)


def _how_endless(subject: Subject, verdict: Verdict) -> tuple[str, str]:
    """Return what was seen, and a warning for the snippet. Only a tiny map can show a true loop."""
    lines, where = subject.budget(verdict.trial), verdict.run.where
    if verdict.run.stopped == "memory":
        return f"filled memory, so it was stopped\n{where}", "  # fills memory: interrupt it"
    if verdict.run.stopped == "room":
        ((name, length),) = verdict.run.crowded.items()
        held = f"had {length:,} entries in `{name}`, for {verdict.trial.size} states"
        return f"{held}, so it was stopped\n{where}", "  # slow"
    if verdict.trial.size <= TINY:
        patient = replace(subject).judge(verdict.trial, leash=Leash(PATIENCE * lines))
        if patient.run.stopped:
            return verdict.seen, "  # never ends: interrupt it"
    return f"was still at work after {lines:,} lines, so it was stopped\n{where}", "  # slow"
