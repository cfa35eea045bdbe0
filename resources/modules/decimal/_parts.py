"""A decimal as a plain tuple, which is much quicker to make than an instance."""

from __future__ import annotations

from modules._native import digits_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # The sign (1 is minus), the coefficient, and the exponent: an int, or one of the three letters below.
    Parts = tuple[int, int, Any]

__all__ = ["_INFINITE", "_NANS", "_QUIET_NAN", "_SIGNALLING_NAN", "_adjusted", "_is_zero", "_negated", "_size"]

# As `as_tuple` shows them. An infinity's coefficient is 0, and a NaN's is its payload.
_INFINITE = "F"
_QUIET_NAN = "n"
_SIGNALLING_NAN = "N"
_NANS = _QUIET_NAN, _SIGNALLING_NAN


def _adjusted(x: Parts) -> int:
    """The power of ten that the first digit of a finite number stands for."""
    _, coefficient, exponent = x
    return len(digits_of(coefficient)) + exponent - 1


def _is_zero(x: Parts) -> bool:
    _, coefficient, exponent = x
    return not coefficient and type(exponent) is not str


def _negated(x: Parts) -> Parts:
    sign, coefficient, exponent = x
    return 1 - sign, coefficient, exponent


def _size(x: Parts) -> Parts:
    _, coefficient, exponent = x
    return 0, coefficient, exponent
