"""Saves messages by working ahead where nobody can tell. engine/host/forecasts.h is the other side."""

from __future__ import annotations

import _thread
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from .shortcuts import scalar_classes

PLAIN: frozenset[type] = frozenset({str, int, float, bool, type(None)})
WIDEST_ROW = 40
LONGEST_CELL = 1000
MOST_AHEAD = 1024
MOST_BYTES_AHEAD = 1 << 20
# For an integer of up to 48 bits, each takes microseconds, changes nothing and gives a plain number.
PURE_FUNCTIONS = frozenset(
    f"sympy.ntheory.{name}"
    for name in ("primetest.isprime", "primetest.is_square", "generate.nextprime", "generate.prevprime")
)
PURE_BELOW = 1 << 48


def is_small(value: Any, kinds: frozenset[type] = PLAIN) -> bool:
    return len(value) <= LONGEST_CELL if type(value) is str else type(value) in kinds


class Column:
    """Takes the place of the iterator of a Series. The engine keeps the position, so items can be read ahead."""

    def __init__(self, read: Callable[[int], Any], length: int) -> None:
        self.read = read
        self._length = length
        self._turn = self._count = 0

    def ahead(self, turn: int, position: int) -> list[Any]:
        """The next positions and their items in turn. Their number doubles for as long as all requests are peeks."""
        self._count = min(2 * self._count + 1, MOST_AHEAD) if turn == self._turn and not _thread._count() else 0
        self._turn = turn
        pairs: list[Any] = []
        for later in range(position + 1, min(position + 1 + self._count, self._length)):
            if not is_small(item := self.read(later)):
                self._count = 0
                break
            pairs += later, item
        return pairs


def iterate_series(series: Any) -> Any:
    if isinstance(series.dtype, sys.modules["numpy"].dtype) and series.dtype.kind in "biufO":
        return Column(series.values.item, len(series))
    return Column(series.array.__getitem__, len(series)) if series.dtype.name in ("str", "string") else iter(series)


class Rows:
    """A row that pandas hands out is nearly always asked for its cells next."""

    def __init__(self) -> None:
        self._kinds = PLAIN | set(scalar_classes().values())
        self._index: Any = None
        self._labels: list[str] = []

    def cells(self, series: Any) -> list[Any]:
        """Labels and values in turn, for those values that are plain."""
        index = series.index
        if index is not self._index:
            is_row = type(index) is sys.modules["pandas"].Index and len(index) <= WIDEST_ROW
            labels = index.tolist() if is_row else []
            is_plain = all(type(label) is str for label in labels) and len(set(labels)) == len(labels)
            self._index, self._labels = (index, labels) if is_plain and is_row else (None, [])
        if not self._labels or _thread._count() or type(values := series.values) is not sys.modules["numpy"].ndarray:
            return []
        cells: list[Any] = []
        for label, value in zip(self._labels, values):
            if is_small(value, self._kinds):
                cells += label, value
        return cells


class Counting:
    """Notices that a pure function is asked about evenly spaced integers, and nothing else in between."""

    def __init__(self) -> None:
        self._function: Any = None
        self._is_pure = False
        self._last = self._stride = self._streak = self._turn = 0

    def ahead(self, turn: int, function: Any, number: int) -> list[Any]:
        """Arguments and results in turn. There are never more than have been asked for so far."""
        if function is not self._function:
            self._function, self._is_pure = function, f"{function.__module__}.{function.__name__}" in PURE_FUNCTIONS
            self._streak = 0
        if not self._is_pure:
            return []
        stride = number - self._last
        self._streak = self._streak + 1 if stride == self._stride and turn == self._turn + 1 else 0
        self._last, self._stride, self._turn = number, stride, turn
        pairs: list[Any] = []
        for _ in range(min(self._streak - 4, MOST_AHEAD) if stride else 0):
            if not 2 < (number := number + stride) < PURE_BELOW or type(result := function(number)) not in PLAIN:
                break
            pairs += number, result
            self._last = number
        self._streak += len(pairs) // 2
        return pairs


def map_in_batches(map_some: Callable[[Any, tuple[Any, ...]], Any], is_guest: Callable[[Any], bool]) -> None:
    """Makes pandas' `map` and `apply` hand the engine many cells at once, if pandas is there.

    `map_some` calls the function for the first of them, and stops after one call that has used a library.
    """
    library = sys.modules.get("pandas._libs.lib")
    original = getattr(library, "map_infer", None)
    if not library or not original or original.__module__ == __name__:
        return

    def map_infer(values: Any, function: Any, *arguments: Any, **options: Any) -> Any:
        if type(function) is partial and not function.args and not function.keywords:
            function = function.func
        is_simple = not arguments and not options.get("ignore_na") and not _thread._count()
        if not is_simple or not is_guest(function) or values.dtype != object or values.ndim != 1:
            return original(values, function, *arguments, **options)
        results: list[Any] = []
        size = 8
        while batch := tuple(values[len(results) : len(results) + size]):
            if not PLAIN.issuperset(map(type, batch)) or sum(map(sys.getsizeof, batch)) > MOST_BYTES_AHEAD:
                break
            results += (done := map_some(function, batch))
            if len(done) < len(batch):
                break
            size = min(2 * size, MOST_AHEAD)
        for position in range(len(results), len(values)):
            results.append(function(values[position]))  # noqa: PERF401 (each may change the next)
        return original(values, partial(next, iter(results)), **options)

    vars(library)["map_infer"] = map_infer
