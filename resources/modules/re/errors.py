"""The error for a faulty pattern."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["error"]


class error(Exception):
    def __init__(self, msg: str, pattern: Any = None, pos: int | None = None) -> None:
        self.msg, self.pattern, self.pos = msg, pattern, pos
        self.lineno = self.colno = None
        if pattern is not None and pos is not None:
            lines = pattern[:pos].split("\n" if isinstance(pattern, str) else b"\n")
            self.lineno, self.colno = len(lines), len(lines[-1]) + 1
            msg += f" at position {pos}"
            if ("\n" if isinstance(pattern, str) else b"\n") in pattern:
                msg += f" (line {self.lineno}, column {self.colno})"
        super().__init__(msg)
