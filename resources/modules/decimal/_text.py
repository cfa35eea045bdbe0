"""Decimals as text."""

from __future__ import annotations

from modules._native import digits_of, lay_out_number, number_of, parse_spec
from modules.decimal._parts import _INFINITE, _QUIET_NAN, _SIGNALLING_NAN
from modules.decimal.context import _drop_digits, getcontext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from modules.decimal._parts import Parts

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
        return sign, 0, _INFINITE
    kind, nan, payload = text.partition("nan")
    if nan and kind in ("", "s") and (payload or "0").isdigit():
        return sign, number_of(payload or "0"), _SIGNALLING_NAN if kind else _QUIET_NAN
    return None


def _special(payload: int, kind: str) -> str:
    if kind == _INFINITE:
        return "Infinity"
    return ("sNaN" if kind == _SIGNALLING_NAN else "NaN") + (digits_of(payload) if payload else "")


def _split(digits: str, point: int) -> tuple[str, str]:
    """What stands before a point that comes after `point` digits, and the rest with that point."""
    decimals = "0" * -point + digits[max(point, 0) :]
    return digits[: max(point, 0)].ljust(point, "0") or "0", "." + decimals if decimals else ""


def _written(x: Parts, engineering: bool = False) -> str:
    sign, coefficient, exponent = x
    if isinstance(exponent, str):
        return "-" * sign + _special(coefficient, exponent)
    digits = digits_of(coefficient)
    point = natural = len(digits) + exponent
    if exponent > 0 or natural <= -6:
        point = 1
        if engineering:
            point = (natural - 1) % 3 + 1 if coefficient else (natural + 1) % 3 - 1
    suffix = "" if point == natural else f"{'eE'[getcontext().capitals]}{natural - point:+}"
    return "-" * sign + "".join(_split(digits, point)) + suffix


def _shortened(x: Parts, count: int) -> Parts:
    """With `count` fewer digits, or with more if that is negative."""
    sign, coefficient, exponent = x
    if count <= 0:
        return sign, coefficient * 10**-count, exponent + count
    coefficient, _ = _drop_digits(sign, coefficient, count, getcontext().rounding)
    return sign, coefficient, exponent + count


def _with_precision(x: Parts, kind: str, precision: int) -> Parts:
    _, coefficient, exponent = x
    if kind in "f%":
        return _shortened(x, -precision - exponent)
    count = precision + 1 if kind == "e" else max(precision, 1)
    excess = len(digits_of(coefficient)) - count
    if not coefficient or (excess <= 0 and kind != "e"):
        return x
    _, coefficient, _ = x = _shortened(x, excess)
    # Rounding may have carried into a new digit.
    return _shortened(x, len(digits_of(coefficient)) - count)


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
    sign, coefficient, exponent = number._parts
    if isinstance(exponent, str):
        # Such a value is never padded with zeroes.
        sign_size = int(spec[:1] in "+- ")
        unpadded = spec[:sign_size] + spec[sign_size:].lstrip("0")
        return lay_out_number(unpadded, sign, "", _special(coefficient, exponent) + percent)
    if percent:
        exponent += 2
    if precision is not None:
        sign, coefficient, exponent = _with_precision((sign, coefficient, exponent), kind, precision)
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
