"""The objects and classes that the engine knows by number."""

from __future__ import annotations

import io
import sys
from datetime import date, datetime, timedelta
from importlib import import_module
from types import FunctionType, MethodDescriptorType, ModuleType, WrapperDescriptorType
from typing import Any

# The engine keeps a copy of such a value in its handle, so that its own functions take a numpy.float64 as a float.
PAYLOADS = (int, float, complex, str, bytes, tuple, datetime, date, timedelta)
MOST_LENT = 4096
HEAP_TYPE = 1 << 9


class Lost(BaseException):
    """The object belonged to an earlier worker."""


class Handles:
    def __init__(self, shared_names: list[str]) -> None:
        self.shared_names = set(shared_names)
        self.count = 0
        self.definitions: list[Any] = []
        self.modules: dict[str, ModuleType] = {}
        self._objects: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}
        self._lent: dict[int, Any] = {}
        self._files: dict[int, Any] = {}

    def get(self, number: int) -> Any:
        try:
            return self._objects[number]
        except KeyError:
            raise Lost from None

    def module(self, name: str) -> ModuleType:
        return self.modules[name] if name in self.modules else sys.modules.get(name) or import_module(name)

    def number(self, value: object) -> int:
        number = self._numbers.get(id(value))
        if number is None:
            self.count = number = self._numbers[id(value)] = self.count + 1
            self._objects[number] = value
            if issubclass(type(value), (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
                self._files[number] = value
        return number

    def release(self, numbers: list[int]) -> None:
        for number in numbers:
            if number in self._objects:
                self._files.pop(number, None)
                del self._numbers[id(self._objects.pop(number))]

    def flush_files(self) -> None:
        """CPython closes a dropped file at once, but the engine notices only later that it was dropped."""
        for number, file in list(self._files.items()):
            try:
                file.flush()
            except (OSError, ValueError):
                del self._files[number]

    def lend(self, container: object) -> int:
        """Keeps a list, dict or set that was read out of an object, so that changes to the engine's copy reach it."""
        self.count += 1
        self._lent[self.count] = container
        self._lent.pop(self.count - MOST_LENT, None)
        if len(self._lent) > MOST_LENT:
            del self._lent[next(iter(self._lent))]
        return self.count

    def lent(self, number: int) -> Any:
        return self._lent.get(number)

    def shared_name(self, value: Any) -> str | None:
        """The name under which the engine has its own version of this class or built-in function."""
        name = f"{value.__module__}.{value.__qualname__}"
        return name if name in self.shared_names else None

    def class_reference(self, kind: type) -> list[Any]:
        name = self.shared_name(kind)
        return ["named", name] if name else ["class", self.class_number(kind)]

    def class_number(self, kind: type) -> int:
        if id(kind) in self._numbers:
            return self._numbers[id(kind)]
        bases = [self._base_reference(base) for base in kind.__bases__]
        members = vars(kind)
        names = [name for name in members if isinstance(name, str) and (members[name] is not None or name[:2] != "__")]
        methods = [name for name in names if type(members[name]) in (FunctionType, MethodDescriptorType)]
        # Nothing on such an instance can hide a method, so the engine need not ask before it calls one.
        is_sealed = not kind.__dictoffset__ and type(kind.__getattribute__) is WrapperDescriptorType
        number = self.number(kind)
        module = str(kind.__module__)
        is_plain = kind.__flags__ & HEAP_TYPE or module == "builtins"
        titles = [kind.__name__, kind.__qualname__, module, kind.__name__ if is_plain else f"{module}.{kind.__name__}"]
        self.definitions.append([number, *titles, bases, names, kind.__hash__ is not None, methods, is_sealed])
        return number

    def _base_reference(self, base: type) -> list[Any]:
        name = self.shared_name(base)
        if name and (
            base is object or base in PAYLOADS or issubclass(base, BaseException) or name == "datetime.tzinfo"
        ):
            return ["named", name]
        return ["class", self.class_number(base)]
