"""The frame from which libraries are called. To one that looks at its caller, it stands for the program's code."""

from __future__ import annotations

from collections.abc import Callable
from types import FrameType, FunctionType
from typing import Any

FILE_NAME = "<step>"
# The modules that talk to the engine. Their code must not be interrupted, or start another request.
TALKING = {f"{__package__}.server", f"{__package__}.channel"}


def _call(_gatewalk_function: Any, _gatewalk_arguments: Any, _gatewalk_keywords: Any) -> Any:
    if _gatewalk_keywords:
        return _gatewalk_function(*_gatewalk_arguments, **_gatewalk_keywords)
    return _gatewalk_function(*_gatewalk_arguments)


class Readable(dict):  # type: ignore[type-arg]
    """pandas reads `@name` from a copy of its caller's globals."""

    def __init__(self, ask: Callable[..., Any], known: dict[str, Any]) -> None:
        super().__init__(known)
        self.ask = ask

    def __missing__(self, name: str) -> Any:
        if name.startswith("__"):
            raise KeyError(name)
        return self.ask("variable", (name,), {})

    def copy(self) -> Readable:
        return Readable(self.ask, self)


class Variables(Readable):
    """The caller's globals. sympy's `var` writes to them, which defines a variable in the program."""

    def __setitem__(self, name: str, value: Any) -> None:
        if name.startswith("__"):
            super().__setitem__(name, value)
        else:
            self.ask("variable", (name, value), {})


def make_caller(ask: Callable[..., Any]) -> Callable[[Any, Any, Any], Any]:
    variables = Variables(ask, {"__name__": "__main__", "__builtins__": __builtins__})
    return FunctionType(_call.__code__.replace(co_filename=FILE_NAME, co_name="<module>"), variables)


def is_in_library(frame: FrameType | None) -> bool:
    while frame and frame.f_code.co_filename != FILE_NAME:
        if frame.f_code.co_filename in TALKING:
            return False
        frame = frame.f_back
    return True
