"""The language server in a headless Neovim, set up by the very lines of docs/editors.md."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def neovim(require):
    program = shutil.which("nvim")
    is_recent = (
        program
        and subprocess.run([program, "--clean", "-es", "+if !has('nvim-0.11') | cquit | endif"], input=b"").returncode
        == 0
    )
    require(is_recent, "Neovim 0.11 or later is missing")
    return program


def test_a_session_in_neovim(neovim, root, build, tmp_path):
    [set_up] = re.findall(r"```lua\n(.*?)```", (root / "docs/editors.md").read_text(), re.DOTALL)
    (tmp_path / "init.lua").write_text(set_up)
    (tmp_path / "gatewalk.toml").write_text('include = ["steps.py"]\n')
    (tmp_path / "steps.py").write_text("import os\ntotal = 1\nprint('😀', totl)\n", encoding="utf-8")
    environment = {
        **os.environ,
        **{f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")},
        "PATH": f"{build / 'bin'}{os.pathsep}{os.environ['PATH']}",
    }
    command = [neovim, "--headless", "-u", "init.lua", "-l", Path(__file__).with_name("neovim_session.lua")]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "marked": ["os", "totl"],
        "fixed": "print('😀', total)",
        "policy": 'allow = ["os"]',
        "renamed": ["import os", "amount = 1", "print('😀', amount)"],
    }
