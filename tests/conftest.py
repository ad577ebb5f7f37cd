from functools import partial
from pathlib import Path

import pytest
from hypothesis import settings

from delvekit import GivenRolls, attack, loads, odds
from delvekit.packs.writing import dumps

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def shared():
    """Other people's files, which cannot be kept in the project."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the third-party sample files in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def make_pack():
    """A pack from its tables, given as keyword arguments."""

    def make(ruleset="percentile", *, functions=None, **tables):
        return loads(dumps({"ruleset": ruleset, **tables}), **(functions or {}))

    return make


class Duel:
    """An attacker with one action and a target with a club, each with 100 HP."""

    def __init__(self, make_pack, ruleset="percentile", *, attacker=None, target=None, **keys):
        tables = {key: keys.pop(key) for key in TABLES if key in keys}
        tables["effects"] = keys.pop("known_effects", {})
        plain = "physical" if ruleset == "percentile" else "slashing"
        tables["actions"] = {
            "strike": {k: v for k, v in {"damage": f"{plain} 10", **keys}.items() if v != ""},
            "club": {"damage": f"{plain} 3"},
            **tables.get("actions", {}),
        }
        tables["creatures"] = {
            name: {"actions": [action], **own, "stats": {"max_hp": 100, **own.get("stats", {})}}
            for name, action, own in (
                ("attacker", "strike", attacker or {}),
                ("target", "club", target or {}),
            )
        }
        self.pack = make_pack(ruleset, **tables)
        self.attacker, self.target = self.pack.spawn("attacker"), self.pack.spawn("target")
        self.attacker.id, self.target.id = 1, 2

    def attack(self, *rolls):
        """The attack, which must draw exactly these rolls."""
        given = GivenRolls(rolls)
        result = attack(self.attacker, self.target, rolls=given)
        assert given.unused == []
        return result

    def odds(self):
        return odds(self.attacker, self.target)


TABLES = ("rules", "actions", "items", "templates", "passives", "classes", "races", "functions")


@pytest.fixture(scope="session")
def duel(make_pack):
    """Other keyword arguments are keys of the attacker's action."""
    return partial(Duel, make_pack)
