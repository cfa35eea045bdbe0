"""The tuples that describe a time."""

from __future__ import annotations

from modules._native import qualify, tuple_field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["_IsoCalendarDate", "struct_time"]


def _named(fields: str) -> Any:
    def decorate(cls: Any) -> Any:
        def show(self: Any) -> str:
            pairs = zip(fields.split(), self, strict=True)
            return f"{cls.__module__}.{cls.__name__}({', '.join([f'{name}={value!r}' for name, value in pairs])})"

        for index, name in enumerate(fields.split()):
            setattr(cls, name, tuple_field(index))
        cls.__repr__ = show
        return qualify(cls)

    return decorate


@_named("tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst")
class struct_time(tuple):  # type: ignore[type-arg]
    n_fields = 11
    n_sequence_fields = 9
    n_unnamed_fields = 0

    def __new__(cls, sequence: Any) -> Any:
        values = tuple(sequence)
        if not 9 <= len(values) <= 11:
            bound = "least 9" if len(values) < 9 else "most 11"
            raise TypeError(f"time.struct_time() takes an at {bound}-sequence ({len(values)}-sequence given)")
        made: Any = tuple.__new__(cls, values[:9])
        made.__dict__["tm_zone"], made.__dict__["tm_gmtoff"] = (*values[9:], None, None)[:2]
        return made

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("readonly attribute")

    def __reduce__(self: Any) -> Any:
        return type(self), ((*self, self.tm_zone, self.tm_gmtoff),)


@_named("year week weekday")
class IsoCalendarDate(tuple):  # type: ignore[type-arg]
    __module__ = "datetime"


_IsoCalendarDate = IsoCalendarDate
