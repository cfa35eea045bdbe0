"""What the debugger shows of an object: its text, and a table or a picture where one suits it."""

from __future__ import annotations

import io
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

LONGEST_TEXT = 4000
LONGEST_CELL = 80
MOST_ROWS = 50
MOST_COLUMNS = 20
PICTURE_WIDTH = 640
PATIENCE = 2.0


class TooSlow(BaseException):
    pass


def is_a(value: Any, module: str, name: str) -> bool:
    """Without importing the module."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def table_of(value: Any) -> list[list[str]] | None:
    """The first row holds the headings, and the first column the labels."""
    if is_a(value, "pandas", "Series"):
        value = value.iloc[:MOST_ROWS].to_frame()
    if is_a(value, "pandas", "DataFrame"):
        part = value.iloc[:MOST_ROWS, :MOST_COLUMNS]
        rows = [["", *part.columns], *part.itertuples(name=None)]
    elif is_a(value, "numpy", "ndarray") and value.ndim == 2:
        part = value[:MOST_ROWS, :MOST_COLUMNS]
        rows = [["", *range(part.shape[1])], *([label, *row] for label, row in enumerate(part.tolist()))]
    else:
        return None
    return [[str(cell)[:LONGEST_CELL] for cell in row] for row in rows]


def figure_of(value: Any) -> Any:
    if type(value) is type(sys) and value.__name__ == "matplotlib.pyplot":
        return value.gcf() if value.get_fignums() else None
    if is_a(value, "matplotlib.axes", "Axes"):
        return value.figure
    return value if is_a(value, "matplotlib.figure", "Figure") else None


def picture_of(value: Any) -> str | None:
    """A PNG, in base 64."""
    import base64

    image = io.BytesIO()
    if is_a(value, "PIL.Image", "Image"):
        small = value.convert("RGBA")
        small.thumbnail((PICTURE_WIDTH, PICTURE_WIDTH))
        small.save(image, format="PNG")
        return base64.b64encode(image.getvalue()).decode()
    figure = figure_of(value)
    if figure is None:
        return None
    if figure.stale or "_gatewalk_picture" not in vars(figure):
        figure.savefig(image, format="png", dpi=PICTURE_WIDTH / max(figure.get_size_inches()))
        figure._gatewalk_picture = base64.b64encode(image.getvalue()).decode()
        figure.stale = False
    return str(figure._gatewalk_picture)


def describe(value: Any, is_glance: bool) -> dict[str, Any]:
    if is_glance:
        return {"repr": repr(value)[:LONGEST_TEXT], "str": str(value), "names": dir(value)}
    table = table_of(value)
    if is_a(value, "pandas", "DataFrame"):
        text = "{} rows × {} columns".format(*value.shape)
    else:
        text = repr(value)[:LONGEST_TEXT]
    return {"repr": text, "table": table, "picture": picture_of(value)}


def give_up(number: int, frame: object) -> None:
    raise TooSlow


@contextmanager
def time_limit() -> Iterator[None]:
    """Only the main thread can be interrupted. On another, the engine's own patience must do."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGALRM, give_up)
    timer = signal.setitimer(signal.ITIMER_REAL, PATIENCE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


def preview(value: Any, is_glance: bool) -> dict[str, Any]:
    """A glance is for a message, and the other kind for the variables panel. Empty if the object does not oblige."""
    try:
        with time_limit():
            return describe(value, is_glance)
    except BaseException:
        return {}
