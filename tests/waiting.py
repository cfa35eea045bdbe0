"""For tests that watch other processes."""

import time
from pathlib import Path


def eventually(condition, seconds=30):
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "it did not happen in time"
        time.sleep(0.02)
    return value


def is_running(word):
    """Whether some process has `word` as one of its arguments."""
    for arguments in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if word.encode() in arguments.read_bytes().split(b"\0"):
                return True
        except OSError:
            pass
    return False
