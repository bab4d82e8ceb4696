"""The readings that suit the shape of what a search returned or printed."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import Enum
from itertools import pairwise, product
from numbers import Integral, Real
from typing import Any

from pathlab.conventions.answers import Reading, Yielded, blocks, symbols
from pathlab.conventions.roles import is_table
from pathlab.leash import Leash
from pathlab.spaces import Cell

ARROWS = tuple("^v<>↑↓←→")


def readings_of(runs: list[Leash], routes: list[list[Cell]]) -> list[Reading]:
    """Return the readings worth trying on some calls, each along a route, the plainest first."""
    found = [reading for run in runs[:2] for place in _places(run) for reading in _of(*place)]
    return sorted(dict.fromkeys([*found, *_alphabets(runs, routes)]), key=lambda r: r.turned)


def _places(run: Leash) -> Iterator[tuple[Reading, Any]]:
    """Yield each piece of a call's outcome, with a reading that leads to it."""
    if run.error:
        return
    for part, piece in pieces(run.value):
        yield Reading("path", part, lazy=isinstance(run.value, Yielded)), piece
    for label, text in list(blocks(run.printed).items())[:-9:-1]:  # the last word counts most
        yield Reading("path", label=label), text
    if isinstance(run.value, str) and " " in run.value:
        for label, text in blocks(run.value).items():
            yield Reading("path", label=label, in_words=True), text


def pieces(got: Any, part: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Yield a value and what is in it, each with the keys that lead there."""
    yield part, got
    inside: dict[Any, Any] = {}
    if isinstance(got, Yielded):
        inside = {0: got[0], -1: got[-1]} if got else {}
    elif isinstance(got, tuple) or (isinstance(got, list) and len(got) < 5 and not _is_path(got)):
        inside = dict(enumerate(got[:7]))
    elif len(fields := got if isinstance(got, Mapping) else getattr(got, "__dict__", {})) < 16:
        inside = {key: v for key, v in fields.items() if isinstance(key, str) and len(key) > 1}
    for key, piece in inside.items() if len(part) < 2 else ():
        yield from pieces(piece, (*part, key))


def _of(place: Reading, piece: Any) -> Iterator[Reading]:
    """Yield the ways to read one piece of an answer."""
    if piece is None or isinstance(piece, bool):
        return
    is_rows = isinstance(piece, list | tuple) and all(isinstance(x, list | tuple) for x in piece)
    by_state = (
        place.label is None and not isinstance(piece, str) and (is_table(piece) or not is_rows)
    )
    length = replace(place, form="length", with_start=False)
    if place.label is not None:
        yield from (replace(length, part=(index,)) for index in (-1, 0))
    elif by_state:
        yield length
    if isinstance(piece, Real) or (isinstance(piece, list | tuple | dict | str) and len(piece) < 3):
        return
    if by_state and is_table(piece) and len(piece) < 50:
        inks = list(dict.fromkeys(cell for row in piece for cell in row if _is_word(cell)))
        yield from (replace(place, form="drawn", inks=(ink,)) for ink in inks[:6])
        if any(ink in ARROWS for ink in inks):
            yield replace(place, form="drawn", inks=ARROWS)
    if by_state:
        yield from (replace(place, form="parents", backward=back) for back in (False, True))
    if isinstance(piece, str) and place.label is None:
        place = replace(place, form="text")
    for turned, with_start, backward in product([False, True], [True, False], [False, True]):
        yield replace(place, turned=turned, with_start=with_start, backward=backward)
    if isinstance(piece, list | tuple) and isinstance(piece[-1], Real):
        yield replace(place, then_cost=True)


def _alphabets(runs: list[Leash], routes: list[list[Cell]]) -> list[Reading]:
    """Learn its words for the moves, from answers that have one for each step of a corridor."""
    meanings: dict[Reading, set[tuple[Any, Cell]]] = {}
    for run, route in zip(runs, routes, strict=True):
        steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(route)]
        for place, piece in _places(run):
            words = symbols(piece) if isinstance(piece, str | list | tuple) else []
            if len(words) == len(steps) and all(map(_is_word, words)):
                meanings.setdefault(place, set()).update(zip(words, steps, strict=True))
    return [
        replace(place, form="moves", moves=tuple(sorted(pairs, key=lambda pair: pair[1])))
        for place, pairs in meanings.items()
        if len(pairs) == len(dict(pairs)) == len({step for _, step in pairs})
    ]


def _is_word(thing: Any) -> bool:
    parts = thing if isinstance(thing, tuple) else (thing,)
    return all(isinstance(part, str | Integral | Enum) for part in parts)


def _is_path(items: list[Any]) -> bool:
    return all(isinstance(item, tuple) and len(item) == 2 for item in items)
