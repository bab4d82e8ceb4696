"""The exercises of lesson 08: debug your own."""

from inspect import isfunction
from typing import Any

from pathlab.coach.exercises.kit import Exercise, WrongAnswer, cases, require
from pathlab.coach.report import Report
from pathlab.coach.search_check import check_search
from pathlab.leash.source import has_blank
from pathlab.search import astar
from pathlab.spaces import Grid

YARD = [[0, 0, 0], [0, 1, 0]]


def _one_fault_at_a_time(search: Any) -> Report:
    if isfunction(search) and has_blank(search.__code__, even_left_over=True):
        raise NotImplementedError  # the line of dots is there to be deleted, when the reader begins
    report = check_search(search)
    if not report.faults:
        return report.as_astar()
    # A path returned where there is none comes first, since that bug disguises the others.
    return report.only(min(report.faults, key=lambda fault: fault.expected is not None))


def _trap(answer: list[Any]) -> str:
    text, search = answer
    require(isinstance(text, str), "Give the map as text, in triple quotes.")
    try:
        grid = Grid.from_text(text.strip("\n"))
    except ValueError as error:
        raise WrongAnswer(f"That is not a map. {error}") from None
    require(grid.start and grid.goal, "Mark the start with S and the goal with G.")
    require(grid.size <= 60, f"This map has {grid.size} cells. Use at most 60.")
    require(
        grid.equal_steps and grid.cheapest == 1,
        "Use only walls and floor: this search knows no costs.",
    )
    best = astar(grid, engine="python")
    require(best.found, "There is no path at all. The bug shows only where there are two ways.")
    steps, least = (
        len(search(grid.walls.astype(int).tolist(), grid.start, grid.goal)) - 1,
        best.cost,
    )
    require(
        steps > least,
        "The search finds a shortest path here. It errs only if a longer way is the first to reach a "
        "cell that the best path needs. Of equal f, it tries a step up or down before a step right.",
    )
    require(
        steps >= least + 4,
        f"It falls for that once: {steps} steps against {least:g}. Now make it fall twice.",
    )
    return f"It takes {steps} steps where {least:g} will do. The errors add up."


def _walk(path: list[tuple[int, int]], good: bool, feedback: str) -> tuple[Any, ...]:
    return (YARD, path, path[0], path[-1]), good, feedback


EXERCISES = {
    "blank-cell-astar": Exercise(
        lambda search: check_search(search).as_astar(),
        hints=[
            """
            You need three containers: a heap of cells ordered by f, the best g of each cell, and
            the parent of each cell.
            """,
            """
            Each round, pop a cell. If it is the goal, follow the parents back. Otherwise, for each
            free neighbour whose g improves, record the g and the parent, and push it. If the heap
            runs out, there is no path.
            """,
            "A neighbour `(r, c)` is free if `0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 0`. Test the bounds before you read the grid.",
        ],
        solution="""
            def grid_astar(grid, start, goal):
                def h(cell):
                    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])

                tie = count(0, -1)
                frontier = [(h(start), next(tie), start)]
                best_g, parent, closed = {start: 0}, {start: None}, set()
                while frontier:
                    _, _, state = heappop(frontier)
                    if state in closed:
                        continue
                    if state == goal:
                        path = []
                        while state is not None:
                            path.append(state)
                            state = parent[state]
                        return path[::-1]
                    closed.add(state)
                    row, col = state
                    for r, c in [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)]:
                        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 0:
                            child, child_g = (r, c), best_g[state] + 1
                            if child not in closed and child_g < best_g.get(child, inf):
                                best_g[child] = child_g
                                parent[child] = state
                                heappush(frontier, (child_g + h(child), next(tie), child))
                return None
        """,
        wrong={
            "not A*": ("g + h(child)", "g"),
            "grid[-1]": ("0 <= r < len(grid)", "r < len(grid)"),
        },
    ),
    "is-walkable": Exercise(
        cases(
            _walk(
                [(0, 0), (0, 1), (0, 2), (1, 2)], True, "This path is fine. Cells are (row, col)."
            ),
            _walk([(0, 0)], True, "When the start is the goal, one cell is a whole path."),
            _walk([(0, 0), (1, 0), (0, 0), (0, 1)], True, "It wanders, but each step is legal."),
            ((YARD, [(0, 1), (0, 2)], (0, 0), (0, 2)), False, "It does not begin at the start."),
            ((YARD, [(0, 0), (0, 1)], (0, 0), (0, 2)), False, "It does not end at the goal."),
            _walk([(1, 0), (1, 1), (1, 2)], False, "It walks through a wall."),
            _walk([(0, 0), (0, 2)], False, "It jumps over a cell. Look at each pair in turn."),
            _walk([(0, 0), (0, 1), (1, 2)], False, "Its last step is diagonal."),
            _walk([(1, 0), (0, 2)], False, "That is a knight's move. Take abs of each difference."),
            _walk([(0, 0), (0, 0), (0, 1)], False, "Standing still is not a step."),
            _walk(
                [(0, 0), (-1, 0), (0, 0)], False, "Row -1 is off the map, though Python reads it."
            ),
            _walk([(0, 0), (0, -1), (0, 0)], False, "Column -1 is off the map too."),
            _walk([(1, 0), (2, 0), (1, 0)], False, "Row 2 is off the map."),
            _walk([(0, 2), (0, 3), (0, 2)], False, "Column 3 is off the map."),
            _walk([(0, 1), (1, 1)], False, "Its last cell is a wall."),
            _walk([(1, 1), (0, 1)], False, "Its first cell is a wall."),
            ((YARD, [], (0, 0), (0, 1)), False, "An empty path leads nowhere."),
            why="This test would have caught case 2 on the sample map.",
        ),
        hints=[
            """
            Deal with an empty path and the two ends first. Then take each cell with the one after
            it, and ask whether the second is among the first one's `neighbours`.
            """,
            "For each `i` in `range(len(path) - 1)`, test `path[i + 1] in neighbours(grid, path[i])`. That vouches for every cell but the first.",
        ],
        solution="""
            def is_walkable(grid, path, start, goal):
                if not path or path[0] != start or path[-1] != goal:
                    return False
                if grid[start[0]][start[1]] == 1:
                    return False
                return all(path[i + 1] in neighbours(grid, path[i]) for i in range(len(path) - 1))
        """,
        why="""
            With this, and a breadth-first search to give the right length, you can test a search
            anywhere.
        """,
        wrong={
            "end at the goal": (" or path[-1] != goal", ""),
            "through a wall": ("neighbours(grid, path[i])", "beside(path[i])"),
            "off the map": (
                "neighbours(grid, path[i])",
                "[(r, c) for r, c in beside(path[i]) if r < len(grid) and c < len(grid[0]) and not grid[r][c]]",
            ),
            "last cell is a wall": (
                "path[i + 1] in neighbours(grid, path[i])",
                "path[i] in neighbours(grid, path[i + 1])",
            ),
            "last step is diagonal": (
                "path[i + 1] in neighbours(grid, path[i])",
                "max(abs(a - b) for a, b in zip(path[i], path[i + 1])) < 2 and not grid[path[i][0]][path[i][1]]",
            ),
        },
    ),
    "trap-closed-on-push": Exercise(
        _trap,
        hints=[
            """
            On `fork`, a tempting way reaches a junction first and claims it, which wastes 2 steps.
            Make the search fall for that twice: put a second `fork` with its start where the first
            one has its goal, one row higher.
            """,
            "Use three rows of nine cells. The first fork fills the bottom left, and the second the top right. Make every other cell a wall.",
        ],
        solution='''
            trap = """
            ####...#G
            ...#.....
            S....####
            """
        ''',
        why="""
            Each trap costs 2 steps, and the errors add up. A bug that is rare and small on little
            maps need not stay small on large ones.
        """,
        wrong={
            "fall twice": "trap = '...#G\\nS....'",
            "finds a shortest path here": "trap = 'S...G'",
            "no path at all": "trap = 'S#G'",
            "not a map": "trap = '...#G\\nS...'",
            "Mark the start": "trap = '...'",
        },
    ),
    "three-bugs": Exercise(
        _one_fault_at_a_time,
        hints=[
            """
            Ask three questions. Can it enter every row? What does it return when the frontier runs
            out? Can h be more than the true remaining cost?
            """,
            "Look at `0 < row`, at the line that sets `h`, and at the last line, which runs whether or not the loop ended with `break`.",
        ],
        solution="""
            def patient(grid, start, goal):
                tie = count(0, -1)
                frontier = [(0, next(tie), start)]
                best_g = {start: 0}
                parent = {start: None}
                while frontier:
                    _, _, state = heappop(frontier)
                    if state == goal:
                        return path_to(state, parent)
                    for row, col in beside(state):
                        if 0 <= row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col] == 0:
                            child, child_g = (row, col), best_g[state] + 1
                            if child_g < best_g.get(child, inf):
                                best_g[child] = child_g
                                parent[child] = state
                                h = manhattan(child, goal)
                                heappush(frontier, (child_g + h, next(tie), child))
                return None
        """,
        why="""
            `0 < row` shut it out of the top row. It built a path even when it had not reached the
            goal. And squared distance overestimates.
        """,
        wrong={
            "overestimates": (
                "manhattan(child, goal)",
                "(row - goal[0]) ** 2 + (col - goal[1]) ** 2",
            ),
            "not A*": ("manhattan(child, goal)", "0"),
            "off by one": ("0 <= row", "0 < row"),
            "without having reached the goal": ("return None", "return path_to(state, parent)"),
        },
    ),
}
