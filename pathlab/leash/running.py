"""One call of a learner's code, stopped if it does not end.

Lines are counted under ``sys.settrace``, which needs no fork or signal and gives the same count
on every run. Memory and the clock are backstops, for lines that each do a great deal.
"""

import dis
import io
import queue
import sys
import threading
import tracemalloc
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import lru_cache, partial
from time import perf_counter, process_time
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any

from pathlab.leash import source
from pathlab.leash.ownership import is_learners

MAX_BYTES = 300_000_000
MAX_SECONDS = 10.0  # of one call
# Each line earns more time, so that on a slow or busy machine too it is the count that stops.
LINE_CPU_SECONDS, LINE_SECONDS = 1e-5, 5e-4
ENTRY_SECONDS = 3e-7  # and so does each entry of its longest list, which one line may scan
MAX_SCANNING = 90.0  # seconds that are earned in that way
# Watching memory is slow, so it is done in glances, which last only while memory grows fast.
GLANCE_EVERY, GLANCE, GROWTH = 0.1, 0.005, 70_000  # seconds, seconds, bytes
STACK_MARGIN = 150  # frames kept free, since a tracer that overflows the stack is switched off
LINES_PER_CHECK = 60
CHARACTERS_PER_LINE = 100  # printing so many counts as a line
MAX_PRINTED = 100_000  # characters, at least, that are kept

_Known = tuple[bool, int, bool, CodeType]  # whether it is the learner's, its `_flow`, and itself
_RAISE = dis.opmap["RAISE_VARARGS"]
_WAIT, _GET = threading.Condition.wait.__code__, queue.Queue.get.__code__


class Stopped(BaseException):
    """Ends a call that ran out of "steps", "room", "memory", "time" or "stack", or is "waiting"."""


class Leash:
    """One call of a learner's code, and what came of it.

    ``budget`` is in lines of the learner's code. Libraries are trusted to end.
    ``room`` is the most entries that a list of theirs may grow to.
    ``listener`` is given each event in the learner's code, as a function for `sys.settrace` is.
    Without that or ``every_line``, a helper that has no loop is not followed, and not in `lines`.
    """

    def __init__(
        self,
        budget: int,
        seconds: float = MAX_SECONDS,
        listener: Callable[[FrameType, str, Any], None] | None = None,
        room: int | None = None,
        every_line: bool = False,
    ) -> None:
        self._every_line = every_line or bool(listener)
        self.budget, self.seconds, self.room, self._listener = budget, seconds, room, listener
        self.crowded: dict[str, int] = {}  # the lengths of its lists that were longer than that
        self.value: Any = None
        self.error: BaseException | None = None
        self.stopped: str | None = None
        self.where = ""  # the learner's line that failed, or the loop that did not end
        self.call = ""  # the call into the learner's code that led there
        self.on_purpose = False  # whether the error came from the learner's own `raise` or exit
        self.printed = ""
        self.ran: set[CodeType] = set()  # of the learner's code
        self._known: dict[int, _Known] = {}  # by id: hashing code is slow
        self._last_seen: dict[int, int] = {}  # line number: step
        self._given: dict[CodeType, list[Any]] = {}  # the arguments of its last call from outside
        self._watching, self._watched_from = False, 0
        self.steps = self.library_calls = self._next_check = 0
        self.renew()

    def renew(self) -> None:
        """Start the budget afresh."""
        self.steps, self._next_check = 0, self._next_check - self.steps
        self._began, self._cpu_began, self._scanning = perf_counter(), 0.0, 0.0
        self._next_glance = self._began + GLANCE_EVERY

    def run(self, call: Callable[[], Any]) -> "Leash":
        """Make the call, keeping what it prints from the screen."""
        previous, sink = sys.gettrace(), _Sink(self)  # a debugger or coverage may be tracing
        with redirect_stdout(sink), redirect_stderr(sink):
            self._active = True
            sys.settrace(self._on_call)
            try:
                self.value = call()
            except (Exception, SystemExit, Stopped) as error:
                sys.settrace(None)
                self._note(error)
            finally:
                self._active = False
                sys.settrace(previous)
                if self._watching:
                    tracemalloc.stop()
        self.printed = sink.getvalue()
        return self

    @property
    def lines(self) -> set[int]:
        """The numbers of the learner's lines that ran."""
        return set(self._last_seen)

    @property
    def unfinished(self) -> bool:
        """Whether the code that ran is still a stub, or has blanks left in it."""
        return isinstance(self.error, NotImplementedError) or any(map(source.has_blank, self.ran))

    @property
    def trouble(self) -> str:
        """What went wrong and on which line, to follow "Your code"."""
        if self.stopped == "stack":
            what = "kept calling itself, which ends in a RecursionError"
        elif self.stopped:
            what = "did not finish, so it was stopped"
        else:
            what = f"raised {source.describe_error(self.error)}"
        return f"{what}\n{self.where}" if self.where else what

    def _note(self, error: BaseException) -> None:
        self.error = self.error or error
        frames = [(f.f_code, n) for f, n in walk_tb(error.__traceback__) if self._is_own(f)]
        if frames and not self.stopped:  # a dataclass's methods have no line to quote
            written = [frame for frame in frames if frame[0].co_filename != "<string>"] or frames
            self.where = source.quote(*written[-1])
        if frames and (entry := frames[0][0]) in self._given:
            self.call = source.show_call(source.name_of(entry), self._given[entry])
        last = error.__traceback__
        while last and last.tb_next:
            last = last.tb_next
        if last and self._is_own(last.tb_frame) and not self.stopped:
            self.on_purpose = last.tb_frame.f_code.co_code[last.tb_lasti] == _RAISE
        self.on_purpose |= isinstance(error, SystemExit)
        self.error.__traceback__ = self.error.__context__ = None  # free what it built

    def _is_own(self, frame: FrameType) -> bool:
        return (self._known.get(id(frame.f_code)) or self._meet(frame))[0]

    def _meet(self, frame: FrameType) -> _Known:
        code = frame.f_code
        if own := is_learners(code, frame.f_globals):
            self.ran.add(code)
        self._known[id(code)] = known = (own, *_flow(code), code) if own else (own, 0, False, code)
        return known

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        own, lines, spins, code = self._known.get(id(frame.f_code)) or self._meet(frame)
        if not own:
            self.library_calls += 1
            if code is _WAIT and frame.f_back and frame.f_back.f_code is _GET:
                return lambda frame, *_: self._stop(frame, "waiting")  # nobody will fill that queue
            return None
        caller = frame.f_back
        if caller and caller.f_trace:
            # It must end, so count its lines at once, unless a check is due: C may loop over it.
            if lines and not self._every_line and self.steps + lines < self._next_check:
                self.steps += lines
                return None
        # A generator that is resumed is past its first line.
        elif caller and not self._is_own(caller) and frame.f_lineno == code.co_firstlineno:
            names = code.co_varnames[: code.co_argcount]
            given: list[Any] = [frame.f_locals.get(name) for name in names if name != "self"]
            self._given[code] = [x.copy() if type(x) in (list, dict, set) else x for x in given]
        if spins:
            frame.f_trace, frame.f_trace_opcodes = self._on_line, True
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "line" or event == "opcode":
            self._last_seen[frame.f_lineno] = self.steps = steps = self.steps + 1
            if steps > self._next_check or perf_counter() > self._next_glance:
                self._check(frame)
        if self._listener:
            self._listener(frame, event, arg)

    def _check(self, frame: FrameType) -> None:
        if self.steps > self.budget or self.stopped:
            self._stop(frame, "steps")
        if self.steps > self._next_check:
            self._next_check = min(self.steps + LINES_PER_CHECK, self.budget)
            with suppress(ValueError):  # raised unless the stack is that deep
                sys._getframe(sys.getrecursionlimit() - STACK_MARGIN)
                self._stop(frame, "stack")
            if self.room and self.steps > self.room:
                self._check_room(frame, self.room)
        if (now := perf_counter()) > self._next_glance:
            self._check_backstops(frame, now)

    def _check_room(self, frame: FrameType, room: int) -> None:
        """One line may sort or print a huge list, so counting lines would not stop it in time."""
        lengths = {n: len(v) for n, v in frame.f_locals.items() if isinstance(v, list | deque)}
        for name, length in lengths.items():
            if length > room and length > self.crowded.setdefault(name, length):
                self.crowded = {name: length}
                self._stop(frame, "room")
        longest = min(max(lengths.values(), default=0), room)
        self._scanning += LINES_PER_CHECK * longest * ENTRY_SECONDS

    def _check_backstops(self, frame: FrameType, now: float) -> None:
        self._cpu_began = self._cpu_began or process_time()
        worked = process_time() - self._cpu_began - self.steps * LINE_CPU_SECONDS
        waited = now - self._began - self.steps * LINE_SECONDS
        if max(worked, waited) > self.seconds + min(self._scanning, MAX_SCANNING):
            self._stop(frame, "time")
        self._watch_memory(frame, now)

    def _watch_memory(self, frame: FrameType, now: float) -> None:
        if not tracemalloc.is_tracing():
            self._watching, self._next_glance, self._watched_from = True, now, self.steps
            tracemalloc.start()
        grown = tracemalloc.get_traced_memory()[0] if self._watching else 0
        if grown > MAX_BYTES:
            self._stop(frame, "memory")
        share = (self.steps - self._watched_from) / self.budget
        harmless = grown < max(GROWTH, share * MAX_BYTES)  # even if it goes on for the whole budget
        seen_enough = now > self._next_glance + GLANCE and self.steps > self._watched_from + 20
        if self._watching and harmless and seen_enough:
            self._watching, self._next_glance = False, now + GLANCE_EVERY
            tracemalloc.stop()

    def _stop(self, frame: FrameType, reason: str) -> None:
        if not self.stopped:
            self.stopped, self.error, self._next_check = reason, Stopped(reason), 0
            self.where = self._culprit(frame)
        # Python drops a tracer that raises, so a bare `except:` would set the loop free.
        # When this one is dropped, tracing is put back, and every further line raises again.
        frame.f_trace = partial(self._on_line)
        weakref.finalize(frame.f_trace, self._trace_again, frame).atexit = False
        raise Stopped(reason)

    def _trace_again(self, frame: FrameType) -> None:
        if self._active:
            sys.settrace(self._on_call)
            if self._is_own(frame):
                frame.f_trace = self._on_line

    def _culprit(self, innermost: FrameType) -> str:
        """Quote the outermost loop that was still turning, or else the current line."""
        frames, frame = [], innermost
        while frame.f_back and frame.f_code is not Leash.run.__code__:
            if self._is_own(frame):
                frames.append(frame)
            frame = frame.f_back
        if self.stopped == "stack":
            codes = [frame.f_code for frame in frames]
            code = max(reversed(codes), key=codes.count)
            return source.quote(code, code.co_firstlineno)
        for frame in [] if self.stopped == "waiting" else reversed(frames):
            for line in source.loops_around(frame.f_code, frame.f_lineno):
                if self._last_seen.get(line, 0) > self.steps / 2:
                    return source.quote(frame.f_code, line)
        return source.quote(frames[0].f_code, frames[0].f_lineno) if frames else ""


class _Sink(io.StringIO):
    """Keeps the end of what is printed, where an answer would be."""

    def __init__(self, leash: Leash) -> None:
        super().__init__()
        self._leash = leash

    def write(self, text: str) -> int:
        self._leash.steps += len(text) // CHARACTERS_PER_LINE
        if self.tell() > 2 * MAX_PRINTED:
            kept = self.getvalue()[-MAX_PRINTED:]
            self.truncate(self.seek(0))
            super().write(kept)
        return super().write(text)


@lru_cache(maxsize=256)
def _flow(code: CodeType) -> tuple[int, bool]:
    """Return the number of lines of some code that only runs straight through, or else 0.

    Also whether it spins within one instruction, as `while True: pass` does, on no new line.
    """
    steps = list(dis.get_instructions(code))
    jumps = [step.argval - step.offset for step in steps if "JUMP" in step.opname]
    if min(jumps, default=1) <= 0:
        return 0, 0 in jumps
    return len({line for *_, line in code.co_lines()} - {None, code.co_firstlineno}) or 1, False
