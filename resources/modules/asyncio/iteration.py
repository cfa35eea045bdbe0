"""The half of the built-in `anext` that has to await."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable

__all__ = ["_next_or_default"]


async def _next_or_default(item: Awaitable[object], default: object) -> object:
    try:
        return await item
    except StopAsyncIteration:
        return default
