"""LangChain's tools as functions for the code, and as lines for the model."""

import contextvars
import dataclasses
import functools
import inspect
import keyword
import re
import typing
import uuid
from collections.abc import Iterable
from typing import Any

import pydantic
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, StructuredTool

from ._calls import Tool
from ._commands import value_for_code
from ._objects import then

INJECTED = re.compile(r"\b(ToolRuntime|RunnableConfig|Injected(State|Store|ToolCallId))\b")
TYPES = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "object": "dict", "null": "None"}


@dataclasses.dataclass(frozen=True)
class Invocation:
    """The call of the sandbox tool within which the code's tools run."""

    config: RunnableConfig
    runtime: Any
    """LangGraph's ToolRuntime, or None outside a graph."""
    is_async: bool
    commands: list[Any] = dataclasses.field(default_factory=list)
    """The `Command`s that tools have returned, which take effect when the step has ended."""


invocation: contextvars.ContextVar[Invocation] = contextvars.ContextVar("invocation")


def code_name(tool: BaseTool | Tool) -> str:
    name = re.sub(r"\W|^(?=\d)", "_", tool.name if isinstance(tool, BaseTool) else tool.__name__)
    return f"{name}_" if keyword.iskeyword(name) else name


def hints_of(tool: BaseTool) -> dict[str, Any]:
    function = getattr(tool, "func", None) or getattr(tool, "coroutine", None) or tool._run
    try:
        return typing.get_type_hints(function, include_extras=True)
    except (NameError, TypeError):
        return {}


def as_tool_if_injected(tool: BaseTool | Tool) -> BaseTool | Tool:
    """LangChain makes a tool of a plain function, and then fills in such parameters."""
    if isinstance(tool, BaseTool) or not inspect.isfunction(tool):
        return tool
    if not any(INJECTED.search(str(hint)) for hint in tool.__annotations__.values()):
        return tool
    role = "coroutine" if inspect.iscoroutinefunction(tool) else "func"
    given: dict[str, Any] = {role: tool}
    return StructuredTool.from_function(**given, description=inspect.getdoc(tool) or tool.__name__)


def injected_into(hints: dict[str, Any], runtime: Any) -> dict[str, object]:
    """LangGraph's marks are known by name, since this package does not need LangGraph."""
    values = {}
    for name, hint in hints.items():
        for mark in (typing.get_origin(hint) or hint, *typing.get_args(hint)):
            match (mark if isinstance(mark, type) else type(mark)).__name__:
                case "ToolRuntime":
                    values[name] = runtime
                case "InjectedStore":
                    values[name] = runtime.store
                case "InjectedState":
                    field = getattr(mark, "field", None)
                    values[name] = state_field(runtime.state, field) if field else runtime.state
    return values


def state_field(state: Any, name: str) -> Any:
    if isinstance(state, list):
        state = {"messages": state}
    return state.get(name) if isinstance(state, dict) else getattr(state, name, None)


def for_call(tool: BaseTool, call: str) -> BaseTool:
    """A copy that fills in `InjectedToolCallId`. LangChain's own way would turn the result into a message's text."""
    copy = tool.model_copy()
    object.__setattr__(copy, "_to_args_and_kwargs", lambda given, _: tool._to_args_and_kwargs(given, call))
    return copy


def as_function(tool: BaseTool) -> Tool:
    hints, parameters = hints_of(tool), list(tool.args)
    # The code must not be able to pass what the graph or the application injects.
    reserved = {*hints, *getattr(tool.args_schema, "model_fields", ())} - {*parameters, "return"}
    is_structured = isinstance(tool, StructuredTool)
    has_coroutine = bool(getattr(tool, "coroutine", None)) if is_structured else type(tool)._arun is not BaseTool._arun
    is_only_async = is_structured and getattr(tool, "func", None) is None

    def call(*arguments: object, **keywords: object) -> object:
        given = dict(zip(parameters, arguments, strict=False))
        if len(given) < len(arguments) or (given.keys() | reserved) & keywords.keys():
            raise TypeError(f"{code_name(tool)}() takes the arguments {', '.join(parameters)}, once each")
        current = invocation.get()
        given |= keywords | (injected_into(hints, current.runtime) if current.runtime else {})
        is_awaited = is_only_async or (has_coroutine and current.is_async)
        own = for_call(tool, current.runtime.tool_call_id if current.runtime else f"call_{uuid.uuid4().hex}")
        deliver = functools.partial(
            value_for_code, call=current.runtime and current.runtime.tool_call_id, commands=current.commands
        )
        if is_awaited:
            return then(own.ainvoke(given, current.config), deliver)
        return deliver(own.invoke(given, current.config))

    call.__annotations__ = hints
    vars(call)["gives_awaitable"] = is_only_async
    return call


def converting(tool: Tool) -> Tool:
    """With its arguments converted by its type hints, as LangChain would have them in a tool."""
    try:
        if not typing.get_type_hints(tool).keys() - {"return"}:
            return tool
        converted: Tool = pydantic.validate_call(tool, config={"arbitrary_types_allowed": True})  # type: ignore[call-overload]
    except (NameError, TypeError, pydantic.PydanticUserError):
        return tool
    vars(converted)["__signature__"] = inspect.signature(tool)
    return converted


def functions_of(tools: Iterable[BaseTool | Tool]) -> dict[str, Tool]:
    functions: dict[str, Tool] = {}
    for tool in tools:
        if code_name(tool) in functions:
            raise ValueError(f"two tools would be called {code_name(tool)} in the code; rename one")
        functions[code_name(tool)] = as_function(tool) if isinstance(tool, BaseTool) else converting(tool)
    return functions


def type_in(schema: Any) -> str:
    """A JSON Schema as a Python annotation."""
    if not isinstance(schema, dict):
        return "Any"
    if "enum" in schema or "const" in schema:
        return f"Literal[{', '.join(map(repr, schema.get('enum') or [schema.get('const')]))}]"
    if "anyOf" in schema:
        return " | ".join(map(type_in, schema["anyOf"]))
    kind = schema.get("type", "object" if "$ref" in schema else "")
    if isinstance(kind, list):
        return " | ".join(type_in({**schema, "type": one}) for one in kind)
    return f"list[{type_in(schema.get('items'))}]" if kind == "array" else TYPES.get(kind, "Any")


def describe(tool: BaseTool | Tool) -> str:
    if not isinstance(tool, BaseTool):
        prefix = "await " if inspect.iscoroutinefunction(tool) else ""
        return f"- {prefix}{code_name(tool)}{inspect.signature(tool)}: {inspect.getdoc(tool) or ''}"
    hints = hints_of(tool)
    parameters = []
    for name, schema in tool.args.items():
        kind = inspect.formatannotation(hints[name]) if "$ref" in schema and name in hints else type_in(schema)
        parameters.append(f"{name}: {kind}" + (f" = {schema['default']!r}" if "default" in schema else ""))
    returns = f" -> {inspect.formatannotation(hints['return'])}" if "return" in hints else ""
    return f"- {code_name(tool)}({', '.join(parameters)}){returns}: {tool.description}"
