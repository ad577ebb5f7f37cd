import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_killed_process_loses_no_command_that_it_acknowledged(pytestconfig):
    script = pytestconfig.rootpath / "benchmarks" / "kills.py"
    run = subprocess.run(
        [sys.executable, script, "--kills", "20"], capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
    assert "Play: 20 kills" in run.stdout
    assert "Tracking: 20 kills" in run.stdout
