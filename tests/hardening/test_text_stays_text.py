"""Terminal escapes and HTML in a transcript are shown, never obeyed."""

import json
import re
from html.parser import HTMLParser

import pytest

HOSTILE = "\x1b]0;title\x07\x1b[2J\x9b1m\u202e</script></pre>\"'><img src=x onerror=x><script>x</script>"


@pytest.fixture
def transcript(gatewalk):
    """Holds that text in its name, task, replies, code, output, errors, tool calls, imports and answer."""
    codes = [f"print({HOSTILE!r}) # {HOSTILE}", f"raise ValueError({HOSTILE!r})", f"print(lookup({HOSTILE!r}))"]
    codes += [f"getattr(1, {'__' + HOSTILE + '__'!r})", f"print(1, end='')\nfinal_answer({HOSTILE!r})"]
    shown = f"Execution logs:\n{HOSTILE}!\nLast output from code snippet:\n{HOSTILE}"
    steps = [{"step_number": 1, "model_output": HOSTILE, "code_action": code, "observations": shown} for code in codes]
    call = {"function": {"name": HOSTILE, "arguments": {HOSTILE: HOSTILE}}}
    steps.append({"step_number": 2, "tool_calls": [call], "observations": HOSTILE, "error": {"message": HOSTILE}})
    record = json.dumps({"question": HOSTILE, "steps": steps})
    return gatewalk.write(HOSTILE.replace("/", "") + ".jsonl", f"{record}\n{HOSTILE}\n{record}\n")


@pytest.mark.parametrize(
    "command", ["replay --verbose --compare", "replay", "policy infer", "policy diff old.toml new.toml"]
)
def test_no_escape_reaches_the_terminal(gatewalk, transcript, command):
    gatewalk.write("old.toml", "")
    gatewalk.write("new.toml", 'syntax.deny = ["Call"]')
    done = gatewalk(*command.split(), transcript)
    said = done.stdout + done.stderr
    assert "\\x1b" in said and not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]", said)


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.names, self.attributes, self.text = set(), set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.names.add(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data


def test_no_markup_reaches_the_page(gatewalk, transcript):
    gatewalk("replay", transcript, "--html", "report.html")
    page = Tags((gatewalk.folder / "report.html").read_text())
    assert "<img src=x onerror=x>" in page.text
    assert not {"img", "script"} & page.names and "onerror" not in page.attributes
