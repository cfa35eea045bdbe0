"""A full disk, a read-only folder, a closed pipe, Ctrl-C and a kill lose no policy and no recording."""

import os
import resource
import signal
import subprocess
import time

import pytest

POLICY = '# mine\n[imports]\nallow = ["csv"]\n'
SAVE = ["policy", "init", "--force"]


def files_end_at(size, kills):
    """A write beyond `size` fails as on a full disk, or kills the process in the middle of it."""

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if kills else signal.SIG_IGN)

    return {"preexec_fn": limit, "restore_signals": False}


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
    # Permissions hold for root only without this capability.
    start = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    for arguments in (SAVE, ["run", "--record", "run.jsonl", step]):
        command = [*start, build / "bin" / "gatewalk", *arguments]
        done = subprocess.run(command, cwd=gatewalk.folder, capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (2, "") and "Permission denied" in done.stderr
    gatewalk.folder.chmod(0o755)
    assert policy.read_text() == POLICY


def test_output_that_cannot_be_written_is_a_failure(build, tmp_path):
    with open("/dev/full", "w") as full:
        command = [build / "bin" / "gatewalk", "policy", "show"]
        done = subprocess.run(command, cwd=tmp_path, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and "cannot write to standard output" in done.stderr


def start_recording(gatewalk, build, *steps, **options):
    paths = [gatewalk.write(f"step{number}.py", code) for number, code in enumerate(steps)]
    command = [build / "bin" / "gatewalk", "run", "--record", "run.jsonl", *paths]
    return subprocess.Popen(command, cwd=gatewalk.folder, **options)


def test_a_closed_pipe_keeps_the_step_that_met_it(gatewalk, build):
    reader, writer = os.pipe()
    os.close(reader)
    assert start_recording(gatewalk, build, "print('lost')", stdout=writer).wait() != 0
    os.close(writer)
    assert outcomes(gatewalk) == ["match"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_ends_the_run_and_keeps_its_steps(gatewalk, build, how):
    recording = gatewalk.write("run.jsonl", "")
    steps = ["print(1)", "import time\ntime.sleep(25)"]
    # A shell's background job would pass on an ignored SIGINT.
    process = start_recording(gatewalk, build, *steps, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while "sleep" not in recording.read_text() and process.poll() is None:
        time.sleep(0.01)
    process.send_signal(how)
    assert process.wait(timeout=20) != 0
    assert outcomes(gatewalk) == ["match", "unrecorded"]
