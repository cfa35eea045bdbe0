"""The guards without tools: `check`, `policy explain` and `replay`. No command or address here is ever used."""

import json

import pytest

CODE = """\
exec("rm -rf build")
exec("cat ../secret", timeout=0)
exec("cat ../secret")
exec("cat ../a", working_dir=list_dir())
read_file(path="link")
write_file("history.jsonl", 5)
web_fetch("http://10.0.0.5/")
web_fetch("https://no-such-host.example/")
try:
    read_file("/etc/hosts")
except PermissionError:
    pass
"""


def test_check_judges_literals_and_resolves_nothing(shop, gatewalk):
    (shop.folder / "link").symlink_to(gatewalk.write("secret", ""))
    found = gatewalk.json("check", *shop.flags(), gatewalk.write("s.py", CODE))
    assert [(each["line"], each["column"], each["code"], each["severity"]) for each in found] == [
        (1, 6, "gate/shell", "error"),
        (2, 31, "gate/schema", "error"),
        (3, 6, "gate/path", "error"),
        (6, 12, "gate/path", "error"),
        (7, 11, "gate/network", "error"),
        (10, 15, "gate/path", "hint"),
    ]


@pytest.mark.parametrize(
    ("arguments", "kind", "key"),
    [
        (["rm -rf build"], "command", "shell.allow"),
        (["ls -l"], "command", None),
        (["reboot", "--as", "command"], "command", "shell.allow"),
        (["../x"], "path", "workspace.read"),
        (["history.jsonl", "--as", "write"], "path", "workspace.protected"),
        (["http://localhost/"], "URL", "network.allow_loopback"),
        (["https://no-such-host.example/"], "URL", None),
        (["web_fetch"], "tool", "tools.enable"),
    ],
)
def test_explain(gatewalk, arguments, kind, key):
    verdict = json.loads(gatewalk("policy", "explain", "--json", *arguments).stdout)
    assert (verdict["kind"], verdict["block"] and verdict["block"]["fix"]["key"]) == (kind, key)


def nanobot_log(*turns):
    lines = [{"_type": "metadata", "key": "cli:direct"}]
    for calls in turns:
        lines.append({"role": "user", "content": "Go."})
        for name, arguments in calls:
            call = {"id": str(len(lines)), "function": {"name": name, "arguments": json.dumps(arguments)}}
            lines.append({"role": "assistant", "content": "", "tool_calls": [call]})
            lines.append({"role": "tool", "tool_call_id": call["id"], "content": "1\n\nExit code: 0"})
        lines.append({"role": "assistant", "content": "Done."})
    return "".join(json.dumps(line) + "\n" for line in lines)


def test_a_nanobot_log_shows_what_a_policy_would_have_stopped(gatewalk):
    search = ("web_search", {"query": "tea"})
    first = [
        ("exec", {"command": "rm -rf build"}),
        ("exec", {"command": "git push"}),
        ("exec", {"command": "python3 -c 'print(1)'"}),
        ("edit_file", {"path": "/etc/hosts", "old_text": "a", "new_text": "b"}),
        ("web_fetch", {"url": "http://10.0.0.5/", "maxChars": 100}),
        *[search] * 3,
    ]
    log = gatewalk.write("session.jsonl", nanobot_log(first, [search]))

    def reasons(*flags):
        return {
            row["step"]: row["blocks"][0]["reason"] for row in gatewalk.json("replay", log, *flags) if row["blocks"]
        }

    assert reasons() == {1: "deny", 4: "outside", 5: "private", 8: "repeat"}
    policy = gatewalk.write("p.toml", "shell.allow = ['rm .*']\nworkspace.restrict = false")
    assert reasons("--policy", policy) == {2: "allowlist", 3: "allowlist", 5: "private", 8: "repeat"}
    done = gatewalk("replay", log, "--html", "report.html")
    assert done.returncode == 0 and "the policy would stop this call: the command 'rm -rf build'" in done.stdout
    assert "shell gate, on a recorded call" in (gatewalk.folder / "report.html").read_text()


def test_a_recording_keeps_its_refusals_and_meets_other_policies(shop, gatewalk):
    secret = gatewalk.write("secret", "").resolve()
    steps = ["write_file('a', 'x')", "read_file('../secret')", "read_file()"]
    live = gatewalk.run(*steps, flags=[*shop.flags(), "--record", "run.jsonl"])
    (shop.folder / "a").unlink()
    rows = gatewalk.json("replay", "run.jsonl")
    assert [row["outcome"] for row in rows] == ["match"] * 3
    assert [row["blocks"] for row in rows] == [step["blocks"] for step in live]

    other = shop.flags({"workspace.read": [str(secret)], "workspace.protected": ["a"]})
    stricter, lifted, _ = gatewalk.json("replay", "run.jsonl", *other)
    assert (stricter["outcome"], stricter["blocks"][0]["call"]) == ("match", "write_file('a', 'x')")
    assert (lifted["outcome"], lifted["blocks"]) == ("unavailable", [])
    assert list(shop.folder.iterdir()) == []
