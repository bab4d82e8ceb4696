"""Notes on the work that a correct search wastes."""

from textwrap import indent

from pathlab.coach import syllabus
from pathlab.coach.detours import misused_h
from pathlab.coach.experiments import is_two_way, observe, progress, with_distances
from pathlab.coach.judge import Subject
from pathlab.coach.report import hint
from pathlab.coach.trials import Trial
from pathlab.conventions.roles import GRAPHS
from pathlab.spaces import Cell

# A search with any of these finds shortest paths, but is not A*.
NOT_AIMED = ("unguided", "h_to_start", "h_constant", "h_signed", "h_subtracted", "parents_h")
CENTRE, SIDES = (7, 7), [(7, 14), (14, 7), (7, 0), (0, 7)]  # of a 15x15 map
FIRST = 25  # cells, in which A* gets from the centre to a side


def advice(subject: Subject) -> dict[str, str]:
    """Return each note by its name."""
    way = subject.conventions
    if way.corner_to_corner or way.size or way.is_open or way.roles & {*GRAPHS, "wall list"}:
        return {}  # it cannot be asked to cross an open map, or what it reads tells too little
    notes = {} if is_two_way(subject) else _aim(subject)
    small, large = (syllabus.drawn(syllabus.sealed(n), subject.rules) for n in (5, 10))
    if 7 * _work(subject, small) >= _work(subject, large):
        return notes
    name = "revisits" if progress(subject, subject.fair(large)).repeats else "quadratic"
    return notes | {name: hint(name)}


def _aim(subject: Subject) -> dict[str, str]:
    if (0, 0) in (_first(subject, SIDES[0]) or [(0, 0)])[:3]:  # it scans the map, or copies it
        # Walls well to each side of a straight run save work only for a search that would go there.
        runs = (
            syllabus.open_map(15, (7, 2), (7, 12), subject.rules, rows) for rows in [(), (4, 10)]
        )
        free, fenced = (_work(subject, trial) for trial in runs)
        return {"unguided": hint("unguided")} if free > 1.5 * fenced else {}
    ahead, name = _ahead(subject), misused_h(subject)
    if not name and min(ahead) < 6:
        if min(_ahead(with_distances(subject, abs))) >= 6:
            name = "h_signed"
        else:
            name = "h_subtracted" if max(ahead) <= 1 else "unguided" if max(ahead) < 5 else ""
    if name:
        goal = SIDES[ahead.index(min(ahead))]
        return {name: f"{hint(name)}\n\n{_sketch(_first(subject, goal), goal)}"}
    if (count := len(_looked(subject, (0, 0), (14, 14)))) <= 180:
        return {}
    strays = any(min(cell) < 3 for cell in _looked(subject, (4, 4), (10, 10)))  # ties do not
    name = "weak_h" if strays else "floods_ties"
    return {name: hint(name, seen=f"{count} of 225")}


def _ahead(subject: Subject) -> list[int]:
    """How far toward each side its first few looks take it, when the goal is on that side."""
    ahead = []
    for goal in SIDES:
        down, right = (goal[0] - 7) // 7, (goal[1] - 7) // 7
        cells = (cell for cell in _first(subject, goal) if cell != goal)
        ahead.append(max(((r - 7) * down + (c - 7) * right for r, c in cells), default=0))
    return ahead


def _first(subject: Subject, goal: Cell) -> list[Cell]:
    return _looked(subject, CENTRE, goal)[:FIRST]


def _looked(subject: Subject, start: Cell, goal: Cell) -> list[Cell]:
    trial = syllabus.open_map(15, start, goal, subject.rules)
    return list(dict.fromkeys(observe(subject, trial).looked))


def _work(subject: Subject, trial: Trial) -> int:
    return subject.judge(subject.fair(trial)).run.steps


def _sketch(looked: list[Cell], goal: Cell) -> str:
    marks = dict.fromkeys(looked, "o") | {CENTRE: "S", goal: "G"}
    rows = range(min(row for row, _ in marks), max(row for row, _ in marks) + 1)
    picture = "\n".join("".join(marks.get((r, c), ".") for c in range(15)) for r in rows)
    return f"On an empty map, it looks first at the cells marked o:\n\n{indent(picture, '    ')}"
