"""The leash tells a learner's code from a library's, and stops it alike on any machine."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pathlab
from pathlab.leash import Leash
from pathlab.leash.ownership import is_learners

ENDLESS = "def spin():\n    while True:\n        x = 1\n"


@pytest.mark.parametrize(
    ("file", "learners"),
    [
        (f"{Path(pathlab.__file__).parent}-lessons/mine.py", True),
        (f"{Path(shutil.__file__).parent}-projects/queue.py", True),
        ("/home/a/.local/lib/python3.12/site-packages/networkx/graph.py", False),
        ("/usr/lib/python3/dist-packages/scipy/sparse.py", False),
        (shutil.__file__, False),
        ("<stdin>", True),
    ],
)
def test_whose_file_it_is(file, learners):
    exec(compile(ENDLESS, file, "exec"), names := {"__name__": "mine"})
    assert is_learners(names["spin"].__code__, names) == learners
    if learners:
        assert Leash(1000).run(names["spin"]).stopped == "steps"


def test_the_standard_library_need_not_be_where_sysconfig_says():
    program = """
import sysconfig
sysconfig.get_path = lambda *_, **__: "/elsewhere"
import random
from pathlab.leash import Leash
run = Leash(10).run(lambda: random.sample(range(999), 500))
assert len(run.value) == 500 and len(run.ran) == 1
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_loop_in_c_is_stopped_by_the_helper_that_it_calls():
    def spin():
        return min(range(10**7), key=lambda n: -n)

    assert Leash(1000).run(spin).stopped == "steps"


def test_scanning_a_long_list_on_a_slow_machine_is_stopped_by_count_and_not_by_the_clock(
    monkeypatch,
):
    clock = [0.0]
    for name in "perf_counter", "process_time":
        monkeypatch.setattr(f"pathlab.leash.running.{name}", lambda: clock[0])

    def scan():
        frontier = []
        while True:
            frontier.append(0)
            clock[0] += len(frontier) * 4e-7

    assert Leash(10**6, room=10_000).run(scan).stopped == "room"
    assert clock[0] > 15
