"""Tuple classes with named fields."""

from __future__ import annotations

from modules._native import is_keyword, tuple_field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["namedtuple"]


def _check_spelling(name: str) -> None:
    if not name.isidentifier():
        raise ValueError(f"Type names and field names must be valid identifiers: {name!r}")
    if is_keyword(name):
        raise ValueError(f"Type names and field names cannot be a keyword: {name!r}")


def _checked_fields(field_names: Any, rename: bool) -> tuple[str, ...]:
    given = field_names.replace(",", " ").split() if isinstance(field_names, str) else field_names
    # Plain copies, since the names go into source text and a subclass of str could pass the checks falsely.
    names = ["".join(str(name)) for name in given]
    if rename:
        return tuple(
            name if name.isidentifier() and not (is_keyword(name) or name[0] == "_" or name in names[:i]) else f"_{i}"
            for i, name in enumerate(names)
        )
    for name in names:
        _check_spelling(name)
    for i, name in enumerate(names):
        if name[0] == "_":
            raise ValueError(f"Field names cannot start with an underscore: {name!r}")
        if name in names[:i]:
            raise ValueError(f"Encountered duplicate field name: {name!r}")
    return tuple(names)


def _make(cls: Any, iterable: Any) -> Any:
    made = tuple.__new__(cls, iterable)
    if len(made) != len(cls._fields):
        raise TypeError(f"Expected {len(cls._fields)} arguments, got {len(made)}")
    return made


def _replace(self: Any, /, **kwds: Any) -> Any:
    made = self._make([kwds.pop(name, value) for name, value in _asdict(self).items()])
    if kwds:
        raise ValueError(f"Got unexpected field names: {list(kwds)!r}")
    return made


def _asdict(self: Any) -> dict[str, Any]:
    return dict(zip(self._fields, self, strict=False))


def _repr(self: Any) -> str:
    return f"{type(self).__name__}({', '.join([f'{name}={value!r}' for name, value in _asdict(self).items()])})"


def namedtuple(
    typename: str, field_names: Any, *, rename: bool = False, defaults: Any = None, module: Any = None
) -> Any:
    typename = str(typename)
    _check_spelling(typename)
    fields = _checked_fields(field_names, rename)
    defaults = () if defaults is None else tuple(defaults)
    if len(defaults) > len(fields):
        raise TypeError("Got more default values than field names")
    required = len(fields) - len(defaults)

    parameters = [name if i < required else f"{name}=_defaults[{i - required}]" for i, name in enumerate(fields)]
    values = "".join([name + ", " for name in fields])
    scope = {"_new": tuple.__new__, "_defaults": defaults}
    new = eval(f"lambda _cls, {', '.join(parameters)}: _new(_cls, ({values}))", scope)
    new.__name__ = "__new__"
    new.__qualname__ = f"{typename}.__new__"

    members = {
        "__module__": module or "__main__",
        "__doc__": f"{typename}({values[:-1] if len(fields) == 1 else values[:-2]})",
        "__slots__": (),
        "__match_args__": fields,
        "__new__": new,
        "__repr__": _repr,
        "__getnewargs__": lambda self: tuple(self),
        "_fields": fields,
        "_field_defaults": dict(zip(fields[required:], defaults, strict=True)),
        "_make": classmethod(_make),
        "_replace": _replace,
        "_asdict": _asdict,
    }
    return type(typename, (tuple,), members | {name: tuple_field(i) for i, name in enumerate(fields)})
