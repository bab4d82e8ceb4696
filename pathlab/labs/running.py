"""One racer's answer to a lab's question, whatever its code does."""

import inspect
from collections.abc import Callable, Collection, Mapping
from functools import partial
from types import EllipsisType
from typing import Any, NamedTuple, TypeAlias

from pathlab import search as searches
from pathlab.labs.controls import DEFAULTS, GRID_RULES, Settings, with_rules
from pathlab.labs.question import Question
from pathlab.leash import Leash
from pathlab.leash.source import describe_error
from pathlab.result import Result
from pathlab.spaces import Graph, Grid, Lattice, SlidingPuzzle, State, as_space
from pathlab.watching import UNFINISHED, settings_taken, takes_a_table, watch

Racer: TypeAlias = Mapping[str, Any] | Callable[..., Any] | EllipsisType
Paths: TypeAlias = dict[Any, list[State]]  # each agent's place at time 0, 1, 2...

# For a learner's function that is not watched. It may have to compile something, which takes time.
MAX_LINES, MAX_SECONDS = 30_000_000, 120
MAX_WATCHED = 20_000  # expansions, beyond 4 for each place, so an endless search soon stops


class Run(NamedTuple):
    result: Result | Paths | None = None
    error: str | None = None
    note: str | None = None


class Runner:
    """Runs one racer: a function, or settings that override the lab's."""

    def __init__(self, racer: Racer, heuristics: Mapping[str, Any]) -> None:
        self._racer, self._heuristics = racer, heuristics

    def takes(self, settings: Settings) -> set[str]:
        """Return the names of the settings that make a difference, and "pins" if they do."""
        function, settings = self._chosen(settings)
        ours = {"algorithm"} if settings["search"] is None else set()
        return ours | parameters(function, settings) & {*settings, "pins"}

    def asks_its_own_question(self, settings: Settings) -> bool:
        """Whether this is a function of the space alone, which may search between any ends."""
        function, settings = self._chosen(settings)
        return settings["search"] is not None and not _is_watched(function, settings)

    def run(self, question: Question, settings: Settings) -> Run:
        function, settings = self._chosen(settings)
        if not callable(function):
            return Run(note=UNFINISHED)
        label = settings.get("heuristic")
        if is_own := isinstance(label, str) and label in self._heuristics:
            settings["heuristic"] = self._heuristics[str(label)]
        question = question._replace(space=with_rules(question.space, settings))
        offered = settings | {"pins": list(question.pins)}
        taken = parameters(function, settings)
        options = {name: offered[name] for name in taken if offered.get(name) is not None}
        call = partial(_answer, function, question, options)
        all_ours = settings["search"] is None and not callable(settings["heuristic"])
        if _is_watched(function, settings):
            run = _watched(function, question, options)
        elif all_ours and type(question.space) in (Grid, Graph, Lattice, SlidingPuzzle):
            run = _tried(call)
        else:
            run = _leashed(call)
            if (
                run.error and inspect.isfunction(function) and takes_a_table(function)
            ):  # as in solve(maze)
                run = _watched(function, question, options)
        if is_own and isinstance(run.result, Result) and "heuristic" in options:
            run.result.heuristic = label
        return run

    def _chosen(self, settings: Settings) -> tuple[Any, Settings]:
        """Return the function to run, and the settings that apply to it."""
        if isinstance(self._racer, Mapping):
            settings = settings | dict(self._racer)
        elif _is_watched(self._racer, settings):
            settings = settings | {"search": self._racer}
        else:
            settings = {n: v for n, v in settings.items() if n not in (*DEFAULTS, *GRID_RULES)}
            settings["search"] = self._racer
        return settings["search"] or getattr(searches, settings["algorithm"]), settings


def parameters(function: Any, settings: Collection[str]) -> set[str]:
    """Return the names of the settings that a search function could be given."""
    names = set(list(_signature(function))[1:])
    if _is_watched(function, settings):
        names |= {"form", "terrain", "max_expansions", *settings_taken(function)}
    return names - {"start", "goal", "search", "algorithm"}


def _signature(function: Any) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters if callable(function) else {}


def _is_watched(function: Any, settings: Collection[str]) -> bool:
    """Whether a function needs more than the space, the pins and these settings."""
    rest = list(_signature(function).values())[1:]
    needed = {p.name for p in rest if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD}
    return not needed <= {*settings, "pins"}


def _answer(function: Callable[..., Any], question: Question, options: Settings) -> Any:
    """Call a function of the space, and return its Result or its agents' paths."""
    space = question.space
    optional = [name for name, p in _signature(function).items() if p.default is None]
    ends = {role: getattr(question, role) for role in ("start", "goal") if role in optional}
    value = function(space, **ends, **options)
    if isinstance(value, Mapping):
        paths = {name: list(getattr(path, "path", path) or ()) for name, path in value.items()}
        known = as_space(space)
        return {name: known.map.states(known.places(path)) for name, path in paths.items()}
    if isinstance(value, list | tuple):
        value = Result.from_path(space, value)
    if not (value is None or isinstance(value, Result)):
        raise TypeError(f"The search gave {value!r}: return a Result, a path or None.")
    if value is not None and value.map is not None:
        len(value.trace)  # making it may search again, and so fail
    return value


def _tried(call: Callable[[], Any]) -> Run:
    try:
        return Run(call())
    except Exception as error:  # raised from a widget's callback, it would vanish into a log
        return Run(error=describe_error(error))


def _leashed(call: Callable[[], Any]) -> Run:
    leash = Leash(MAX_LINES, MAX_SECONDS).run(call)
    if leash.value is None and leash.unfinished:
        return Run(note=UNFINISHED)
    if leash.stopped:
        return Run(error=f"Your code {leash.trouble}")
    if leash.error:
        return Run(error=f"{describe_error(leash.error)}\n{leash.where}".strip())
    return _with_remarks(leash.value)


def _watched(function: Callable[..., Any], question: Question, options: Settings) -> Run:
    limit = MAX_WATCHED + 4 * getattr(as_space(question.space).map, "size", 0)
    options = {"max_expansions": limit} | options
    run = _tried(lambda: watch(function, *question[:3], **options))
    return run if run.error else _with_remarks(run.result)


def _with_remarks(result: Any) -> Run:
    if not isinstance(result, Result):
        return Run(result)
    if result.trouble == UNFINISHED:
        return Run(result if result.expanded else None, note=UNFINISHED)
    return Run(result, result.trouble, result.note)
