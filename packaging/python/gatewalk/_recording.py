"""Writes the runs of a smolagents agent in Gatewalk's format, which docs/transcripts.md describes."""

import contextlib
import fcntl
import json
import os
import time
import uuid
from collections.abc import Callable, Iterable
from typing import Any

from smolagents import ActionStep, AgentMaxStepsError, PlanningStep, TaskStep  # type: ignore[import-untyped]

from ._names import Names
from ._program import GatewalkError, Path
from ._results import Json

HEADER_START = b'{"gatewalk": "recording"'


def open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def require_recording(path: Path) -> None:
    with open(path, "a+b", opener=open_privately) as file:
        file.seek(0)
        if not HEADER_START.startswith(file.read(len(HEADER_START))):
            raise GatewalkError(f"{os.fspath(path)} exists and is not a Gatewalk recording")


def text_of(content: Any) -> str:
    return content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content or ())


class Recording:
    """Each task for which the agent's memory was reset is a run. `setup` gives the fields of a run's first line."""

    def __init__(self, path: Path, setup: Callable[[], Json]) -> None:
        require_recording(path)
        self._path, self._setup = os.path.abspath(path), setup
        self._agent: Any = None
        self._task: Any = None
        self._run_id = ""
        self._earlier_ids: set[str] = set()
        self._earlier_names: set[str] = set()
        self._names: set[str] = set()
        self._has_earlier_steps = False
        self._steps = self._step_of_turn = 0
        self._started = 0.0
        self.finished_steps = self._steps_of_earlier_runs = 0

    def watch(self, agent: Any) -> None:
        if self._agent is None:
            self._agent = agent
            agent.step_callbacks.register(ActionStep, self._note_turn)
            agent.step_callbacks.register(PlanningStep, self._note_plan)

    def define(self, names: Iterable[str]) -> None:
        """smolagents sends the tools and the variables anew for each task."""
        self._follow_task()
        self._names.update(names)

    def start_step(self, code: str, is_the_models: bool = True) -> None:
        self._follow_task()
        if not self._run_id:
            self._start_run("")
        names = Names.of(code)
        # The generator of `random` goes on where an earlier run left it, whatever name it has now.
        needed = (names.needed - self._names) | (names.mentioned & {"random"})
        if needed & self._earlier_names and not self._has_earlier_steps:
            self._copy_earlier_steps()
        self._names |= names.bound | (names.mentioned & {"random"})
        self._steps += 1
        self._write("step", name=f"step {self._steps}", code=code)
        self._step_of_turn = self._steps if is_the_models else self._step_of_turn
        self._started = time.monotonic()

    def recall(self, steps_before: int, step: int) -> None:
        """An object is used that an interpreter's `step` made, which may have been in an earlier run."""
        self._follow_task()
        if steps_before + step <= self._steps_of_earlier_runs and not self._has_earlier_steps:
            self._copy_earlier_steps()

    def finish_step(self, **fields: object) -> None:
        self.finished_steps += 1
        self._write("result", **fields, seconds=round(time.monotonic() - self._started, 6))

    def _follow_task(self) -> None:
        memory = self._agent.memory.steps if self._agent else []
        task = next((step for step in reversed(memory) if isinstance(step, TaskStep)), self._task)
        if task is self._task or task is None:
            return
        self._task = task
        if task is memory[0] or not self._run_id:
            self._start_run(task.task)
            opening, closing = self._agent.code_block_tags
            self._write("about", reply_format="marked", open=opening, close=closing)
            self._write("message", role="system", text=self._agent.memory.system_prompt.system_prompt)
        self._write("message", role="user", text=task.task)

    def _start_run(self, task: str) -> None:
        self._earlier_ids.add(self._run_id)
        self._earlier_names |= self._names
        self._steps_of_earlier_runs = self.finished_steps
        self._run_id, self._names, self._has_earlier_steps = uuid.uuid4().hex, set(), False
        self._steps = self._step_of_turn = 0
        self._write("recording", **self._setup(), task=task)

    def _copy_earlier_steps(self) -> None:
        """The executor keeps its variables from run to run, so a replay of this one needs the steps that made them."""
        self._has_earlier_steps = True
        step = None
        with open(self._path, "rb") as file:
            end = os.fstat(file.fileno()).st_size
            while file.tell() < end:
                try:
                    line = json.loads(file.readline())
                except ValueError:
                    continue
                if line.get("run_id") not in self._earlier_ids:
                    continue
                if line["gatewalk"] == "step":
                    step = line | {"name": f"{line.get('name')} of an earlier run"}
                elif line["gatewalk"] == "result":
                    self._write("earlier", step=step, result=line)

    def _note_turn(self, turn: Any) -> None:
        self._follow_task()
        is_last_word = isinstance(turn.error, AgentMaxStepsError)
        reply = text_of(turn.action_output if is_last_word else turn.model_output)
        step, self._step_of_turn = self._step_of_turn, 0
        if not step:
            if not reply:
                return
            step = self._steps = self._steps + 1
            error = None if is_last_word else str(turn.error)
            self._write("step", reply=reply, error=error, is_answer=is_last_word)
        self._say(reply, turn, step)
        results = [text_of(said.content) for said in turn.to_messages() if said.role == "tool-response"]
        if results and not is_last_word:
            self._write("message", role="tool", step=step, text="\n".join(results))

    def _note_plan(self, planning: Any) -> None:
        self._follow_task()
        self._say(planning.plan, planning, step=0)

    def _say(self, text: str, turn: Any, step: int) -> None:
        usage = {key: getattr(turn.token_usage, key, None) for key in ("input_tokens", "output_tokens")}
        model = getattr(self._agent.model, "model_id", None)
        self._write("message", role="assistant", step=step, text=text, model=model and str(model), **usage)

    def _write(self, kind: str, /, **fields: object) -> None:
        line = json.dumps({"gatewalk": kind, "run_id": self._run_id, **fields})
        with open(self._path, "a+b", opener=open_privately) as file:
            # Other processes may be appending their runs. Where a file system has no locks, appending has to do.
            with contextlib.suppress(OSError):
                fcntl.flock(file, fcntl.LOCK_EX)
            # A full disk or a kill may have cut the last line short.
            file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
            start = b"" if file.read() in (b"", b"\n") else b"\n"
            file.write(start + line.encode() + b"\n")
