"""Decimals as text."""

from __future__ import annotations

from modules._native import digits_of, lay_out_number, number_of, parse_spec
from modules.decimal.context import _drop_digits, getcontext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from modules.decimal._arithmetic import Parts

__all__ = ["_formatted", "_parse", "_written"]


def _without_sign(text: str) -> str:
    return text[1:] if text[:1] in ("+", "-") else text


def _parse(text: str) -> Parts | None:
    text = text.strip().replace("_", "").lower()
    if not text.isascii():
        text = "".join([str(int(c)) if c.isdecimal() else c if c.isascii() else "?" for c in text])
    sign, text = int(text[:1] == "-"), _without_sign(text)
    mantissa, marker, exponent = text.partition("e")
    whole, _, decimals = mantissa.partition(".")
    if (whole + decimals).isdigit() and (not marker or _without_sign(exponent).isdigit()):
        return sign, number_of(whole + decimals), int(exponent or 0) - len(decimals)
    if text in ("inf", "infinity"):
        return sign, 0, "F"
    kind, nan, payload = text.partition("nan")
    if nan and kind in ("", "s") and (payload or "0").isdigit():
        return sign, number_of(payload or "0"), "N" if kind else "n"
    return None


def _special(x: Parts) -> str:
    if x[2] == "F":
        return "Infinity"
    return ("sNaN" if x[2] == "N" else "NaN") + (digits_of(x[1]) if x[1] else "")


def _split(digits: str, point: int) -> tuple[str, str]:
    """What stands before a point that comes after `point` digits, and the rest with that point."""
    decimals = "0" * -point + digits[max(point, 0) :]
    return digits[: max(point, 0)].ljust(point, "0") or "0", "." + decimals if decimals else ""


def _written(x: Parts, engineering: bool = False) -> str:
    sign, coefficient, exponent = x
    if isinstance(exponent, str):
        return "-" * sign + _special(x)
    digits = digits_of(coefficient)
    point = natural = len(digits) + exponent
    if exponent > 0 or natural <= -6:
        point = 1 if not engineering else (natural - 1) % 3 + 1 if coefficient else (natural + 1) % 3 - 1
    suffix = "" if point == natural else f"{'eE'[getcontext().capitals]}{natural - point:+}"
    return "-" * sign + "".join(_split(digits, point)) + suffix


def _at_exponent(x: Parts, exponent: int) -> Parts:
    if exponent <= x[2]:
        return x[0], x[1] * 10 ** (x[2] - exponent), exponent
    return x[0], _drop_digits(x[0], x[1], exponent - x[2], getcontext().rounding)[0], exponent


def _with_precision(x: Parts, kind: str, precision: int) -> Parts:
    if kind in "f%":
        return _at_exponent(x, -precision)
    count = precision + 1 if kind == "e" else max(precision, 1)
    excess = len(digits_of(x[1])) - count
    if excess <= 0 and kind != "e":
        return x
    if not x[1]:
        return x
    x = _at_exponent(x, x[2] + excess)
    return _at_exponent(x, x[2] + 1) if len(digits_of(x[1])) > count else x


def _aligns_and_pads_with_zeroes(spec: str) -> bool:
    start = next((size for size in (2, 1) if spec[size - 1 : size] in tuple("<>=^")), 0)
    return start > 0 and spec[start:].lstrip("+- z#").startswith("0")


def _formatted(number: Any, spec: str) -> str:
    try:
        letter, precision, alternate, no_negative_zero = parse_spec(number, spec)
    except ValueError:
        raise ValueError("invalid format string") from None
    if letter not in "eEfFgGn%" or "_" in spec[1:] or spec == "_" or _aligns_and_pads_with_zeroes(spec):
        raise ValueError("invalid format string")
    letter = letter or "gG"[getcontext().capitals]
    kind, percent = letter.lower(), "%" * (letter == "%")
    x = number._parts
    if isinstance(x[2], str):
        # Such a value is never padded with zeroes.
        sign_size = int(spec[:1] in "+- ")
        return lay_out_number(spec[:sign_size] + spec[sign_size:].lstrip("0"), x[0], "", _special(x) + percent)
    if percent:
        x = x[0], x[1], x[2] + 2
    if precision is not None:
        x = _with_precision(x, kind, precision)
    sign, coefficient, exponent = x
    digits = digits_of(coefficient)
    point = natural = len(digits) + exponent
    suffix = percent
    if kind == "e" or (kind in "gn" and (exponent > 0 or natural <= -6)):
        point = 1 - (precision or 0) if kind == "e" and not coefficient else 1
        suffix = f"{'E' if letter.isupper() else 'e'}{natural - point:+}"
    elif not coefficient:
        point = min(point, 1)
    whole, rest = _split(digits, point)
    return lay_out_number(
        spec, sign and not (no_negative_zero and not coefficient), whole, (rest or "." * alternate) + suffix
    )
