"""A generator that draws on the outside for every number."""

from __future__ import annotations

from random import Random

from modules._native import entropy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["SystemRandom"]


class SystemRandom(Random):
    def getrandbits(self, k: int) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        return sum(entropy() << shift for shift in range(0, k, 64)) & ((1 << k) - 1)

    def random(self) -> float:
        return self.getrandbits(53) / 2**53

    def getstate(self) -> Any:
        raise NotImplementedError("System entropy source does not have state.")

    def setstate(self, state: Any) -> None:
        self.getstate()
