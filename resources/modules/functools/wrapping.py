"""Decorators that keep a function's identity."""

from __future__ import annotations

from modules._native import check_attribute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["WRAPPER_ASSIGNMENTS", "WRAPPER_UPDATES", "update_wrapper", "wraps"]

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__", "__type_params__")
WRAPPER_UPDATES = ("__dict__",)
_ABSENT = object()


def _checked(names: Any, usual: tuple[str, ...]) -> Any:
    for name in names:
        if type(name) is not str or name not in usual:
            check_attribute(name)
        yield name


def update_wrapper(
    wrapper: Any, wrapped: Any, assigned: Any = WRAPPER_ASSIGNMENTS, updated: Any = WRAPPER_UPDATES
) -> Any:
    for name in _checked(assigned, WRAPPER_ASSIGNMENTS):
        if (value := getattr(wrapped, name, _ABSENT)) is not _ABSENT:
            setattr(wrapper, name, value)
    for name in _checked(updated, WRAPPER_UPDATES):
        if name != "__dict__":
            getattr(wrapper, name).update(getattr(wrapped, name, {}))
        elif not isinstance(wrapped, type):
            for key, value in getattr(wrapped, name, {}).items():
                if not key.endswith("__") or key == "__isabstractmethod__":
                    setattr(wrapper, key, value)
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any, assigned: Any = WRAPPER_ASSIGNMENTS, updated: Any = WRAPPER_UPDATES) -> Any:
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)
