"""A step that `interrupt()` has paused goes on from its journal, so that no tool is called twice.

The journal waits among the pending writes of the graph's checkpoint, under a task of its own, which LangGraph ignores.
"""

import asyncio
import collections
import dataclasses
import json
import re
import uuid
from collections.abc import Callable
from typing import Any

from langchain_core.runnables import RunnableConfig

from ._calls import ToolCalls, call_number
from ._exchange import USE_TOOL
from ._results import Json
from ._state import VERSION, without_variables

CHANNEL = "__gatewalk__"
SCRATCHPAD = "__pregel_scratchpad"
# LangGraph matches answers, subgraphs and tasks to the calls of a node by their order, which these count.
COUNTERS = ("interrupt_counter", "subgraph_counter", "call_counter")


class Pause:
    """What one call of the sandbox tool keeps from one attempt to the next."""

    def __init__(self, config: RunnableConfig, call: str, loop: asyncio.AbstractEventLoop | None) -> None:
        self._config, self._call, self._loop = config, call, loop
        given = config["configurable"]
        self._saver, self._scratchpad = given["__pregel_checkpointer"], given[SCRATCHPAD]
        graph = given["checkpoint_ns"].rpartition("|")[0]
        place = {"thread_id": given["thread_id"], "checkpoint_ns": graph}
        self._place = {"configurable": {**place, "checkpoint_id": given["checkpoint_map"][graph]}}
        stored = self._use_saver("get_tuple", self._place)
        self.writes: list[Any] = (stored and stored.pending_writes) or []
        notes = [note for _, channel, note in self.writes if channel == CHANNEL and note["call"] == call]
        self._attempts = len(notes)
        last: Json = max(notes, key=lambda note: note["attempt"], default={})
        # Going back in time takes the answers away.
        if last.get("counts", {}).get("interrupt_counter", 0) > len(self._scratchpad.resume):
            last = {}
        self.journal: str | None = last.get("journal")
        self.commands: list[Any] = list(last.get("commands", ()))
        self._skipped = collections.Counter[str](last.get("counts", {}))
        self._counted: list[tuple[str, int]] = []

    def enter(self) -> RunnableConfig:
        """Counts past the calls that the journal will answer. Gives the configuration for the others."""
        for name in self._skipped.elements():
            getattr(self._scratchpad, name)()
        watched = dataclasses.replace(self._scratchpad, **{name: self._watched(name) for name in COUNTERS})
        return {**self._config, "configurable": {**self._config["configurable"], SCRATCHPAD: watched}}

    def keep(self, journal: str, calls: ToolCalls) -> None:
        def is_answered(call: Json) -> bool:
            """A tool that has only given a ticket is called again, and then makes its uses again."""
            said = call["call"] if call["tool"] == USE_TOOL else call.get("returned", "")
            return "unavailable" not in call and not any(re.search(rf"{it}\b", said) for it in calls.postponed)

        fields = without_variables(journal)
        fields |= {"tools": list(filter(is_answered, fields["tools"])), "interruption": None}
        counts = self._skipped + collections.Counter(it for it, call in self._counted if call not in calls.unfinished)
        self._write({"journal": json.dumps(fields), "counts": dict(counts), "commands": self.commands})

    def end(self) -> None:
        """A later run from the same checkpoint starts afresh."""
        if self._attempts:
            self._write({})

    def _watched(self, name: str) -> Callable[[], int]:
        def count() -> int:
            self._counted.append((name, call_number.get(0)))
            return int(getattr(self._scratchpad, name)())

        return count

    def _write(self, fields: Json) -> None:
        note = {"gatewalk": VERSION, "call": self._call, "attempt": self._attempts, **fields}
        task = uuid.uuid5(uuid.NAMESPACE_OID, f"{CHANNEL} {self._call} {self._attempts}")
        self._use_saver("put_writes", self._place, [(CHANNEL, note)], str(task))

    def _use_saver(self, method: str, *arguments: object) -> Any:
        if self._loop is None:
            return getattr(self._saver, method)(*arguments)
        return asyncio.run_coroutine_threadsafe(getattr(self._saver, f"a{method}")(*arguments), self._loop).result()
