"""Answers the engine's requests, and makes requests of its own when a library calls back."""

from __future__ import annotations

import signal
import sys
from _thread import get_ident
from collections.abc import Callable
from marshal import dumps, loads
from types import FrameType, FunctionType
from typing import Any

from .asides import Asides
from .caller import is_in_library, make_caller
from .channel import Channel, frame
from .decoding import Decoder, named
from .encoding import Encoder
from .files import Mirror
from .forecasts import Counting
from .guests import NO_KEYWORDS, Guests
from .handles import Handles, Lost
from .mailbox import Mailbox
from .nans import Nans
from .operations import OPERATIONS, find_method
from .randomness import Entropy, SharedGenerator
from .shortcuts import Pins
from .surroundings import DecimalContext, forward_warnings
from .twins import Twins

# The version of marshal that has no references, and the byte with which it starts a list.
FORMAT, MESSAGE = 2, ord("[")
# The flags of a message.
THOROUGH, HAS_RANDOM, HAS_DECIMAL = 1, 2, 4
REPLIES = ("ok", "error", "abort")
SHALLOW = 16


class Interrupted(BaseException):
    """Unwinds a library's call when the step ends."""


def interrupt(number: int, frame: FrameType | None) -> None:
    """The engine sends the signal again until it has had its effect."""
    if frame and is_in_library(frame):
        raise Interrupted


def require_stack(frames: int = 40) -> None:
    """Raises RecursionError now if the stack is nearly full, so that it cannot happen halfway through a message."""
    if frames:
        require_stack(frames - 1)


class Server:
    def __init__(
        self, mailbox: Mailbox, shared_names: list[str], mirror: Mirror, entropy: Entropy, generator: SharedGenerator
    ) -> None:
        self.channel = Channel(mailbox)
        self.handles, self.twins, self.guests = Handles(shared_names), Twins(), Guests(self.ask, named)
        nans = Nans()
        self.encoder = Encoder(self.handles, self.twins, self.guests, nans)
        self.decoder = Decoder(self.handles, self.twins, self.guests, nans)
        self.asides = Asides(self.handles, mirror, entropy)
        self.pins = Pins(self.handles.notes)
        self.operations = {**OPERATIONS, "pin": self.pins.add}
        self.generator = generator
        self.decimal = DecimalContext()
        self.call = make_caller(self.ask)
        self.flags = 0
        self.depth = 0
        self.requests = 0
        self.counting = Counting()
        self.on_note: dict[str, Callable[..., None]] = {
            "edit": lambda number, action, items: self.twins.edit(number, action, self.decoder.decode_all(items)),
            "only": lambda numbers: self.twins.forget(self.twins.all.keys() - set(numbers)),
            "decimal": self.decimal.enter,
        }
        forward_warnings(self.ask, self.may_ask)
        signal.signal(signal.SIGURG, interrupt)

    def serve(self) -> None:
        data = b""
        while True:
            data = self.answer(self.exchange(data), True)

    def exchange(self, data: bytes) -> list[Any]:
        """Sends `data`, and gives the engine's next message."""
        channel = self.channel
        while (received := channel.mailbox.exchange(data))[0] != MESSAGE:
            channel.muted = get_ident()
            data = self.asides.obey(channel.mailbox.received(received))
            channel.muted = None
        message: list[Any] = loads(received)
        return message

    def take(self, message: list[Any]) -> list[Any]:
        """The values of a message, once all that comes with them has been done."""
        _, items, _, notes, flags = message
        decoder = self.decoder
        try:
            values = decoder.decode_all(items)
        finally:
            if notes or flags != self.flags or self.asides.released:
                self.take_notes(notes, flags)
            if flags & THOROUGH and self.twins.all:
                self.twins.vouch_for_all()
        if decoder.has_lost:
            decoder.has_lost = False
            raise Lost
        return values

    def take_notes(self, notes: list[Any], flags: int) -> None:
        released, self.asides.released = self.asides.released, []
        self.flags = flags
        self.generator.fetch = self.fetch_generator if flags & HAS_RANDOM else None
        if not flags & HAS_DECIMAL:
            self.decimal.leave()
        for kind, *parts in notes:
            self.on_note[kind](*parts)
        self.handles.release(released)
        self.twins.forget(released)

    def compose(self, kind: str, items: list[Any], names: Any, own: list[int], flags: int) -> bytes:
        handles, guests, unsent = self.handles, self.guests, self.channel.unsent
        if self.pins.values:
            self.pins.check()
        if self.generator.is_borrowed:
            handles.notes.append(("random", self.encoder.encode(self.generator.give_back())))
        if self.twins.all or len(guests.all) > guests.limit:
            dropped = self.twins.report(own, bool(flags & THOROUGH), self.encoder.encode_all, handles.notes)
            if dropped := dropped + guests.sweep() if len(guests.all) > guests.limit else dropped:
                unsent.append(frame(b"d", dumps(dropped, FORMAT)))
        data = dumps((handles.count, kind, items, names, handles.notes), FORMAT)
        handles.notes.clear()
        return self.channel.take_unsent() + data if unsent else data

    def answer(self, message: list[Any], is_outermost: bool) -> bytes:
        twins = self.twins
        own: list[int] = []
        self.requests += message[0] != "peek"
        try:
            values = self.take(message)
            if twins.crossing:
                own = twins.crossing.copy()
            kind, items = "ok", [self.encode_result(self.perform(message[0], values, message[2], is_outermost))]
            if len(values) == 2 and type(values[0]) is FunctionType and type(values[1]) is int:
                self.encoder.forecast(values[0], "__call__", self.counting.ahead(self.requests, *values))
            elif message[0] == "peek":
                self.encoder.forecast(values[0], "peek", values[0].ahead(self.requests, values[1]))
        except Lost:
            kind, items = "lost", []
        except Interrupted:
            kind, items = "stopped", []
        except BaseException as error:
            kind, items = "error", [self.encode_error(error)]
        # Drops our references to the arguments, which would otherwise make it seem that a library holds their twins.
        values = own
        if self.handles.files:
            self.handles.flush_files()
        return self.compose(kind, items, (), own, message[4] | self.flags)

    def perform(self, operation: str, values: list[Any], names: list[str], is_outermost: bool) -> Any:
        keywords = None
        if names:
            keywords = dict(zip(names, values[-len(names) :]))
            del values[-len(names) :]
        if operation == "call":
            function = values.pop(0)
        elif operation == "method":
            function = find_method(values)
        else:
            function = self.operations[operation]
        if not is_outermost:
            return self.call(function, values, keywords)
        turn = self.channel.turn
        turn.release()
        try:
            return self.call(function, values, keywords)
        finally:
            turn.acquire()

    def encode_result(self, result: Any) -> Any:
        count = self.handles.count
        try:
            return self.encoder.encode(result)
        except BaseException:
            self.twins.forget(range(count + 1, self.handles.count + 1))
            raise

    def encode_error(self, error: BaseException) -> Any:
        try:
            return self.encode_result(error)
        except BaseException:
            return self.encoder.encode(RuntimeError(f"a library raised a {type(error).__name__} that cannot cross"))

    def may_ask(self) -> bool:
        return self.channel.muted != get_ident() and is_in_library(sys._getframe(1).f_back)

    def fetch_generator(self) -> Any:
        return self.ask("random", (), NO_KEYWORDS) if self.may_ask() else None

    def ask(self, operation: str, arguments: tuple[Any, ...], keywords: dict[str, Any], target: Any = None) -> Any:
        """Any thread may call back, and waits until the engine is listening. `target` is a first value, encoded."""
        channel = self.channel
        if channel.muted and channel.muted == get_ident():
            if channel.is_forked:
                raise RuntimeError("your code's functions and objects cannot be used in another process")
            raise AttributeError("a preview runs none of the program's code")
        if self.depth > SHALLOW:
            require_stack()
        with channel.turn:
            self.depth += 1
            try:
                items = self.encode_arguments((*arguments, *keywords.values()) if keywords else arguments)
                if target:
                    items.insert(0, target)
                message = self.exchange(self.compose(operation, items, tuple(keywords), [], self.flags))
                while message[0] not in REPLIES:
                    message = self.exchange(self.answer(message, False))
                if message[0] == "abort":
                    raise Interrupted
                (value,) = self.take(message)
            finally:
                self.depth -= 1
        if message[0] == "error":
            raise value
        return value

    def encode_arguments(self, arguments: tuple[Any, ...]) -> list[Any]:
        count = self.handles.count
        try:
            return self.encoder.encode_all(arguments)
        except BaseException:
            self.twins.forget(range(count + 1, self.handles.count + 1))
            raise
