"""Values on their way to the code and back.

What goes in is a literal or a pickle, which only the jailed worker loads. What comes out is a repr, which may be
hostile: it is parsed and never evaluated, and only the types that are listed here are made from it.
"""

import ast
import base64
import collections
import contextlib
import dataclasses
import datetime
import decimal
import fractions
import importlib
import io
import pathlib
import pickle
import re
import site
import sys
import sysconfig
import types
from collections.abc import Callable
from typing import Any

DEEPEST_LITERAL = 50
# The engine parses 8 MB, and a character can take four bytes.
LONGEST_LITERAL = 2_000_000


class Opaque(str):
    """Stands for a value that cannot leave the interpreter, and is its text."""


def is_plain(value: object, depth: int = 0, *, with_sets: bool = True) -> bool:
    """Whether its repr is a literal."""
    if type(value) is int:
        return value.bit_length() < 10_000
    if value is None or type(value) in (bool, float, str, bytes):
        return True
    if type(value) is dict:
        value = [*value, *value.values()]
    elif type(value) in (set, frozenset) and not with_sets:
        return False
    if not isinstance(value, (list, tuple, set, frozenset)) or type(value) not in (list, tuple, set, frozenset):
        return False
    return depth < DEEPEST_LITERAL and all(is_plain(item, depth + 1, with_sets=with_sets) for item in value)


def is_installed(definition: type | types.FunctionType) -> bool:
    """Whether the jail can import it: it sees this Python's packages, but not the user's project."""
    module = sys.modules.get(definition.__module__)
    if definition.__module__ == "__main__" or "<locals>" in definition.__qualname__:
        return False
    file = getattr(module, "__file__", None)
    folders = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    return file is None or any(pathlib.Path(file).is_relative_to(folder) for folder in folders)


class Pickler(pickle.Pickler):
    is_exact = True

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type | types.FunctionType):
            if not is_installed(value):
                raise TypeError(f"{value.__qualname__} is not in an installed package, so the jail cannot load it")
        elif not self.is_exact and (names := field_names(value)) and not is_installed(type(value)):
            return types.SimpleNamespace, (), {name: getattr(value, name) for name in names}
        return NotImplemented


def field_names(value: object) -> list[str]:
    """Those of a dataclass or a pydantic model."""
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value)]
    return list(getattr(type(value), "model_fields", ()))


def encode(value: object, *, is_exact: bool = False) -> dict[str, str]:
    """Raises TypeError if it cannot be done. Unless `is_exact`, the user's own records become namespaces."""
    if isinstance(value, str):
        # Such as smolagents' AgentText, whose class the jail need not load.
        value = str.__str__(value)
    if is_plain(value) and len(literal := repr(value)) <= LONGEST_LITERAL:
        return {"literal": literal}
    pickled = io.BytesIO()
    pickler = Pickler(pickled, 4)
    pickler.is_exact = is_exact
    try:
        pickler.dump(value)
    except Exception as error:
        raise TypeError(f"the {type(value).__name__} is not plain data, and {error}") from error
    return {"pickle": base64.b64encode(pickled.getvalue()).decode()}


NAMES = {"nan": float("nan"), "inf": float("inf"), "datetime.timezone.utc": datetime.UTC}
CONSTRUCTORS: dict[str, Callable[..., object]] = {
    "__opaque__": Opaque,
    "set": lambda: set(),
    "frozenset": lambda items=frozenset(): frozenset(set.copy(items)) if items else frozenset(),
    "bytearray": lambda content: bytearray(memoryview(content)),
    "Decimal": decimal.Decimal,
    "Fraction": lambda numerator, denominator: fractions.Fraction(numerator, denominator),
    "Counter": collections.Counter,
    "OrderedDict": collections.OrderedDict,
    "defaultdict": lambda factory, items: dict(items),
    "deque": collections.deque,
    **{f"datetime.{name}": getattr(datetime, name) for name in ("date", "time", "datetime", "timedelta", "timezone")},
}
STRING_OR_BRACKETS = re.compile(r"""('(?:[^'\\]++|\\.)*+'?|"(?:[^"\\]++|\\.)*+"?)|<(?:[^<>]++|<[^<>]*+>)*+>""")
# Not the types whose size the name could make huge, nor those of plug-ins.
SAFE_DTYPE = re.compile(
    r"(?i)bool(ean)?|u?int\d\d?|float\d\d|complex\d+|object|str(ing)?|category|(datetime|timedelta)64\[[\w/, +:-]+\]"
)


def decode(text: str) -> object:
    """The value with this repr. Each part that is of no known type becomes an `Opaque`."""
    try:
        source = STRING_OR_BRACKETS.sub(lambda found: found[1] or f"__opaque__({found[0]!r})", text)
        return evaluate(ast.parse(source, mode="eval").body)
    except (SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError, MemoryError):
        return Opaque(text)


def evaluate(node: ast.expr | None) -> object:
    match node:
        case ast.List(items):
            return [evaluate(item) for item in items]
        case ast.Tuple(items):
            return tuple(evaluate(item) for item in items)
        case ast.Set(items):
            return {evaluate(item) for item in items}
        case ast.Dict(keys, values):
            return imported({evaluate(key): evaluate(value) for key, value in zip(keys, values, strict=True)})
        case ast.UnaryOp(ast.USub(), ast.Name("inf")):
            return -float("inf")
        case ast.Name() | ast.Attribute():
            return NAMES.get(ast.unparse(node), Opaque(ast.unparse(node)))
        case ast.Call(function, arguments, keywords):
            make = CONSTRUCTORS.get(ast.unparse(function))
            if make is None:
                return Opaque(ast.unparse(node))
            return make(*map(evaluate, arguments), **{str(word.arg): evaluate(word.value) for word in keywords})
        case None:
            raise ValueError("a repr does not unpack")
    return ast.literal_eval(node)


def imported(fields: dict[Any, Any]) -> object:
    """What the worker has exported under the key `__gatewalk__`. It stays a dict if it cannot be rebuilt."""
    with contextlib.suppress(Exception):
        match fields.get("__gatewalk__"):
            case "object":
                return Opaque(fields["str"])
            case "numpy.ndarray":
                array = importlib.import_module("numpy").array(fields["data"])
                return converted(array, fields["dtype"]).reshape(fields["shape"])
            case "pandas.DataFrame":
                return frame_of(fields)
            case "pandas.Series":
                return frame_of(fields).iloc[:, 0].rename(fields["columns"][0])
    return fields


def converted(values: Any, dtype: str) -> Any:
    with contextlib.suppress(ValueError, TypeError):
        return values.astype(dtype) if SAFE_DTYPE.fullmatch(dtype) else values
    return values


def frame_of(fields: dict[str, Any]) -> Any:
    pandas = importlib.import_module("pandas")
    columns = zip(fields["data"], fields["dtypes"], strict=True)
    frame = pandas.DataFrame(
        {number: converted(pandas.Series(data, dtype=object), dtype) for number, (data, dtype) in enumerate(columns)},
        index=range(len(fields["index"])),
    )
    # Labels that are tuples become a MultiIndex.
    frame.index, frame.columns = pandas.Index(fields["index"]), pandas.Index(fields["columns"])
    return frame
