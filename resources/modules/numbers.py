"""The tower of abstract number types."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod, update_abstractmethods

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Complex", "Integral", "Number", "Rational", "Real", "_HASH_MODULUS"]

# Equal numbers of every type hash alike, as their value modulo this prime.
_HASH_MODULUS = 2**61 - 1


def _left_to_subclass(self: Any, *operands: Any) -> Any:
    raise NotImplementedError


abstractmethod(_left_to_subclass)


def _requires(unary: str, binary: str) -> Any:
    """Adds these abstract operator methods; each binary one comes with its reflection."""

    def decorate(cls: type) -> type:
        for name in unary.split() + [side + name for name in binary.split() for side in ("", "r")]:
            setattr(cls, f"__{name}__", _left_to_subclass)
        return update_abstractmethods(cls)

    return decorate


class Number(metaclass=ABCMeta):  # noqa: B024
    __slots__ = ()
    __hash__: Any = None


@_requires("complex neg pos abs eq", "add mul truediv pow")
class Complex(Number):
    __slots__ = ()
    real: Any = property(_left_to_subclass)
    imag: Any = property(_left_to_subclass)
    conjugate = _left_to_subclass

    def __bool__(self: Any) -> bool:
        return self != 0

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self: Any, other: Any) -> Any:
        return -self + other


@_requires("float trunc floor ceil round lt le", "floordiv mod")
class Real(Complex):
    __slots__ = ()
    real = property(lambda self: +self)
    imag = property(lambda self: 0)

    def conjugate(self: Any, *operands: Any) -> Any:
        return +self

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> Any:
        return other // self, other % self

    def __complex__(self: Any) -> complex:
        return complex(float(self))


class Rational(Real):
    __slots__ = ()
    numerator: Any = property(_left_to_subclass)
    denominator: Any = property(_left_to_subclass)

    def __float__(self) -> float:
        return int(self.numerator) / int(self.denominator)


@_requires("int invert", "lshift rshift and xor or")
class Integral(Rational):
    __slots__ = ()
    numerator = property(lambda self: +self)
    denominator = property(lambda self: 1)

    def __index__(self: Any) -> int:
        return int(self)


Complex.register(complex)
Real.register(float)
Integral.register(int)
