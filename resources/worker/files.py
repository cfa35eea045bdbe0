"""Real copies of the files that the engine keeps in memory. engine/workspace/changes.h describes the exchange."""

from __future__ import annotations

import os
import stat
import sys
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
FOLDER = (0, 0, 0)
# The audit events that change what their first so many arguments name.
CHANGES = {"os.mkdir": 1, "os.remove": 1, "os.rename": 2, "os.rmdir": 1, "os.truncate": 1, "sqlite3.connect": 1}

home = os.getcwd()


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def spell(kind: str, path: str, data: bytes = b"") -> str:
    name, contents = (b2a_base64(each, newline=False).decode() for each in (os.fsencode(path), data))
    return f"{kind} :{name} 0 :{contents} "


def discard(path: str) -> None:
    if os.path.isdir(path) and not os.path.islink(path):
        for name in os.listdir(path):
            discard(os.path.join(path, name))
        os.rmdir(path)
    elif os.path.lexists(path):
        os.remove(path)


class Overlay:
    """Makes the working folder show one that may only be read: links stand for its files until they are changed."""

    def __init__(self, below: str) -> None:
        self.below = below
        self.is_busy = False
        self.link_all(below, home)
        sys.addaudithook(self.before)

    def link_all(self, source: str, folder: str) -> None:
        for name in os.listdir(source):
            os.symlink(os.path.join(source, name), os.path.join(folder, name))

    def before(self, event: str, arguments: tuple[Any, ...]) -> None:
        count = bool(arguments[2] & WRITING) if event == "open" else CHANGES.get(event, 0)
        if not count or self.is_busy:
            return
        self.is_busy = True
        try:
            for path in arguments[:count]:
                if isinstance(path, (str, bytes, os.PathLike)):
                    self.copy_up(os.path.abspath(os.fsdecode(path)))
        finally:
            self.is_busy = False

    def copy_up(self, path: str) -> None:
        if path == home or not is_within(path, home):
            return
        self.copy_up(os.path.dirname(path))
        source = os.path.join(self.below, os.path.relpath(path, home))
        if not os.path.islink(path) or os.readlink(path) != source:
            return
        os.remove(path)
        if os.path.isdir(source):
            os.mkdir(path)
            self.link_all(source, path)
        elif os.path.isfile(source):
            import shutil

            shutil.copyfile(source, path)


class Mirror:
    """`keeping` says where the workspace is: on the "disk", in "memory", or in an "overlay" above the disk."""

    def __init__(self, root: str, keeping: str, scratch: str, own_scratch: str) -> None:
        self.root = root
        self.overlay = Overlay(root) if keeping == "overlay" else None
        # Each folder by its name here, and by the engine's.
        self.folders = {} if keeping == "disk" else {home: root}
        # The entries that the scratch folder has at the start lead to granted paths, and are not ours to report.
        self.foreign = {os.path.join(own_scratch, name) for name in os.listdir(own_scratch)} if scratch else set()
        if scratch and not is_within(scratch, root):
            self.folders[own_scratch] = scratch
        self.known = self.survey()

    def walk(self, folder: str) -> Iterator[tuple[str, tuple[int, int, int]]]:
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                # The scratch folder is also the home, where libraries keep their caches.
                if entry.path in self.foreign or (
                    entry.name.startswith(".") and folder in self.folders and folder != home
                ):
                    continue
                status = entry.stat(follow_symlinks=False)
                if stat.S_ISDIR(status.st_mode):
                    yield entry.path, FOLDER
                    yield from self.walk(entry.path)
                elif stat.S_ISREG(status.st_mode) or self.overlay:
                    yield entry.path, (status.st_ino, status.st_ctime_ns, status.st_size)

    def survey(self) -> dict[str, tuple[int, int, int]]:
        return {path: mark for folder in self.folders for path, mark in self.walk(folder)}

    def engines_name(self, path: str) -> str:
        folder = next(each for each in self.folders if is_within(path, each))
        return self.folders[folder] + path[len(folder) :]

    def own_name(self, path: str) -> str | None:
        return next((own + path[len(its) :] for own, its in self.folders.items() if is_within(path, its)), None)

    def take_changes(self, room: int) -> str:
        before, self.known = self.known, self.survey()
        changes = [spell("-", self.engines_name(path)) for path in sorted(before.keys() - self.known.keys())]
        for path, mark in sorted(self.known.items()):
            if before.get(path) == mark or os.path.islink(path):
                continue
            if mark == FOLDER or mark[2] > room:
                changes.append(spell("d" if mark == FOLDER else "!", self.engines_name(path)))
                continue
            room -= mark[2]
            with suppress(OSError), open(path, "rb") as file:
                changes.append(spell("f", self.engines_name(path), file.read(mark[2])))
        return "".join(changes)

    def apply(self, words: list[str]) -> None:
        for kind, name, offset, data in zip(*[iter(words)] * 4):
            given = os.fsdecode(a2b_base64(name[1:]))
            path = self.own_name(given)
            with suppress(OSError):
                if kind == "e":
                    os.environ.pop(given, None)
                    if value := os.fsdecode(a2b_base64(data[1:])):
                        os.environ[given] = value[1:]
                elif kind == "c":
                    if self.overlay and path:
                        self.overlay.before("os.mkdir", (path,))
                    os.chdir(path if path and os.path.isdir(path) else given)
                elif path and path not in self.folders:
                    self.change(kind, path, int(offset), a2b_base64(data[1:]))
        self.known = self.survey()

    def change(self, kind: str, path: str, offset: int, data: bytes) -> None:
        if kind == "-" or os.path.isdir(path) != (kind == "d"):
            discard(path)
        if kind == "d":
            os.makedirs(path, exist_ok=True)
        elif kind == "f":
            with open(path, "r+b" if offset else "wb") as file:
                file.seek(offset)
                file.write(data)
                file.truncate()
