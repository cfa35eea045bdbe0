"""What lets the engine do without messages: see scalars.h, loans.h and pins.h in engine/host."""

from __future__ import annotations

import _thread
import sys
from operator import attrgetter, is_
from types import ModuleType
from typing import Any

MOST_PINS = 32


def scalar_classes() -> dict[type, Any]:
    """numpy's scalar classes, by the plain number's class. Empty before numpy 2, whose arithmetic has other rules."""
    numpy = sys.modules.get("numpy")
    if not numpy or int(vars(numpy).get("__version__", "0").partition(".")[0]) < 2:
        return {}
    return {int: numpy.int64, float: numpy.float64, bool: numpy.bool_}


def lend(room: int, *arrays: Any) -> list[list[Any]]:
    """Gives the contents of the arrays that fit in `room` bytes.

    An array is not lent if its memory could change while the engine runs, or overlaps that of a larger one on loan.
    """
    numpy, plain = sys.modules["numpy"], {own: kind for kind, own in scalar_classes().items()}
    lent: list[list[Any]] = []
    for array in () if _thread._count() else sorted(arrays, key=attrgetter("nbytes"), reverse=True):
        owner = array
        while type(owner) is numpy.ndarray and not owner.flags.owndata:
            owner = owner.base
        is_plain = type(owner) is numpy.ndarray and array.dtype.type in plain and array.dtype.isnative and array.ndim
        if is_plain and array.nbytes <= room and not any(numpy.may_share_memory(array, each[0]) for each in lent):
            room -= array.nbytes
            # With a stride of 0, one item stands in several places.
            is_writable = 0 not in array.strides and array.flags.writeable
            whole = array.view() if array.ndim > 1 else array
            lent.append([array, whole, plain[array.dtype.type](), is_writable, array.tobytes(), *array.shape])
    return lent


def take_back(array: Any, data: bytes) -> None:
    array[...] = sys.modules["numpy"].frombuffer(data, array.dtype).reshape(array.shape)


class Pins:
    def __init__(self, notes: list[Any]) -> None:
        self._notes = notes
        self._modules: list[dict[str, Any]] = []
        self._names: list[str] = []
        self.values: list[Any] = []

    def add(self, module: Any, name: str, value: Any) -> bool:
        own = vars(module).get(name, self)
        is_same = own is value or (type(own) is type(value) and type(own) in (int, float) and own == value)
        if type(module) is not ModuleType or not is_same or _thread._count():
            return False
        if len(self.values) == MOST_PINS:
            self._clear()
        self._modules.append(vars(module))
        self._names.append(name)
        self.values.append(own)
        return True

    def check(self) -> None:
        if not all(map(is_, map(dict.get, self._modules, self._names), self.values)):
            self._clear()

    def _clear(self) -> None:
        self._modules, self._names, self.values = [], [], []
        self._notes.append(("unpin",))
