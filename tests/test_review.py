"""`review`, and `watch`, on searches with conventions of their own."""

import random
import time
from itertools import count

import pytest
from corpus import as_cell, build, pasted, pasted_graphs

from pathlab import Grid, astar, review, watch
from pathlab.coach import survey
from pathlab.watching import UNFINISHED

RIGHT, WRONG = pasted.RIGHT | pasted_graphs.RIGHT, pasted.WRONG | pasted_graphs.WRONG
UNKNOWN = pasted.UNKNOWN | pasted_graphs.UNKNOWN
YARD = Grid.from_text("S.#..\n..#..\n....G")


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_search_passes_by_its_own_conventions(name, monkeypatch):
    monkeypatch.setattr(survey, "RANDOM_EFFORT", 50_000)  # conventions show on the first maps
    words, *source = RIGHT[name]
    report = review(build(*source))
    assert report, report
    assert words in "; ".join(report.assumed) and words in report.text


@pytest.mark.parametrize("name", WRONG)
def test_no_fault_is_explained_away(name):
    causes, *source = WRONG[name]
    search = build(*source)
    report = review(search)
    assert [fault.cause for fault in report.faults] == causes, report
    fault = report.faults[-1]
    if fault.kind == "suboptimal":
        assert watch(search, fault.space).path == fault.path != fault.expected
        *setup, call = fault.snippet.split("\n")
        exec("\n".join(setup), search.__globals__)
        assert list(eval(call, search.__globals__)) == fault.got


@pytest.mark.parametrize(
    "name",
    [
        "array, (x, y)",
        "strings",
        "sizes in globals, 1 is free",
        "set of walls",
        "backward, no start",
    ]
    + ["extra parameters", "parents", "with its cost, or False", "map in a global"],
)
def test_watch_calls_a_search_as_review_does(name):
    search = build(*RIGHT[name][1:])
    names = dict(search.__globals__)
    result = watch(search, YARD)
    assert (result.trouble, result.cost) == (None, astar(YARD).cost)
    assert set(result.trace.order[:2]) == {(0, 1), (1, 0)}
    assert search.__globals__ == names


def test_a_lab_watches_a_search_that_finds_its_own_ends():
    from pathlab import explore  # the other tests also run where ipywidgets is not installed

    lab = explore(YARD, search=build(*RIGHT["ends in the map"][1:]))
    assert (lab.error, lab.result.cost) == (None, astar(YARD).cost)


def test_watch_says_when_there_is_only_a_length_or_a_blank():
    assert "only a length, 7" in watch(build(*RIGHT["counts cells"][1:]), YARD).trouble
    assert watch(build("course", "best_g[state] + cost", "..."), YARD).trouble == UNFINISHED


def test_watch_shows_a_search_that_never_leaves_its_start():
    search = build(*pasted_graphs.IN_GLOBALS, "while frontier:", "for _ in range(1):")
    (fault,) = review(search).faults
    assert watch(search, fault.space).trouble == "It found no path, but there is one."


def test_watch_gives_h_to_a_fourth_parameter_of_any_name():
    search = build("course", "goal, h):", "goal, ahead):", "h(child", "ahead(child")
    field = Grid.from_text(".....\nS...G")
    assert watch(search, field, heuristic="zero").expanded > watch(search, field).expanded == 4


@pytest.mark.parametrize("name", UNKNOWN)
def test_conventions_that_are_not_known_get_no_verdict_and_no_cause(name):
    report = review(build(*UNKNOWN[name]))
    assert not report and report.faults == [] and "No verdict" in report.text


def test_a_search_that_is_merely_slow_passes_and_is_told_so():
    report = review(build(*RIGHT["slow, but sure"][1:]))
    assert report and "slow" in report.advice


def test_work_that_multiplies_on_a_large_graph_is_a_note_and_no_fault():
    report = review(build(*RIGHT["it expands every equal way"][1:]))
    assert report and "repeats" in report.advice


def test_a_list_that_keeps_growing_is_named_long_before_the_clock_stops_it():
    edits = "g < best[r, c]", "g <= best[r, c]", "    return None", "        frontier.sort()"
    (fault,) = review(build("heap", *edits, "g + h((r, c), goal)", "g")).faults
    assert fault.cause == "explodes" and "entries in `frontier`" in fault.seen


def test_a_long_log_is_no_fault():
    log = "        for dr", "        log += [cell] * 60\n        for dr"
    assert review(build("heap", *log, "    best =", "    log = []\n    best ="))


def test_its_own_h_is_tried_on_its_own_graph():
    _, *source = RIGHT["its own h is too high"]
    assert "3 at 'A', where the true cost to 'B' is 2" in review(build(*source)).advice["own_h"]
    assert "own_h" not in review(build(*source, "'A': 3", "'A': 2")).advice


def test_its_own_graph_and_h_are_left_as_they_were():
    own = "graph = {'A': [('B', 2)], 'B': []}\nasked = []\n"
    own += "def h(state, goal=None):\n    asked.append(state)\n    return 0\ndef search"
    eats = "graph[state]", "graph[state].clear() or None"
    for search in (build(*pasted_graphs.GIVEN, "def search", own, *edit) for edit in ((), eats)):
        review(search)
        assert search.__globals__["graph"] == {"A": [("B", 2)], "B": []}
        assert search.__globals__["asked"] == []


def test_it_is_told_of_cells_in_its_own_map_that_were_not_tried():
    assert "holds 5" in review(build(*RIGHT["a third kind of cell"][1:])).advice["untried"]


def test_watch_gives_fixed_names_to_the_ends_that_it_is_asked_for():
    search = build(*pasted_graphs.IN_GLOBALS, "(start, goal):", "(start):\n    goal = 'B'")
    assert (
        watch(search, YARD, start=(2, 0), goal=(0, 4)).path
        == watch(build("course"), YARD, start=(2, 0), goal=(0, 4)).path
    )


def test_a_search_that_leaves_things_to_chance_gets_one_report_and_spares_the_dice():
    search, state = build(*RIGHT["shuffles its moves"][1:], "g + h(", "h("), random.getstate()
    assert review(search).text == review(search).text and random.getstate() == state


def test_a_time_limit_of_its_own_does_not_depend_on_the_machine(monkeypatch):
    monkeypatch.setattr(time, "time", count().__next__)  # a second passes at every look
    limit = "began = time.time()\n    while frontier and time.time() - began < 2:"
    assert review(build("heap", "def h(", "import time\ndef h(", "while frontier:", limit))


def test_a_map_inside_it_is_named_and_is_judged_once_it_is_moved_out():
    ends, yard = (pasted.SIGNATURE, "(start, goal):"), "grid = [[0, 1, 0], [0, 0, 0]]\n"
    inside = build("heap", *ends, "    rows,", f"    {yard}    rows,")
    assert "has `grid` written inside it" in review(inside).text
    assert review(build("heap", *ends, "def h(", f"{yard}def h("))


def test_an_h_table_with_a_default_is_not_left_empty():
    edits = "goal, h):", "heuristics):\n    goal = 'G'"
    lookup = pasted_graphs.H, "heuristics.get(child, inf)"
    assert review(build(*pasted_graphs.GIVEN, *edits, *lookup))


def test_a_generator_in_a_graph_beside_it_is_not_used_up():
    own = "ROADS = {(0, 0): iter([((1, 1), 1)])}\ndef search"
    search = build(*pasted_graphs.GIVEN, "def search", own)
    assert review(search) and list(search.__globals__["ROADS"][0, 0]) == [((1, 1), 1)]


def test_a_stub_is_not_attempted():
    assert not review(...).attempted
    assert not review(as_cell("def f(maze, start, end):\n    ...")["f"]).attempted


def test_a_search_that_is_right_within_a_rim_is_told_so():
    search = build("heap", pasted.INSIDE, pasted.FREE)
    report = review(search)
    assert not report and "walls all round, it is right" in report.text
    search.__globals__["YARD"] = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]
    assert review(search)


def test_a_fault_that_stays_within_a_rim_comes_first():
    report = review(build("heap", pasted.INSIDE, pasted.FREE, "g + h(", "h("))
    assert [fault.cause for fault in report.faults] == ["greedy"] and "a rim" in report.text


def test_a_default_h_of_zero_hides_no_fault():
    edits = "goal, h):", "goal, h=lambda *_: 0):", "h(child, goal)", "h(state, goal)"
    assert [fault.cause for fault in review(build("course", *edits)).faults] == ["parents_h"]


def test_a_diagonal_of_two_is_found_though_the_search_is_wrong():
    dear = "best[cell] + abs(dr) + abs(dc)"
    search = build("heap", *pasted.ASLANT, "best[cell] + 1", dear, "g + h(", "g + 9 * h(")
    assert "a diagonal costs 2" in "; ".join(review(search).assumed)


def test_an_h_that_is_negative_is_not_called_too_high():
    signed = "(a[0] - b[0]) + (a[1] - b[1])"
    early = "if (r, c) == goal: return g\n                if (r, c) not in best"
    edits = pasted.MANHATTAN, signed, "if (r, c) not in best", early, pasted.FOUND, "return 0"
    report = review(build("heap", *pasted.PRICED, *edits))
    assert [fault.cause for fault in report.faults] == ["h_signed"]
