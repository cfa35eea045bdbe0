"""Data that would make native code recurse or keep records without end."""

import pytest

POLICY = '[dunders]\nallow = ["*"]\n[builtins]\nallow = ["__import__"]\n'


def run(gatewalk, code):
    [step] = gatewalk.run(code, flags=("--policy", gatewalk.write("policy.toml", POLICY)))
    return step


@pytest.mark.parametrize("wrapper", ["property", "staticmethod", "classmethod"])
def test_a_tower_of_descriptors_raises(gatewalk, wrapper):
    step = run(gatewalk, f"top = None\nfor _ in range(11_000): top = {wrapper}(top)\ntop.__isabstractmethod__")
    assert step["error"]["type"] == "RecursionError"


def test_a_descriptor_that_describes_itself_raises(gatewalk):
    step = run(gatewalk, "class Getter: pass\nGetter.__get__ = Getter()\nclass Holder: it = Getter()\nHolder().it")
    assert "'Getter' object is not callable" in step["error"]["text"]


def test_refusals_with_long_subjects_are_not_all_kept(gatewalk):
    code = "for n in range(30):\n    try: __import__('a' * 100_000 + str(n))\n    except ImportError: pass"
    step = run(gatewalk, code)
    assert step["status"] == "ok" and 1 < len(step["blocks"]) < 10
    assert step["blocks"][-1]["subject"].endswith("a29")
