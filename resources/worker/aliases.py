"""Makes /tmp and /sandbox lead to the worker's own folders, in a jail that cannot mount those there.

It serves the libraries that reach files through Python. One that opens such a path in C is refused by the jail.
"""

from __future__ import annotations

import _io
import builtins
import io
import os
from contextlib import suppress
from functools import update_wrapper
from importlib import import_module
from typing import Any

# The functions of `os` to redirect, each with the number of its leading arguments that are paths.
OF_OS = {
    **dict.fromkeys("open stat lstat access listdir scandir mkdir rmdir remove unlink chdir chmod utime".split(), 1),
    **dict.fromkeys("truncate readlink statvfs listxattr".split(), 1),
    **dict.fromkeys("rename replace link symlink".split(), 2),
}
SUPPORTS = (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks, os.supports_effective_ids)
system_access = os.access


class Aliases:
    def __init__(self, folders: dict[str, str]) -> None:
        """Each folder by the engine's name, and by its own."""
        self._folders = folders
        self._prefixes = tuple(folders)

    def install(self) -> None:
        for name, count in OF_OS.items():
            redirected = vars(os)[name] = Redirected(self, vars(os)[name], count)
            for functions in SUPPORTS:
                if redirected.__wrapped__ in functions:
                    functions.add(redirected)
        vars(builtins)["open"] = vars(io)["open"] = Redirected(self, _io.open, 1)
        with suppress(ImportError):
            sqlite = vars(import_module("_sqlite3"))
            sqlite["connect"] = Redirected(self, sqlite["connect"], 1)

    def follow(self, path: Any) -> Any:
        name = os.fspath(path) if isinstance(path, os.PathLike) else path
        if not isinstance(name, str) or not name.startswith(self._prefixes):
            return path
        _, first, *rest = name.split("/")
        folder = self._folders.get(f"/{first}")
        top = next(filter(None, rest), "")
        # A path that exists in the machine's own folder, and not in ours, is left alone, as it is in the engine.
        if not folder or (top and system_access(f"/{first}/{top}", 0) and not system_access(f"{folder}/{top}", 0)):
            return path
        return "/".join((folder, *rest))


class Redirected:
    """Wraps a built-in function. A Python function would not do: as a class attribute it would become a method."""

    __wrapped__: Any

    def __init__(self, aliases: Aliases, function: Any, count: int) -> None:
        update_wrapper(self, function)
        self._follow = aliases.follow
        self._count = count

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        given = arguments[: self._count]
        paths = tuple(map(self._follow, given))
        try:
            return self.__wrapped__(*paths, *arguments[self._count :], **keywords)
        except OSError as error:
            for path, original in zip(paths, given):
                if path is not original and error.filename == path:
                    error.filename = os.fspath(original)
            raise
