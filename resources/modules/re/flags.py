"""The flags of regular expressions."""

from __future__ import annotations

from enum import IntFlag

__all__ = [
    "A",
    "ASCII",
    "DEBUG",
    "DOTALL",
    "I",
    "IGNORECASE",
    "L",
    "LOCALE",
    "M",
    "MULTILINE",
    "NOFLAG",
    "RegexFlag",
    "S",
    "T",
    "TEMPLATE",
    "U",
    "UNICODE",
    "VERBOSE",
    "X",
]


class RegexFlag(IntFlag):
    NOFLAG = 0
    ASCII = A = 256
    IGNORECASE = I = 2  # noqa: E741
    LOCALE = L = 4
    UNICODE = U = 32
    MULTILINE = M = 8
    DOTALL = S = 16
    VERBOSE = X = 64
    TEMPLATE = T = 1
    DEBUG = 128

    def __repr__(self) -> str:
        if self._name_ is None:
            return f"re.RegexFlag({self._value_})"
        return "|".join([name if name[0].isdigit() else f"re.{name}" for name in self._name_.split("|")])

    __str__ = __repr__
    _numeric_repr_ = staticmethod(hex)


NOFLAG = RegexFlag.NOFLAG
ASCII = A = RegexFlag.A
IGNORECASE = I = RegexFlag.I  # noqa: E741
LOCALE = L = RegexFlag.L
UNICODE = U = RegexFlag.U
MULTILINE = M = RegexFlag.M
DOTALL = S = RegexFlag.S
VERBOSE = X = RegexFlag.X
TEMPLATE = T = RegexFlag.T
DEBUG = RegexFlag.DEBUG
