"""Methods that are derived from others."""

from __future__ import annotations

from functools import partial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["partialmethod", "total_ordering"]

# For each, whether it holds for a greater value, and whether for an equal one.
_ORDERINGS = {"__lt__": (False, False), "__le__": (False, True), "__gt__": (True, False), "__ge__": (True, True)}


def _derived(name: str, root: str) -> Any:
    wants_greater, wants_equal = _ORDERINGS[name]
    root_greater, root_equal = _ORDERINGS[root]
    opposite = wants_greater != root_greater
    # Negating `<` gives `>=`: the direction flips, and so does whether equal values pass.
    admits_equal = root_equal != opposite

    def method(self: Any, other: Any) -> Any:
        result = getattr(type(self), root)(self, other)
        if result is NotImplemented:
            return result
        result = not result if opposite else result
        if admits_equal == wants_equal:
            return result
        return (result and self != other) if admits_equal else (result or self == other)

    method.__name__ = name
    return method


def total_ordering(cls: Any) -> Any:
    defined = [name for name in _ORDERINGS if any(name in base.__dict__ for base in cls.__mro__[:-1])]
    if not defined:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in _ORDERINGS:
        if name not in defined:
            setattr(cls, name, _derived(name, defined[0]))
    return cls


class partialmethod:
    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not callable(func) and not hasattr(func, "__get__"):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        self.func, self.args, self.keywords = func, args, keywords

    def __get__(self, obj: Any, cls: Any = None) -> Any:
        if obj is None and not isinstance(self.func, (classmethod, staticmethod)):
            return lambda this, /, *args, **keywords: self.__get__(this, cls)(*args, **keywords)
        bound = self.func.__get__(obj, cls) if hasattr(self.func, "__get__") else partial(self.func, obj)
        return partial(bound, *self.args, **self.keywords)
