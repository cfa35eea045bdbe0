"""What `Decimal.as_tuple` returns."""

from __future__ import annotations

from modules.collections.named_tuple import namedtuple

__all__ = ["DecimalTuple"]

DecimalTuple = namedtuple("DecimalTuple", "sign digits exponent", module="decimal")
