"""The engine's values on their way into the worker."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from importlib import import_module
from typing import Any

from .containers import KINDS
from .encoding import CONTAINERS, Gone
from .guests import Guests
from .handles import Handles
from .nans import Nans
from .shortcuts import scalar_classes
from .twins import Twins

GONE = Gone()


def named(name: str) -> Any:
    module, _, member = name.rpartition(".")
    return getattr(import_module(module), member)


class Decoder:
    def __init__(self, handles: Handles, twins: Twins, guests: Guests, nans: Nans) -> None:
        self._handles = handles
        self._objects = handles.objects
        self._twins = twins
        self._guests = guests
        self._scalars: dict[type, Any] = {}
        # An object was missing. The rest of a message is still taken in, since the engine counts on that.
        self.has_lost = False
        self.ways: dict[str, Callable[[list[Any]], Any]] = {
            "handle": self._decode_handle,
            "scalar": self._decode_scalar,
            "tuple": lambda item: tuple(self.decode_all(item[1])),
            "twin": lambda item: twins.all[item[1]].value,
            "nan": lambda item: nans.decode(item[1]),
            "int": lambda item: int(item[1], 16),
            "bytes": lambda item: item[1].encode("latin-1"),
            "module": lambda item: handles.module(item[1]),
            "named": lambda item: named(item[1]),
            "made": lambda item: named(item[1])(*self.decode_all(item[2])),
            "folded": lambda item: self.decode(item[1]).replace(fold=1),
            "method": self._decode_method,
            "view": self._decode_view,
            "function": lambda item: guests.function(*item[1:]),
            "lookalike": lambda item: guests.lookalike(item[1], self.decode(item[2])),
            "class": lambda item: guests.kind(item[1]),
            "object": lambda item: guests.instance(item[1], self.decode(item[2]), self.decode_all(item[3])),
            **dict.fromkeys(CONTAINERS, self._decode_container),
        }

    def decode(self, item: Any) -> Any:
        return self.ways[item[0]](item) if type(item) is list else item

    def decode_all(self, items: list[Any]) -> list[Any]:
        return [self.ways[item[0]](item) if type(item) is list else item for item in items]

    def _decode_handle(self, item: list[Any]) -> Any:
        try:
            return self._objects[item[1]]
        except KeyError:
            self.has_lost = True
            return GONE

    def _decode_scalar(self, item: list[Any]) -> Any:
        if not self._scalars:
            import_module("numpy")
            self._scalars = scalar_classes()
        return self._scalars[type(item[1])](item[1])

    def _decode_method(self, item: list[Any]) -> Any:
        instance = self.decode(item[1])
        return GONE if instance is GONE else getattr(instance, item[2])

    def _decode_view(self, item: list[Any]) -> Any:
        mapping = self.decode(item[2])
        return getattr(self._guests.bases.get(type(mapping), type(mapping)), item[1])(mapping)

    def _decode_container(self, item: list[Any]) -> Any:
        tag, contents, option, number, subclass = item
        twins = self._twins
        if twin := twins.all.get(number):
            # The engine sends a known twin's contents too, in case a rebuilt worker lacks it. Our own are kept.
            self.decode_all([subclass, option, *contents])
            twins.crossing.append(number)
            twins.vouch_for(twin)
            return twin.value
        base: Any = CONTAINERS[tag]
        value = base.__new__(base if subclass is None else self.decode(subclass))
        if tag == "deque":
            deque.__init__(value, (), option)
        elif tag == "defaultdict":
            base.__init__(value, self.decode(option))
        twin = twins.add(number, value, KINDS[tag])
        twin.kind.fill(value, self.decode_all(contents))
        twins.remember(twin, is_leaving=False)
        return value
