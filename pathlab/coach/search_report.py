"""What the coach says of a search, once it has been tried."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

from pathlab.coach.advice import NOT_AIMED, advice
from pathlab.coach.faults import Fault
from pathlab.coach.judge import Subject, Verdict
from pathlab.coach.report import NOT_ATTEMPTED, Report, hint
from pathlab.coach.survey import faults_in
from pathlab.conventions import Conventions
from pathlab.leash.source import show

Search = Callable[..., Any]
BEST_FAILING_SCORE = 0.8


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


def is_blank(fn: Any) -> bool:
    if fn is not ... and not callable(fn):
        raise TypeError(f"{show(fn)} is not a function. Give its name alone, with no brackets.")
    return fn is ...


def report_on(
    subject: Subject,
    verdicts: list[Verdict],
    own: Conventions | None = None,
    notes: dict[str, str] | None = None,
    assumed: list[str] | None = None,
    asides: dict[str, str] | None = None,
) -> SearchReport:
    """Write the report. ``notes`` are added if it fails, and ``asides`` in any case."""
    last, name = verdicts[-1], subject.name
    if last.kind and last.run.unfinished:
        return SearchReport(passed=False, attempted=False, text=NOT_ATTEMPTED)
    if last.run.stopped == "time":
        return SearchReport(passed=False, text=hint("too_slow", name=name) + f"\n{last.run.where}")
    faults = faults_in(subject, verdicts, own)
    notes = ((notes or {}) if faults else advice(subject)) | (asides or {})
    notes |= {v.symptom: hint(v.symptom) for v in verdicts if v.symptom and not v.kind}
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
