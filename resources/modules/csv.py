"""Dialects, and rows as dicts."""

from __future__ import annotations

from csv import QUOTE_ALL, QUOTE_MINIMAL, reader, writer

from modules._native import GenericAlias, qualify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "Dialect",
    "DictReader",
    "DictWriter",
    "Error",
    "Sniffer",
    "excel",
    "excel_tab",
    "get_dialect",
    "list_dialects",
    "register_dialect",
    "unix_dialect",
    "unregister_dialect",
]


@qualify
class Error(Exception):
    __module__ = "_csv"


class Dialect:
    delimiter: Any = None
    quotechar: Any = None
    escapechar: Any = None
    doublequote: Any = None
    skipinitialspace: Any = None
    lineterminator: Any = None
    quoting: Any = None


class excel(Dialect):
    delimiter = ","
    quotechar = '"'
    doublequote = True
    skipinitialspace = False
    lineterminator = "\r\n"
    quoting = QUOTE_MINIMAL


class excel_tab(excel):
    delimiter = "\t"


class unix_dialect(excel):
    lineterminator = "\n"
    quoting = QUOTE_ALL


_dialects: dict[str, Any] = {}


def register_dialect(name: str, dialect: Any = "excel", **fmtparams: Any) -> None:
    if not isinstance(name, str):
        raise TypeError("dialect name must be a string")
    _dialects[name] = reader((), dialect, **fmtparams).dialect


def get_dialect(name: str) -> Any:
    if name not in _dialects:
        raise Error("unknown dialect")
    return _dialects[name]


def unregister_dialect(name: str) -> None:
    get_dialect(name)
    del _dialects[name]


def list_dialects() -> list[str]:
    return list(_dialects)


register_dialect("excel", excel)
register_dialect("excel-tab", excel_tab)
register_dialect("unix", unix_dialect)


def _reusable(names: Any) -> Any:
    return list(names) if hasattr(names, "__next__") else names


class DictReader:
    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(
        self,
        f: Any,
        fieldnames: Any = None,
        restkey: Any = None,
        restval: Any = None,
        dialect: Any = "excel",
        **kwds: Any,
    ) -> None:
        self._fieldnames = _reusable(fieldnames)
        self.restkey, self.restval, self.dialect = restkey, restval, dialect
        self.reader = reader(f, dialect, **kwds)

    @property
    def fieldnames(self) -> Any:
        if self._fieldnames is None:
            self._fieldnames = next(self.reader, None)
        return self._fieldnames

    @fieldnames.setter
    def fieldnames(self, value: Any) -> None:
        self._fieldnames = value

    @property
    def line_num(self) -> int:
        return self.reader.line_num

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        names = self._fieldnames or self.fieldnames
        while not (row := next(self.reader)):
            pass
        record: Any = dict(zip(names, row))  # noqa: B905
        if len(row) > len(names):
            record[self.restkey] = row[len(names) :]
        elif len(row) < len(names):
            record.update(dict.fromkeys(names[len(row) :], self.restval))
        return record


class DictWriter:
    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(
        self,
        f: Any,
        fieldnames: Any,
        restval: Any = "",
        extrasaction: str = "raise",
        dialect: Any = "excel",
        **kwds: Any,
    ) -> None:
        self.fieldnames, self.restval, self.extrasaction = _reusable(fieldnames), restval, extrasaction.lower()
        if self.extrasaction not in ("raise", "ignore"):
            raise ValueError(f"extrasaction ({self.extrasaction}) must be 'raise' or 'ignore'")
        self.writer = writer(f, dialect, **kwds)

    def writeheader(self) -> Any:
        return self.writer.writerow(self.fieldnames)

    def writerow(self, rowdict: Any) -> Any:
        extra = [repr(key) for key in rowdict.keys() if key not in self.fieldnames]
        if extra and self.extrasaction == "raise":
            raise ValueError(f"dict contains fields not in fieldnames: {', '.join(extra)}")
        return self.writer.writerow([rowdict.get(name, self.restval) for name in self.fieldnames])

    def writerows(self, rowdicts: Any) -> None:
        for rowdict in rowdicts:
            self.writerow(rowdict)


def _kind(cell: str) -> Any:
    """What the cells of a column of data tend to share: being a number, or a length."""
    try:
        return type(complex(cell))
    except ValueError:
        return len(cell)


class Sniffer:
    def __init__(self) -> None:
        self.preferred = [",", "\t", ";", " ", ":"]

    def sniff(self, sample: str, delimiters: Any = None) -> Any:
        lines = [line for line in sample.splitlines() if line]
        quote = "'" if '"' not in sample and any(line[0] == "'" or line[-1] == "'" for line in lines) else '"'
        others = sorted({c for c in sample if c.isascii() and not c.isalnum() and c not in "\r\n\"'"}, reverse=True)
        for mark in self.preferred + others:
            if not lines or (delimiters is not None and mark not in delimiters):
                continue
            widths = [len(row) for row in reader(lines, delimiter=mark, quotechar=quote)]
            usual = max(widths, key=widths.count)
            if usual > 1 and widths.count(usual) >= 0.9 * len(widths):
                spaced = lines[0].count(mark) == lines[0].count(mark + " ")
                settings = {
                    "delimiter": mark,
                    "quotechar": quote,
                    "doublequote": quote * 2 in sample,
                    "skipinitialspace": spaced,
                }
                return type("dialect", (excel,), settings)
        raise Error("Could not determine delimiter")

    def has_header(self, sample: str) -> bool:
        header, *rows = reader(sample.splitlines(), self.sniff(sample))
        votes = 0
        for index, title in enumerate(header):
            kinds = {_kind(row[index]) for row in rows[:21] if len(row) == len(header)}
            if len(kinds) == 1:
                kind = kinds.pop()
                votes += -1 if kind in (_kind(title), len(title)) else 1
        return votes > 0
