"""Wrapping and indenting text."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["TextWrapper", "dedent", "fill", "indent", "shorten", "wrap"]

_SPACES = "\t\n\v\f\r "
_LETTER = r"[^\d\W]"
_DASH = r"""(?<=[\w!"'&.,?])-{2,}(?=\w)"""
# A hyphen ends a piece if it has two letters before it and two after; either pair may itself hold a hyphen.
_HYPHEN = f"(?:(?<={_LETTER}{_LETTER})|(?<={_LETTER}-{_LETTER}))-(?={_LETTER}-?{_LETTER})"
_PIECES = f"[{_SPACES}]+|{_DASH}|[^{_SPACES}]+?(?:{_HYPHEN}|(?=[{_SPACES}]|\\Z|{_DASH}))"
_WORDS = f"[{_SPACES}]+|[^{_SPACES}]+"


class TextWrapper:
    def __init__(
        self,
        width: int = 70,
        initial_indent: str = "",
        subsequent_indent: str = "",
        expand_tabs: bool = True,
        replace_whitespace: bool = True,
        fix_sentence_endings: bool = False,
        break_long_words: bool = True,
        drop_whitespace: bool = True,
        break_on_hyphens: bool = True,
        tabsize: int = 8,
        *,
        max_lines: int | None = None,
        placeholder: str = " [...]",
    ) -> None:
        self.width, self.initial_indent, self.subsequent_indent = width, initial_indent, subsequent_indent
        self.expand_tabs, self.replace_whitespace, self.tabsize = expand_tabs, replace_whitespace, tabsize
        self.fix_sentence_endings, self.drop_whitespace = fix_sentence_endings, drop_whitespace
        self.break_long_words, self.break_on_hyphens = break_long_words, break_on_hyphens
        self.max_lines, self.placeholder = max_lines, placeholder

    def _pieces(self, text: str) -> list[str]:
        """The runs of text that a line may not break within, last first."""
        if self.expand_tabs:
            text = text.expandtabs(self.tabsize)
        if self.replace_whitespace:
            text = re.sub(f"[{_SPACES}]", " ", text)
        if self.fix_sentence_endings:
            text = re.sub(f"([a-z][.!?][\"']? )(?![{_SPACES}])", r"\1 ", text)
        return re.findall(_PIECES if self.break_on_hyphens else _WORDS, text)[::-1]

    def _take_line(self, pending: list[str], room: int) -> list[str]:
        line = []
        left = room
        while pending and len(pending[-1]) <= left:
            left -= len(pending[-1])
            line.append(pending.pop())
        if pending and len(pending[-1]) > room:
            if self.break_long_words:
                word, cut = pending[-1], left if room > 0 else 1
                hyphen = word.rfind("-", 0, cut) if self.break_on_hyphens and len(word) > cut else -1
                if hyphen > 0 and word[:hyphen].strip("-"):
                    cut = hyphen + 1
                line.append(word[:cut])
                pending[-1] = word[cut:]
            elif not line:
                line.append(pending.pop())
        if self.drop_whitespace and line and not line[-1].strip():
            line.pop()
        return line

    def _cut_short(self, lines: list[str], line: list[str], margin: str) -> list[str]:
        while line and (not line[-1].strip() or len(margin + "".join(line) + self.placeholder) > self.width):
            line.pop()
        if line:
            return [*lines, margin + "".join(line) + self.placeholder]
        if lines and len(lines[-1].rstrip() + self.placeholder) <= self.width:
            return [*lines[:-1], lines[-1].rstrip() + self.placeholder]
        return [*lines, margin + self.placeholder.lstrip()]

    def wrap(self, text: str) -> list[str]:
        pending = self._pieces(text)
        if self.width <= 0:
            raise ValueError(f"invalid width {self.width!r} (must be > 0)")
        if self.max_lines is not None:
            last_margin = self.subsequent_indent if self.max_lines > 1 else self.initial_indent
            if len(last_margin + self.placeholder.lstrip()) > self.width:
                raise ValueError("placeholder too large for max width")
        lines: list[str] = []
        while pending:
            if lines and self.drop_whitespace and not pending[-1].strip():
                pending.pop()
            margin = self.subsequent_indent if lines else self.initial_indent
            line = self._take_line(pending, self.width - len(margin))
            if not line:
                continue
            if self.max_lines is not None and len(lines) + 1 >= self.max_lines:
                is_last = not pending or (self.drop_whitespace and len(pending) == 1 and not pending[0].strip())
                if not is_last or len(margin + "".join(line)) > self.width:
                    return self._cut_short(lines, line, margin)
            lines.append(margin + "".join(line))
        return lines

    def fill(self, text: str) -> str:
        return "\n".join(self.wrap(text))


def wrap(text: str, width: int = 70, **kwargs: Any) -> list[str]:
    return TextWrapper(width, **kwargs).wrap(text)


def fill(text: str, width: int = 70, **kwargs: Any) -> str:
    return TextWrapper(width, **kwargs).fill(text)


def shorten(text: str, width: int, **kwargs: Any) -> str:
    return fill(" ".join(text.strip().split()), width, max_lines=1, **kwargs)


def dedent(text: str) -> str:
    lines = re.sub(r"(?m)^[ \t]+$", "", text).split("\n")
    margins = [line[: len(line) - len(line.lstrip(" \t"))] for line in lines if line] or [""]
    first, last = min(margins), max(margins)
    while not last.startswith(first):
        first = first[:-1]
    return "\n".join([line[len(first) :] for line in lines])


def indent(text: str, prefix: str, predicate: Any = None) -> str:
    chosen = predicate or str.strip
    return "".join([prefix + line if chosen(line) else line for line in text.splitlines(True)])
