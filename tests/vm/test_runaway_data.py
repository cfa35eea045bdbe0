"""Data that would make native code recurse or keep records without end."""

import os
import resource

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


@pytest.mark.skipif("GATEWALK_SANITIZED" in os.environ, reason="AddressSanitizer cannot unwind so deep a stack")
@pytest.mark.parametrize("profile", ["standard", "smolagents"])
def test_native_recursion_ends_at_the_same_depth_whatever_the_size_of_the_stack(gatewalk, profile):
    code = """depth = [0]
def down(n):
    depth[0] = n
    return sorted([n + 1], key=down)
nested = []
for _ in range(9000): nested = [nested]
print(len(str(nested)))
try: down(0)
except Exception: print(depth[0] > 900, depth)
"""
    script = gatewalk.write("deep.py", code)
    # Each collection would scan the whole deep stack.
    gatewalk.environment.pop("GATEWALK_COLLECT_EVERY", None)

    def with_stack(kilobytes, *arguments):
        limit = (kilobytes * 1024, resource.getrlimit(resource.RLIMIT_STACK)[1])
        return gatewalk(*arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, limit))

    small = with_stack(1024, "run", "--profile", profile, "--set", "limits.depth=0", "--record", "run.jsonl", script)
    assert small.stdout.startswith("18002\nTrue"), small.stderr
    assert '"outcome":"match"' in with_stack(8192, "replay", "--json", "run.jsonl").stdout.replace(" ", "")
