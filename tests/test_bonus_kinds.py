"""Each kind of status bonus decides something."""

import pytest

import delvekit
from delvekit import Game, Rolls
from delvekit.combat import claim
from delvekit.stats import KINDS


class Middling(Rolls):
    """Every roll is just past the middle of its die: a d100 shows 51, and 0..100 shows 50."""

    def between(self, low, high):
        return (low + high + 1) // 2


def sides(pack):
    return pack.spawn("hero", seed=0), pack.spawn("goblin", seed=0)


def dealt(pack):
    hero, goblin = sides(pack)
    return delvekit.attack(hero, goblin, rolls=Middling()).hp_lost


def dealt_to_the_nimble(pack):
    hero, goblin = sides(pack)
    goblin.apply("AC: 1")
    return delvekit.attack(hero, goblin, rolls=Middling()).hp_lost


def taken(pack):
    hero, goblin = sides(pack)
    return delvekit.attack(goblin, hero, rolls=Middling()).hp_lost


def struck_back(pack):
    hero, goblin = sides(pack)
    delvekit.attack(goblin, hero, rolls=Middling())
    return goblin.max_hp - goblin.hp


def stolen(pack):
    hero, goblin = sides(pack)
    for action in ("cut-purse", "pick-pocket"):
        delvekit.attack(hero, goblin, action, rolls=Middling())
    return hero.purse.gold, hero.inventory.count("gem")


def escaped(pack):
    fight = pack.fight(party="hero", foes="goblin", rolls=Middling())
    fight.flee()
    return fight.party[0].fled


def experience(pack):
    hero, goblin = sides(pack)
    goblin.set_pool("hp", 0)
    claim([hero], [goblin], Middling())
    return hero.experience


def gems_carried(pack):
    inventory, gem = pack.spawn("hero").inventory, pack.item("gem")
    while inventory.can_add(gem):
        inventory.add(gem)
    return inventory.count("gem")


def strikes_in_the_first_turn(pack):
    fight = pack.fight(party="hero", foes="goblin", mode="grid", map="lane", rolls=Middling())
    fight.auto()
    return fight.foes[0].hp < fight.foes[0].max_hp


def cells_covered(gait):
    def cells(pack):
        fight = pack.fight(party="hero", foes="goblin", mode="realtime", map="lane", seed=0)
        (hero,), (goblin,) = fight.party, fight.foes
        fight.hold(goblin)
        fight.move(hero, (6, 0), gait)
        fight.advance(1)
        return int(fight.position(hero)[0])

    return cells


def ambushed(pack):
    game = Game(pack, seed=0, ready_made=True)
    game.send({"type": "enter-maze"})
    for way in ["forward", "back"] * 10:
        if game.place == "maze":
            game.send({"type": "move", "way": way}, rolls=Middling())
    return game.place == "fight"


# Each kind, with its keys, what is measured, and what that is without the bonus and with it.
CASES = {
    "attack-modifier": ({"attribute": "physical", "amount": -25}, taken, 20, 15),
    "attack-modifier-factor": ({"attribute": "physical", "amount": 0}, taken, 20, 0),
    "block-chance": ({"amount": 51}, taken, 20, 0),
    "counter-chance": ({"amount": 51}, struck_back, 0, 20),
    "critical-chance": ({"amount": 51}, dealt, 20, 40),
    "currency-steal-chance": ({"amount": 51}, stolen, (0, 0), (9, 0)),
    "defence-modifier": ({"attribute": "goblin", "amount": 25}, dealt, 20, 25),
    "defence-modifier-factor": ({"attribute": "goblin", "amount": 2}, dealt, 20, 40),
    "escape-chance": ({"amount": 1}, escaped, False, True),
    "experience-factor": ({"amount": 50}, experience, 40, 60),
    "grid-move-range": ({"amount": 1}, strikes_in_the_first_turn, False, True),
    "hit-chance": ({"amount": 1}, dealt_to_the_nimble, 0, 20),
    "inventory-slot": ({"amount": 1}, gems_carried, 6, 9),
    "item-limit": ({"amount": 1}, gems_carried, 6, 8),
    "item-steal-chance": ({"amount": 51}, stolen, (0, 0), (0, 1)),
    "random-battle-factor": ({"amount": 50}, ambushed, False, True),
    "run-speed": ({"amount": 3}, cells_covered("run"), 2, 3),
    "sprint-speed": ({"amount": 3}, cells_covered("sprint"), 3, 4),
    "status-value": ({"stat": "armour", "amount": 3}, taken, 20, 17),
    "status-value-change-modifier": ({"stat": "hp", "amount": -50}, taken, 20, 10),
    "status-value-percent": ({"stat": "melee_damage", "amount": 50}, dealt, 20, 25),
    "walk-speed": ({"amount": 3}, cells_covered("walk"), 1, 2),
}


@pytest.fixture(scope="module")
def pack_with(make_pack):
    def make(*bonuses):
        stats = {"max_hp": 100, "melee_damage": 10}
        hero = {"initiative": 99, "inventory_slots": 2, "item_limit": 3, **stats}
        member = {"name": "Ash", "race": "human", "class": "fighter"}
        return make_pack(
            actions={
                "sword": {"damage": "physical 10"},
                "cut-purse": {"steal": "gold"},
                "pick-pocket": {"steal": "item"},
            },
            items={"gem": {}},
            races={"human": {}},
            classes={"fighter": {}},
            creatures={
                "hero": {
                    "stats": hero,
                    "actions": ["sword", "cut-purse", "pick-pocket"],
                    "bonuses": [*bonuses],
                },
                "goblin": {
                    "race": "goblin",
                    "stats": stats,
                    "actions": ["sword"],
                    "inventory": ["gem"],
                    "gold": "9",
                    "experience": 40,
                },
            },
            encounters={"goblin": {"foes": ["goblin"]}},
            maps={"lane": {"rows": "P......F"}},
            floors={
                "hall": {
                    "depth": 1,
                    "encounter_rate": 40,
                    "wandering": {"goblin": 1},
                    "map": "+---+---+---+\n| <       G |\n+---+---+---+",
                    "legend": {"G": {"goal": True}},
                }
            },
            campaign={"title": "Hall", "hero": "hero", "party": [member]},
        )

    return make


@pytest.mark.parametrize("kind", KINDS)
def test_each_of_the_22_kinds_changes_an_outcome(pack_with, kind):
    keys, outcome, without, with_it = CASES[kind]
    assert len(KINDS) == 22
    assert outcome(pack_with()) == without
    assert outcome(pack_with({"kind": kind, **keys})) == with_it
