"""Judge a search strictly, by the rules asked for."""

import math
from dataclasses import replace
from typing import Literal

from pathlab.coach import own_rules
from pathlab.coach.judge import Subject, Verdict
from pathlab.coach.report import NOT_ATTEMPTED, hint
from pathlab.coach.search_report import Search, SearchReport, is_blank, report_on
from pathlab.coach.survey import survey
from pathlab.coach.trials import Rules
from pathlab.conventions import Conventions, infer, takes_successors
from pathlab.conventions.roles import parameters_of


def check_search(
    fn: Search,
    *,
    moves: int = 4,
    terrain: bool = False,
    cut_corners: bool | Literal["always"] = False,
    diagonal_cost: float = math.sqrt(2),
    bound: float = 1,
) -> SearchReport:
    """Try a search on hundreds of maps, strictly, and explain each fault on a small one.

    Parameters
    ----------
    fn
        ``fn(grid, start, goal)``, where ``grid`` is a list of lists with 1 for a wall; or the
        course's form, ``fn(successors, start, goal, h)``, which is also tried on graphs. It returns
        any shortest path as a list of states, both ends included, or None or [] for no path.
    moves, cut_corners, diagonal_cost
        The rules of movement, as on a `Grid`.
    terrain
        If True, ``grid`` holds the cost to enter each cell, 1 to 9, and ``math.inf`` for a wall.
    bound
        A path may cost this many times the best, as weighted A*'s may.

    Examples
    --------
    >>> from pathlab import textbook
    >>> check_search(textbook.heapq_astar).passed
    True
    >>> [fault.kind for fault in check_search(textbook.node_list_astar).faults]
    ['suboptimal']
    """
    rules = Rules(moves, bool(terrain), cut_corners, diagonal_cost, bound)
    rules.grid([[1]], (0, 0), (0, 0))  # a Grid refuses rules that make no sense
    if not bound >= 1:
        raise ValueError(f"bound={bound!r} asks for better than the best: use 1 or more.")
    if is_blank(fn):
        return SearchReport(passed=False, attempted=False, text=NOT_ATTEMPTED)
    conventions = Conventions(free=1, wall=math.inf, terrain=True) if terrain else Conventions()
    if takes_successors(fn):
        conventions, rules = _course_form(fn), replace(rules, terrain=True)
    subject = Subject(fn, conventions, rules)
    verdicts = survey(subject)
    if conventions.takes_steps or not _has_faults(verdicts):
        return report_on(subject, verdicts)
    if not (own := infer(fn)):
        return report_on(subject, verdicts)
    return report_on(subject, verdicts, own, notes=_under_other_rules(subject, own))


def _course_form(fn: Search) -> Conventions:
    fourth = parameters_of(fn)[3:4]
    roles = ["successors", "start", "goal"]
    if any(p.default is p.empty or not p.default or callable(p.default) for p in fourth):
        roles.append("h")
    return Conventions(tuple(("", role) for role in roles))


def _has_faults(verdicts: list[Verdict]) -> bool:
    last = verdicts[-1].run
    return any(v.kind for v in verdicts) and not (
        last.unfinished or last.stopped in ("time", "memory")
    )


def _under_other_rules(asked: Subject, own: Conventions) -> dict[str, str]:
    """Say so if a search that fails goes by other rules, and whether it is right by those."""
    rules = own_rules.candidates(asked.fn, own)[0]
    same_rules = rules == replace(asked.rules, bound=1)
    if same_rules and set(own.describe()) == set(asked.conventions.describe()):
        return {}
    subject, verdicts = own_rules.by_own_rules(asked.fn, own)
    moves = [] if same_rules else own_rules.describe(subject.rules, own)
    facts = "; ".join(subject.conventions.describe() + moves)
    if any(verdict.kind for verdict in verdicts):
        return {} if same_rules else {"other_rules_fail": hint("other_rules_fail", facts=facts)}
    options = {k: v for k, v in vars(subject.rules).items() if v != vars(Rules())[k]}
    call = ", ".join([subject.name, *(f"{name}={value!r}" for name, value in options.items())])
    ask = "" if same_rules else f" To ask for those moves and costs, use check_search({call})."
    return {"other_rules": hint("other_rules", facts=facts) + ask}
