"""The wrappers that `review` prints for searches that need objects, pasted as a learner would."""

import io
from textwrap import dedent

import pytest
from corpus import as_cell, build

from pathlab import review, textbook

# Each of these hands the work to a right search of the corpus: `on_grid` or `by_steps`.
PLANNER = """
class Planner:
    def __init__(self, grid, patience=3):
        self.grid = grid

    def in_bounds(self, cell):
        return min(cell) >= 0

    def find_path(self, start, goal):
        return on_grid(self.grid, start, goal)
"""
ANY_GRAPH = """
def search(graph, start, goal):
    def steps(state):
        return [(to, graph.cost(state, to)) for to in graph.neighbors(state)]
    return by_steps(steps, start, goal, lambda *_: 0)
"""
MAZE_WITH_ENDS = """
class Maze:
    def __init__(self, grid, start=None, goal=None):
        self.grid, self.start, self.goal = grid, start, goal

def search(maze):
    return on_grid(maze.grid, maze.start, maze.goal)
"""
MAZE_OF_ITS_OWN = """
class Maze:
    def __init__(self, wall_share=0.3):
        self.wall_share = wall_share
        self.grid = [[0, 0, 0], [1, 1, 0]]

class Solver:
    def __init__(self, maze):
        self.maze = maze

    def solve(self, start, goal):
        return on_grid(self.maze.grid, start, goal)

search = Solver
"""
BUILT_EDGE_BY_EDGE = """
class Roads:
    def __init__(self):
        self.edges = {}

    def add_edge(self, here, there, cost):
        self.edges.setdefault(here, []).append((there, cost))

    def h(self, town):
        return {"Ely": 3, "Rye": 2, "Wye": 1, "Hay": 0}[town]

    def a_star(self, start, goal):
        return by_steps(self.edges.get, start, goal, lambda town, _: self.h(town))

search = Roads
"""
POINTS = """
class Point:
    def __init__(self, row, col, parent):
        self.x, self.y = row, col

def pair(point):
    return point.x, point.y

def search(grid, src, dest):
    return on_grid(grid, pair(src), pair(dest))
"""
LINKED_NODES = """
class Town:
    def __init__(self, name):
        self.name, self.roads = name, []

    def add_route(self, town, price):
        self.roads.append((town, price))

def search(origin: Town, target: Town):
    return by_steps(lambda town: town.roads, origin, target, lambda *_: 0)
"""
PAINTED_CELLS = """
class Tile:
    def __init__(self, row, col, total_rows):
        self.row, self.col, self.colour = row, col, "white"

    def make_wall(self):
        self.colour = "black"

    def make_path(self):
        self.colour = "green"

    def update_neighbours(self, tiles):
        lines = tiles[self.row], [row[self.col] for row in tiles]
        near = (t for line in lines for t in line if abs(t.row + t.col - self.row - self.col) == 1)
        self.steps = [(tile, 1) for tile in near if tile.colour != "black"]

def search(draw, grid, start, end):
    draw()
    path = by_steps(lambda tile: tile.steps, start, end, lambda *_: 0)
    for tile in (path or [])[-2::-1]:
        tile.make_path()
    return bool(path)
"""


@pytest.fixture(autouse=True)
def few_random_maps(monkeypatch):
    monkeypatch.setattr("pathlab.coach.survey.RANDOM_EFFORT", 50_000)


def notebook(code):
    """Return the names of a notebook that holds some code, and a right search for it to call."""
    names = as_cell(code)
    names |= {"on_grid": build("breadth"), "by_steps": build("course")}
    return names


def pasted(report, names, *edit):
    """Run the wrapper that a report ends in, and return the report on that."""
    assert not report and report.faults == [] and "No verdict" in report.text
    code = dedent(report.text[report.text.index("    def wrapped") :])
    wrapper, _, call = (code.replace(*edit) if edit else code).rpartition("\n")
    exec(wrapper, names)
    return eval(call, names | {"review": review})


@pytest.mark.parametrize(
    "code",
    [ANY_GRAPH, MAZE_WITH_ENDS, MAZE_OF_ITS_OWN, BUILT_EDGE_BY_EDGE]
    + [POINTS, LINKED_NODES, PAINTED_CELLS],
    ids=lambda code: code.split()[1].strip(":"),
)
def test_the_wrapper_of_a_right_search_passes_as_it_is_printed(code):
    names = notebook(code)
    report = pasted(review(names["search"]), names)
    assert report and "open ground" not in report.text, report


@pytest.mark.parametrize(
    "given", ["Planner", "Planner.find_path", "Planner([[0]])", "Planner([[0]]).find_path"]
)
def test_a_class_its_method_and_its_object_get_one_wrapper(given):
    names = notebook(PLANNER)
    report = review(eval(given, names))
    assert "planner = Planner(grid)\n        return planner.find_path(start, goal)" in report.text


def test_a_method_that_is_given_its_map_needs_no_wrapper():
    edits = "self, start, goal", "self, grid, start, goal"
    names = notebook(PLANNER.replace(*edits).replace("on_grid(self.grid", "on_grid(grid"))
    assert review(names["Planner"](None).find_path)


def test_a_fault_shows_through_a_wrapper():
    names = {"a_star": textbook.node_list.a_star, "Node": textbook.node_list.Node}
    report = pasted(review(names["a_star"]), names)
    assert report.faults[0].cause == "closed_on_push"
    report.draw().savefig(io.BytesIO())


@pytest.mark.parametrize("slip", ["Planer(grid)", "Planner()", "Planner(None)"])
def test_a_slip_in_a_wrapper_is_not_blamed_on_the_search_or_wrapped_again(slip):
    names = notebook(PLANNER)
    report = pasted(review(names["Planner"]), names, "Planner(grid)", slip)
    assert report.faults == [] and "may be in the wrapper" in report.text
    assert "def wrapped" not in report.text


def test_a_class_with_no_search_is_refused():
    with pytest.raises(TypeError, match="No method of Maze looks like a search"):
        review(notebook(MAZE_WITH_ENDS)["Maze"])
