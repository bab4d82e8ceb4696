"""Judge a pasted search by its own conventions and rules."""

from dataclasses import replace

from pathlab.coach import doubts, own_example, own_rules
from pathlab.coach.faults import fault_of, smallest
from pathlab.coach.judge import Subject
from pathlab.coach.objects import planner_of
from pathlab.coach.report import NOT_ATTEMPTED, Cause, hint
from pathlab.coach.search_report import Search, SearchReport, is_blank, report_on
from pathlab.coach.survey import survey
from pathlab.coach.trials import Rules
from pathlab.coach.wrappers import wrapper_for
from pathlab.conventions import Conventions
from pathlab.conventions.inferring import Inference
from pathlab.conventions.probing import can_have_a_rim
from pathlab.conventions.refining import has_no_bounds


def review(fn: Search) -> SearchReport:
    """Work out how a pasted search is called and what rules it goes by, and judge it by those.

    The report's ``assumed`` says what they were. If the search needs objects of its own, such as
    nodes or a graph, the report gives a wrapper to paste.

    Examples
    --------
    >>> from pathlab import textbook
    >>> review(textbook.heapq_astar).assumed
    ['it has 4 moves']
    """
    is_a_planner = planner_of(fn) is not None
    if is_a_planner and (isinstance(fn, type) or not callable(fn)):
        return SearchReport(passed=False, text=wrapper_for(fn))
    if isinstance(fn, type):
        raise TypeError(f"No method of {fn.__name__} looks like a search. Give the one that is.")
    if is_blank(fn):
        return SearchReport(passed=False, attempted=False, text=NOT_ATTEMPTED)
    inference = Inference(fn)
    conventions = inference.conventions(least=0)
    if is_a_planner and not (conventions and conventions.proven and not conventions.is_open):
        return SearchReport(passed=False, text=wrapper_for(fn))  # its map is in the object
    if not (conventions and conventions.proven):
        return _in_doubt(fn, inference, conventions)
    if (strict := _with_one_map(conventions)) != conventions:
        report = _by_its_own_rules(inference, strict)
        if [fault.cause for fault in report.faults] == ["ignores_map"]:
            return report
    report = _by_its_own_rules(inference, conventions)
    goes_off = any(fault.cause == "upper_bound" for fault in report.faults)
    if goes_off and _may_rely_on_a_rim(inference, conventions):
        fenced = _by_its_own_rules(inference, replace(conventions, rim=True))
        if fenced.faults:  # these are faults on any map
            return fenced
        return replace(report, text=f"{report.text}\n\nNote: {hint('rim')}") if fenced else report
    return report


def _may_rely_on_a_rim(inference: Inference, way: Conventions) -> bool:
    """Whether it has no test of bounds at all, and no map beside it to show that it needs one."""
    prober = inference.prober
    return can_have_a_rim(way) and not prober.clues.maps and has_no_bounds(prober, way)


def _by_its_own_rules(inference: Inference, conventions: Conventions) -> SearchReport:
    fn = inference.prober.fn
    subject, verdicts = own_rules.by_own_rules(fn, conventions)
    moves = own_rules.describe(subject.rules, conventions)
    if unread := doubts.misread(subject, verdicts):  # then no cause can be trusted
        alike = [verdict for verdict in unread if verdict.symptom == unread[0].symptom]
        fault = fault_of(subject, smallest(subject, alike), Cause("not_a_path"))
        return SearchReport(passed=False, text=wrapper_for(fn, fault))
    assumed = subject.conventions.describe() + moves
    report = report_on(subject, verdicts, asides=own_example.notes(subject), assumed=assumed)
    if doubts.may_come_of_a_guess(subject, report.faults, inference):
        return SearchReport(passed=False, text=wrapper_for(fn, report.faults[0]))
    return report


def _in_doubt(fn: Search, inference: Inference, nearest: Conventions | None) -> SearchReport:
    """Report on a search that followed no corridor: with a fault only if that is sure."""
    likeliest, by_names = None, [fit.conventions for fit in inference.fits.values()][:1]
    for way in dict.fromkeys(filter(None, [Conventions(), *by_names, nearest])):
        subject = Subject(fn, way, Rules())
        report = report_on(subject, survey(subject), assumed=way.describe())
        if not report.faults:
            return report
        if sure := [fault for fault in report.faults if doubts.is_sure(subject, fault, inference)]:
            return report if sure == report.faults else report.only(sure[0])
        if not likeliest or likeliest.cause == "signature" or doubts.is_called_by_name(subject):
            likeliest = report.faults[0]
    return SearchReport(passed=False, text=wrapper_for(fn, likeliest))


def _with_one_map(conventions: Conventions) -> Conventions:
    """To read a global map, when one is given, is a fault and no convention."""
    if all(role != "map" for _, role in conventions.parameters):
        return conventions
    return replace(conventions, globals=tuple(g for g in conventions.globals if g[1] != "map"))
