"""The fuzzers' seeds, and the inputs that once broke them, pass in every build."""

import subprocess
from pathlib import Path

import pytest
from seeds import SEEDS, write_seeds

HERE = Path(__file__).parent


def test_every_target_has_seeds():
    assert {path.stem for path in HERE.glob("*.cpp")} - {"run_files"} == set(SEEDS)


@pytest.mark.parametrize("target", SEEDS)
def test_cases_pass(build, tmp_path, target):
    files = [*write_seeds(target, tmp_path, every=20), *HERE.glob(f"cases/{target}/*")]
    done = subprocess.run([build / "tests" / f"fuzz_{target}", *files], capture_output=True, cwd=tmp_path, timeout=300)
    assert done.returncode == 0, done.stderr[-3000:].decode(errors="replace")
