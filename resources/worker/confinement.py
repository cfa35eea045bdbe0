"""What the worker asks of Linux itself."""

from __future__ import annotations

SET_DUMPABLE, SET_CHILD_SUBREAPER = 4, 36


def prctl(*arguments: int) -> bool:
    import ctypes

    padded = (*arguments, 0, 0, 0, 0)[:5]
    return bool(ctypes.CDLL(None).prctl(*map(ctypes.c_ulong, padded)) == 0)


def become_template() -> bool:
    """No worker can then read or write this process's memory, or leave a process behind without its knowledge."""
    try:
        return prctl(SET_DUMPABLE, 0) and prctl(SET_CHILD_SUBREAPER, 1)
    except (ImportError, AttributeError):
        return False


def become_worker() -> None:
    """Undoes the template's protection, under which a worker could not read its own files in /proc."""
    prctl(SET_DUMPABLE, 1)
