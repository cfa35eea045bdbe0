"""Real smolagents runs, driven by replies that are written beforehand."""

import io

from rich.console import Console
from smolagents import AgentLogger, ChatMessage, CodeAgent, Model, Tool
from smolagents.monitoring import TokenUsage


class ScriptedModel(Model):
    def __init__(self, replies):
        super().__init__(model_id="scripted")
        self.replies = iter(replies)

    def generate(self, messages, **options):
        return ChatMessage(role="assistant", content=next(self.replies), token_usage=TokenUsage(1, 1))


class Lookup(Tool):
    """Answers from a table, raises the exceptions in it, and keeps what it gave."""

    name = "lookup"
    description = "Looks a key up."
    inputs = {"key": {"type": "string", "description": "What to look up."}}
    output_type = "string"

    def __init__(self, table, output_type="string"):
        super().__init__()
        self.table, self.output_type, self.given = table, output_type, []

    def forward(self, key):
        self.given.append(self.table[key])
        if isinstance(self.table[key], Exception):
            raise self.table[key]
        return self.table[key]


def reply(code):
    return f"Thought: next.\n<code>\n{code}\n"


def scripted_agent(steps, tools=(), width=60, **options):
    """An agent that will run each of `steps`. What it prints is in `agent.logger.console.file`."""
    logger = AgentLogger(console=Console(file=io.StringIO(), width=width, force_terminal=True))
    return CodeAgent(list(tools), ScriptedModel(map(reply, steps)), logger=logger, max_steps=len(steps), **options)
