"""An interpreter's state: the code of its steps, each with the journal that lets it run again without its tools."""

import dataclasses
import hashlib
import json
import os
import tempfile
import threading
import weakref
import zlib

from ._leases import TERMS
from ._program import GatewalkError
from ._results import Json

VERSION = 1
HEADER = b"gatewalk state "
MOST_BYTES_IN_MEMORY = 256 << 10
LENGTH_BYTES = 8


def outcome_of(step: Json) -> str:
    """A digest by which to tell that a repeated step went as before."""
    ending = [step["status"], step["stdout"], step["value"], step["error"] and step["error"]["type"]]
    return hashlib.sha256(json.dumps(ending).encode()).hexdigest()[:16]


def without_variables(journal: str) -> Json:
    """The application's variables stay out of what a graph stores. Each new interpreter is given them anyway."""
    fields: Json = json.loads(journal)
    return fields | {"definitions": [it for it in fields["definitions"] if it["name"] == TERMS]}


@dataclasses.dataclass(frozen=True)
class PastStep:
    name: str
    code: str
    outcome: str
    journal: str


class History:
    """It is kept compressed, and beyond `MOST_BYTES_IN_MEMORY` in a temporary file that has no name."""

    def __init__(self) -> None:
        self._packed = tempfile.SpooledTemporaryFile(MOST_BYTES_IN_MEMORY)
        weakref.finalize(self, self._packed.close)
        self._lock = threading.Lock()
        self.last: PastStep | None = None
        self.count = 0
        """Of all steps, those that were cleared too."""
        self.waiting: dict[str, Json] = {}
        """The variables that were defined, and that no step has taken yet."""

    def add(self, name: str, code: str, step: Json) -> None:
        # A back end keeps nothing.
        if (journal := step.pop("journal", None)) is None:
            return
        self.append(PastStep(name, code, outcome_of(step), journal))
        if self.waiting:
            for definition in json.loads(journal)["definitions"]:
                self.waiting.pop(definition["name"], None)

    def append(self, step: PastStep) -> None:
        packed = zlib.compress(json.dumps(vars(step)).encode(), 1)
        with self._lock:
            self._packed.seek(0, os.SEEK_END)
            self._packed.write(len(packed).to_bytes(LENGTH_BYTES) + packed)
        self.last = step
        self.count += 1

    def clear(self) -> None:
        with self._lock:
            self._packed.truncate(0)
        self.last, self.waiting = None, {}

    def dump(self) -> bytes:
        packer = zlib.compressobj()
        parts = [b"%b%d\n" % (HEADER, VERSION), packer.compress(b'{"steps": [')]
        with self._lock:
            self._packed.seek(0)
            separator = b""
            while length := int.from_bytes(self._packed.read(LENGTH_BYTES)):
                parts.append(packer.compress(separator + zlib.decompress(self._packed.read(length))))
                separator = b", "
        parts += [packer.compress(b'], "variables": %b}' % json.dumps(self.waiting).encode()), packer.flush()]
        return b"".join(parts)


def load(state: bytes) -> tuple[list[PastStep], dict[str, Json]]:
    """The steps and the waiting variables of what `History.dump` gave."""
    first, _, body = state.partition(b"\n")
    version = first.removeprefix(HEADER)
    if not first.startswith(HEADER) or not version.isdigit():
        raise GatewalkError("this state did not come from Interpreter.save()")
    if int(version) > VERSION:
        raise GatewalkError(f"the state has version {int(version)}, and this package reads {VERSION}; upgrade it")
    try:
        fields = json.loads(zlib.decompress(body))
        return [PastStep(**step) for step in fields["steps"]], fields["variables"]
    except (zlib.error, ValueError, TypeError, KeyError) as error:
        raise GatewalkError(f"the state is damaged: {error}") from error
