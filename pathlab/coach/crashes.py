"""Why a search raises an error."""

from dataclasses import replace

from pathlab.coach import syllabus
from pathlab.coach.experiments import cures, observe, with_sound_queue
from pathlab.coach.judge import Subject, Verdict
from pathlab.coach.report import Cause
from pathlab.conventions import cell_of
from pathlab.conventions.probing import can_have_a_rim
from pathlab.conventions.roles import parameters_of
from pathlab.leash.source import missing_import, show
from pathlab.leash.taming import Tame


def why_crash(subject: Subject, shown: Verdict, alike: list[Verdict], symptoms: set[str]) -> Cause:
    """Name the cause of some crashes at one line. ``symptoms`` are those of all its failures."""
    error, trial = shown.run.error, shown.trial
    if line := missing_import(error):
        return Cause("not_imported", {"line": line})
    has_paths = any(verdict.trial.best.found for verdict in alike)
    if isinstance(error, NameError) and (has_paths or not isinstance(error, UnboundLocalError)):
        return Cause("unknown_name")
    if shown.run.stopped or isinstance(error, RecursionError):
        return Cause("recursion")
    whole = replace(subject, conventions=replace(subject.conventions, sparse=False))
    if subject.conventions.sparse and cures(whole, alike, entirely=False):
        return Cause("no_entry")
    if isinstance(error, TypeError):
        if not shown.run.ran and parameters_of(subject.fn):
            return Cause("signature")
        by_priority = with_sound_queue(subject, lambda entry: entry[0])
        if cures(by_priority, alike, entirely=False):
            return Cause("tie")
        if cures(_with_hashes(subject), alike, entirely=False):
            return Cause("unhashable")
    if isinstance(error, IndexError) and (edge := _edge_crossed(subject, shown, alike, symptoms)):
        return Cause(edge)
    if not has_paths:
        return Cause("crash_no_path")
    if all(verdict.trial.start == verdict.trial.goal for verdict in alike):
        return Cause("crash_same_cell")
    if isinstance(error, KeyError) and error.args and error.args[0] is not None:
        key = error.args[0]
        if key == trial.start:
            return Cause("missing_start")
        road = syllabus.drawn("S....G", subject.rules)
        second = subject.conventions.spelling(road.space).write((0, 1))
        at_once = getattr(replace(subject).judge(road).run.error, "args", ()) == (second,)
        if key in dict(trial.space.successors(trial.start)) and at_once:
            return Cause("missing_child", {"key": show(key)})
    return Cause("crash")


def _edge_crossed(
    subject: Subject, shown: Verdict, alike: list[Verdict], symptoms: set[str]
) -> str:
    """Name the missing test of bounds, if a crash comes of going off the map."""
    way = subject.conventions
    if way.takes_steps:
        return ""
    height, width = shown.trial.space.shape
    for row, col in observe(subject, shown.trial).looked[-1:]:
        has_room = any(min(verdict.trial.space.shape) > 1 for verdict in alike)
        if has_room and (row >= height or col >= width):
            return "upper_bound"
        if row < -height or col < -width:
            return "negative_index"
    # Its reads of a copy, or of a table of its own, cannot be seen.
    if "negative_index" in symptoms and can_have_a_rim(way):
        fenced = replace(subject, conventions=replace(way, rim=True))
        if cures(fenced, alike, entirely=False):
            return "negative_index" if _copes_at_the_far_corner(subject) else "upper_bound"
    return ""


def _copes_at_the_far_corner(subject: Subject) -> bool:
    trial = subject.fair(syllabus.drawn("###/#G#/##S", subject.rules))
    return not (trial and isinstance(replace(subject).judge(trial).run.error, IndexError))


def _with_hashes(subject: Subject) -> Subject:
    def add_hashes(copy: Tame) -> None:
        for name, kind in copy.values.items():
            is_copied = isinstance(kind, type) and kind is not subject.copy.values[name]
            if is_copied and vars(kind).get("__hash__", 0) is None:
                kind.__hash__ = lambda node: hash(cell_of(node))

    return replace(subject, alter=add_hashes)
