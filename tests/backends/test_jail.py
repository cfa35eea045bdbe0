"""What the jail hides and stops, seen through the script back end. Each case also runs where it must succeed."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import uuid
import venv
from pathlib import Path

import pytest
from waiting import eventually, is_running

SCRIPT = ["--backend", "script", "--allow-import", "*", "--set", f"host.python='{sys.executable}'"]
NO_JAIL = ["--set", "host.jail=false"]


@pytest.fixture
def run(gatewalk, bubblewrap):
    return lambda code, *flags: gatewalk.run(code, flags=[*SCRIPT, *flags])[0]


def test_a_file_outside_cannot_be_read(run, gatewalk):
    secret = gatewalk.write("private/secret.txt", "s3cret")
    code = f"open({str(secret)!r}).read()"
    assert run(code)["error"]["type"] == "FileNotFoundError"
    assert run(code, *NO_JAIL)["value"] == "s3cret"
    assert run(code, "--set", "host.read=['private']")["value"] == "s3cret"


def test_a_file_outside_cannot_be_written(run, gatewalk):
    file = gatewalk.write("data/notes.txt", "old")
    code = f"with open({str(file)!r}, 'w') as f: f.write('new')"
    assert run(code)["status"] == "error"
    assert "Read-only" in run(code, "--set", "host.read=['data']")["error"]["message"]
    assert file.read_text() == "old"
    assert run(code, "--set", "host.write=['data']")["status"] == "ok"
    assert file.read_text() == "new"


def test_a_granted_link_shows_its_target_but_a_link_in_a_granted_folder_does_not(run, gatewalk):
    secret = gatewalk.write("private/secret.txt", "s3cret")
    link = gatewalk.write("data/other", "").with_name("link")
    link.symlink_to(secret)
    code = f"open({str(link)!r}).read()"
    assert run(code, "--set", "host.read=['data']")["error"]["type"] == "FileNotFoundError"
    assert run(code, "--set", "host.read=['data', 'data/link']")["value"] == "s3cret"


def test_a_loopback_server_cannot_be_reached(run):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket\nsocket.create_connection({server.getsockname()}, 5).close()"
        assert run(code)["error"]["type"] == "ConnectionRefusedError"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
        assert run(code, *NO_JAIL)["status"] == "ok"


@pytest.mark.parametrize("flags", [[], NO_JAIL])
def test_the_environment_is_clean_and_the_working_folder_empty(run, gatewalk, flags):
    gatewalk.environment["MY_TOKEN"] = "s3cret"
    step = run("import os\nprint('MY_TOKEN' in os.environ, os.listdir())\nopen('f', 'w').close()\nos.getcwd()", *flags)
    assert step["stdout"] == "False []\n"
    assert not Path(step["value"], "f").exists()


def test_only_scratch_folders_are_writable(run):
    code = """import os, sys
places = ['/', '/usr', '/dev', '/proc/sys/kernel/hostname', os.path.dirname(os.__file__), '/tmp', '.']
[place for place in places if os.access(place, os.W_OK)]"""
    assert run(code)["value"] == "['/tmp', '.']"


def test_the_active_environment_is_the_default_and_shows_nothing_else_of_the_home_folder(run, gatewalk):
    home = gatewalk.folder / "home"
    venv.create(home, symlinks=True)
    gatewalk.write("home/.netrc", "s3cret")
    (next(home.glob("lib/*/site-packages")) / "mine.py").write_text("x = 7")
    gatewalk.environment.update(HOME=str(home), VIRTUAL_ENV=str(home))
    step = run(f"import mine, os\nmine.x, '.netrc' in os.listdir({str(home)!r})", "--set", "host.python='python3'")
    assert step["value"] == "(7, False)"


def test_memory_is_limited(run):
    code = "len(bytearray(400 << 20))"
    assert run(code, "--set", "host.memory_mb=200")["error"]["type"] == "MemoryError"
    assert run(code)["status"] == "ok"


def test_processes_are_limited(build, require):
    require(shutil.which("bwrap") and os.path.exists("/usr/bin/python3"), "it needs bubblewrap and the system's Python")
    code = """import subprocess
started = []
try:
    while len(started) < 30: started.append(subprocess.Popen(['sleep', '60']))
except BlockingIOError: pass
len(started)"""
    # Linux exempts root.
    user = {"user": 65534, "group": 65534} if os.getuid() == 0 else {}
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        command = [shutil.copy(build / "bin/gatewalk", folder), "run", "-", *SCRIPT[:4], "--set", "host.processes=10"]
        done = subprocess.run(
            command, input=code, capture_output=True, text=True, cwd=folder, env={"PATH": "/usr/bin"}, **user
        )
    assert 5 <= int(done.stdout.removeprefix("Out: ")) < 10


def lingering(word):
    child = f"[sys.executable, '-c', 'import time; time.sleep(60)', {word!r}]"
    return f"import subprocess, sys, time\nsubprocess.Popen({child})\nprint('started')\ntime.sleep(60)"


@pytest.mark.parametrize("flags", [[], NO_JAIL])
def test_a_timeout_kills_the_whole_group(run, flags):
    word = uuid.uuid4().hex
    step = run(lingering(word), "--set", "limits.seconds=1", *flags)
    assert (step["end"], step["status"], step["stdout"]) == ("timeout", "blocked", "started\n")
    assert step["blocks"][0]["fix"] == {"key": "limits.seconds", "set": 2}
    eventually(lambda: not is_running(word), 5)


@pytest.mark.parametrize("number, flags", [(signal.SIGINT, []), (signal.SIGINT, NO_JAIL), (signal.SIGKILL, [])])
def test_nothing_outlives_gatewalk(run, gatewalk, number, flags):
    word = uuid.uuid4().hex
    with gatewalk.start("run", gatewalk.write("a.py", lingering(word)), *SCRIPT, *flags) as process:
        eventually(lambda: is_running(word))
        process.send_signal(number)
        assert process.wait(10) == -number
    eventually(lambda: not is_running(word), 5)


@pytest.mark.parametrize("bwrap", [None, "#!/bin/sh\necho 'bwrap: no namespaces here' >&2; exit 1"])
def test_without_a_working_bubblewrap_it_refuses_unless_the_user_opts_out(gatewalk, bwrap):
    if bwrap:
        gatewalk.write("bin/bwrap", bwrap).chmod(0o755)
    gatewalk.environment["PATH"] = str(gatewalk.folder / "bin")
    done = gatewalk("run", "-", *SCRIPT, input="1 + 1")
    assert (done.returncode, done.stdout) == (2, "")
    assert "host.jail = false" in done.stderr
    assert ("no namespaces here" if bwrap else "apt install bubblewrap") in done.stderr
    assert gatewalk("run", "-", *SCRIPT, *NO_JAIL, input="1 + 1").stdout == "Out: 2\n"


def test_a_policy_file_that_was_merely_found_cannot_loosen_the_jail(run, gatewalk):
    secret = gatewalk.write("secret.txt", "s3cret")
    gatewalk.write("gatewalk.toml", "[host]\njail = false\nread = ['.']\n[script]\nheader = 'print(1)'")
    step = run(f"open({str(secret)!r}).read()")
    assert (step["status"], step["stdout"]) == ("error", "")
