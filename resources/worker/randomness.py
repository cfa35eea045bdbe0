"""Where libraries get their random numbers: from a seed in the journal, or from the program's own `random`."""

from __future__ import annotations

import itertools
import os
import random
import sys
from collections.abc import Callable
from typing import Any


class Entropy:
    """Makes unseeded generators give the same numbers again when a worker is rebuilt, and others in the next run."""

    def __init__(self) -> None:
        self._seed: str | None = None
        self._draws, self._generators = itertools.count(), itertools.count()
        # Generators that were made in the template. Each worker seeds them anew, or all would share their state.
        self._early: list[random.Random] = []
        self._seed_generator = random.Random.seed
        vars(random)["_urandom"] = self._random_bytes
        setattr(random.Random, "seed", lambda generator, a=None, version=2: self._seed_one(generator, a, version))  # noqa: B010

    def _random_bytes(self, count: int) -> bytes:
        if self._seed is None:
            return os.urandom(count)
        import hashlib

        return hashlib.shake_256(f"{self._seed} {next(self._draws)}".encode()).digest(count)

    def _seed_one(self, generator: random.Random, given: Any, version: int) -> None:
        if given is None and self._seed is None:
            self._early.append(generator)
        elif given is None:
            given = f"{self._seed} generator {next(self._generators)}"
        self._seed_generator(generator, given, version)

    def start(self, seed: str) -> None:
        self._seed = seed
        random.seed(seed)
        for generator in self._early:
            self._seed_one(generator, None, 2)
        if numpys := sys.modules.get("numpy.random"):
            numpys.set_state(numpys.RandomState().get_state())


class SharedGenerator:
    """There is one `random.random` in a program. Its state comes here at a library's first draw, and then goes back."""

    def __init__(self) -> None:
        self._generator = vars(random)["_inst"]
        # Gets the state from the engine. None while the program has no generator.
        self.fetch: Callable[[], Any] | None = None
        self.is_borrowed = False
        for name in "random", "getrandbits", "seed", "getstate", "setstate":
            vars(random)[name] = vars(self._generator)[name] = self._wrap(getattr(self._generator, name))

    def _wrap(self, method: Callable[..., Any]) -> Callable[..., Any]:
        def use(*arguments: Any, **keywords: Any) -> Any:
            if self.fetch and not self.is_borrowed and (state := self.fetch()):
                random.Random.setstate(self._generator, state)
                self.is_borrowed = True
            return method(*arguments, **keywords)

        use.__name__ = use.__qualname__ = method.__name__
        return use

    def give_back(self) -> Any:
        self.is_borrowed = False
        return random.Random.getstate(self._generator)
