"""Which of a tool's parameters are declared to take only data.

Such a one gets the text of an object of the code's, and no stand-in, whose methods could tell a check one thing and the
use that follows another.
"""

import collections.abc
import contextlib
import inspect
import pathlib
import types
import typing
from collections.abc import Callable
from typing import Any

SCALARS = (str, bytes, int, float, bool, type(None), pathlib.Path, Ellipsis)
HOLDERS = (
    *(typing.Union, types.UnionType, list, tuple, set, frozenset, dict),
    *(collections.abc.Iterable, collections.abc.Sequence, collections.abc.Mapping),
)


def is_data(hint: object) -> bool:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin in HOLDERS:
        return bool(parts) and all(map(is_data, parts))
    return origin is typing.Literal or any(hint is scalar for scalar in SCALARS)


def is_data_schema(schema: Any) -> bool:
    if not isinstance(schema, dict):
        return False
    kinds = schema["type"] if isinstance(schema.get("type"), list) else [schema.get("type")]
    scalars = ("string", "integer", "number", "boolean", "null")
    return all(is_data_schema(schema.get("items")) if kind == "array" else kind in scalars for kind in kinds)


def data_parameters(tool: Callable[..., Any], count: int, keywords: list[str]) -> list[bool]:
    """For `count` positional arguments, and then the keywords."""
    # smolagents' tools declare theirs so.
    if isinstance(inputs := getattr(tool, "inputs", None), dict):
        names = [*(list(inputs) + [""] * count)[:count], *keywords]
        return [is_data_schema(inputs.get(name)) for name in names]
    found = [False] * (count + len(keywords))
    with contextlib.suppress(TypeError, ValueError):
        signature = inspect.signature(tool)
        scope = getattr(inspect.unwrap(tool), "__globals__", {})
        places = {name: count + at for at, name in enumerate(keywords)}
        for name, given in signature.bind(*range(count), **places).arguments.items():
            for place in given.values() if isinstance(given, dict) else given if isinstance(given, tuple) else [given]:
                found[place] = is_data(resolved(signature.parameters[name].annotation, scope))
    return found


def resolved(annotation: object, scope: dict[str, Any]) -> object:
    """Each by itself, so that one which names an unknown class does not hide the others."""
    with contextlib.suppress(NameError, TypeError, AttributeError, SyntaxError):
        return typing.get_type_hints(types.SimpleNamespace(__annotations__={"it": annotation}), scope)["it"]
    return object
