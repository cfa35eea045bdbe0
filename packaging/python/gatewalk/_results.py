"""What comes back. Each `raw` is the program's JSON object, with all its fields."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

Json = dict[str, Any]
Result = TypeVar("Result", "StepError", "Step", "Diagnostic", "ReplayedStep")


@dataclass(frozen=True)
class StepError:
    type: str
    message: str
    line: int
    column: int
    suggestions: list[str]
    text: str = field(repr=False)
    """What a model is told."""
    raw: Json = field(repr=False)


@dataclass(frozen=True)
class Step:
    status: Literal["ok", "final_answer", "error", "blocked"]
    stdout: str
    value: Any
    """The last value or the final answer; None if the step failed. A back end gives only its text."""
    error: StepError | None
    blocks: list[Json] = field(repr=False)
    quirks: list[Json] = field(repr=False)
    observation: str = field(repr=False)
    """The output, and the value or the error, as one text for a model."""
    raw: Json = field(repr=False)


@dataclass(frozen=True)
class Diagnostic:
    line: int
    column: int
    severity: Literal["error", "warning", "hint"]
    code: str
    message: str
    suggestions: list[str]
    raw: Json = field(repr=False)


@dataclass(frozen=True)
class ReplayedStep:
    file: str
    run: int
    step: int
    outcome: Literal["match", "consistent", "differs", "unrecorded", "unavailable", "dependent", "no-code"]
    reason: str | None
    blocks: list[Json] = field(repr=False)
    quirks: list[Json] = field(repr=False)
    raw: Json = field(repr=False)


def result_from(kind: type[Result], raw: Json, **given: object) -> Result:
    values = {**raw, "raw": raw, **given}
    return kind(**{member.name: values[member.name] for member in fields(kind)})
