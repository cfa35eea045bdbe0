"""Values and exceptions on their way to the code, in the tagged encoding that docs/serve.md describes."""

import collections
import contextlib
import datetime
import decimal
import enum
import fractions
import itertools
import json
import pathlib
import types
import uuid
import zoneinfo
from collections.abc import Iterable
from typing import Any

from . import _values
from ._objects import Objects, fields_of, has_stand_in, is_public, kind_of, layout_of
from ._results import Json
from ._stand_ins import DATA_CLASSES, Thrown

CONTAINERS = (list, set, bytearray, dict, collections.Counter, collections.OrderedDict)
FACTORIES = (None, list, set, dict, int, float, str)
# The attributes that, given to the class, make an equal value.
ARGUMENTS: dict[type, str] = {
    complex: "real imag",
    range: "start stop step",
    slice: "start stop step",
    datetime.date: "year month day",
    datetime.time: "hour minute second microsecond tzinfo",
    datetime.datetime: "year month day hour minute second microsecond tzinfo",
    datetime.timedelta: "days seconds microseconds",
    fractions.Fraction: "numerator denominator",
    uuid.UUID: "hex",
    zoneinfo.ZoneInfo: "key",
}
MADE_FROM_TEXT = (decimal.Decimal, pathlib.PosixPath, pathlib.PurePosixPath)
VIEWS = {
    type(getattr(mapping(), name)()): name
    for mapping in (dict, collections.OrderedDict)
    for name in ("keys", "values", "items")
}
MOST_YIELDED = 1_000_000
# What exceptions keep outside their `__dict__`.
EXCEPTION_SLOTS = {OSError: "errno strerror filename filename2", ImportError: "name path"}


def is_json(value: Any) -> bool:
    """Whether JSON gives it back as it is, with no part shared."""
    seen: set[int] = set()
    level = [value]
    for _ in range(_values.DEEPEST_LITERAL):
        below: list[object] = []
        for item in level:
            if type(item) in (list, dict) and id(item) not in seen:
                seen.add(id(item))
                if type(item) is dict and not all(type(key) is str for key in item):
                    return False
                below += item.values() if type(item) is dict else item
            elif not is_scalar(item):
                return False
        if not (level := below):
            return True
    return False


def is_scalar(value: object) -> bool:
    return value is None or type(value) in (bool, float, str) or (type(value) is int and value.bit_length() < 64)


def constructor_arguments(value: Any) -> list[object] | None:
    cls = type(value)
    if cls in ARGUMENTS and getattr(value, "key", "") is not None:
        return [getattr(value, name) for name in ARGUMENTS[cls].split()]
    if cls is datetime.timezone:
        offset, name = value.utcoffset(None), value.tzname(None)
        return [offset] if name == datetime.timezone(offset).tzname(None) else [offset, name]
    if cls is frozenset:
        return [tuple(value)]
    return [str(value)] if cls in MADE_FROM_TEXT else None


def drained(generator: Iterable[object]) -> list[object]:
    items = list(itertools.islice(generator, MOST_YIELDED + 1))
    if len(items) > MOST_YIELDED:
        raise TypeError(f"the generator yields more than {MOST_YIELDED:,} items")
    return items


class NeedsJail(Exception):
    """The value holds an object that only a pickle can carry."""


class Encoder:
    def __init__(self, objects: Objects, *, may_pickle: bool) -> None:
        self._objects, self._may_pickle = objects, may_pickle
        # With the value, so that its id stays its own.
        self._places: dict[int, tuple[int, object]] = {}
        self._described: set[type] = set()

    def all(self, values: Iterable[object]) -> list[object]:
        return [self.one(value) for value in values]

    def pairs(self, mapping: Any) -> list[object]:
        return self.all(itertools.chain.from_iterable(mapping.items()))

    def one(self, value: Any) -> object:
        cls: Any = type(value)
        if is_scalar(value):
            return value
        if id(value) in self._places:
            return ["same", self._places[id(value)][0]]
        if (key := self._objects.leases.key_of(value)) is not None:
            return ["lent", key]
        if cls is type and value in DATA_CLASSES.values():
            return ["class", value.__name__]
        if cls in CONTAINERS:
            return self._container(value, None)
        if cls is collections.deque:
            return self._container(value, value.maxlen)
        if cls is collections.defaultdict and value.default_factory in FACTORIES:
            return self._container(value, value.default_factory and value.default_factory.__name__)
        if cls is tuple:
            return ["tuple", self.all(value)]
        if cls is bytes:
            return ["bytes", value.decode("latin-1")]
        if cls is int:
            return ["int", f"{value:x}"]
        if cls is Thrown:
            return json.loads(encode_exception(value.error, self._objects, in_full=True)["raised"]["tagged"])
        if value is NotImplemented:
            return ["not implemented", None]
        if (arguments := constructor_arguments(value)) is not None:
            made = ["made", f"{cls.__module__.partition('.')[0]}.{cls.__name__}", self.all(arguments)]
            return ["folded", made] if getattr(value, "fold", 0) else made
        if cls in VIEWS:
            return ["view", VIEWS[cls], self.all(value)]
        if cls is types.GeneratorType and self._may_pickle:
            return ["generator", self.all(drained(value))]
        if has_stand_in(cls):
            return self._object(value)
        if isinstance(value, str) and not isinstance(value, enum.Enum):
            # Such as smolagents' AgentText, whose class the jail need not load.
            return str.__str__(value)
        if not self._may_pickle:
            raise NeedsJail
        return ["pickle", _values.encode(value, is_exact=True, admit=self._objects.admit)["pickle"]]

    def _number(self, value: object) -> None:
        self._places[id(value)] = len(self._places), value

    def _container(self, value: Any, option: object) -> object:
        self._number(value)
        return [type(value).__name__, self.pairs(value) if isinstance(value, dict) else self.all(value), option]

    def _object(self, value: Any) -> object:
        cls: Any = type(value)
        layout = None
        if cls not in self._described:
            self._described.add(cls)
            members = {name: it.value for name, it in cls.__members__.items()} if kind_of(cls) == "enum" else {}
            layout = {**layout_of(cls), "members": self.pairs(members)}
        if kind_of(cls) not in ("enum", "tuple"):
            self._number(value)
        key = self._objects.key_of(value)
        return ["object", self._objects.class_key(cls), layout, key, self.pairs(fields_of(value))]


def encode(value: object, objects: Objects) -> Json:
    """Raises TypeError if it cannot be done."""
    if isinstance(value, str) and not isinstance(value, enum.Enum):
        value = str.__str__(value)
    if _values.is_plain(value) and len(literal := repr(value)) <= _values.LONGEST_LITERAL:
        return {"literal": literal}
    if is_json(value):
        return {"tagged": json.dumps(["json", value])}
    try:
        with contextlib.suppress(NeedsJail):
            return {"tagged": json.dumps(Encoder(objects, may_pickle=False).one(value))}
        # One pickle is one message to the jail, but it cannot hold the user's own classes.
        with contextlib.suppress(TypeError):
            return _values.encode(value, is_exact=True, admit=objects.admit)
        return {"tagged": json.dumps(Encoder(objects, may_pickle=True).one(value))}
    except RecursionError:
        raise TypeError(f"the {type(value).__name__} is nested too deeply") from None


def encode_use(operation: str, arguments: tuple[object, ...], keywords: dict[str, object], objects: Objects) -> Json:
    """The caller holds the stand-ins in it until it has the outcome."""
    count = len(objects.leases.returning)
    try:
        parts = Encoder(objects, may_pickle=True).one((operation, arguments, keywords))
    except RecursionError:
        raise TypeError("an argument is nested too deeply") from None
    del objects.leases.returning[count:]
    return {"tagged": json.dumps(["use", parts])}


def lineage_of(cls: type) -> list[object]:
    bases = [base for base in cls.__bases__ if issubclass(base, Exception)]
    return [cls.__module__, cls.__name__, [lineage_of(base) for base in bases]]


def is_data(value: object, objects: Objects) -> bool:
    try:
        Encoder(objects, may_pickle=False).one(value)
    except (NeedsJail, RecursionError, TypeError):
        return False
    return True


def encode_exception(error: Exception, objects: Objects, *, in_full: bool = False) -> Json:
    """Only data goes along: a library's object on an exception, such as a request, may hold credentials."""
    raised = {"type": type(error).__name__, "message": str(error)}
    if is_data(original := vars(error).get("__original__"), objects) and original is not None:
        return {"raised": raised | encode(original, objects)}
    attributes = {name: it for name, it in vars(error).items() if is_public(name) and is_data(it, objects)}
    for cls, names in EXCEPTION_SLOTS.items():
        slots = {name: getattr(error, name) for name in names.split()} if isinstance(error, cls) else {}
        attributes |= {name: it for name, it in slots.items() if it is not None and is_data(it, objects)}
    arguments = [it if is_data(it, objects) else str(it) for it in error.args]
    if in_full or attributes or type(error).__module__ != "builtins" or arguments != [str(error)]:
        encoder = Encoder(objects, may_pickle=False)
        whole = ["exception", lineage_of(type(error)), encoder.all(arguments), encoder.pairs(attributes), str(error)]
        raised["tagged"] = json.dumps(whole)
    return {"raised": raised}
