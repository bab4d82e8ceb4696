"""Work out a search's conventions, by a best-first search among them.

It begins with what the names suggest, and changes one thing at a time. A change is followed up
if the search gets further with it, so conventions that differ in several things are found too.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, takewhile
from typing import Any

from pathlab.conventions import refining
from pathlab.conventions.answers import Reading
from pathlab.conventions.calling import Conventions
from pathlab.conventions.clues import Clues
from pathlab.conventions.guessing import guesses, guesses_without_a_map
from pathlab.conventions.probing import BUDGET, ENOUGH, SPENT, Fit, Prober
from pathlab.conventions.roles import GOALS, SOURCES, STARTS, is_literal, parameters_of, roles_of
from pathlab.conventions.variations import simplifications, variations
from pathlab.heuristics import chebyshev
from pathlab.leash import Leash
from pathlab.leash.copying import Copy
from pathlab.spaces import Cell

EFFORT = 4_000_000  # lines for all calls
ROUNDS = (8, 10)  # from the likeliest guess, and from all the others
MAX_HOPPERS = 40  # conventions that are tried on a few steps
_OF_TYPES = "raised (Value|Type|Attribute)Error"
_OF_WHAT_IS_GIVEN = r"attribute|NoneType|got 2|\b(tuple|list|str|string|dict|set|function)\b"


def infer(fn: Any, least: int = ENOUGH) -> Conventions | None:
    """Return the conventions under which a search behaves as one, or None if none were found."""
    return Inference(fn).conventions(least)


def takes_successors(fn: Any) -> bool:
    """Whether a search's first argument is a function, as in the course's form."""
    parameters, asked = parameters_of(fn), list[Cell]()
    if parameters and roles_of(parameters[0].name)[0] in ("successors", "neighbours"):
        return True

    def successors(cell: Cell) -> list[Any]:
        asked.append(cell)
        return []

    arguments = [successors, (0, 0), (0, 1), chebyshev]
    copy, required = Copy(fn), sum(p.default is p.empty for p in parameters)
    Leash(BUDGET).run(lambda: copy.fn(*arguments[: max(3, required)]))
    return bool(asked)


class Inference:
    """All the conventions that a search was tried under, and how each suited it."""

    def __init__(self, fn: Any) -> None:
        self.prober, self.best = Prober(fn), Fit(Conventions(), solved=-1)
        self.fits: dict[Conventions, Fit] = {}
        self.frontier: list[Fit] = []
        self.expanded: set[Conventions] = set()
        self.errors: set[str] = set()
        guessed = list(self._tried(guesses(self.prober.clues)))
        # A wrong guess may run further than the right one, so the likeliest has a turn to itself.
        for newcomers, rounds in zip([guessed[:1], guessed[1:]], ROUNDS, strict=True):
            self.frontier += newcomers
            for _ in range(rounds):
                self._expand()
        if self.best.solved <= 0:
            affordable = takewhile(lambda _: self.prober.effort < SPENT, self._last_resorts())
            self.best = next(filter(None, affordable), self.best)

    def conventions(self, least: int) -> Conventions | None:
        """Return the best: unproven if they lead to no path, but over the ``least`` cells."""
        if self.best.conventions.is_open:
            return refining.with_its_size(self.prober, self.best.conventions)
        if self.best.solved > 0:
            return refining.refined(self.prober, _plainest(self.prober, self.best).conventions)
        is_near = self.fits and self.best.explored >= least
        return replace(self.best.conventions, proven=False) if is_near else None

    def is_doomed(self, way: Conventions, trouble: str) -> bool:
        """Whether each call for the same task that gets to a line fails there in the same words.

        A crash that comes of what it is given changes when that does, as from a tuple to a list.
        """
        what, _, where = trouble.partition("\n")
        if not re.match(_OF_TYPES, what) or re.search(_OF_WHAT_IS_GIVEN, what):
            return False  # all that was tried may lack a key, or be of the wrong kind
        lines = {int(line) for line in re.findall(r"^ +line (\d+),", where)}
        fits = (fit for fit in self.fits.values() if _task(fit.conventions) == _task(way))
        errors = [fit.error for fit in fits if fit.lines & lines]
        others = [e for e in errors if e != trouble and (re.match(_OF_TYPES, e) or where not in e)]
        return errors.count(trouble) > 4 and not others

    def _last_resorts(self) -> Iterator[Fit | None]:
        """It may know no walls, or be too broken to go far."""
        yield from map(self.prober.fit_on_open_ground, guesses_without_a_map(self.prober.clues))
        lost = (fit for fit in self.fits.values() if fit.lines and fit.explored <= ENOUGH)
        calm = (fit.conventions for fit in lost if "raised" not in fit.error)
        plain = (way for way in calm if _assumes_little(way, self.prober.clues))
        yield from map(self.prober.fit_on_a_hop, islice(plain, MAX_HOPPERS))

    def _tried(self, ways: Iterable[Conventions]) -> Iterator[Fit]:
        """Yield the fit of each, until one is perfect or the effort is spent."""
        for way in ways:
            if self.best.perfect or self.prober.effort > EFFORT:
                return
            if way not in self.fits:
                self.fits[way] = _honest_fit(self.prober, way)
                self.best = max(self.best, self.fits[way], key=_score)
            yield self.fits[way]

    def _expand(self) -> None:
        """Try the neighbours of the best that waits, unless it has no hope of beating the best."""
        waiting = (fit for fit in self.frontier if fit.conventions not in self.expanded)
        parent = max(waiting, key=_score, default=None)
        if not parent or (self.best.solved and not parent.solved):
            return
        self.expanded.add(parent.conventions)
        self.errors.add(parent.error)
        unread = replace(parent.conventions, reading=Reading(), soft=False)
        for child in self._tried(variations(unread, self.prober.clues)):
            # To fail in a new way, on the same line, may be progress too.
            is_new = child.score == parent.score and child.error not in self.errors
            if child.score > parent.score or is_new:
                self.frontier.append(child)
                self.errors.add(child.error)


def _assumes_little(way: Conventions, clues: Clues) -> bool:
    """Whether it is told its ends, on usual ground, and no number that could limit its reach."""
    if way.free not in (0, 1, ".", " ", *clues.drawn):
        return False
    has_ends = way.roles & STARTS and way.roles & GOALS and way.marks == (None, None)
    return bool(has_ends) and not (way.size or way.rim or any(map(is_literal, way.roles)))


def _task(way: Conventions) -> tuple[bool, list[str]]:
    """Whether it searches a graph, and what it is given besides that or a map."""
    return way.takes_steps, ["" if role in SOURCES else role for _, role in way.parameters]


def _score(fit: Fit) -> tuple[int, ...]:
    return fit.score


def _honest_fit(prober: Prober, way: Conventions) -> Fit:
    """Walls round a map hide a faulty test of its bounds, which is not a convention."""
    unfit = Fit(replace(way, reading=Reading("path")))
    if _hides_a_name_error(prober.clues, way):
        return unfit
    fit = prober.fit(way)
    if way.corner_to_corner or not fit.solved or not (way.rim or way.size):
        return fit
    if way.rim and refining.has_no_bounds(prober, fit.conventions):
        return fit
    if way.size and (size := refining.fixed_size(prober, fit.conventions)):
        return prober.fit(replace(way, size=size))
    return unfit


def _hides_a_name_error(clues: Clues, way: Conventions) -> bool:
    """A global that is not set is a fault, unless it is an end or the map was left out too."""
    unset = {role for name, role in way.globals if name in clues.unset}
    others = {role for _, role in way.parameters}
    others |= {role for name, role in way.globals if name not in clues.left_out}
    return bool(unset & others or (others & SOURCES and unset - {"start", "goal"}))


def _plainest(prober: Prober, fit: Fit) -> Fit:
    """Undo each change that proves not to be needed."""
    for change in simplifications(fit.conventions, prober.clues):
        if (other := change(fit.conventions)) != fit.conventions:
            plainer = _honest_fit(prober, other)
            as_direct = plainer.conventions.reading.turned <= fit.conventions.reading.turned
            if plainer.score >= fit.score and as_direct:
                fit = plainer
    return fit
