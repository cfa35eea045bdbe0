"""Selecting and merging."""

from __future__ import annotations

from heapq import heapify, heappop, heapreplace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["merge", "nlargest", "nsmallest"]

_BATCH = 1024


def _first(n: int, iterable: Any, key: Any, reverse: bool) -> list[Any]:
    if n <= 0:
        return []
    if isinstance(iterable, (list, tuple, dict, set)) and len(iterable) <= n + _BATCH:
        return sorted(iterable, key=key, reverse=reverse)[:n]
    from itertools import islice

    # Sorting in batches keeps the memory small, and each key is computed once.
    rest = iter(iterable)
    keys: list[Any] = []
    items: list[Any] = []
    while batch := list(islice(rest, n + _BATCH)):
        keys += batch if key is None else map(key, batch)
        items += batch
        order = sorted(range(len(keys)), key=keys.__getitem__, reverse=reverse)[:n]
        keys, items = [keys[i] for i in order], [items[i] for i in order]
    return items


def nsmallest(n: int, iterable: Any, key: Any = None) -> list[Any]:
    return _first(n, iterable, key, False)


def nlargest(n: int, iterable: Any, key: Any = None) -> list[Any]:
    return _first(n, iterable, key, True)


class _Reversed:
    def __init__(self, value: Any) -> None:
        self.value = value

    def __eq__(self, other: Any) -> Any:
        return self.value == other.value

    def __lt__(self, other: _Reversed) -> Any:
        return other.value < self.value


def merge(*iterables: Any, key: Any = None, reverse: bool = False) -> Any:
    sources = [iter(iterable) for iterable in iterables]

    def head(number: int) -> Any:
        for item in sources[number]:
            rank = item if key is None else key(item)
            return _Reversed(rank) if reverse else rank, number, item
        return None

    heap = [entry for entry in map(head, range(len(sources))) if entry]
    heapify(heap)
    while heap:
        _, number, item = heap[0]
        yield item
        if entry := head(number):
            heapreplace(heap, entry)
        else:
            heappop(heap)
