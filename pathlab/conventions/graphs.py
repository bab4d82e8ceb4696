"""A space's steps, in each of the forms in which searches of a graph take them."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from pathlab.conventions.giving import Note
from pathlab.conventions.roles import EDGE, OF_GRAPHS, part_of_edge
from pathlab.conventions.spelling import states_of
from pathlab.conventions.tables import watched
from pathlab.spaces import State

if TYPE_CHECKING:
    from pathlab.conventions.calling import Conventions

Onward = list[tuple[Any, float]]
DEGREES = 1 / 128  # for a step, which is then under a kilometre


class GraphForms:
    """One question, as functions and tables. ``note`` is told of each state that is looked up."""

    def __init__(
        self, way: "Conventions", space: Any, goal: State, h: Any, note: Note | None
    ) -> None:
        self.way, self.space, self.goal, self.h, self.note = way, space, goal, h, note
        self.spelling = way.spelling(space)
        self._last_told: State = None

    def values(self) -> dict[str, Any]:
        """Return the functions, and each table that the search takes, by role."""
        functions = {
            "successors": lambda *given: self._shaped(self._expand(given)),
            "neighbours": lambda *given: list(dict(self._expand(given))),
            "price": self._price,
        }
        tables = self.way.roles.intersection([*OF_GRAPHS, "h table"]).difference(functions)
        return functions | {role: self._table(role) for role in tables}

    @cached_property
    def _states(self) -> dict[Any, State]:
        return {self.spelling.write(state): state for state in states_of(self.space)}

    @cached_property
    def _edges(self) -> dict[Any, Onward]:
        return {name: self._ways_on(state) for name, state in self._states.items()}

    def _table(self, role: str) -> Any:
        edges = self._edges
        triples = ((tail, *step) for tail, onward in edges.items() for step in onward)
        match role:
            case "nodes":
                return list(edges)
            case "count":
                return len(edges)
            case "edge list":
                return [self._record(*edge) if self.way.fields else edge for edge in triples]
            case "pairs":
                return [(tail, head) for tail, head, _ in triples]
            case "prices":
                return {(tail, head): cost for tail, head, cost in triples}
            case "price lists":
                return {name: [cost for _, cost in onward] for name, onward in edges.items()}
            case "price table":
                return {name: dict(onward) for name, onward in edges.items()}
            case "h table":
                return {name: self.h(state, self.goal) for name, state in self._states.items()}
            case "positions":
                return {name: self._place(state) for name, state in self._states.items()}
            case "degrees":
                places = self._table("positions").items()
                return {name: (north * DEGREES, east * DEGREES) for name, (north, east) in places}
            case "place records":
                places = self._table("positions").items()
                return {name: _place_record(*place) for name, place in places}
            case "matrix":
                return self._matrix()
        listed = (name for name in edges if edges[name] or not self.way.sparse)
        table = {name: self._entry(role, name, edges[name]) for name in listed}
        return watched(table, self._tell) if self.note else table

    def _entry(self, role: str, name: Any, onward: Onward) -> Any:
        """Return what a dict of states holds for one of them."""
        if role in ("adjacency", "adjacency sets"):
            return list(dict(onward)) if role == "adjacency" else set(dict(onward))
        if not self.way.fields:
            return dict(onward) if role == "graph" else self._shaped(onward[:])
        records = {head: self._record(name, head, cost) for head, cost in onward}
        return records if role == "graph" else list(records.values())

    def _matrix(self) -> Any:
        order, rows = sorted(self._edges), []
        for name in order:
            costs = {name: 0} | dict(self._edges[name])
            rows.append([costs.get(other, self.way.no_edge) for other in order])
        return watched(rows, lambda cell: self._tell(cell[0])) if self.note else rows

    def _place(self, state: State) -> Any:
        """Where states have no place, a line on which each lies h from the goal does as well."""
        return state if isinstance(state, tuple) else (self.h(state, self.goal), 0)

    def _ways_on(self, state: State) -> Onward:
        onward = self.space.successors(state)
        if not self.spelling.is_ours:
            onward = [(self.spelling.write(to), cost) for to, cost in onward]
        return [(to, cost if cost % 1 else int(cost)) for to, cost in onward]

    def _shaped(self, onward: Onward) -> list[Any]:
        if self.way.edge == EDGE:
            return onward
        if self.way.edge == "x, y, cost":
            return [(*to, cost) for to, cost in onward]
        each = ({"state": to, "label": to, "cost": cost, "False": False} for to, cost in onward)
        return [tuple(parts[part] for part in self.way.edge.split(", ")) for parts in each]

    def _record(self, tail: Any, head: Any, cost: float) -> dict[str, Any]:
        parts = {"tail": tail, "cost": cost, "h": self.h(self.spelling.read(head), self.goal)}
        parts["head"] = None if "graph" in self.way.roles else head  # there it is something else
        return {field: parts[part_of_edge(field)] for field in self.way.fields}

    def _expand(self, given: tuple[Any, ...]) -> Onward:
        state = given[0]
        if len(given) > 1 or not self.spelling.is_ours:
            # The state may come after a map. An entry that holds one is no state.
            states = (s for s in self.spelling.among(given) if self.spelling.write(s) in given)
            state = next(states, state)
        if self.note:
            self.note(state)
        return self._ways_on(state)

    def _price(self, *given: Any) -> float:
        here, there = self.spelling.among(given)
        return float(dict(self.space.successors(here))[there])

    def _tell(self, name: Any) -> None:
        state = self.spelling.read(name)
        if self.note and state is not None and state != self._last_told:  # graph[a][b] comes again
            self._last_told = state
            self.note(state)


def _place_record(x: float, y: float) -> dict[str, float]:
    return {"x": x, "y": y, "lat": x * DEGREES, "lon": y * DEGREES, "lng": y * DEGREES}
