"""Methods that are derived from others, and dispatch on a type."""

from __future__ import annotations

from functools import partial

from modules._native import UnionType, mappingproxy
from modules.functools.wrapping import update_wrapper

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["partialmethod", "singledispatch", "singledispatchmethod", "total_ordering"]

_ORDERINGS = "__lt__", "__le__", "__gt__", "__ge__"


def _derived(name: str, root: str) -> Any:
    opposite = name[2] != root[2]
    # Negating `<` gives `>=`: the direction flips, and so does whether equal values pass.
    admits_equal = (root[3] == "e") != opposite

    def method(self: Any, other: Any) -> Any:
        result = getattr(type(self), root)(self, other)
        if result is NotImplemented:
            return result
        result = not result if opposite else result
        if admits_equal == (name[3] == "e"):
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


def _classes_in(annotation: Any) -> list[type]:
    """Empty unless it is a class or a union of classes."""
    is_union = isinstance(annotation, UnionType) or repr(annotation).startswith(("typing.Union[", "typing.Optional["))
    members = [
        type(None) if member is None else member for member in (annotation.__args__ if is_union else [annotation])
    ]
    return members if all(isinstance(member, type) for member in members) else []


def _annotated_classes(function: Any) -> list[type]:
    for name, annotation in getattr(getattr(function, "__func__", function), "__annotations__", {}).items():
        if classes := _classes_in(annotation):
            return classes
        raise TypeError(f"Invalid annotation for {name!r}. {annotation!r} is not a class.")
    raise TypeError(
        f"Invalid first argument to `register()`: {function!r}. "
        "Use either `@register(some_class)` or plain `@register` on an annotated function."
    )


def singledispatch(func: Any) -> Any:
    registry: dict[type, Any] = {object: func}

    def dispatch(cls: type) -> Any:
        if cls in registry:
            return registry[cls]
        matches = [base for base in cls.__mro__ if base in registry]
        matches += [known for known in registry if known not in matches and issubclass(cls, known)]
        best = matches[0]
        for match in matches:
            if issubclass(match, best):
                best = match
        return registry[best]

    def register(cls: Any, func: Any = None) -> Any:
        classes = _classes_in(cls)
        if classes and func is None:
            return lambda function: register(cls, function)
        if not classes and func is not None:
            raise TypeError(f"Invalid first argument to `register()`. {cls!r} is not a class or union type.")
        if not classes:
            classes, func = _annotated_classes(cls), cls
        registry.update(dict.fromkeys(classes, func))
        return func

    def wrapper(*args: Any, **keywords: Any) -> Any:
        if not args:
            raise TypeError(
                f"{getattr(func, '__name__', 'singledispatch function')} requires at least 1 positional argument"
            )
        return dispatch(type(args[0]))(*args, **keywords)

    dispatcher = update_wrapper(wrapper, func)
    dispatcher.register, dispatcher.dispatch, dispatcher.registry = register, dispatch, mappingproxy(registry)
    return dispatcher


class singledispatchmethod:
    def __init__(self, func: Any) -> None:
        self.func = func
        self.dispatcher = singledispatch(func)
        self.register = self.dispatcher.register

    def __get__(self, obj: Any, cls: Any = None) -> Any:
        def method(*args: Any, **keywords: Any) -> Any:
            return self.dispatcher.dispatch(type(args[0])).__get__(obj, cls)(*args, **keywords)

        bound = update_wrapper(method, self.func)
        bound.register = self.register
        return bound
