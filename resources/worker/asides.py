"""Does what the engine asks between messages. engine/host/talk/line.h lists the kinds."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from typing import Any

from .channel import frame
from .files import Mirror
from .handles import Handles
from .randomness import Entropy

MACHINE_ZONE = os.environ.get("TZ")


class Asides:
    def __init__(self, handles: Handles, mirror: Mirror, entropy: Entropy) -> None:
        self._handles = handles
        self._mirror = mirror
        self._watch: Any = None
        # The numbers that the engine has dropped. They are released after its next message, which may still name them.
        self.released: list[int] = []
        self._ways: dict[str, Callable[[list[str]], str | None]] = {
            "-": lambda words: self.released.extend(map(int, words)),
            "+": lambda words: entropy.start(words[0]),
            "#": self._skip_numbers,
            "@": self._enter_zone,
            "&": mirror.apply,
            "?": lambda words: mirror.take_changes(int(words[0])),
            "=": lambda words: self._show(words[0], is_glance=False),
            "~": lambda words: self._show(words[0], is_glance=True),
            "^": self._watch_files,
            "%": self._fingerprints,
            "$": self._keep_if_same,
        }

    def obey(self, line: bytes) -> bytes:
        answer = self._ways[chr(line[0])](line[1:].decode().split())
        return b"" if answer is None else frame(line[:1], answer.encode())

    def _skip_numbers(self, words: list[str]) -> None:
        self._handles.count = max(self._handles.count, int(words[0]))

    @staticmethod
    def _enter_zone(words: list[str]) -> None:
        os.environ.pop("TZ", None)
        if (zone := words[0] if words else MACHINE_ZONE) is not None:
            os.environ["TZ"] = zone
        time.tzset()

    def _show(self, key: str, is_glance: bool) -> str:
        import json

        from .previews import preview

        if key.isdigit() and int(key) not in self._handles.objects:
            return "{}"
        value = self._handles.objects[int(key)] if key.isdigit() else self._handles.module(key)
        return json.dumps(preview(value, is_glance))

    def _watch_files(self, words: list[str]) -> None:
        from .fingerprints import FileWatch

        self._watch = FileWatch(int(words[0]), list(self._mirror.folders))

    def _fingerprint(self, number: int) -> str:
        from .fingerprints import fingerprint

        return fingerprint(self._handles.objects[number])

    def _fingerprints(self, words: list[str]) -> str:
        objects = self._handles.objects
        wanted = [int(word) for word in words] or list(objects)
        numbers = [each for each in wanted if not isinstance(objects.get(each, type), type)]
        is_tainted = self._watch and self._watch.has_seen_change
        return " ".join(f"{number} {'changed' if is_tainted else self._fingerprint(number)}" for number in numbers)

    def _keep_if_same(self, words: list[str]) -> None:
        known = [(int(number), mark) for number, mark in zip(words[::2], words[1::2])]
        held = [(number, mark) for number, mark in known if number in self._handles.objects]
        self._handles.release([each for each, mark in held if mark == "unknown" or self._fingerprint(each) != mark])
