"""How a search writes a state: as (x, y), in pixels, as a letter, or inside a node of its own."""

import math
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from numbers import Integral, Real
from string import ascii_letters
from typing import Any

import numpy as np

from pathlab.spaces import Cell, State

_PLACES = ["position", "pos", "cell", "state", "point", "location", "loc"]
_PLACES += ["coordinates", "coords", "coord"]
_NAMES = ("name", "node", "state", "id", "value", "current")
AXES = [("row", "col"), ("x", "y"), ("r", "c"), ("i", "j")]
_PRINTED_CELL = re.compile(r"[(\[] *(\d+)[, ] *(\d+) *[)\]]")
_NUMPY_NUMBER = re.compile(r"np\.\w+\((\d+)\)")


@dataclass(frozen=True)
class Spelling:
    """Turns our states into a search's own, and back."""

    xy: bool = False
    cell: type = tuple
    keys: tuple[str, ...] = ()  # if a cell is a dict
    rim: bool = False  # if so, our (0, 0) is its (1, 1)
    step: int = 1  # the side of a cell, in pixels
    names: Mapping[State, Any] | None = None  # for states that it does not take as cells

    @cached_property
    def is_ours(self) -> bool:
        """Whether there is nothing to change. To skip that is worth it while calls are traced."""
        return self == Spelling()

    def write(self, state: State) -> Any:
        """Return a state as the search expects it."""
        if self.names is not None:
            return self.names[state]
        first, second = state[::-1] if self.xy else state
        pair = self.step * (first + self.rim), self.step * (second + self.rim)
        return dict(zip(self.keys, pair, strict=True)) if self.keys else self.cell(pair)

    def read(self, thing: Any) -> State | None:
        """Return the state that something stands for, or None."""
        if self.names is not None:
            return self._named(thing)
        if (cell := cell_of(thing)) is None:
            return None
        first, second = cell[0] // self.step - self.rim, cell[1] // self.step - self.rim
        return (second, first) if self.xy else (first, second)

    def among(self, arguments: Iterable[Any]) -> list[State]:
        """Return the states among the arguments of a call. A cell may come as two numbers."""
        states, numbers = [], []
        for thing in arguments:
            if (state := self.read(thing)) is not None:
                states.append(state)
            elif self.names is None and isinstance(thing, Integral):
                numbers.append(thing)
        if numbers:
            states += map(self.read, zip(numbers[::2], numbers[1::2], strict=False))
        return states

    def in_text(self, text: str) -> list[Any]:
        """Return what may be states in some printed text, as the search writes them."""
        if self.names is None:
            pairs = _PRINTED_CELL.findall(_NUMPY_NUMBER.sub(r"\1", text))
            return [(int(first), int(second)) for first, second in pairs]
        known = {str(name): name for name in self.names.values()}
        return [known[word] for word in re.findall(r"\w+", text) if word in known]

    def entries(self, table: Any) -> dict[State | None, Any]:
        """Return a dict, a list or a table of the map's shape as a dict by state."""
        if isinstance(table, Mapping):
            return {self.read(key): value for key, value in table.items()}
        if self.names is not None:
            return {self.read(index): value for index, value in enumerate(table)}
        rows = enumerate(table, -self.rim)
        return {(r, c): value for r, row in rows for c, value in enumerate(row, -self.rim)}

    @cached_property
    def _states(self) -> dict[Any, State]:
        return {name: state for state, name in (self.names or {}).items()}

    def _named(self, thing: Any) -> State | None:
        """A name may come alone, first in an entry such as (name, cost), or in a node."""
        if type(thing) in (str, int):
            return self._states.get(thing)
        inside = list(thing)[:1] if isinstance(thing, tuple | list | dict) else []
        for name in [thing, *inside, *(field_of(thing, field) for field in _NAMES)]:
            with suppress(KeyError, TypeError, AttributeError):  # a node may compare only to nodes
                return self._states[name]
        return None


def named(states: list[State], kind: str, fixed: dict[State, Any]) -> dict[State, Any]:
    """Name some states by "letters", "words", "numbers" or "numbers from 1", or else as they are.

    Those with a name in ``fixed`` get that one.
    """
    # Some searches need a name to be one character, so Chinese ones follow when ours run out.
    letters = [*ascii_letters.swapcase(), *(chr(0x4E00 + n) for n in range(len(states)))]
    if all(isinstance(state, str) for state in states):
        letters = states
    pools = {"": states, "letters": letters, "words": [f"{letter}1" for letter in letters]}
    pool: Iterable[Any] = pools[kind] if kind in pools else count(kind != "numbers")
    names = dict(zip(states, pool, strict=False))
    for state, name in fixed.items():
        if name is not None:  # it changes names with any state that had this one
            names |= {other: names[state] for other in names if names[other] == name}
            names[state] = name
    return names


def states_of(space: Any) -> list[State]:
    """Return every state of a Grid or a Graph."""
    free = np.flatnonzero(~space.walls) if hasattr(space, "walls") else np.arange(space.size)
    return list(space.states(free))


def cell_of(thing: Any) -> Cell | None:
    """Return the cell that a pair, a node or an entry such as ``(cell, cost)`` stands for."""
    if type(thing) is tuple and len(thing) == 2 and type(thing[0]) is type(thing[1]) is int:
        return thing
    if type(thing) not in (tuple, list, int, float, str):
        thing = _place_of(thing)
    with suppress(TypeError, ValueError, LookupError, OverflowError):
        pair = thing[0] if isinstance(thing[0], tuple | list) else (thing[0], thing[1])
        row, col = pair
        if all(isinstance(n, Real) and float(n) % 0.5 == 0 for n in pair):  # a corner or a centre
            return math.floor(row), math.floor(col)
    return None


def _place_of(node: Any) -> Any:
    """Return where a node, or a dict that serves as one, says that it is."""
    for name in _PLACES:
        node = field_of(node, name, node)
    pairs = ([field_of(node, name) for name in names] for names in AXES)
    named = next((value for name in _NAMES if type(value := field_of(node, name)) is tuple), node)
    return node if isinstance(node, tuple) else next((p for p in pairs if None not in p), named)


def field_of(node: Any, name: str, default: Any = None) -> Any:
    return dict.get(node, name, default) if isinstance(node, dict) else getattr(node, name, default)
