"""The line to the engine, and the standard output that is sent along it."""

from __future__ import annotations

import io
import json
import os
import sys
from _thread import RLock, get_ident

CHANNEL = 3
PIECE = 1 << 16


class Channel:
    def __init__(self) -> None:
        # Held by the thread that talks to the engine. It is free only while the outermost request is worked on, since
        # only then is the engine listening to whichever thread speaks.
        self.turn = RLock()
        self.turn.acquire()
        # The thread that is taking a preview, which must leave no trace.
        self.muted: int | None = None
        self._lines = open(CHANNEL, "rb", buffering=PIECE, closefd=False)
        self._unsent: list[str] = []
        os.set_inheritable(CHANNEL, False)
        os.register_at_fork(after_in_child=self._leave)

        # Extensions and child processes write to the descriptor itself.
        path = f"/tmp/gatewalk-{os.urandom(8).hex()}"
        self._raw = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
        os.unlink(path)
        self._raw_offset = 0
        os.dup2(self._raw, 1)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        sys.stdout = Output(self)

    def _leave(self) -> None:
        os.close(CHANNEL)
        sys.stdout = sys.__stdout__

    def read(self) -> str:
        line = self._lines.readline()
        if not line:
            os._exit(0)
        return line.decode()

    def write(self, line: str) -> None:
        data = line.encode()
        sent = os.write(CHANNEL, data)
        while sent < len(data):
            sent += os.write(CHANNEL, memoryview(data)[sent:])

    def print(self, text: str) -> None:
        if self.muted == get_ident():
            return
        self._unsent.append(text)
        if "\n" in text and self.turn.acquire(blocking=False):
            try:
                self.flush()
            finally:
                self.turn.release()

    def flush(self) -> None:
        while raw := os.pread(self._raw, PIECE, self._raw_offset):
            self._raw_offset += len(raw)
            self.write(f"*{json.dumps(raw.decode(errors='replace'))}\n")
        if self._unsent:
            pieces, self._unsent = self._unsent, []
            self.write(f"*{json.dumps(''.join(pieces))}\n")


class Output(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self.buffer = open(1, "wb", buffering=0, closefd=False)

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._channel.print(text)
        return len(text)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1
