"""A copy of a learner's function that neither waits, nor depends on the clock or on chance."""

import random
import time
from itertools import count
from types import SimpleNamespace
from typing import Any

from pathlab.leash.copying import Copy

Swaps = tuple[tuple[Any, Any], ...]
TICK = 1e-5  # seconds that pass each time that it reads the clock
_CLOCKS = ("time", "perf_counter", "monotonic", "process_time")
_DRAWS = ("random", "shuffle", "choice", "choices", "sample", "randint", "randrange", "uniform")


class Tame(Copy):
    """A `Copy` that notes its ``pauses`` in place of sleeping, and throws its own ``dice``."""

    def __init__(self, fn: Any, swaps: Swaps = ()) -> None:
        self.pauses: list[float] = []
        self.dice = random.Random(0)
        draws = {name: getattr(self.dice, name) for name in (*_DRAWS, "seed")}
        clocks = dict.fromkeys(_CLOCKS, count(1.0, TICK).__next__)
        stand_ins = swaps_in(time, clocks | {"sleep": self.pauses.append}) + swaps_in(random, draws)
        super().__init__(fn, stand_ins + swaps)


def swaps_in(module: Any, changes: dict[str, Any]) -> Swaps:
    """Swap a module, and what may have been imported from it."""
    changed = SimpleNamespace(**vars(module) | changes)
    return (module, changed), *((getattr(module, name), new) for name, new in changes.items())
