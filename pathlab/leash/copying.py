"""A copy of a learner's function, with copies of all that it uses, to experiment on."""

import ast
import builtins
import copy
import dis
import queue
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import count
from types import CellType, CodeType, FunctionType, MemberDescriptorType, MethodType
from typing import Any

import numpy as np

from pathlab.leash.ownership import is_learners

_PLAIN = {int, float, bool, str, type(None)}


class Copy:
    """``fn`` with its own globals, defaults, closures and classes. Libraries are shared.

    Calling it leaves the original as it was. ``swaps`` holds (old, new) pairs of objects to be
    exchanged on the way.
    """

    def __init__(self, fn: Any, swaps: tuple[tuple[Any, Any], ...] = ()) -> None:
        self._made = {id(old): new for old, new in swaps}
        self._spaces: dict[int, dict[str, Any]] = {}
        self.values: dict[str, Any] = {}  # all that outlives a call, by name
        self.codes: list[CodeType] = []
        self.fn = self._copy(fn)

    @property
    def globals(self) -> dict[str, Any]:
        """The globals of the first of the learner's functions that was met."""
        return next(iter(self._spaces.values()), {})

    @property
    def constants(self) -> list[Any]:
        """The values written in its code. From Python 3.14, co_consts leaves out small numbers."""
        steps = (step for code in self.codes for step in dis.get_instructions(code))
        return [step.argval for step in steps if step.opname in ("LOAD_CONST", "LOAD_SMALL_INT")]

    @property
    def unset(self) -> list[str]:
        """The globals that its code reads, and that nothing sets."""
        steps = [step for code in self.codes for step in dis.get_instructions(code)]
        known = {*self.values, *vars(builtins)}
        known |= {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
        read = dict.fromkeys(step.argval for step in steps if step.opname == "LOAD_GLOBAL")
        return [name for name in read if name not in known]

    def _import(self, *arguments: Any, **keywords: Any) -> Any:
        """An import inside a function is swapped too."""
        module = __import__(*arguments, **keywords)
        return self._made.get(id(module), module)

    def _copy_named(self, name: str, value: Any) -> Any:
        self.values[name] = new = self._copy(value)
        return new

    def _copy(self, old: Any) -> Any:
        if type(old) in _PLAIN:
            return old
        if id(old) not in self._made:
            self._made[id(old)] = self._make(old)
        return self._made[id(old)]

    def _make(self, old: Any) -> Any:
        kind = type(old)
        if kind is FunctionType and is_learners(old.__code__, old.__globals__):
            return self._function(old)
        if kind is MethodType:
            return MethodType(self._copy(old.__func__), self._copy(old.__self__))
        if kind is partial:
            keywords = {name: self._copy(value) for name, value in old.keywords.items()}
            return partial(self._copy(old.func), *map(self._copy, old.args), **keywords)
        if kind in (staticmethod, classmethod):
            return kind(self._copy(old.__func__))
        if kind is type and _is_learners_class(old):
            return self._class(old)
        if isinstance(old, list | deque | set | dict | np.ndarray):
            return self._container(old)
        if type(kind) is type and _is_learners_class(kind) and hasattr(old, "__dict__"):
            new = self._made[id(old)] = object.__new__(self._copy(kind))
            vars(new).update({name: self._copy_named(name, v) for name, v in vars(old).items()})
            return new
        if isinstance(old, queue.Queue):
            (new := kind()).queue = self._container(old.queue)
            return new
        if kind is count:  # it cannot be copied, and only its repr gives its place away
            return count(*ast.literal_eval(f"[{repr(old)[6:-1]}]"))
        return old

    def _container(self, old: Any) -> Any:
        new = self._made[id(old)] = copy.copy(old)
        if isinstance(old, dict):
            new.update({key: self._copy(value) for key, value in old.items()})
        elif isinstance(old, list) and not _PLAIN.issuperset(map(type, old)):
            new[:] = map(self._copy, old)
        return new

    def _function(self, old: FunctionType) -> FunctionType:
        code, outside = old.__code__, old.__globals__
        if id(outside) not in self._spaces:
            built_in = vars(builtins) | {"__import__": self._import}
            self._spaces[id(outside)] = outside | {"__builtins__": built_in}
        names = self._spaces[id(outside)]
        unfilled = [cell for cell in old.__closure__ or () if id(cell) not in self._made]
        closure = tuple(self._made.setdefault(id(c), CellType()) for c in old.__closure__ or ())
        new = self._made[id(old)] = FunctionType(code, names, old.__name__, None, closure)
        self.codes += (codes := list(_nested(code)))
        for name in dict.fromkeys(name for code in codes for name in code.co_names):
            if name in outside:
                names[name] = self._copy_named(name, outside[name])
        for name, cell in zip(code.co_freevars, old.__closure__ or (), strict=True):
            if any(cell is other for other in unfilled) and cell != CellType():
                self._made[id(cell)].cell_contents = self._copy_named(name, cell.cell_contents)
        defaults = old.__defaults__ or ()
        optional = code.co_varnames[code.co_argcount - len(defaults) : code.co_argcount]
        new.__defaults__ = tuple(map(self._copy_named, optional, defaults))
        new.__kwdefaults__ = self._copy(old.__kwdefaults__)
        vars(new).update({name: self._copy_named(name, v) for name, v in vars(old).items()})
        return new

    def _class(self, old: type) -> type:
        bases = tuple(map(self._copy, old.__bases__))
        first = {n: v for n, v in vars(old).items() if n in ("__module__", "__orig_bases__")}
        new = self._made[id(old)] = type(old.__name__, bases, first)  # Generic needs the second
        for name, value in vars(old).items():
            if name not in ("__dict__", "__weakref__") and type(value) is not MemberDescriptorType:
                special = name.startswith("__") and not callable(value)
                setattr(new, name, value if special else self._copy_named(name, value))
        return new


def _is_learners_class(kind: type) -> bool:
    """Whether a class has a method of the learner's, and rests on no built-in type but object."""
    methods = (getattr(value, "__func__", value) for value in vars(kind).values())
    functions = (method for method in methods if isinstance(method, FunctionType))
    plain = not any("__new__" in vars(base) for base in kind.__mro__[:-1])
    return plain and any(is_learners(f.__code__, f.__globals__) for f in functions)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)
