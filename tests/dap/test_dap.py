"""Runs adapter.test.js, which drives gatewalk-dap with VS Code's own test client."""

import os
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).parent


def test_the_adapter(build, require):
    require(shutil.which("node"), "Node.js is missing")
    require((HERE / "node_modules").is_dir(), "run packaging/install-node-tools tests/dap")
    environment = {**os.environ, "GATEWALK_BUILD": str(build)}
    done = subprocess.run(["node", HERE / "adapter.test.js"], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
