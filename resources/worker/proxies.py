"""Stand-ins for the engine's functions and objects."""

from __future__ import annotations

import builtins
from collections.abc import Callable
from typing import Any

Ask = Callable[..., Any]
# Of a class: its name, "object" or a built-in exception, its special methods, and its fields as a dataclass.
Shape = tuple[str, str, tuple[str, ...], tuple[str, ...]]


class Proxies:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._by_number: dict[int, Any] = {}
        self._classes: dict[Shape, type] = {}
        self.numbers: dict[int, int] = {}

    def _keep(self, number: int, proxy: Any) -> Any:
        self._by_number[number] = proxy
        self.numbers[id(proxy)] = number
        return proxy

    def function(self, number: int, name: str, parameters: list[tuple[str, int, bool]] | None) -> Any:
        if number in self._by_number:
            return self._by_number[number]

        def function(*arguments: Any, **keywords: Any) -> Any:
            return self._ask("call", (function, *arguments), keywords)

        function.__name__ = function.__qualname__ = name
        function.__module__ = "__main__"
        if parameters is not None:
            # Libraries such as scipy count a callback's parameters.
            from inspect import Parameter, Signature

            kinds = [
                Parameter.POSITIONAL_ONLY,
                Parameter.POSITIONAL_OR_KEYWORD,
                Parameter.VAR_POSITIONAL,
                Parameter.KEYWORD_ONLY,
                Parameter.VAR_KEYWORD,
            ]
            vars(function)["__signature__"] = Signature(
                [
                    Parameter(name, kinds[kind], default=... if is_optional else Parameter.empty)
                    for name, kind, is_optional in parameters
                ]
            )
        return self._keep(number, function)

    def instance(self, number: int, shape: Shape, arguments: list[Any]) -> Any:
        """Only an exception has `arguments`."""
        if number in self._by_number:
            return self._by_number[number]
        if shape not in self._classes:
            self._classes[shape] = self._make_class(*shape)
        kind: Any = self._classes[shape]
        return self._keep(number, kind.__new__(kind, *arguments))

    def _make_class(self, name: str, base: str, specials: tuple[str, ...], fields: tuple[str, ...]) -> type:
        def forward(special: str) -> Callable[..., Any]:
            return lambda proxy, *arguments, **keywords: self._ask("special", (proxy, special, *arguments), keywords)

        members: dict[str, Any] = {special: forward(special) for special in specials}
        members["__module__"] = "__main__"
        if fields:
            from dataclasses import make_dataclass

            members["__dataclass_fields__"] = vars(make_dataclass(name, fields))["__dataclass_fields__"]
        if base == "object":
            members["__getattr__"] = lambda proxy, name: self._ask("getattr", (proxy, name), {})
            members["__setattr__"] = lambda proxy, name, value: self._ask("setattr", (proxy, name, value), {})
            members.setdefault("__hash__", None)
            members["__copy__"] = members["__deepcopy__"] = lambda proxy, memo=None: proxy
        return type(name, (getattr(builtins, base),), members)
