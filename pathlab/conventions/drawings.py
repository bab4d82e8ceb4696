"""Read a path that a search has drawn on a map."""

from typing import Any

from pathlab.heuristics import chebyshev, manhattan
from pathlab.spaces import Cell


def traced(
    cells: dict[Any, Any], inks: tuple[Any, ...], start: Cell, goal: Cell
) -> list[Cell] | None:
    """Return the path along the cells that hold ``inks``: [] for none, or None if it is unclear.

    The ends need no ink. A line that forks or touches itself could be walked in several ways.
    """
    left = {cell for cell, value in cells.items() if value in inks} - {start, goal}
    if not left:
        apart = manhattan(start, goal), chebyshev(start, goal)
        if apart == (2, 1):  # one diagonal step leaves no mark
            return [start, goal] if cells.get(goal) in inks else None
        return [] if apart[0] > 1 else list(dict.fromkeys([start, goal]))
    path = [start]
    while left:
        beside = [cell for cell in left if manhattan(cell, path[-1]) == 1]
        onward = beside or [cell for cell in left if chebyshev(cell, path[-1]) == 1]
        if len(onward) != 1:
            return None
        path += onward
        left.remove(path[-1])
    return [*path, goal] if chebyshev(path[-1], goal) == 1 else None
