"""A NaN is told from another by identity alone. The engine keeps that in its spare bits, which no library may see."""

from __future__ import annotations

import math
import sys
from sys import getrefcount
from typing import Any

# As the engine reads the bits: a signed number.
QUIET, SIGN = 0x7FF8 << 48, -1 << 63
OURS = 1 << 50
FEWEST_TO_SWEEP = 1024


def usual_nan() -> Any:
    """`numpy.nan`, or else `math.nan`. It crosses as a plain float, so that `x is numpy.nan` holds on both sides."""
    return vars(sys.modules.get("numpy", math)).get("nan", math.nan)


class Nans:
    def __init__(self) -> None:
        self._by_bits: dict[int, float] = {}
        self._bits: dict[int, int] = {}
        self._count = 0
        self._limit = FEWEST_TO_SWEEP

    def encode(self, nan: float) -> Any:
        if nan is usual_nan():
            return nan
        if id(nan) not in self._bits:
            self._count += 1
            self._keep(QUIET | OURS | self._count | (SIGN if math.copysign(1, nan) < 0 else 0), nan)
        return ("nan", self._bits[id(nan)])

    def decode(self, bits: int) -> Any:
        if bits == QUIET:
            return usual_nan()
        return self._by_bits.get(bits) or self._keep(bits, math.copysign(math.nan, bits))

    def _keep(self, bits: int, nan: float) -> float:
        if len(self._by_bits) >= self._limit:
            alone, known = {0: object()}, self._by_bits
            for each in [each for each in known if getrefcount(known[each]) == getrefcount(alone[0])]:
                del self._bits[id(known.pop(each))]
            self._limit = max(FEWEST_TO_SWEEP, 2 * len(known))
        self._by_bits[bits] = nan
        self._bits[id(nan)] = bits
        return nan
