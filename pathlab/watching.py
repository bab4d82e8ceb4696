"""Anyone's search, run unchanged, as a `Result`."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from inspect import Parameter
from itertools import islice
from typing import Any, Literal, TypeAlias

import numpy as np

from pathlab import search
from pathlab.conventions import Conventions, infer
from pathlab.conventions.probing import ENOUGH
from pathlab.conventions.roles import parameters_of, roles_of
from pathlab.conventions.tables import watched
from pathlab.deepening import ida_star
from pathlab.estimates import Heuristic, as_function
from pathlab.leash import Leash
from pathlab.leash.copying import Copy
from pathlab.leash.source import show
from pathlab.problem import Options, Problem, checked_problem, checked_weight, make_rules
from pathlab.result import Result
from pathlab.sightings import Sightings
from pathlab.spaces import Graph, Grid
from pathlab.spaces.base import AnySpace, BaseSpace, Guess, State
from pathlab.stand_ins import DictStandIn, StandIn, TooLong, Watcher

Form: TypeAlias = Literal["successors", "space", "list", "array"]

FORMS = ("successors", "space", "list", "array")
OUR_SEARCHES = (search.astar, search.bfs, search.dijkstra, search.greedy, ida_star)
WEIGHT_NAMES = ("weight", "w")
MAX_EXPANSIONS = 200_000  # or several for each state of a large map
MAX_REMEMBERED = 32  # searches whose conventions are kept
PATIENCE = 2_000_000  # lines of the search that may run with no new state seen
NOTHING_SEEN = (
    "Only the path is shown: the search never called successors, and read no cell of the table "
    "that it was given. It may work on a copy."
)
UNFINISHED = "It is not written yet. Replace each ... with your code, then run the cell again."
ALL_SEEN = "Only the path is shown: the search reads the whole table, which hides what it looks at."

_CONVENTIONS: dict[Any, Conventions] = {}  # kept, since a lab asks again at each move of a slider


def watch(
    fn: Callable[..., Any],
    space: AnySpace,
    start: State = None,
    goal: State = None,
    *,
    form: Form | None = None,
    terrain: bool = False,
    heuristic: Heuristic = None,
    weight: float | None = None,
    max_expansions: float | None = None,
    **passed_to_fn: Any,
) -> Result:
    """Run your own search, unchanged, and return a `Result` that every picture and lab takes.

    ``fn(successors, start, goal)``, ``fn(space, start, goal)`` and ``fn(grid, start, goal)`` all
    work, and may take ``h(state, goal)`` too. Each call of ``successors`` or ``predecessors`` is
    an expansion. Of a table, the cells are shown in the order that they are first read. A search
    with conventions of its own, such as (x, y) or another order of arguments, is called as `review`
    would call it. One that crashes, never ends or returns an illegal path is kept as far as it got,
    and ``result.trouble`` says why. One that returns a `Result` is taken at its word.

    Parameters
    ----------
    form
        "successors", "space", "list" or "array". By default the search's use of it tells.
    terrain
        Whether a table holds costs, with inf for a wall. By default it holds 0, and 1 for a wall,
        unless the search is seen to expect something else.
    heuristic, weight
        As for `astar`. They feed the parameters of ``fn`` that have those meanings. If it has no
        weight, its h is scaled.
    max_expansions
        Where to stop it. ``math.inf`` lifts this, and the guard against endless loops.

    Examples
    --------
    >>> def downhill(successors, start, goal, h):
    ...     path = [start]
    ...     while path[-1] != goal:
    ...         path.append(min((h(child, goal), child) for child, _ in successors(path[-1]))[1])
    ...     return path
    >>> watch(downhill, Grid.from_text("S9G\\n..."))
    downhill (manhattan): cost 10 in 2 steps, 2 expanded; not proven optimal
    """
    if not callable(fn):
        raise TypeError(f"Give the search itself, with no brackets, not {show(fn)}.")
    if form not in (None, *FORMS):
        raise ValueError(f"There is no form {form!r}: use one of {FORMS}.")
    if fn in OUR_SEARCHES:
        settings = {"heuristic": heuristic, "weight": weight}
        taken = {name: settings[name] for name in settings_taken(fn) if settings[name] is not None}
        return fn(space, start, goal, max_expansions=max_expansions, **taken, **passed_to_fn)  # type: ignore[no-any-return]
    h_name, weight_name = _parameters(fn)
    if h_name in passed_to_fn and not _is_named_as_h(h_name):
        h_name = None
    if h_name in passed_to_fn:
        heuristic = passed_to_fn.pop(h_name)
    problem = checked_problem(space, start, goal, heuristic)
    make_rules(problem, Options(max_expansions=max_expansions))
    scale = 1.0 if weight is None else checked_weight(weight)
    if weight_name and (weight is not None or _is_required(fn, weight_name)):
        passed_to_fn.setdefault(weight_name, scale)
    h_scale = 1.0 if weight_name else scale
    filled, h = partial(fn, **passed_to_fn), _scaled_h(problem, h_scale)
    if h_name and (heuristic is not None or h_scale != 1 or _is_required(fn, h_name)):
        passed_to_fn[h_name] = h

    def plainly(form: Form | None) -> Run:
        run = Run(problem, max_expansions)
        given = _stand_in(run.watcher, form, terrain)
        return run.call(lambda: fn(given, run.start, run.goal, **passed_to_fn))

    on_grid = isinstance(problem.space.given, Grid)
    is_simple = isinstance(problem.space.given, Grid | Graph) and [*map(len, problem.ends)] == [
        1,
        1,
    ]
    key = (on_grid, *_fingerprint(filled)) if is_simple and form is None and not terrain else None
    if key not in _CONVENTIONS:
        run = plainly(form)
        least = 1 if run.leash.error and not run.watcher.read else ENOUGH  # cells, to do better
        conventions = infer(filled, least) if key and not run.told_its_form() else None
        if conventions and (on_grid or conventions.takes_steps):
            for old in list(_CONVENTIONS)[:-MAX_REMEMBERED]:
                del _CONVENTIONS[old]
            _CONVENTIONS[key] = conventions
        elif on_grid and form is None and run.may_need_an_array():
            run = again if (again := plainly("array")).got_further_than(run) else run
    if key in _CONVENTIONS:
        run = Run(problem, max_expansions).call_by(_CONVENTIONS[key], filled, h)
    if isinstance(run.leash.value, Result):
        return run.leash.value
    result = run.result(getattr(getattr(fn, "func", fn), "__name__", "").strip("<>") or "yours")
    if h_name in passed_to_fn:
        result.heuristic, result.weight = problem.estimate.name, scale
    return result


def settings_taken(fn: Callable[..., Any]) -> set[str]:
    """Return which of "heuristic" and "weight" make a difference to a search."""
    h_name, weight_name = _parameters(fn)
    scalable = h_name and fn not in OUR_SEARCHES
    taken = {"heuristic": h_name, "weight": weight_name or scalable}
    return {setting for setting, parameter in taken.items() if parameter}


@lru_cache(maxsize=MAX_REMEMBERED)
def takes_a_table(fn: Callable[..., Any]) -> bool:
    """Whether a function that is given no ends is a search of a map, which finds its own."""
    conventions = infer(fn) if len(parameters_of(fn)) < 2 else None
    return bool(conventions and conventions.proven)


class Run:
    """One call of someone's search on a stand-in for its space, and what came of it."""

    def __init__(self, problem: Problem, max_expansions: float | None) -> None:
        self.problem, space = problem, problem.space
        self.ends = starts, goals = [list(map(space.state_of, keys)) for keys in problem.ends]
        size = getattr(space.map, "size", 0) if space.given is space.map else 0
        limit = max(MAX_EXPANSIONS, 4 * size) if max_expansions is None else max_expansions
        self.leash = Leash(PATIENCE + 50 * size) if limit < math.inf else Leash(2**62, math.inf)
        self.watcher = Watcher(space, Sightings(starts, goals), limit, self.leash.renew)
        self.start, goal = (
            set(end) if len(end) > 1 else next(iter(end), None) for end in self.ends
        )
        self.goal = problem.goals if callable(problem.goals) else goal
        self.too_long = False
        self.length: float | None = None  # if that is all that it returns

    def call(self, search: Callable[[], Any]) -> "Run":
        def call() -> Any:
            value = search()
            return list(islice(value, 10**7)) if isinstance(value, Iterator) else value

        try:
            self.leash.run(call)
        except TooLong:
            self.too_long = True
        self.watcher.active = False
        return self

    def call_by(self, conventions: Conventions, fn: Callable[..., Any], h: Guess) -> "Run":
        """Call a search in its own way, and put its answer in ours."""
        grid, ends = self.problem.space.given, (self.start, self.goal)
        if conventions.names:  # its ends may have fixed names
            grid = grid.replace(start=self.start, goal=self.goal)
        note = self.watcher.steps if conventions.takes_steps else self.watcher.look
        values, names = conventions.values(grid, *ends, h, note), {}
        if conventions.globals:  # they are set in a copy, and not in the caller's notebook
            fn, names = (copy := Copy(fn)).fn, copy.globals
        self.call(lambda: conventions.call(fn, names, values))
        path, self.length = conventions.read(self.leash, grid, *ends)
        if path is not None:
            self.leash.value, self.leash.error = path, None
        return self

    def told_its_form(self) -> bool:
        """Whether it took steps by successors, gave a Result, or has no form yet."""
        leash = self.leash
        return bool(self.watcher.seen.pops) or isinstance(leash.value, Result) or leash.unfinished

    def may_need_an_array(self) -> bool:
        """Whether it failed as code for numpy does when it is given lists."""
        return isinstance(self.leash.error, TypeError | AttributeError) and not self.told_its_form()

    def got_further_than(self, other: "Run") -> bool:
        return not self.leash.error or len(self.watcher.read) > len(other.watcher.read)

    def result(self, name: str) -> Result:
        space, seen, note = self.problem.space, self.watcher.seen, None
        looked = not seen.pops and bool(self.watcher.read)
        if looked:
            seen, note = self._cells_read()
        attempt, cost, trouble = self._judge()
        trouble = UNFINISHED if trouble and self.leash.unfinished else trouble
        if not (seen.pops or looked or trouble) and len(attempt) > 1:
            note = NOTHING_SEEN
        path = [] if trouble else attempt
        result = Result.from_sightings(space, name, self.ends, path, cost, seen)
        result.trouble, result.note, result.attempt = trouble, note, attempt
        result.verb = "looked at" if looked else "expanded"
        return result

    def _cells_read(self) -> tuple[Sightings, str | None]:
        grid, cells, seen = self.problem.space.map, list(self.watcher.read), Sightings([], [])
        by_columns = sorted(cells, key=lambda cell: cell[::-1])
        if len(cells) == grid.size > max(grid.shape) and cells in (sorted(cells), by_columns):
            return seen, ALL_SEEN
        for cell in cells:
            if not grid.walls[cell]:
                seen.expand(cell)
        return seen, None

    def _judge(self) -> tuple[list[State], float, str | None]:
        """Return as much of the path as can be drawn, its cost, and what is wrong with it."""
        space, value, (starts, goals) = self.problem.space, self.leash.value, self.ends
        if self.too_long:
            return [], math.inf, f"It was stopped after {self.watcher.limit:,.0f} expansions."
        if self.leash.error:
            return [], math.inf, f"It {self.leash.trouble}"
        if self.length is not None:
            return [], math.inf, f"It returns only a length, {self.length:g}, so no path is drawn."
        if isinstance(value, str | Mapping | set) or not isinstance(value, Iterable | None):
            return [], math.inf, f"It returned {show(value)}, which is not a list of states."
        path = [_as_state(item) for item in (() if value is None else value)]
        if not path:
            missed = space.numbered and goals and search.bfs(space, set(starts), set(goals))
            return [], math.inf, "It found no path, but there is one." if missed else None
        try:
            cost = space.cost_of(path)
        except Exception as error:  # the space may be the caller's, and these are not its states
            return _on_the_map(space, path), math.inf, f"Its path is not legal. {error}"
        path = [space.checked(state) for state in path]
        if path[0] not in starts:
            return path, cost, f"Its path begins at {show(path[0])}, which is not the start."
        if not self.problem.goal_test()(space.key(path[-1])):
            return path, cost, f"Its path ends at {show(path[-1])}, which is not the goal."
        return path, cost, None


def _stand_in(watcher: Watcher, form: Form | None, terrain: bool) -> Any:
    grid = watcher.space.given
    if form == "successors":
        return watcher.steps
    if form == "space" or (form is None and not isinstance(grid, Grid)):
        return DictStandIn(watcher) if isinstance(grid, Mapping) else StandIn(watcher, [])
    if not isinstance(grid, Grid):
        raise TypeError(f"Only a Grid can be given as a table, not a {watcher.space.kind}.")
    table = grid.costs.copy() if terrain else grid.walls.astype(int)
    return watched(table, watcher.look) if form == "array" else StandIn(watcher, table.tolist())


def _parameters(fn: Callable[..., Any]) -> tuple[Any, Any]:
    """Return the names of the parameters for the heuristic and the weight, or None for each."""
    extra = parameters_of(fn)[3:]
    weight = next((p.name for p in extra if p.name in WEIGHT_NAMES), None)
    named = [p.name for p in extra if _is_named_as_h(p.name)]
    named += [p.name for p in extra[:1] if p.default is p.empty and "h" in roles_of(p.name)]
    return next(iter(named), None), weight


def _is_named_as_h(name: str) -> bool:
    return roles_of(name)[0] == "h"


def _fingerprint(fn: partial[Any]) -> tuple[Any, ...]:
    """What a search's conventions depend on: its code, its helpers' code and its settings."""
    copy = Copy(fn)
    settings = (value for value in copy.values.values() if isinstance(value, int | str))
    return tuple(copy.codes) or fn.func, *settings, *fn.keywords


def _is_required(fn: Callable[..., Any], name: str) -> bool:
    return any(p.name == name and p.default in (Parameter.empty, None) for p in parameters_of(fn))


def _scaled_h(problem: Problem, scale: float) -> Guess:
    guess = as_function(problem.estimate, problem.space)

    def h(state: State, goal: State) -> float:
        if not scale:
            return 0.0
        if isinstance(goal, set):
            return scale * min(guess(state, one) for one in goal)
        return scale * guess(state, goal)

    return h


def _as_state(item: Any) -> State:
    item = item.tolist() if isinstance(item, np.ndarray) else item
    return tuple(item) if isinstance(item, list) else item


def _on_the_map(space: BaseSpace, path: list[Any]) -> list[State]:
    for count, state in enumerate(path):
        try:
            space.places([state])
        except Exception:
            return path[:count]
    return path
