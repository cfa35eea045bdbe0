"""The user's own enums, named tuples, dataclasses and pydantic models, for which the code gets stand-ins.

What comes back may be hostile. So only classes that were handed in or that a tool's signature names are made, and only
their public members are set or used.
"""

import contextlib
import copy
import dataclasses
import enum
import functools
import inspect
import typing
import uuid
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from ._leases import Leases
from ._results import Json
from ._values import is_installed

OPERATORS = frozenset(
    f"__{name}__"
    for name in (
        "str repr format bool len iter getitem setitem delitem contains call int float hash eq ne lt le gt ge "
        "neg abs add sub mul truediv radd rsub rmul and or"
    ).split()
)
# Not all that pydantic adds, since some of it reads files and pickles.
MODEL_MEMBERS = {
    **dict.fromkeys(["model_dump", "model_dump_json", "model_copy", "model_json_schema", "dict", "json"], "method"),
    **dict.fromkeys(["model_fields_set", "model_extra"], "property"),
}


def has_stand_in(cls: type) -> bool:
    """A library's object is pickled instead, so that its methods run in the jail."""
    return bool(kind_of(cls)) and not is_installed(cls)


@functools.lru_cache(1024)
def kind_of(cls: type) -> str:
    """Empty unless its instances can be made from their fields."""
    if issubclass(cls, enum.Enum):
        return "enum"
    if issubclass(cls, tuple) and hasattr(cls, "_fields"):
        return "tuple"
    if dataclasses.is_dataclass(cls):
        return "dataclass"
    return "model" if hasattr(cls, "__pydantic_fields_set__") else ""


def is_public(name: str) -> bool:
    return not name.startswith("_")


def declared_fields(cls: Any) -> list[tuple[str, bool, bool]]:
    """Each name, whether `repr` shows it, and whether `==` compares it."""
    match kind_of(cls):
        case "enum":
            return [("_value_", True, True)]
        case "tuple":
            return [(name, True, True) for name in cls._fields]
        case "model":
            return [(name, field.repr, True) for name, field in cls.model_fields.items()]
    return [(field.name, field.repr, field.compare) for field in dataclasses.fields(cls) if is_public(field.name)]


def is_written(function: object) -> bool:
    """Whether the user wrote it, and neither `dataclass` nor `Enum` put it there."""
    if not inspect.isfunction(function):
        return False
    written = inspect.unwrap(function)
    return not is_installed(written) and written.__code__.co_filename != "<string>"


@functools.lru_cache(1024)
def forwarded_members(cls: Any) -> dict[str, str]:
    """How each is used: as a "property", a "method" or an "async" method."""
    kind = kind_of(cls)
    found = dict(MODEL_MEMBERS) if kind == "model" else {}
    for base in reversed(cls.__mro__):
        for name, member in () if is_installed(base) else vars(base).items():
            function = getattr(member, "__func__", member)
            if inspect.isroutine(function) and callable(function):
                if is_public(name) or (name in OPERATORS and is_written(function)):
                    found[name] = "async" if inspect.iscoroutinefunction(function) else "method"
            elif is_public(name) and not isinstance(member, type):
                found[name] = "property"
    fields = [name for name, _, _ in declared_fields(cls)]
    if kind == "enum":
        found |= {name: "property" for member in cls for name in vars(member) if is_public(name)}
        fields += cls.__members__
    hidden = {*fields, "model_config", "model_post_init"}
    return {name: how for name, how in found.items() if name not in hidden}


def fields_of(value: Any) -> dict[str, Any]:
    cls: type = type(value)
    fields = {name: getattr(value, name) for name, _, _ in declared_fields(cls) if hasattr(value, name)}
    if kind_of(cls) in ("dataclass", "model"):
        others = {**getattr(value, "__dict__", {}), **(getattr(value, "__pydantic_extra__", None) or {})}
        fields |= {name: it for name, it in others.items() if is_public(name) and name not in forwarded_members(cls)}
    return fields


def has_private_state(value: Any) -> bool:
    names = [*getattr(value, "__dict__", ()), *getattr(value, "__dataclass_fields__", ())]
    cls: type = type(value)
    is_hidden = any(not is_public(name) or name in forwarded_members(cls) for name in names)
    return is_hidden or bool(getattr(value, "__pydantic_private__", None))


def layout_of(cls: Any) -> Json:
    """What the engine needs to make the stand-in's class."""
    kind = kind_of(cls)
    layout = {"kind": kind, "name": cls.__name__, "qualname": cls.__qualname__, "module": cls.__module__}
    layout |= {"fields": declared_fields(cls), "forwarded": forwarded_members(cls)}
    if kind == "enum":
        bases = (enum.IntFlag, enum.Flag, enum.IntEnum, enum.StrEnum, enum.Enum)
        layout["base"] = next(base.__name__ for base in bases if issubclass(cls, base))
        mixins = (mixin.__name__ for mixin in (str, int, float) if issubclass(cls, mixin))
        layout["mixin"] = next(mixins, None) if layout["base"] == "Enum" else None
    elif kind == "model":
        layout["options"] = {"frozen": bool(cls.model_config.get("frozen"))}
    elif kind == "dataclass":
        names = ("eq", "order", "frozen", "unsafe_hash")
        layout["options"] = {name: getattr(cls.__dataclass_params__, name) for name in names}
    return layout


class Objects:
    """An instance's key is its class's, then `|` and the fields of a model that were never set, and then, if it has
    private state, `|` and the name of a copy that is held here."""

    def __init__(self) -> None:
        self._classes: dict[str, Any] = {}
        self._keys: dict[type, str] = {}
        self._held: dict[str, object] = {}
        self.leases = Leases()

    def class_key(self, cls: type) -> str:
        if cls not in self._keys:
            key = f"{cls.__module__}.{cls.__qualname__}"
            # A notebook's cell that runs again makes another class of the same name.
            while self._classes.setdefault(key, cls) is not cls:
                key += "'"
            self._keys[cls] = key
        return self._keys[cls]

    def adopt(self, earlier: "Objects") -> None:
        """Lets what was handed to an earlier interpreter of the same conversation come back."""
        self._classes, self._keys = self._classes | earlier._classes, self._keys | earlier._keys
        self._held |= earlier._held

    def admit(self, cls: type) -> None:
        """Lets the objects of a library's class come back, since one has been handed in."""
        if kind_of(cls):
            self.class_key(cls)

    def learn_from(self, annotated: object) -> None:
        """Admits the classes in its annotations, so that objects in a restored state can come back."""
        hints: list[object] = []
        with contextlib.suppress(NameError, TypeError, AttributeError):
            hints += typing.get_type_hints(annotated).values()
        for hint in hints:
            hints += typing.get_args(hint)
            if isinstance(hint, type) and has_stand_in(hint) and hint not in self._keys:
                self.class_key(hint)
                self.learn_from(hint)

    def key_of(self, value: Any) -> str:
        cls: Any = type(value)
        key = self.class_key(cls)
        if kind_of(cls) in ("enum", "tuple"):
            return key
        unset = sorted(cls.model_fields.keys() - value.model_fields_set) if kind_of(cls) == "model" else []
        if not has_private_state(value):
            return f"{key}|{' '.join(unset)}"
        self._held[name := uuid.uuid4().hex] = copy.copy(value)
        return f"{key}|{' '.join(unset)}|{name}"

    def rebuild(self, key: str, fields: dict[str, Any]) -> object:
        class_key, unset, held = [*key.split("|"), "", ""][:3]
        cls = self._classes.get(class_key)
        if cls is None or (held and held not in self._held):
            raise TypeError(f"this {class_key} was handed in before the state was saved; get it again")
        kind = kind_of(cls)
        if kind == "enum":
            return cls(fields["_value_"])
        if kind == "tuple":
            return cls._make(fields.values())
        declared = [name for name, _, _ in declared_fields(cls)]
        for name in fields.keys() - declared:
            if not is_public(name) or hasattr(cls, name):
                raise TypeError(f"{name!r} is not a field of {cls.__name__}")
        if kind == "model":
            return self._rebuild_model(cls, fields, unset.split(), self._held.get(held))
        made = copy.copy(self._held[held]) if held else object.__new__(cls)
        for name, value in fields.items():
            object.__setattr__(made, name, value)
        return made

    @staticmethod
    def _rebuild_model(cls: Any, fields: dict[str, Any], unset: list[str], held: Any) -> object:
        made = cls.model_construct() if held is None else copy.copy(held)
        defaults = dict(vars(made))
        declared = {name: value for name, value in fields.items() if name in cls.model_fields}
        object.__setattr__(made, "__dict__", {**declared, **defaults, **declared})
        extra = made.__pydantic_extra__
        (vars(made) if extra is None else extra).update({name: fields[name] for name in fields if name not in declared})
        untouched = {name for name in unset if name in defaults and is_same(defaults[name], fields.get(name))}
        object.__setattr__(made, "__pydantic_fields_set__", fields.keys() - untouched)
        return made

    def use_member(self, value: Any, name: Any, arguments: Any = (), keywords: Any = None, /) -> object:
        """Gives the result and, if that changed the object, its new key and the fields that changed."""
        cls: type = type(value)
        how = forwarded_members(cls).get(name) if cls in self._keys and has_stand_in(cls) else None
        if how is None:
            raise AttributeError(f"{cls.__name__!r} object has no public member {name!r}")
        before = fields_of(value)
        with contextlib.suppress(Exception):
            before = copy.deepcopy(before)

        def report(result: object) -> object:
            if isinstance(result, Iterator):
                result = list(result)
            if kind_of(cls) in ("enum", "tuple"):
                return result, None, None
            after = fields_of(value).items()
            return (
                result,
                self.key_of(value),
                {k: it for k, it in after if k not in before or not is_same(before[k], it)},
            )

        member = getattr(value, name)
        if how == "property":
            return report(member)
        result = member(*arguments, **(keywords or {}))
        return then(result, report) if inspect.isawaitable(result) else report(result)


async def then(result: Awaitable[object], report: Callable[[object], object]) -> object:
    return report(await result)


def is_same(one: object, other: object) -> bool:
    """False where `==` has no plain answer, as for arrays."""
    with contextlib.suppress(Exception):
        return type(one) is type(other) and (one == other) is True
    return False
