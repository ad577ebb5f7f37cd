import json
from dataclasses import dataclass

import pytest

from delvekit.cli.app import main


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def delvekit(capsys):
    """Run a command in this process, as a user would type it."""

    def run(*words):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        return Run(stop.value.code, *capsys.readouterr())

    return run
