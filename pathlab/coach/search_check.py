"""Find where a learner's search goes wrong, by the rules asked for or by its own."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, Self

from pathlab.coach import own_rules, syllabus
from pathlab.coach.advice import NOT_AIMED, advice
from pathlab.coach.experiments import observe
from pathlab.coach.faults import Fault, fault_of, smallest
from pathlab.coach.judge import Subject, Verdict
from pathlab.coach.report import NOT_ATTEMPTED, Cause, Report, hint
from pathlab.coach.survey import faults_in, survey
from pathlab.coach.trials import Rules
from pathlab.coach.wrappers import wrapper_for
from pathlab.conventions import Conventions, infer, takes_successors
from pathlab.conventions.roles import parameters_of
from pathlab.leash.source import show

Search = Callable[..., Any]
BEST_FAILING_SCORE = 0.8
# While its conventions are in doubt, any cause but these may be the coach's own doing.
UNDER_ANY_CONVENTIONS = {"ignores_map", "not_imported", "unknown_name", "parents_backward"}
UNDER_ANY_CONVENTIONS |= {"tie", "unhashable"}


@dataclass(repr=False, eq=False, kw_only=True)
class SearchReport(Report):
    """A `Report` on a search.

    Attributes
    ----------
    faults : list of Fault
    advice : dict
        Notes by name, such as those on the work that a correct search wastes.
    assumed : list of str
        The conventions and rules that `review` judged it by.
    """

    name: str = "your_search"
    faults: list[Fault] = field(default_factory=list)
    advice: dict[str, str] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)

    @property
    def notes(self) -> list[str]:
        """The text of each piece of advice."""
        return list(self.advice.values())

    def only(self, fault: Fault) -> Self:
        """Return the report on one of its faults alone."""
        draw = partial(_draw, [fault], self.name)
        return replace(self, text=f"Not yet. {fault.text}", faults=[fault], draw=draw)

    def as_astar(self) -> Self:
        """Return the report, failed if the paths are right but h does not aim the search."""
        for name in self.advice.keys() & NOT_AIMED:
            text = f"Not yet. Its paths are all shortest, but it is not A*. {self.advice[name]}"
            return replace(self, passed=False, text=text, credit=BEST_FAILING_SCORE)
        return self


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
    if _is_blank(fn):
        return SearchReport(passed=False, attempted=False, text=NOT_ATTEMPTED)
    conventions = Conventions(free=1, wall=math.inf, terrain=True) if terrain else Conventions()
    if takes_successors(fn):
        conventions, rules = _course_form(fn), replace(rules, terrain=True)
    subject = Subject(fn, conventions, rules)
    verdicts = survey(subject)
    if conventions.takes_steps or not _has_faults(verdicts):
        return _report(subject, verdicts)
    if not (own := infer(fn)):
        return _report(subject, verdicts)
    return _report(subject, verdicts, own, notes=_under_other_rules(subject, own))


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
    if _is_blank(fn):
        return SearchReport(passed=False, attempted=False, text=NOT_ATTEMPTED)
    if isinstance(fn, type):
        return SearchReport(passed=False, text=wrapper_for(fn))
    conventions = infer(fn, least=0)
    if not (conventions and conventions.proven):
        return _in_doubt(fn, conventions)
    if (strict := _with_one_map(conventions)) != conventions:
        report = _by_its_own_rules(fn, strict)
        if [fault.cause for fault in report.faults] == ["ignores_map"]:
            return report
    return _by_its_own_rules(fn, conventions)


def _by_its_own_rules(fn: Search, conventions: Conventions) -> SearchReport:
    subject, verdicts = own_rules.by_own_rules(fn, conventions)
    moves = own_rules.describe(subject.rules, conventions)
    unread = [v for v in verdicts if v.symptom == "not_a_path" and v.trial.start != v.trial.goal]
    if unread:  # the coach may be reading its answers wrongly, and then no cause can be trusted
        fault = fault_of(subject, smallest(subject, unread), Cause("not_a_path"))
        return SearchReport(passed=False, text=wrapper_for(fn, fault))
    return _report(subject, verdicts, assumed=subject.conventions.describe() + moves)


def _in_doubt(fn: Search, nearest: Conventions | None) -> SearchReport:
    """Report on a search that followed no corridor: with a fault only if that is sure."""
    guesses = []
    for way in filter(None, [Conventions(), nearest]):
        subject = Subject(fn, way, Rules())
        report = _report(subject, survey(subject), assumed=way.describe())
        if not report.faults:
            return report
        if sure := [fault for fault in report.faults if _is_sure(subject, fault)]:
            return report if sure == report.faults else report.only(sure[0])
        guesses += report.faults
    return SearchReport(passed=False, text=wrapper_for(fn, guesses[0]))


def _with_one_map(conventions: Conventions) -> Conventions:
    """To read a global map, when one is given, is a fault and no convention."""
    if all(role != "map" for _, role in conventions.parameters):
        return conventions
    return replace(conventions, globals=tuple(g for g in conventions.globals if g[1] != "map"))


def _is_sure(subject: Subject, fault: Fault) -> bool:
    if isinstance(fault.got, UnboundLocalError):  # it may be set once a mark is found
        return False
    if fault.cause == "through_wall":  # unless it reads no cell, its walls may be written otherwise
        return not observe(subject, syllabus.drawn("S../.../..G", subject.rules)).looked
    return fault.cause in UNDER_ANY_CONVENTIONS


def _is_blank(fn: Any) -> bool:
    if fn is not ... and not callable(fn):
        raise TypeError(f"{show(fn)} is not a function. Give its name alone, with no brackets.")
    return fn is ...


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


def _report(
    subject: Subject,
    verdicts: list[Verdict],
    own: Conventions | None = None,
    notes: dict[str, str] | None = None,
    assumed: list[str] | None = None,
) -> SearchReport:
    last, name = verdicts[-1], subject.name
    if last.kind and last.run.unfinished:
        return SearchReport(passed=False, attempted=False, text=NOT_ATTEMPTED)
    if last.run.stopped == "time":
        return SearchReport(passed=False, text=hint("too_slow", name=name) + f"\n{last.run.where}")
    faults = faults_in(subject, verdicts, own)
    notes = (notes or {}) if faults else advice(subject)
    if subject.copy.pauses:
        notes["pauses"] = hint("pauses")
    if any(verdict.run.printed for verdict in verdicts) and not assumed:
        notes["prints"] = "What it prints is hidden during the check."
    if len(faults) > 1:
        parts = [f"Not yet. {name} has {len(faults)} faults."]
        parts += [f"{number}. {fault.text}" for number, fault in enumerate(faults, 1)]
    elif faults:
        parts = [f"Not yet. {name} has a fault.", faults[0].text]
    else:
        bound = subject.rules.bound
        path = "a shortest path" if bound == 1 else f"a path within {bound:g} times the best"
        parts = [f"Correct. {name} found {path}, or rightly none, on every map."]
    if assumed:
        parts.insert(1, f"The coach took it that {'; '.join(assumed)}.")
    return SearchReport(
        passed=not faults,
        text="\n\n".join(parts + [f"Note: {note}" for note in notes.values()]),
        credit=BEST_FAILING_SCORE * _share_right(verdicts),
        name=name,
        faults=faults,
        advice=notes,
        assumed=assumed or [],
        draw=partial(_draw, faults, name) if faults else None,
        caption="Each map above, with the search's answer beside a shortest path.",
    )


def _draw(faults: list[Fault], name: str) -> Any:
    from pathlab.coach.pictures import draw_faults  # matplotlib loads only when it is needed

    return draw_faults(faults, name)


def _share_right(verdicts: list[Verdict]) -> float:
    """The share of the paths asked for that it found. One that is too long counts as half."""
    asked = [verdict for verdict in verdicts if verdict.trial.best.found]
    return sum({"": 1, "suboptimal": 0.5}.get(v.kind, 0) for v in asked) / max(len(asked), 1)
