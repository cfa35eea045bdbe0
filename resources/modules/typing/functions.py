"""Looking into annotations, and the markers that only type checkers read."""

from __future__ import annotations

from modules._native import GenericAlias, UnionType, lacks
from modules.typing.forms import Callable, ForwardRef, Generic, _Alias, _as_type, _Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "assert_never",
    "assert_type",
    "cast",
    "clear_overloads",
    "dataclass_transform",
    "final",
    "get_args",
    "get_origin",
    "get_type_hints",
    "no_type_check",
    "overload",
    "override",
    "reveal_type",
]

_BUILT_IN = {cls.__name__: cls for cls in (bool, bytes, complex, dict, float, int, list, object, set, str, tuple)}


def cast(typ: Any, val: Any) -> Any:
    return val


def assert_type(val: Any, typ: Any, /) -> Any:
    return val


def assert_never(arg: Any, /) -> Any:
    raise AssertionError(f"Expected code to be unreachable, but got: {arg!r}")


def final(f: Any) -> Any:
    return f


override = no_type_check = reveal_type = final


def dataclass_transform(**options: Any) -> Any:
    return final


def _overload_dummy(*args: Any, **keywords: Any) -> Any:
    raise NotImplementedError(
        "You should not call an overloaded function. A series of @overload-decorated functions outside a stub module "
        "should always be followed by an implementation that is not @overload-ed."
    )


def overload(func: Any) -> Any:
    return _overload_dummy


def clear_overloads() -> None:
    pass


def get_origin(tp: Any) -> Any:
    if isinstance(tp, (_Alias, _Form, GenericAlias)):
        return tp.__origin__
    if isinstance(tp, UnionType):
        return UnionType
    return tp if tp is Generic else None


def get_args(tp: Any) -> Any:
    if not isinstance(tp, _Alias):
        return tp.__args__ if isinstance(tp, (GenericAlias, UnionType)) else ()
    if tp._base is Callable and tp.__args__[0] is not ...:
        return list(tp.__args__[:-1]), tp.__args__[-1]
    return tp.__args__ + tp.__metadata__


def _resolved(hint: Any, names: dict[str, Any], keep_extras: bool) -> Any:
    if isinstance(hint, ForwardRef):
        if hint.__forward_arg__ not in names:
            lacks(f"get_type_hints for the quoted annotation {hint.__forward_arg__!r}")
        return names[hint.__forward_arg__]
    if not isinstance(hint, _Alias) or hint.__name__ == "Literal":
        return hint
    arguments = tuple([_resolved(argument, names, keep_extras) for argument in hint.__args__])
    if not keep_extras and hint.__name__ in ("Annotated", "Required", "NotRequired"):
        return arguments[0]
    return _Alias(hint._base, arguments, hint.__metadata__)


def get_type_hints(obj: Any, globalns: Any = None, localns: Any = None, include_extras: bool = False) -> Any:
    names = {**_BUILT_IN, "None": type(None), **(globalns or {}), **(localns or {})}
    hints: dict[str, Any] = {}
    if isinstance(obj, type):
        for cls in obj.__mro__[::-1]:
            names.setdefault(cls.__name__, cls)
            hints.update(cls.__dict__.get("__annotations__", {}))
    else:
        hints.update(getattr(obj, "__annotations__", {}))
    return {name: _resolved(_as_type(hint), names, include_extras) for name, hint in hints.items()}
