"""Work out a search's conventions, by a best-first search among them.

It begins with what the names suggest, and changes one thing at a time. A change is followed up
if the search gets further with it, so conventions that differ in several things are found too.
"""

from dataclasses import fields, replace
from typing import Any

from pathlab.conventions import refining
from pathlab.conventions.calling import Conventions
from pathlab.conventions.guessing import guesses
from pathlab.conventions.probing import BUDGET, ENOUGH, Fit, Prober
from pathlab.conventions.roles import parameters_of, roles_of
from pathlab.conventions.variations import variations
from pathlab.heuristics import chebyshev
from pathlab.leash import Leash
from pathlab.leash.copying import Copy
from pathlab.spaces import Cell

EFFORT = 4_000_000  # lines for all calls
MAX_ROUNDS = 12


def infer(fn: Any, least: int = ENOUGH) -> Conventions | None:
    """Return the conventions under which a search behaves as one, or None if none were found.

    Those under which it finds no path, but looks at the ``least`` cells, come back unproven.
    """
    prober = Prober(fn)
    if not (best := _best_fit(prober)):
        return None
    if not best.solved:
        return replace(best.conventions, proven=False) if best.explored >= least else None
    return refining.refined(prober, _plainest(prober, best).conventions)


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


def _best_fit(prober: Prober) -> Fit | None:
    fits: dict[Conventions, Fit] = {}
    frontier, ways, to_beat = list[Fit](), guesses(prober.clues), tuple[int, ...]()
    for _ in range(MAX_ROUNDS):
        for way in ways:
            if way in fits or prober.effort > EFFORT:
                continue
            fits[way] = fit = _honest_fit(prober, way)
            if fit.perfect:
                return fit
            frontier += [fit] if fit.score > to_beat else []
        best = max(fits.values(), key=lambda fit: fit.score, default=None)
        if not frontier or (best and best.solved and not any(f.solved for f in frontier)):
            break
        frontier.remove(parent := max(frontier, key=lambda fit: fit.score))
        unread = replace(parent.conventions, reading=Conventions().reading, soft=False)
        ways, to_beat = variations(unread, prober.clues), parent.score
    return best


def _honest_fit(prober: Prober, way: Conventions) -> Fit:
    """Walls round a map hide a faulty test of its bounds, which is not a convention."""
    fit = prober.fit(way)
    if way.corner_to_corner or not fit.solved or not (way.rim or way.size):
        return fit
    if way.rim and refining.has_no_bounds(prober, fit.conventions):
        return fit
    if way.size and (size := refining.fixed_size(prober, fit.conventions)):
        named = [prober.clues.globals[name] for name in prober.clues.sizes]
        if all(side in named or side - 1 not in named for side in size):
            return prober.fit(replace(way, size=size))
    return Fit(0, 0, 0, False, way)


def _plainest(prober: Prober, fit: Fit) -> Fit:
    """Undo each change that proves not to be needed."""
    way = fit.conventions
    plain = Conventions()
    changes = [{f.name: getattr(plain, f.name)} for f in fields(plain) if f.name in _UNDONE]
    changes += [{"free": 0, "wall": 1}]
    changes += [{"xy": not way.xy}] * way.reading.turned
    changes += [{"marks": way.marks[::-1]}] * way.reading.backward
    if not replace(way, marks=plain.marks).corner_to_corner:
        changes += [{"marks": plain.marks}]
    for change in changes:
        if (other := replace(fit.conventions, **change)) != fit.conventions:
            plainer = _honest_fit(prober, other)
            as_direct = plainer.conventions.reading.turned <= fit.conventions.reading.turned
            if plainer.score >= fit.score and as_direct:
                fit = plainer
    return fit


_UNDONE = ("table", "square", "size", "rim", "xy", "cell", "step", "names")
