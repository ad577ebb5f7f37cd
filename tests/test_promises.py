"""What has been offered stays offered. `promised.txt` may gain lines, and never lose one.

The routes are pinned in web/api/test_description.py, and the stored formats by frozen fixtures.
"""

import inspect
from pathlib import Path

import delvekit
from delvekit.cli import app

PROMISED = set(Path(__file__).with_name("promised.txt").read_text("utf-8").splitlines())


def flags():
    """Each command, with each of its flags."""
    groups = {"": app._LazyGroup(), "import ": app._Imports()}
    for prefix, group in groups.items():
        for name in group.commands:
            yield f"delvekit {prefix}{name}"
            for parameter in group.load(name).params:
                for flag in parameter.opts + parameter.secondary_opts:
                    if flag.startswith("-"):
                        yield f"delvekit {prefix}{name} {flag}"


def arguments(path):
    """The arguments of a function such as "Pack.spawn", each as a line of `promised.txt`."""
    thing = delvekit
    for name in path.split("."):
        thing = getattr(thing, name)
    names = [name for name in inspect.signature(thing).parameters if name != "self"]
    return {f"{path}()", *(f"{path}({name})" for name in names)}


def test_the_public_names_are_exactly_those_promised():
    assert set(delvekit.__all__) == {line for line in PROMISED if line.isidentifier()}
    assert all(getattr(delvekit, name) for name in delvekit.__all__)


def test_the_commands_and_flags_are_exactly_those_promised():
    assert set(flags()) == {line for line in PROMISED if line.startswith("delvekit ")}


def test_every_promised_function_still_takes_every_promised_argument():
    calls = {line for line in PROMISED if line.endswith(")")}
    offered = set().union(*(arguments(line.partition("(")[0]) for line in calls))
    assert calls - offered == set()
