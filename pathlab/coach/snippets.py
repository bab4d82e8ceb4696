"""The lines that put a trial to a search, as a learner would type them."""

import re
from typing import Any

import numpy as np

from pathlab.coach.judge import Subject
from pathlab.coach.trials import AnyTrial, GraphTrial
from pathlab.conventions.roles import GRAPHS, is_literal
from pathlab.conventions.spelling import states_of


def call_for(subject: Subject, trial: AnyTrial) -> str:
    """Return code that calls the search as the coach did."""
    values, conventions = subject.values(trial), subject.conventions
    spelling, roles = conventions.spelling(trial.space), conventions.roles
    code = {role: role if is_literal(role) else repr(value) for role, value in values.items()}
    code |= {"callback": "lambda *_, **__: None", "h": _h(subject, trial)}
    code["price"] = "lambda *_: 1"
    code["is goal"] = f"lambda state: state == {values['goal']!r}"
    lines = []
    if isinstance(trial, GraphTrial) and not trial.ordered:
        states = ", ".join(map(repr, trial.space.nodes))
        lines += ["from enum import Enum", f'{states} = Enum("State", "{states}")']
    if roles & {"is free", "is wall"}:
        lines.append(f"free = {values['cells']}")
        test = "lambda *cell: (cell if cell[1:] else tuple(*cell))"
        code |= {"is free": f"{test} in free", "is wall": f"{test} not in free"}
    if conventions.takes_steps and roles & {"successors", "neighbours", "price"}:
        names = map(spelling.write, states_of(trial.space))
        lines.append(_assigned("steps", {name: values["successors"](name) for name in names}))
        code |= {"successors": "steps.get", "price": "lambda a, b: dict(steps[a])[b]"}
        code["neighbours"] = "lambda state: list(dict(steps[state]))"
    if "blank map" in roles and conventions.table == "array":
        code["blank map"] = "np.zeros_like(grid)"
    for role in roles & {"map", *GRAPHS}:
        code[role] = "grid" if role == "map" else "graph"
        lines.append(_assigned(code[role], values[role]))
        if isinstance(values[role], np.ndarray):
            lines += ["import numpy as np", "grid = np.array(grid)"]
    lines += [f"{name} = {code[role]}" for name, role in conventions.globals if name != code[role]]
    if conventions.globals:
        yours = ", ".join(name for name, _ in conventions.globals)
        lines.insert(0, f"# This sets {yours}. Afterwards, run your own cell again.")
    given = (f"{key}={code[role]}" if key else code[role] for key, role in conventions.parameters)
    return "\n".join([*lines, f"{subject.name}({', '.join(given)})"])


def _assigned(name: str, table: Any) -> str:
    """Write a list or a dict with a line for each item."""
    if isinstance(table, str):
        return f"{name} = {table!r}"
    if isinstance(table, dict):
        items, brackets = [f"{key!r}: {value!r}" for key, value in table.items()], "{}"
    else:
        rows = table.tolist() if isinstance(table, np.ndarray) else table
        items, brackets = list(map(repr, rows)), "[]"
    text = (",\n" + " " * (len(name) + 4)).join(items)
    text = re.sub(r"<(\w+\.\w+): [^>]*>", r"\1", text)  # a member of the learner's Enum
    return f"{name} = {brackets[0]}{text}{brackets[1]}".replace("inf", 'float("inf")')


def _h(subject: Subject, trial: AnyTrial) -> str:
    if isinstance(trial, GraphTrial) or subject.conventions.names:
        write = subject.conventions.spelling(trial.space).write
        table = {write(state): trial.h(state, trial.goal) for state in states_of(trial.space)}
        return f"lambda a, *_: {table}[a]" if any(table.values()) else "lambda *_: 0"
    apart = "abs(a[0] - b[0])", "abs(a[1] - b[1])"
    distance = " + ".join(apart) if trial.rules.moves == 4 else f"max({', '.join(apart)})"
    goal = (
        "" if subject.conventions.reading.form == "strict" else f"={subject.values(trial)['goal']}"
    )
    return f"lambda a, b{goal}: {distance}"
