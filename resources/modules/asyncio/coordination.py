"""Events, locks and queues for tasks."""

from __future__ import annotations

from collections import deque

from modules.asyncio.tasks import Future
from modules.queue import _Heap, _Stack, _Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "BoundedSemaphore",
    "Condition",
    "Event",
    "LifoQueue",
    "Lock",
    "PriorityQueue",
    "Queue",
    "QueueEmpty",
    "QueueFull",
    "Semaphore",
]


class _Waiters:
    """Tasks that are woken in the order in which they came."""

    def __init__(self) -> None:
        self.futures: deque[Future] = deque()

    async def wait(self) -> None:
        future = Future()
        self.futures.append(future)
        await future

    def wake_one(self) -> bool:
        while self.futures:
            future = self.futures.popleft()
            if not future.done():
                future.set_result(None)
                return True
        return False

    def wake_all(self) -> None:
        while self.wake_one():
            pass


class Event:
    def __init__(self) -> None:
        self._is_set = False
        self._waiters = _Waiters()

    def is_set(self) -> bool:
        return self._is_set

    def set(self) -> None:
        self._is_set = True
        self._waiters.wake_all()

    def clear(self) -> None:
        self._is_set = False

    async def wait(self) -> bool:
        if not self._is_set:
            await self._waiters.wait()
        return True


class Semaphore:
    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("Semaphore initial value must be >= 0")
        self._value = self._initial = value
        self._waiters = _Waiters()

    def locked(self) -> bool:
        return self._value == 0

    async def acquire(self) -> bool:
        if self._value > 0:
            self._value -= 1
        else:
            await self._waiters.wait()
        return True

    def release(self) -> None:
        # A waiter takes over the place directly, so that no newcomer can pass it.
        self._value += not self._waiters.wake_one()

    async def __aenter__(self) -> None:
        await self.acquire()

    async def __aexit__(self, *details: Any) -> None:
        self.release()


class BoundedSemaphore(Semaphore):
    def release(self) -> None:
        if self._value >= self._initial:
            raise ValueError("BoundedSemaphore released too many times")
        super().release()


class Lock(Semaphore):
    def release(self) -> None:
        if not self.locked():
            raise RuntimeError("Lock is not acquired.")
        super().release()


class Condition(Lock):
    def __init__(self) -> None:
        super().__init__()
        self._listeners = _Waiters()

    async def wait(self) -> bool:
        self.release()
        try:
            await self._listeners.wait()
        finally:
            await self.acquire()
        return True

    async def wait_for(self, predicate: Any) -> Any:
        while not (result := predicate()):
            await self.wait()
        return result

    def notify(self, n: int = 1) -> None:
        for _ in range(n):
            self._listeners.wake_one()

    def notify_all(self) -> None:
        self._listeners.wake_all()


class QueueEmpty(Exception):
    pass


class QueueFull(Exception):
    pass


class Queue(_Store):
    def __init__(self, maxsize: int = 0) -> None:
        super().__init__(maxsize)
        self._getters, self._putters, self._joiners = _Waiters(), _Waiters(), _Waiters()

    def put_nowait(self, item: Any) -> None:
        if self.full():
            raise QueueFull
        self._put(item)
        self.unfinished_tasks += 1
        self._getters.wake_one()

    def get_nowait(self) -> Any:
        if self.empty():
            raise QueueEmpty
        self._putters.wake_one()
        return self._get()

    async def put(self, item: Any) -> None:
        while self.full():
            await self._putters.wait()
        self.put_nowait(item)

    async def get(self) -> Any:
        while self.empty():
            await self._getters.wait()
        return self.get_nowait()

    def task_done(self) -> None:
        super().task_done()
        if not self.unfinished_tasks:
            self._joiners.wake_all()

    async def join(self) -> None:
        if self.unfinished_tasks:
            await self._joiners.wait()


class LifoQueue(Queue, _Stack):
    pass


class PriorityQueue(Queue, _Heap):
    pass
