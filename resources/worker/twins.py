"""The containers that the engine holds too. engine/host/twins.h says how the two are kept alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from sys import getrefcount
from typing import Any

from .containers import Sequence

# Up to this size, a container is compared whenever it crosses.
SMALL = 256


class Twin:
    """`seen` is a copy of what the engine has.

    `measured` and `compared` are the last messages at which the size, and the items, were known to match it.
    """

    __slots__ = ("compared", "kind", "measured", "seen", "value")

    def __init__(self, value: Any, kind: Sequence) -> None:
        self.value = value
        self.kind = kind
        self.seen: Any = None
        self.compared = self.measured = 0

    def holders(self) -> int:
        return getrefcount(self.value)


UNHELD = Twin([], Sequence()).holders()


class Twins:
    def __init__(self) -> None:
        self.all: dict[int, Twin] = {}
        self.numbers: dict[int, int] = {}
        # The twins that crossed in either direction since our last message, and those that crossed just before it.
        self.crossing: list[int] = []
        self._recent: list[int] = []
        # The number of the next message, and that of the last for which all were compared.
        self._turn = 1
        self._last_thorough = 0

    def add(self, number: int, value: Any, kind: Sequence) -> Twin:
        self.all[number] = twin = Twin(value, kind)
        self.numbers[id(value)] = number
        self.crossing.append(number)
        return twin

    def remember(self, twin: Twin, is_leaving: bool) -> None:
        twin.seen = twin.kind.copy(twin.value)
        twin.compared = twin.measured = self._turn - (not is_leaving)

    def forget(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            if twin := self.all.pop(number, None):
                del self.numbers[id(twin.value)]

    def edit(self, number: int, action: str, items: list[Any]) -> None:
        if not (twin := self.all.get(number)):
            return
        if action == "whole":
            try:
                twin.kind.fill(twin.value, items)
                self.remember(twin, is_leaving=False)
            except BufferError:
                # An array that the program has dropped, and the engine not yet collected, still uses the bytes.
                self.forget([number])
        else:
            twin.kind.apply(twin.value, twin.seen, action, items)

    def vouch_for(self, twin: Twin) -> None:
        """Compares the twin before a call, so that a change found afterwards is known to be the call's."""
        last = self._turn - 1
        if twin.compared < last and twin.seen is not None and twin.kind.is_same(twin.value, twin.seen):
            twin.compared = twin.measured = last

    def vouch_for_all(self) -> None:
        if self._last_thorough < self._turn - 1:
            for twin in list(self.all.values()):
                self.vouch_for(twin)

    def report(
        self, own: list[int], is_thorough: bool, encode_all: Callable[[Any], list[Any]], notes: list[Any]
    ) -> list[int]:
        """Adds a note for each change. Forgets those that no library holds any more, and gives their numbers."""
        numbers = list(self.all) if is_thorough else own + self._recent
        for number in numbers if is_thorough else own:
            self._check(number, True, encode_all, notes)
        if not is_thorough:
            for number in self._recent:
                self._check(number, False, encode_all, notes)
        # Describing a change makes this list longer.
        for number in self.crossing:
            self._check(number, False, encode_all, notes)
        # A container comes before those inside it, so dropping it frees them in the same pass.
        dropped = [number for number in numbers + self.crossing if self._drop_if_unheld(number)]
        self._recent, self.crossing = self.crossing, []
        if is_thorough:
            self._last_thorough = self._turn
        self._turn += 1
        return dropped

    def _check(self, number: int, is_exact: bool, encode_all: Callable[[Any], list[Any]], notes: list[Any]) -> None:
        twin, turn = self.all.get(number), self._turn
        if not twin or twin.compared == turn or twin.seen is None:
            return
        kind, seen = twin.kind, twin.seen
        is_resized = kind.base.__len__(twin.value) != len(seen)
        is_late = (twin.measured if is_resized else twin.compared) < turn - 1
        twin.measured = turn
        if is_resized or is_exact or len(seen) <= SMALL:
            twin.compared = turn
            if not kind.is_same(twin.value, seen):
                twin.seen = kind.copy(twin.value)
                for action, items in kind.changes(twin.seen, seen):
                    notes.append(("edit", number, action, encode_all(items), is_late))

    def _drop_if_unheld(self, number: int) -> bool:
        twin = self.all.get(number)
        if not twin or twin.compared != self._turn or twin.holders() != UNHELD:
            return False
        del self.all[number], self.numbers[id(twin.value)]
        return True
