import json
from dataclasses import dataclass

import pytest

from delvekit.cli.app import main
from delvekit.cli.output import console, errors


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def delvekit(capsys, monkeypatch):
    """Run a command in this process, as a user would type it in a terminal 80 columns wide."""
    for each in (console, errors):
        monkeypatch.setattr(each, "width", 80)
        monkeypatch.setattr(each, "_color_system", None)

    def run(*words):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        return Run(stop.value.code, *capsys.readouterr())

    return run
