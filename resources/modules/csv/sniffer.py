"""Guessing the dialect of a sample."""

from __future__ import annotations

from csv import reader

from modules.csv.dialects import Error, excel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Sniffer"]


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
