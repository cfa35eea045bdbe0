"""A full disk, a read-only folder, a closed pipe, Ctrl-C and a kill lose no policy and no recording."""

import json
import os
import resource
import signal
import subprocess

import pytest
from faults import HEARS_CTRL_C, OBEYS_PERMISSIONS, files_end_at
from waiting import eventually

POLICY = '# mine\n[imports]\nallow = ["csv"]\n'
SAVE = ["policy", "init", "--force"]


def outcomes(gatewalk):
    return [row["outcome"] for row in gatewalk.json("replay", "run.jsonl")]


@pytest.mark.parametrize("kills", [False, True])
def test_a_save_that_is_cut_short_keeps_the_policy(gatewalk, kills):
    policy = gatewalk.write("gatewalk.toml", POLICY)
    done = gatewalk(*SAVE, **files_end_at(100, kills))
    assert done.returncode == (-signal.SIGXFSZ if kills else 2) and policy.read_text() == POLICY
    assert kills or ("cannot write gatewalk.toml" in done.stderr and os.listdir(gatewalk.folder) == ["gatewalk.toml"])
    assert gatewalk(*SAVE).returncode == 0 and policy.read_text() != POLICY


@pytest.mark.parametrize("kills", [False, True])
@pytest.mark.parametrize("room", [1, 10, 300, 520, 700, 2000])
def test_a_recording_that_is_cut_short_keeps_its_runs_and_takes_more(gatewalk, kills, room):
    record = ["run", "--record", "run.jsonl", gatewalk.write("step.py", "print('x' * 3000)")]
    gatewalk(*record)
    done = gatewalk(*record, **files_end_at((gatewalk.folder / "run.jsonl").stat().st_size + room, kills))
    assert done.returncode == -signal.SIGXFSZ if kills else "cannot write run.jsonl" in done.stderr
    gatewalk(*record)
    assert outcomes(gatewalk) in (["match", "match"], ["match", "unrecorded", "match"])


def test_a_read_only_folder_is_named(gatewalk, build):
    policy = gatewalk.write("gatewalk.toml", POLICY)
    step = gatewalk.write("step.py", "print('ran')")
    gatewalk.folder.chmod(0o555)
    # No request is made, as the recording is started first.
    agent = ["agent", "Go.", "--endpoint", "http://model.invalid"]
    for arguments in (SAVE, ["run", "--record", "run.jsonl", step], ["serve", "--record", "run.jsonl"], agent):
        command = [*OBEYS_PERMISSIONS, build / "bin" / "gatewalk", *arguments]
        done = subprocess.run(command, cwd=gatewalk.folder, capture_output=True, text=True, input="")
        assert (done.returncode, done.stdout) == (2, "") and "Permission denied" in done.stderr
    gatewalk.folder.chmod(0o755)
    assert policy.read_text() == POLICY


def test_a_pipe_is_written_to_and_not_replaced(gatewalk):
    pipe = gatewalk.folder / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        assert gatewalk("policy", "init", pipe).returncode == 0
        assert pipe.is_fifo() and "[imports]" in reader.read()


@pytest.mark.parametrize("command", ["policy show", "tools", "serve"])
def test_output_that_cannot_be_written_is_a_failure(gatewalk, command):
    reader, writer = os.pipe()
    # The input stays open, so a server has no other reason to end.
    os.write(writer, b'{"id": 1, "method": "variables"}\n')
    with open("/dev/full", "w") as full, open(reader) as requests, open(writer, "w"):
        process = gatewalk.start(*command.split(), stdin=requests, stdout=full, stderr=subprocess.PIPE, text=True)
        assert "cannot write to standard output" in process.communicate(timeout=20)[1] and process.returncode == 2


def start_recording(gatewalk, *steps, **options):
    paths = [gatewalk.write(f"step{number}.py", code) for number, code in enumerate(steps)]
    return gatewalk.start("run", "--record", "run.jsonl", *paths, **options)


def test_a_closed_pipe_keeps_the_step_that_met_it(gatewalk):
    reader, writer = os.pipe()
    os.close(reader)
    assert start_recording(gatewalk, "print('lost')", stdout=writer).wait() != 0
    os.close(writer)
    assert outcomes(gatewalk) == ["match"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_ends_the_run_and_keeps_its_steps(gatewalk, how):
    recording = gatewalk.write("run.jsonl", "")
    steps = ["print(1)", "import time\ntime.sleep(25)"]
    process = start_recording(gatewalk, *steps, **HEARS_CTRL_C)
    eventually(lambda: "sleep" in recording.read_text())
    process.send_signal(how)
    assert process.wait(timeout=20) != 0
    assert outcomes(gatewalk) == ["match", "unrecorded" if how == signal.SIGKILL else "match"]


def test_a_full_disk_keeps_the_file_that_a_tool_would_replace(gatewalk):
    policy = gatewalk.write("gatewalk.toml", POLICY)
    call = json.dumps({"path": "gatewalk.toml", "content": "x" * 1000})
    done = gatewalk("tools", "write_file", "--call", call, "--set", "tools.enable=['write_file']", **files_end_at(100))
    assert done.returncode == 1 and "cannot write 'gatewalk.toml'" in done.stderr and policy.read_text() == POLICY


def test_a_server_records_again_once_the_disk_has_room(gatewalk):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with gatewalk.start("serve", "--record", "run.jsonl", **pipes, **files_end_at(2000)) as server:

        def ask(method, **params):
            print(json.dumps({"id": 1, "method": method, "params": params}), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline())

        ask("run", code="x = 1")
        assert "cannot write run.jsonl" in ask("run", code="print('x' * 3000)")["error"]["message"]
        assert "cannot write run.jsonl" in ask("reset")["error"]["message"]
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, resource.getrlimit(resource.RLIMIT_FSIZE))
        assert ask("run", code="x + 1")["result"]["value"] == "2"
    assert outcomes(gatewalk) == ["match", "unrecorded", "match"]
