"""JSON-RPC with a `gatewalk serve` process, for one interpreter."""

import contextlib
import functools
import threading
import warnings
import weakref
from collections.abc import Callable, Iterator
from typing import cast

from ._calls import ToolCalls
from ._exchange import Exchange, Use
from ._program import GatewalkError
from ._results import Json
from ._server import Server, start_spare_beside, take_idle

PROTOCOL = 1


def greet(server: Server, wishes: Json) -> Json:
    try:
        server.start_request("initialize", {"protocol": PROTOCOL, "tagged": True, **wishes})
        response = server.receive()
        if "error" in response:
            raise GatewalkError(response["error"]["message"])
        if not response["result"].get("tagged"):
            raise GatewalkError("the program gatewalk is older than this package; upgrade it")
    except BaseException:
        server.stop()
        raise
    return cast(Json, response["result"])


def connect(command: list[str], wishes: Json) -> tuple[Server, Json]:
    if server := take_idle(command):
        # It may have been killed meanwhile. Any other failure, a new one will meet too.
        with contextlib.suppress(GatewalkError):
            return server, greet(server, wishes)
    server = Server(command)
    return server, greet(server, wishes)


def hang_up(server: Server, asking: threading.Lock) -> None:
    if not asking.acquire(blocking=False):
        with contextlib.suppress(GatewalkError, ValueError):
            server.send({"method": "$/cancelRequest", "params": {"id": server.last_id}})
        server.stop()
        return
    try:
        server.release()
    finally:
        asking.release()


class Connection:
    """Any thread may make a request; they take turns."""

    def __init__(self, command: list[str], wishes: Json) -> None:
        self._server, self.greeting = connect(command, wishes)
        self._turn, self._asking = threading.RLock(), threading.Lock()
        self.close = weakref.finalize(self, hang_up, self._server, self._asking)
        self._exchange: Exchange | None = None
        for line in self._server.complaints().splitlines():
            warnings.warn(line, stacklevel=3)

    @contextlib.contextmanager
    def exclusively(self) -> Iterator[None]:
        """No other thread makes a request meanwhile."""
        if (exchange := self._exchange) and exchange.calls and exchange.calls.is_caller():
            raise GatewalkError("a tool cannot use the interpreter that called it; give each agent its own")
        with self._turn:
            yield

    def request(
        self,
        method: str,
        params: Json,
        calls: ToolCalls | None = None,
        keep: Callable[[Json], None] | None = None,
        use: Use | None = None,
    ) -> Json:
        """`keep` sees the result before the next request has its turn, even if this one is cancelled."""
        with self.exclusively(), self._asking:
            if not self._is_open():
                raise GatewalkError("the interpreter is closed")
            exchange = Exchange(self._server, self._is_open, calls, use)
            self._server.start_request(method, params)
            self._exchange = exchange
            response: Json = {}
            try:
                if calls:
                    calls.on_stop(functools.partial(self._send_cancel, self._server.last_id))
                response = exchange.await_response()
            except BaseException:
                response = self._cancel(exchange)
                raise
            finally:
                self._exchange = None
                exchange.end()
                if calls:
                    calls.finish()
                if keep and "result" in response:
                    keep(response["result"])
        if "error" in response:
            raise GatewalkError(response["error"]["message"])
        return cast(Json, response["result"])

    def prepare_next(self) -> None:
        start_spare_beside(self._server)

    def serve_during_step(self, use: Use) -> bool:
        """False if no step is running that could."""
        exchange = self._exchange
        return bool(exchange and exchange.calls and exchange.serve(use))

    def _is_open(self) -> bool:
        return self.close.alive and self._server.stop.alive

    def _send_cancel(self, request: int) -> None:
        if self._is_open():
            self._server.send({"method": "$/cancelRequest", "params": {"id": request}})

    def _cancel(self, exchange: Exchange) -> Json:
        if not self._is_open():
            return {}
        try:
            exchange.calls = None
            self._send_cancel(self._server.last_id)
            return exchange.await_response()
        except BaseException:
            self._server.stop()
            raise
