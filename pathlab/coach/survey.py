"""Try a search on every trial, and gather its failures into a few faults."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise

from pathlab.coach import diagnose, syllabus
from pathlab.coach.experiments import is_only_slow, progress
from pathlab.coach.faults import Fault, fault_of, smallest
from pathlab.coach.judge import Subject, Verdict
from pathlab.coach.report import Cause
from pathlab.coach.trials import AnyTrial, Trial, is_small
from pathlab.conventions import Conventions
from pathlab.conventions.roles import GRAPHS

RANDOM_EFFORT = 600_000  # lines of the learner's code, after which the random maps end
MAX_FAILURES = 24  # each ends them sooner, since then only a cause is sought
MAX_ENDLESS = 3  # among the trials that have a path, and among those that have none
BUSY = 100  # lines for each cell, which one expansion does not take
MAX_FAULTS = 4
OF_H = ("greedy", "squared", "h_in_g")


def survey(subject: Subject) -> list[Verdict]:
    """Return the verdicts on the designed trials, and on as many random ones as are needed."""
    conventions = subject.conventions
    designed, scattered = syllabus.maps(
        subject.rules, conventions.corner_to_corner, conventions.size
    )
    strict = conventions.reading.form == "strict"
    if conventions.takes_steps and (strict or _takes_names(subject)):
        designed = designed[:3] + syllabus.graphs(subject.rules, strict) + designed[3:]
    verdicts: list[Verdict] = []
    effort, failures, endless = 0, 0, {True: 0, False: 0}
    too_large = math.inf  # for a search that is merely slow
    trials = chain(designed, _if_it_repeats(subject, verdicts), scattered)
    for number, asked in enumerate(trials):
        trial = subject.fair(asked)
        # Waiting out a loop again, or on a large map, is slow and shows nothing new.
        if not trial or endless[trial.best.found] >= MAX_ENDLESS:
            continue
        if trial.size > 50 and any(endless.values()):
            continue
        if trial.size >= too_large:
            continue
        verdict = subject.judge(trial)
        if slowness := _slowness(subject, verdict):
            too_large = trial.size // 2
            verdicts.append(Verdict(trial, verdict.run, None, symptom=slowness))
            continue
        verdicts.append(verdict)
        endless[trial.best.found] += bool(verdict.run.stopped)
        failures += bool(verdict.kind)
        if verdict.kind and (verdict.run.unfinished or _too_dear_to_repeat(verdict)):
            break
        if number >= len(designed):
            effort += verdict.run.steps
            if effort / RANDOM_EFFORT + failures / MAX_FAILURES > 1:
                break
    return verdicts


def faults_in(subject: Subject, verdicts: list[Verdict], own: Conventions | None) -> list[Fault]:
    """Return a fault for each cause. ``own`` is what `infer` made of the search."""
    failures = [verdict for verdict in verdicts if verdict.kind]
    if not failures:
        return []
    if _too_dear_to_repeat(last := failures[-1]):
        return [fault_of(subject, last, diagnose.cause_of(subject, last, [last], verdicts))]
    if kept := _kept_state(subject, verdicts, failures):
        return [kept]
    groups: dict[tuple[str, str], list[Verdict]] = {}
    for verdict in sorted(failures, key=lambda verdict: verdict.trial.start == verdict.trial.goal):
        groups.setdefault((verdict.kind, verdict.symptom), []).append(verdict)
    if shared := diagnose.shared_cause(subject, own, failures):
        return [fault_of(subject, smallest(subject, next(iter(groups.values()))), shared)]
    causes: dict[str, tuple[Verdict, Cause]] = {}
    fenced = diagnose.fenced_in(subject, failures)
    for alike in groups.values():
        if diagnose.is_side_effect(alike[0], failures):
            continue
        witness = None if alike[0].symptom in diagnose.AT_THE_EDGE else fenced
        if witness and not isinstance(alike[0].run.error, IndexError):
            alike = [v for v in alike[:12] if witness.judge(v.trial).symptom == v.symptom]
        else:
            witness = None
        if not alike:
            continue  # it goes once the edge of the map is mended
        if causes and alike[0].symptom == "same_cell" and _fails_next_door(subject):
            continue
        shown = smallest(subject, alike, witness)
        cause = diagnose.cause_of(subject, shown, alike, verdicts)
        on_maps = [verdict for verdict in alike if isinstance(verdict.trial, Trial)]
        if cause.name in OF_H and on_maps and not isinstance(shown.trial, Trial):
            shown = smallest(subject, on_maps)  # a small graph's h is often 0
        is_plainer = cause.name == shown.symptom or (cause.name, shown.symptom) == (
            "visits",
            "jump",
        )
        if cause.name not in causes or is_plainer:
            causes[cause.name] = shown, cause
    return [fault_of(subject, *found) for found in list(causes.values())[:MAX_FAULTS]]


def _if_it_repeats(subject: Subject, verdicts: list[Verdict]) -> Iterator[AnyTrial]:
    """Yield a harder map for a search that is right so far, but expands the same cells often."""
    if not verdicts or any(verdict.symptom for verdict in verdicts):
        return
    last = verdicts[-1]
    if last.run.steps > BUSY * last.trial.size and progress(subject, last.trial).repeats:
        yield syllabus.drawn(syllabus.WALLED_IN_NEAR, subject.rules)


def _slowness(subject: Subject, verdict: Verdict) -> str:
    """Name the note for a call that was stopped on a large trial, unless that is a fault."""
    if verdict.run.stopped not in ("steps", "room") or is_small(verdict.trial):
        return ""
    if is_only_slow(subject, verdict.trial):
        return "slow"
    # A graph that is typed in is seldom so large, or so full of ties.
    is_typed_in = subject.conventions.roles.intersection(GRAPHS)
    return "repeats" if is_typed_in and verdict.trial.size > 64 else ""


def _fails_next_door(subject: Subject) -> bool:
    """Whether it fails one step from the goal, so that failing on the goal is nothing new."""
    steps = (subject.fair(syllabus.drawn(text, subject.rules)) for text in ("SG", "../SG"))
    return any(step and replace(subject).judge(step).broken for step in steps)


def _takes_names(subject: Subject) -> bool:
    """Whether its states may be anything, where some searches need coordinates."""
    return not replace(subject).judge(syllabus.graph("SA1,AS1,AG1,GA1", subject.rules)).run.error


def _too_dear_to_repeat(verdict: Verdict) -> bool:
    """Filling memory takes a while, and is worth doing again only to shrink a large map."""
    stopped = verdict.run.stopped
    return stopped == "time" or (stopped == "memory" and is_small(verdict.trial))


def _kept_state(subject: Subject, verdicts: list[Verdict], failures: list[Verdict]) -> Fault | None:
    """Look for a wrong answer that depends on the calls before it."""
    broken = [verdict for verdict in failures if verdict.broken and not verdict.run.stopped]
    names = diagnose.kept_containers(subject, broken) if broken else []
    sample = [*failures[:8], *{v.symptom: v for v in reversed(failures[8:])}.values()]
    sample = [v for v in sample if is_small(v.trial) or not v.run.stopped]
    forgets = [v for v in sample if not diagnose.emptied(subject, names).judge(v.trial).kind]
    if not forgets:
        return None
    visible = [name for name in names if name in subject.copy.globals]
    setup = "".join(f"{name}.clear()\n" for name in visible)
    quoted = " or ".join(f"`{name}`" for name in names)
    cause = Cause("kept_container", {"names": quoted}) if names else Cause("keeps_state")
    for first, second in pairwise(verdict.trial for verdict in verdicts[:40]):
        (fresh := diagnose.emptied(subject, names)).judge(first)
        late = fresh.judge(second)
        if late.kind and not diagnose.emptied(subject, names).judge(second).kind:
            return fault_of(subject, late, cause, first, setup)
    earlier = verdicts[max(verdicts.index(forgets[0]) - 1, 0)].trial
    return fault_of(subject, forgets[0], cause, earlier, setup)
