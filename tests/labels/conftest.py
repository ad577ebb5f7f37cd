import pytest

from delvekit.labels import parse_label, union
from delvekit.packs import loads

CREATURES = """
[actions.strike]
range = "melee"
damage = "{damage} 1d6"

[actions.shoot]
range = "ranged"
damage = "{damage} 1d6"

[creatures.gnome]
race = "gnome"
size = "small"
alignment = "lawful good"
stats = {{ max_hp = 20, level = 5, strength = 16, intelligence = 13, wisdom = 3, charisma = 18 }}
actions = ["strike", "shoot"]

[creatures.goblin]
name = "Goblin Archer"
type = "humanoid"
size = "small"
alignment = "chaotic evil"
stats = {{ max_hp = 20 }}
actions = ["strike"]

[creatures.hobgoblin]
type = "humanoid"
size = "medium"
stats = {{ max_hp = 20 }}

[creatures.wight]
type = "undead"
size = "large"
alignment = "lawful evil"
stats = {{ max_hp = 20 }}
"""


@pytest.fixture(scope="session")
def d20():
    return loads('ruleset = "d20"\n' + CREATURES.format(damage="slashing"))


@pytest.fixture(scope="session")
def percentile():
    return loads('ruleset = "percentile"\n' + CREATURES.format(damage="physical"))


@pytest.fixture(scope="session", params=["d20", "percentile"])
def pack(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def vocabulary(d20, percentile):
    return union([d20.ruleset.vocabulary, percentile.ruleset.vocabulary])


@pytest.fixture(scope="session")
def read(vocabulary):
    return lambda text: parse_label(text, vocabulary)
