import pytest

from delvekit.packs import loads
from delvekit.tracker import Tracker
from delvekit.tracker.commands import Attack

PACK = """
ruleset = "d20"

[actions.sword]
damage = "slashing 1d8"

[actions.stun]
automatic = true
effects = [{ label = "Stunned", rounds = 1 }]

[actions.hex]
automatic = true
effects = [{ effect = "hex", rounds = 5 }]

[actions.stamp]
when = "IFT: Prone"
damage = "bludgeoning 2"

[creatures.hero]
primes = ["strength"]
stats = { max_hp = "2 * constitution", armour_class = 15, melee_attack = 3 }
actions = ["sword", "stun", "hex", "stamp"]

[effects]
hex.label = "Hex; ATK: -1"
frail.label = "Frail; CON: -4"
curse = { label = "Curse; CON: 4", visible = false }

[templates.frail]
auto_effects = ["frail"]

[creatures.husk]
stats.max_hp = "2 * constitution"
templates = [{ template = "frail", when = "Bloodied" }]

[creatures.thrall]
stats.max_hp = "2 * constitution"
auto_effects = ["curse"]

[creatures.goblin]
stats = { max_hp = 10, armour_class = 12 }
actions = ["sword"]

[encounters.ambush]
party = ["hero"]
foes = ["2 goblin"]
"""


class Table(Tracker):
    """A tracker with shorthands. It starts with Ann, Bob, Cur and Dog, whose ids are 1 to 4."""

    def __call__(self, type, **fields):
        return self.send({"type": type, **fields})

    def __getitem__(self, id):
        return next(each for each in self.view().combatants if each.id == id)

    def turns(self, count):
        """The initials of those who take the next turns."""
        return "".join(self("next-turn") and self.active for _ in range(count))

    @property
    def active(self):
        return self[self.view().active].name[0]

    def put(self, id, label, **fields):
        self("apply-effect", combatants=[id], label=label, **fields)

    def needs(self, attacker, target):
        """The lowest face that would hit."""
        return 21 - 20 * self.odds(Attack(attacker=attacker, target=target)).hit


@pytest.fixture(scope="session")
def pack():
    return loads(PACK)


@pytest.fixture(scope="session")
def new_table(pack):
    def new(seed=0):
        table = Table(pack, seed=seed)
        table("add", creature="hero", name="Ann", faction="friend", initiative=9)
        table("add", creature="hero", name="Bob", faction="friend", initiative=7)
        table("add", creature="goblin", name="Cur", initiative=5)
        table("add", creature="goblin", name="Dog", initiative=3)
        return table

    return new


@pytest.fixture
def table(new_table):
    return new_table()
