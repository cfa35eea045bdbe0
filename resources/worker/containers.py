"""How each kind of mutable container is read, compared with a copy and changed.

Only the methods of its built-in base are used, since those of a subclass may run the program's code.
"""

from __future__ import annotations

from collections import OrderedDict, deque
from itertools import chain, compress, count, islice
from operator import is_, is_not
from typing import Any

# What was done, and then the values that it takes. engine/host/twins.h lists them.
Change = tuple[str, list[Any]]


class Sequence:
    base: Any = deque

    def contents(self, value: Any) -> list[Any]:
        return list(self.base.__iter__(value))

    def copy(self, value: Any) -> Any:
        return self.contents(value)

    def is_same(self, value: Any, seen: Any) -> bool:
        return self.base.__len__(value) == len(seen) and all(map(is_, self.base.__iter__(value), seen))

    def changes(self, now: Any, seen: Any) -> list[Change]:
        """What turns `seen` into `now`. Both are results of `copy`."""
        return [("whole", now)]

    def fill(self, value: Any, items: list[Any]) -> None:
        self.base.clear(value)
        self.base.extend(value, items)

    def apply(self, value: Any, seen: Any, action: str, items: list[Any]) -> None:
        """Makes a change other than "whole" in both the container and its copy."""
        raise NotImplementedError(action)


class List(Sequence):
    base = list

    def changes(self, now: Any, seen: Any) -> list[Change]:
        first = next(compress(count(), map(is_not, now, seen)), min(len(now), len(seen)))
        return [("tail", [first, *now[first:]])]

    def apply(self, value: Any, seen: Any, action: str, items: list[Any]) -> None:
        for each in value, seen:
            if action == "tail":
                list.__setitem__(each, slice(items[0], None), items[1:])
            else:
                list.__setitem__(each, *items)


class Bytes(Sequence):
    base = bytearray

    def contents(self, value: Any) -> list[Any]:
        return [self.copy(value)]

    def copy(self, value: Any) -> Any:
        return bytes(memoryview(value))

    def is_same(self, value: Any, seen: Any) -> bool:
        return bytearray.__eq__(value, seen)

    def changes(self, now: Any, seen: Any) -> list[Change]:
        return [("whole", [now])]

    def fill(self, value: Any, items: list[Any]) -> None:
        # Filled in place, as a bytearray cannot be emptied while an array uses its memory.
        bytearray.__setitem__(value, slice(None), items[0])


class Set(Sequence):
    base = set

    def copy(self, value: Any) -> Any:
        return set(value)

    def is_same(self, value: Any, seen: Any) -> bool:
        return bool(seen.__eq__(value))

    def changes(self, now: Any, seen: Any) -> list[Change]:
        return [("remove", list(seen - now)), ("put", list(now - seen))]

    def fill(self, value: Any, items: list[Any]) -> None:
        """Sets of numbers print in the same order each time, so a few ways are tried to get the engine's."""
        is_fixed = len(items) > 1 and type(items[0]) in (int, float, tuple)
        for order in items, *((items[::-1], dict.fromkeys(items), dict.fromkeys(items[::-1])) if is_fixed else ()):
            set.clear(value)
            set.update(value, order)
            if all(map(is_, set.__iter__(value), items)):
                return

    def apply(self, value: Any, seen: Any, action: str, items: list[Any]) -> None:
        for each in value, seen:
            (set.add if action == "put" else set.discard)(each, *items)


class Dict(Sequence):
    base = dict

    def contents(self, value: Any) -> list[Any]:
        return list(chain.from_iterable(self.base.items(value)))

    def copy(self, value: Any) -> Any:
        # `dict.copy` is preferred because it hashes no key again.
        return dict.copy(value) if type(value).__iter__ is dict.__iter__ else dict(self.base.items(value))

    def is_same(self, value: Any, seen: Any) -> bool:
        return super().is_same(value, seen) and all(map(is_, self.base.values(value), seen.values()))

    def changes(self, now: Any, seen: Any) -> list[Change]:
        if len(now) < len(seen) or not all(map(is_, now, seen)):
            return [("whole", list(chain.from_iterable(now.items())))]
        replaced = compress(now.items(), map(is_not, now.values(), seen.values()))
        return [("put", list(chain(*replaced, *islice(now.items(), len(seen), None))))]

    def fill(self, value: Any, items: list[Any]) -> None:
        self.base.clear(value)
        each = iter(items)
        dict.update(value, zip(each, each))

    def apply(self, value: Any, seen: Any, action: str, items: list[Any]) -> None:
        if action == "put":
            self.base.__setitem__(value, *items)
            seen[items[0]] = items[1]
        elif seen.pop(items[0], seen) is not seen:
            self.base.__delitem__(value, *items)


class Ordered(Dict):
    base = OrderedDict

    def fill(self, value: Any, items: list[Any]) -> None:
        OrderedDict.clear(value)
        for key, item in zip(items[::2], items[1::2]):
            OrderedDict.__setitem__(value, key, item)


# By the tag with which it crosses.
KINDS: dict[str, Sequence] = {
    "list": List(),
    "dict": Dict(),
    "set": Set(),
    "bytearray": Bytes(),
    "deque": Sequence(),
    "Counter": Dict(),
    "OrderedDict": Ordered(),
    "defaultdict": Dict(),
}
