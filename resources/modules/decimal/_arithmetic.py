"""The operations on finite and special decimals. Each takes a context and returns the parts of its result."""

from __future__ import annotations

from math import isqrt

from modules._native import digits_of
from modules.decimal.context import (
    ROUND_05UP,
    ROUND_HALF_EVEN,
    Clamped,
    Context,
    DivisionByZero,
    DivisionImpossible,
    DivisionUndefined,
    Inexact,
    InvalidOperation,
    Overflow,
    Rounded,
    Subnormal,
    Underflow,
    _drop_digits,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # The sign (1 is minus), the coefficient, and the exponent: an int, or "F", "n" or "N" as in `as_tuple`.
    Parts = tuple[int, int, Any]

__all__ = [
    "_add",
    "_adjusted",
    "_divide",
    "_divide_whole",
    "_exponential",
    "_fit",
    "_invalid",
    "_logarithm",
    "_multiply",
    "_order",
    "_power",
    "_propagate",
    "_quantize",
    "_reduced",
    "_square_root",
]

_ONE = 0, 1, 0
_GUARD_DIGITS = 25


def _adjusted(x: Parts) -> int:
    return len(digits_of(x[1])) + int(x[2]) - 1


def _invalid(context: Context, condition: Any = InvalidOperation) -> Parts:
    context._raise(condition)
    return 0, 0, "n"


def _propagate(context: Context, *operands: Parts) -> Parts | None:
    """The result that a NaN among the operands forces."""
    for kind in "N", "n":
        for sign, payload, exponent in operands:
            if exponent == kind:
                if kind == "N":
                    context._raise(InvalidOperation)
                return sign, payload, "n"
    return None


def _fit(context: Context, x: Parts, rounding: str | None = None) -> Parts:
    """Rounds to the context's precision and range."""
    sign, coefficient, exponent = x
    if type(exponent) is str:
        return x
    adjusted = len(digits_of(coefficient)) + exponent - 1
    precision = context.prec
    if adjusted - exponent < precision and context.Emin <= adjusted <= context.Emax - precision:
        return x
    highest = context.Etop() if context.clamp else context.Emax
    if not coefficient:
        allowed = min(max(exponent, context.Etiny()), highest)
        context._raise(*[Clamped] * (allowed != exponent))
        return sign, 0, allowed

    rounding = rounding or context.rounding
    conditions = [Subnormal] if adjusted < context.Emin else []
    lowest = max(adjusted, context.Emin) - precision + 1
    if exponent < lowest:
        coefficient, inexact = _drop_digits(sign, coefficient, lowest - exponent, rounding)
        exponent = lowest
        if len(digits_of(coefficient)) > precision:
            coefficient, exponent, adjusted = coefficient // 10, exponent + 1, adjusted + 1
        lost = ([Underflow, Inexact] if conditions else [Inexact]) if inexact else []
        conditions = [*lost, *conditions, Rounded] + [Clamped] * (not coefficient)
    if adjusted > context.Emax:
        context._raise(Overflow, Inexact, Rounded)
        away = _drop_digits(sign, 99, 1, rounding)[0] == 10
        return (sign, 0, "F") if away else (sign, 10**precision - 1, context.Etop())
    if exponent > highest:
        coefficient, exponent = coefficient * 10 ** (exponent - highest), highest
        conditions.append(Clamped)
    context._raise(*conditions)
    return sign, coefficient, exponent


def _reduced(x: Parts, ideal: Any) -> Parts:
    """Drops trailing zeroes while the exponent is below `ideal`."""
    sign, coefficient, exponent = x
    digits = digits_of(coefficient)
    zeroes = max(min(len(digits) - len(digits.rstrip("0")) if coefficient else ideal - exponent, ideal - exponent), 0)
    return sign, coefficient and coefficient // 10**zeroes, exponent + zeroes


def _approximately(context: Context, x: Parts, rounding: str | None = None) -> Parts:
    """Fits a result that has spare digits and lies a little above `x`."""
    return _fit(context, (x[0], x[1] * 10 + 1, x[2] - 1), rounding)


def _order(a: Parts, b: Parts) -> int:
    """Neither is a NaN."""
    left, right = ((1 - 2 * sign) * (exponent == "F" or coefficient > 0) for sign, coefficient, exponent in (a, b))
    if left != right or not left:
        return (left > right) - (left < right)
    if a[2] == "F" or b[2] == "F":
        gap = (a[2] == "F") - (b[2] == "F")
    elif a[2] == b[2]:
        gap = a[1] - b[1]
    else:
        gap = _adjusted(a) - _adjusted(b) or a[1] * 10 ** max(a[2] - b[2], 0) - b[1] * 10 ** max(b[2] - a[2], 0)
    return left * ((gap > 0) - (gap < 0))


def _add(context: Context, a: Parts, b: Parts) -> Parts:
    if a[2] == "F" or b[2] == "F":
        if a[2] == b[2] and a[0] != b[0]:
            return _invalid(context)
        return a if a[2] == "F" else b
    if a[2] < b[2]:
        a, b = b, a
    if a[2] - b[2] > context.prec + 2:
        # An operand far below the other only decides the rounding.
        floor = a[2] - context.prec - 2
        if not a[1]:
            a = a[0], 0, b[2]
        elif _adjusted(b) < floor:
            b = b[0], min(b[1], 1), floor
    total = (-a[1] if a[0] else a[1]) * 10 ** (a[2] - b[2]) + (-b[1] if b[0] else b[1])
    if total:
        sign = int(total < 0)
    else:
        sign = a[0] if a[0] == b[0] else int(context.rounding == "ROUND_FLOOR")
    return _fit(context, (sign, abs(total), b[2]))


def _multiply(context: Context, a: Parts, b: Parts, exactly: bool = False) -> Parts:
    if a[2] == "F" or b[2] == "F":
        return _invalid(context) if any(x[2] != "F" and not x[1] for x in (a, b)) else (a[0] ^ b[0], 0, "F")
    product = a[0] ^ b[0], a[1] * b[1], a[2] + b[2]
    return product if exactly else _fit(context, product)


def _divide_specially(context: Context, a: Parts, b: Parts) -> Parts:
    """`a` is infinite or `b` is zero."""
    if a[2] == b[2] == "F":
        return _invalid(context)
    if a[2] != "F":
        if not a[1]:
            return _invalid(context, DivisionUndefined)
        context._raise(DivisionByZero)
    return a[0] ^ b[0], 0, "F"


def _divide(context: Context, a: Parts, b: Parts) -> Parts:
    sign = a[0] ^ b[0]
    if a[2] == "F" or (b[2] != "F" and not b[1]):
        return _divide_specially(context, a, b)
    if b[2] == "F":
        context._raise(Clamped)
        return sign, 0, context.Etiny()
    shift = max(context.prec + len(digits_of(b[1])) - len(digits_of(a[1])) + 1, 0)
    quotient, rest = divmod(a[1] * 10**shift, b[1])
    result = sign, quotient, a[2] - b[2] - shift
    return _approximately(context, result) if rest else _fit(context, _reduced(result, a[2] - b[2]))


def _divide_whole(context: Context, a: Parts, b: Parts, wanted: str, nearest: bool = False) -> Any:
    """`wanted` is "//" for the truncated quotient, "%" for the remainder, or "divmod"."""
    if a[2] == "F" or (b[2] != "F" and not b[1]):
        undefined = a[2] != "F" and not a[1]
        rest = None if wanted == "//" else _invalid(context, DivisionUndefined if undefined else InvalidOperation)
        quotient = None if wanted == "%" else _divide_specially(context, a, b)
    elif b[2] == "F" or (a[1] and _adjusted(a) < _adjusted(b) - 1 and a[2] <= b[2]):
        quotient, rest = (a[0] ^ b[0], 0, 0), _fit(context, a)
    elif a[1] and _adjusted(a) - _adjusted(b) > context.prec:
        quotient = rest = _invalid(context, DivisionImpossible)
    else:
        exponent = min(a[2], b[2])
        divisor = b[1] * 10 ** (b[2] - exponent)
        whole, left = divmod(a[1] * 10 ** (a[2] - exponent), divisor)
        over = int(nearest and 2 * left + whole % 2 > divisor)
        if len(digits_of(whole + over)) > context.prec:
            quotient = rest = _invalid(context, DivisionImpossible)
        else:
            quotient = a[0] ^ b[0], whole, 0
            rest = None if wanted == "//" else _fit(context, (a[0] ^ over, abs(left - over * divisor), exponent))
    return quotient if wanted == "//" else rest if wanted == "%" else (quotient, rest)


def _quantize(context: Context, x: Parts, exponent: Any, rounding: str) -> Parts:
    if x[2] == "F" or exponent == "F":
        return x if x[2] == exponent else _invalid(context)
    if not context.Etiny() <= exponent <= context.Emax or (x[1] and _adjusted(x) - exponent >= context.prec):
        return _invalid(context)
    if exponent <= x[2] or not x[1]:
        return x[0], x[1] and x[1] * 10 ** (x[2] - exponent), exponent
    coefficient, inexact = _drop_digits(x[0], x[1], exponent - x[2], rounding)
    if len(digits_of(coefficient)) > context.prec:
        return _invalid(context)
    context._raise(*[Inexact] * inexact, Rounded)
    return x[0], coefficient, exponent


def _square_root(context: Context, x: Parts) -> Parts:
    sign, coefficient, exponent = x
    if sign and (coefficient or exponent == "F"):
        return _invalid(context)
    if exponent == "F":
        return x
    extra = context.prec + 1
    square = coefficient * 10 ** (2 * extra + exponent % 2)
    root = sign, isqrt(square), exponent // 2 - extra
    if root[1] ** 2 == square:
        return _fit(context, _reduced(root, exponent // 2), ROUND_HALF_EVEN)
    return _approximately(context, root, ROUND_HALF_EVEN)


def _fixed_point(x: Parts, places: int) -> int:
    shift = x[2] + places
    size = x[1] * 10**shift if shift >= 0 else _drop_digits(0, x[1], -shift, ROUND_05UP)[0]
    return int(-size if x[0] else size)


def _beyond_range(context: Context, sign: int, upwards: bool) -> Parts:
    return _approximately(context, (sign, 1, context.Emax + 1 if upwards else context.Etiny() - 2))


def _exponential(context: Context, x: Parts) -> Parts:
    from modules.decimal._series import _exp

    if x[2] == "F" or not x[1]:
        if x[2] != "F":
            return _ONE
        return (0, 0, 0) if x[0] else x
    if _adjusted(x) > 19:
        return _beyond_range(context, 0, not x[0])
    places = context.prec + _GUARD_DIGITS + max(_adjusted(x), 0)
    return _approximately(context, (0, *_exp(_fixed_point(x, places), places)), ROUND_HALF_EVEN)


def _logarithm(context: Context, x: Parts, base_ten: bool) -> Parts:
    from modules.decimal._series import _log

    if x[2] != "F" and not x[1]:
        return 1, 0, "F"
    if x[0] or x[2] == "F":
        return _invalid(context) if x[0] else x
    if digits_of(x[1]).rstrip("0") == "1" and (base_ten or _adjusted(x) == 0):
        return _fit(context, (int(_adjusted(x) < 0), abs(_adjusted(x)), 0))
    places = context.prec + _GUARD_DIGITS + len(digits_of(x[1]))
    result = _log(x[1], x[2], places)
    if base_ten:
        result = result * 10**places // _log(10, 0, places)
    return _approximately(context, (int(result < 0), abs(result), -places), ROUND_HALF_EVEN)


def _power_by_logarithm(context: Context, sign: int, a: Parts, b: Parts) -> Parts:
    from modules.decimal._series import _exp, _log

    if _adjusted(b) > 19 + len(digits_of(a[1])) and _order(a, _ONE):
        return _beyond_range(context, sign, (_order(a, _ONE) > 0) != b[0])
    places = context.prec + 2 * _GUARD_DIGITS + min(max(_adjusted(b), 0), 1000)
    product = _log(a[1], a[2], places) * _fixed_point(b, places) // 10**places
    coefficient, exponent = _exp(product, places)
    # Rounding off the noise lets a result such as 4 ** 0.5 land on its exact digits.
    coefficient = _drop_digits(0, coefficient, _GUARD_DIGITS, ROUND_HALF_EVEN)[0]
    return _approximately(context, (sign, coefficient, exponent + _GUARD_DIGITS))


def _power(context: Context, a: Parts, b: Parts) -> Parts:
    is_whole = b[2] != "F" and (b[2] >= 0 or _reduced(b, 0)[2] == 0)
    sign = a[0] if is_whole and b[2] <= 0 and _reduced(b, 0)[1] % 2 else 0
    base_is_zero = a[2] != "F" and not a[1]
    if b[2] != "F" and not b[1]:
        return _invalid(context) if base_is_zero else _ONE
    if a[0] and not is_whole and not base_is_zero:
        return _invalid(context)
    size = 0, a[1], a[2]
    if base_is_zero or a[2] == "F" or (b[2] == "F" and _order(size, _ONE)):
        return (sign, 0, "F") if (_order(size, _ONE) > 0) != b[0] else (sign, 0, 0)
    if is_whole and _adjusted(b) < 20:
        times = abs(_fixed_point(b, 0))
        if times * (a[1].bit_length() - 1) < 40 * context.prec + 20000:
            exact = sign, a[1] ** times, a[2] * times
            return _divide(context, _ONE, exact) if b[0] else _fit(context, exact)
    return _power_by_logarithm(context, sign, size, _ONE if b[2] == "F" else b)
