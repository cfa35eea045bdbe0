"""Exponentials and logarithms of integers that carry `places` decimal places."""

from __future__ import annotations

from math import isqrt

__all__ = ["_exp", "_log"]

_GUARD_BITS = 64


def _bits_for(places: int) -> int:
    return places * 10 // 3 + _GUARD_BITS


def _binary_log(x: int, bits: int) -> int:
    """Square roots bring x close to 1, where the series for artanh converges quickly."""
    one = 1 << bits
    roots = 0
    while abs(x - one) > one >> 12:
        x = isqrt(x << bits)
        roots += 1
    power = (abs(x - one) << bits) // (x + one)
    square = power * power >> bits
    total, divisor = 0, 1
    while power:
        total += power // divisor
        power = power * square >> bits
        divisor += 2
    return (total if x > one else -total) << roots + 1


def _log(coefficient: int, exponent: int, places: int) -> int:
    """ln(coefficient * 10**exponent)."""
    bits = _bits_for(places) + exponent.bit_length()
    scaled = _binary_log(coefficient << bits, bits) + exponent * _binary_log(10 << bits, bits)
    return int(scaled * 10**places) >> bits


def _exp(x: int, places: int) -> tuple[int, int]:
    """A coefficient of about `places` digits and its exponent."""
    tens, rest = divmod(x, _log(10, 0, places))
    halvings = isqrt(places) + 2
    bits = _bits_for(places) + halvings
    small = (rest << bits - halvings) // 10**places
    total = term = 1 << bits
    divisor = 1
    while term := (term * small >> bits) // divisor:
        total += term
        divisor += 1
    for _ in range(halvings):
        total = total * total >> bits
    return total * 10**places >> bits, tens - places
