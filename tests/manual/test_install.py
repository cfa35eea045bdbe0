"""`cmake --install`, and a project of its own that finds the engine there."""

import subprocess

import pytest


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", build, "--prefix", folder)
    return folder


def test_the_installed_program_replays_the_installed_example(prefix):
    assert "556.5" in run(prefix / "bin/gatewalk", "replay", "share/gatewalk/examples/revenue.json", cwd=prefix)


def test_another_project_embeds_the_engine(prefix, root, tmp_path):
    run("cmake", "-G", "Ninja", "-S", root / "packaging/embedding", "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path)
    assert run(tmp_path / "shop") == "5.0\nimport of 'os' is not allowed\n"
