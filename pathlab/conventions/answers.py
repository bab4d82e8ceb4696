"""Read a path, or its length, from what a search returned or printed."""

import re
from collections.abc import Container, Hashable, Iterable, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, groupby
from numbers import Real
from typing import Any, NamedTuple

from pathlab.conventions.drawings import traced
from pathlab.conventions.spelling import Spelling, field_of
from pathlab.leash import Leash
from pathlab.spaces import Cell, State

MAX_PATH = 100_000
NO_PATH = 1e6  # and any length above it
_PARENTS = ("parent", "previous", "prev", "came_from", "padre", "pai")
_NUMBER = re.compile(r"(?<!\w)-?\d+(?:\.\d+)?")


class Answer(NamedTuple):
    """A path, which is [] for "no path"; or a length alone; or neither, if it cannot be read."""

    path: list[State] | None = None
    length: float | None = None


class Yielded(list[Any]):
    """All that a generator gave."""


@dataclass(frozen=True)
class Reading:
    """Where a search puts its answer. By default it is strict: a list of states, or None."""

    form: str = "strict"  # or "path", "text", "parents", "drawn", "moves" or "length"
    part: tuple[Any, ...] = ()  # the indexes, keys or attributes that lead to it
    lazy: bool = False  # whether that is among the things that it yields
    flag: tuple[Any, ...] | None = None  # the same for what is False or inf when there is no path
    label: str | None = None  # if it is printed, how its lines begin
    in_words: bool = False  # whether those lines are returned, and not printed
    denial: str | None = None  # and how the last line begins when there is no path
    backward: bool = False
    with_start: bool = True  # in the path, or counted in the length
    then_cost: bool = False  # whether its cost follows the goal, in one list
    turned: bool = False  # whether its cells are written the other way round from the ends
    inks: tuple[Any, ...] = ()  # what it draws the path with
    moves: tuple[tuple[Any, Cell], ...] = ()  # what each of its words for a move means

    @property
    def place(self) -> tuple[Any, ...]:
        """Which piece of a call's outcome it reads."""
        return self.label, self.in_words, self.part

    def read(self, run: Leash, spelling: Spelling, start: State, goal: State) -> Answer:
        """Read a call's outcome."""
        if run.error:
            return Answer([] if run.on_purpose and self.form != "strict" else None)
        if self.form == "strict":
            return Answer([] if run.value is None else _strictly(run.value, spelling))
        if self.flag and is_a_refusal(_part(run.value, self.flag)):
            return Answer([])
        if isinstance(run.value, Yielded) and not self.lazy and self.label is None:
            return Answer([])  # it returns its answer, and has returned none
        got = self._found(run, spelling, {start, goal})
        if self.label is not None and start == goal and not got:  # it may say so in words
            is_denied = last_label(self.words(run)) == self.denial and (
                self.denial or not run.value
            )
            return Answer([] if is_denied else [start])
        if self.label is not None and not got:  # words that it has not used before are unclear
            return Answer([] if last_label(self.words(run)) == self.denial else None)
        if got is None or got is False:
            return Answer([])
        if start == goal and self.form == "path" and _is_just(got, spelling.write(start)):
            return Answer([start])
        if self.form == "length":
            return _length(got, spelling, start, goal)
        if self.form == "moves":
            return Answer(_walked(got, dict(self.moves), start, goal))
        if isinstance(got, Real) or (isinstance(got, str) and self.form != "text"):  # -1, a message
            return Answer([])
        if self.form == "drawn":
            return Answer(traced(spelling.entries(got), self.inks, start, goal))
        path = self._path(got, spelling, start, goal)
        # Words and snapshots may name some states, though there is no path.
        in_passing = self.label is not None or self.form == "text" or (self.lazy and self.part)
        return Answer([] if in_passing and goal not in (path or ()) else path)

    def words(self, run: Leash) -> str:
        """Return the text that may hold the answer."""
        if self.in_words:
            return run.value if isinstance(run.value, str) else ""
        return run.printed

    def _found(self, run: Leash, spelling: Spelling, ends: set[State]) -> Any:
        """Return the piece of a call's outcome that holds the answer."""
        got: Any = run.value
        if self.label is not None:
            got = text = blocks(self.words(run)).get(self.label, "")
            if self.form == "length":
                got = [float(number) for number in _NUMBER.findall(text)] or None
            elif self.form == "path":
                got = _printed_path(text, spelling, ends)
        return _part(got, self.part)

    def describe(self) -> list[str]:
        """Say how this differs from the strict reading."""
        answer = {
            "length": "the length of the path",
            "moves": "the moves, by name",
            "parents": "each state's parent",
            "drawn": f"a map with the path drawn in {' or '.join(map(repr, self.inks))}",
        }.get(self.form, "the path")
        place = "".join(f"[{key!r}]" for key in self.part)
        returned = self.label is None
        facts = {
            f"it prints {answer}": not returned and not self.in_words,
            f"it returns {answer}, in words": self.in_words,
            f"it returns {answer}": returned
            and not place
            and self.form not in ("strict", "path", "text"),
            f"item {place} of what it returns is {answer}": returned and bool(place),
            "the path runs from the goal to the start": self.backward,
            "the path's cells are written the other way round": self.turned,
            "the path leaves out the start": not self.with_start and self.form != "length",
            "the length counts the start": self.with_start and self.form == "length",
        }
        return [fact for fact, holds in facts.items() if holds]

    def _path(self, got: Any, spelling: Spelling, start: State, goal: State) -> list[State] | None:
        if self.form == "parents":
            first, last = (goal, start) if self.backward else (start, goal)
            chain = _chain(spelling.entries(got), spelling, first, last)
            return chain if self.backward else chain[::-1]
        has_cost = self.then_cost and got and isinstance(got[-1], Real)
        if (path := _states(got[:-1] if has_cost else got, spelling)) is None:
            return None
        path = [state[::-1] for state in path] if self.turned else path
        path = path[::-1] if self.backward else path
        if self.label is not None and goal in path:  # the words around it may name its ends too
            path = path[: len(path) - path[::-1].index(goal)]
            path = path[max((i for i, state in enumerate(path) if state == start), default=0) :]
        if not self.with_start and (path or start == goal) and [start] != path:
            return [start, *path]
        return path


def blocks(printed: str) -> dict[str, str]:
    """Return the last run of lines that begin in each way, in the order of printing."""
    lines = filter(str.strip, printed.splitlines())
    runs = [(label, "\n".join(alike)) for label, alike in groupby(lines, _label)]
    latest = {label: place for place, (label, _) in enumerate(runs)}
    return dict(runs[place] for place in sorted(latest.values()))


def is_a_refusal(piece: Any) -> bool:
    """Whether a piece of an answer may say that there is no path."""
    return piece is False or (isinstance(piece, float) and piece > NO_PATH)


def last_label(printed: str) -> str:
    """Return how the last line begins."""
    return _label(printed.strip().rpartition("\n")[2])


def symbols(moves: Any, known: Container[Any] = ()) -> list[Any]:
    """Split moves such as "RRD", "Found: up, left" or [(0, 1), (1, 0)]."""
    if not isinstance(moves, str):
        return [tuple(move) if isinstance(move, list) else move for move in moves]
    words = re.findall(r"[^\s,'\[\]]+", moves.rpartition(":")[2].replace("->", " "))
    return list(words[0]) if len(words) == 1 and words[0] not in known else words


def _printed_path(text: str, spelling: Spelling, ends: set[State]) -> list[Any]:
    """A line that holds both ends is the path, and what is printed beside it is something else."""
    lines = map(spelling.in_text, reversed(text.splitlines()))
    whole = (line for line in lines if ends <= set(map(spelling.read, line)))
    return next(whole, None) or spelling.in_text(text)


def _is_just(got: Any, state: Any) -> bool:
    return type(got) is type(state) and got == state


def _part(got: Any, keys: tuple[Any, ...]) -> Any:
    for key in keys:
        if isinstance(got, Mapping):
            got = got.get(key)
        elif isinstance(key, str):
            got = getattr(got, key, None)
        elif isinstance(got, tuple | list):
            got = got[key] if -len(got) <= key < len(got) else None
    return got


def _label(line: str) -> str:
    """The words that open a line. One of a single letter may be a state's name."""
    return " ".join(re.findall(r"[^\W\d]{2,}", re.split(r"[:(\[\d]", line)[0]))


def _length(got: Any, spelling: Spelling, start: State, goal: State) -> Answer:
    if not isinstance(got, Real | str):
        got = spelling.entries(got).get(goal)
        got = got[0] if isinstance(got, tuple) else got  # its parent may come with it
    if isinstance(got, Real) and 0 <= float(got) < NO_PATH and (got or start == goal):
        return Answer(length=float(got))
    return Answer([])


def _walked(got: Any, meanings: dict[Any, Cell], start: Cell, goal: Cell) -> list[Cell] | None:
    """Follow its moves. None of them known is a message; some of them known is unclear."""
    steps: list[Any] = (
        [] if isinstance(got, Real) else list(map(meanings.get, symbols(got, meanings)))
    )
    if not any(steps) and (steps or start != goal):
        return []
    if not all(steps):
        return None
    return list(accumulate(steps, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=start))


def _strictly(got: Any, spelling: Spelling) -> list[State] | None:
    if isinstance(got, str | Mapping | Set):
        return None
    with suppress(TypeError, ValueError, OverflowError):
        if spelling.names is not None:
            return list(got) if all(isinstance(state, Hashable) for state in got) else None
        pairs = [(row, col) for row, col in got]
        whole = [(int(row), int(col)) for row, col in pairs]
        return list(map(spelling.read, whole)) if whole == pairs else None
    return None


def _chain(parents: dict[Any, Any], spelling: Spelling, first: State, last: State) -> list[State]:
    """Follow parents from the last state to the first."""
    chain = [last]
    while chain[-1] != first and len(chain) <= len(parents):
        if (parent := spelling.read(parents.get(chain[-1]))) is None:
            break
        chain.append(parent)
    return chain if len(chain) > 1 or first == last else []


def _state(thing: Any, spelling: Spelling) -> State | None:
    state = spelling.read(thing)
    is_pair = isinstance(thing, tuple) and len(thing) == 2  # an action may come first
    return spelling.read(thing[1]) if state is None and is_pair else state


def _states(got: Any, spelling: Spelling) -> list[State] | None:
    """Read a list of states or nodes, or the goal's node."""
    fields = got if isinstance(got, dict) else getattr(got, "__dict__", {})
    links = [name for name in _PARENTS if field_of(got, name, ...) is not ...]
    links += [name for name in fields if type(fields[name]) is type(got) is not dict]
    if links or (fields and not isinstance(got, Iterable)):
        chain = [got]
        while links and field_of(chain[-1], links[0]) is not None and len(chain) < MAX_PATH:
            chain.append(field_of(chain[-1], links[0]))
        got = chain[::-1]
    if isinstance(got, Set | Mapping):
        return None
    things = got if isinstance(got, str) else list(got)
    if isinstance(got, str):
        letters = spelling.in_text(" ".join(got))  # names may be run together, as in "SAG"
        things = letters if len(letters) == len(got) else spelling.in_text(got)
    states = [
        _state(x, spelling) for x in things if not (spelling.names is None and type(x) is str)
    ]
    if all(state is None for state in states):  # such as (None, 0)
        return []
    return None if None in states else states
