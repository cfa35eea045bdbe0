"""A real LangGraph agent with a scripted model."""

import asyncio
import datetime
import json

import pydantic
import pytest
from gatewalk import replay
from gatewalk.langchain import sandbox_tool
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition


@tool
def search(query: str, limit: int = 2) -> list[dict]:
    """Finds papers."""
    return [{"title": f"{query} {n}", "year": 2024 + n % 2} for n in range(limit)]


def agent(sandbox, steps):
    calls = [{"name": sandbox.name, "args": {"code": code}, "id": str(n)} for n, code in enumerate(steps)]
    model = GenericFakeChatModel(messages=iter([*(AIMessage("", tool_calls=[call]) for call in calls), "done"]))
    graph = StateGraph(MessagesState)
    graph.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    graph.add_node("tools", ToolNode([sandbox]))
    graph.add_edge(START, "model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    return graph.compile()


def observations(state):
    return [(message.status, message.content) for message in state["messages"] if isinstance(message, ToolMessage)]


def test_a_task_of_several_steps_is_done_and_replays():
    sandbox = sandbox_tool([search], {"topic": "gates"}, record="run.jsonl")
    assert (
        list(sandbox.args) == ["code"]
        and "search(query: str, limit: int = 2) -> list[dict]: Finds papers." in sandbox.description
    )
    steps = [
        "papers = search(topic, limit=5)\nprint(len(papers))",
        "import pandas",
        "sum(p['year'] == 2024 for p in papers)",
    ]
    found, refused, counted = observations(agent(sandbox, steps).invoke({"messages": ["Count them."]}))
    assert (found, counted) == (("success", "5\n"), ("success", "Out: 3"))
    assert refused[0] == "error" and "import of 'pandas' is not allowed" in refused[1]
    assert [step.outcome for step in replay("run.jsonl")] == ["match"] * 3


@pytest.mark.parametrize("options", [{}, {"profile": "smolagents"}])
def test_the_agents_own_log_replays(tmp_path, options):
    steps = [
        "n = 6 * 7",
        "print('n is', n, end='')\nstr(n)",
        "import os",
        "print(1)\nopen('a')",
        "m",
        "x = (",
        "print('Out: 1')",
    ]
    steps += ["().__class__.__bases__", "final_answer([n])"]
    state = agent(sandbox_tool(**options), steps).invoke({"messages": ["Multiply."]})
    (tmp_path / "log.json").write_text(json.dumps([message.model_dump() for message in state["messages"]]))
    assert [
        (step.outcome, step.reason) for step in replay("log.json") if step.outcome not in ("match", "no-code")
    ] == []
    assert sum(step.outcome == "match" for step in replay("log.json")) == len(steps)


def test_each_thread_has_its_own_variables_and_recording():
    sandbox = sandbox_tool(record="run.jsonl")

    def run(thread, code):
        state = asyncio.run(
            agent(sandbox, [code]).ainvoke({"messages": ["Go."]}, {"configurable": {"thread_id": thread}})
        )
        return observations(state)[0][1]

    run("ann", "secret = 1")
    assert "NameError" in run("../bob", "secret")
    assert run("ann", "secret") == "Out: 1"
    assert (len(replay("run-ann.jsonl")), len(replay("run-..%2Fbob.jsonl"))) == (2, 1)


def in_thread(sandbox, thread, code):
    return sandbox.invoke({"code": code}, {"configurable": {"thread_id": thread}})


def test_many_threads_keep_their_variables():
    sandbox = sandbox_tool()
    for thread in range(50):
        in_thread(sandbox, thread, f"mine = {thread}")
    assert [in_thread(sandbox, thread, "mine") for thread in range(50)] == [f"Out: {n}" for n in range(50)]


def test_a_thread_that_lost_its_variables_is_told_before_its_code_runs():
    calls = []
    sandbox = sandbox_tool([calls.append], max_threads=1)
    in_thread(sandbox, "a", "x = 1")
    in_thread(sandbox, "b", "x = 2")
    with pytest.warns(UserWarning, match="thread 'a' were dropped"):
        assert "Define what you need again" in in_thread(sandbox, "a", "append(1)")
    assert (calls, in_thread(sandbox, "a", "x = 3\nx")) == ([], "Out: 3")


def test_over_a_back_end():
    sandbox = sandbox_tool(variables={"n": 3}, backend="script", imports=["os", "sys"])
    code = "import os, sys\nopen('f', 'w').close()\nprint('hm', file=sys.stderr)\nos.listdir() * n"
    assert sandbox.invoke({"code": code}) == "Standard error:\nhm\nOut: ['f', 'f', 'f']"


class Order(pydantic.BaseModel):
    item: str
    count: int = 1


@pytest.mark.parametrize("arguments", ["{'item': 'tea', 'count': '2'}, day='2026-03-01', note=[1]", "{}, 'never', 1"])
def test_a_plain_function_gets_its_arguments_converted_as_a_tool_would(arguments):
    def place(order: Order, day: datetime.date, note) -> str:
        """Places an order."""
        return repr((order, day, note))

    code = f"try:\n    found = place({arguments})\nexcept ValueError as error:\n    found = type(error).__name__\nfound"
    plain, wrapped = (sandbox_tool([it]).invoke({"code": code}) for it in (place, tool(place)))
    assert plain == wrapped and ("Order(item='tea', count=2), datetime.date" in plain or "ValidationError" in plain)
