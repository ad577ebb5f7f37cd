"""Six hobgoblins against six gnolls in osrlib, on its own rules. It needs Python 3.14.

speed.py runs this. It prints osrlib's attacks a second, and the yardstick's on the same Python.
"""

import json
import random
import time
from importlib.metadata import version

import yardstick
from osrlib.core.combat import COMBAT_STREAM, AttackContext, resolve_attack
from osrlib.core.monsters import MONSTER_SPAWN_STREAM, spawn_monster
from osrlib.core.rng import RngStreams
from osrlib.core.ruleset import Ruleset
from osrlib.data import load_equipment, load_monsters

STREAMS, RULES, CONTEXT = RngStreams(master_seed=1), Ruleset(), AttackContext()
SWORD = load_equipment().get("sword")
KINDS = [load_monsters().get(id) for id in ("hobgoblin", "gnoll")]


def fight(rng: random.Random) -> tuple[bool, int]:
    births, dice = STREAMS.get(MONSTER_SPAWN_STREAM), STREAMS.get(COMBAT_STREAM)
    party, foes = (
        [spawn_monster(kind, id=f"{kind.id}-{n}", stream=births) for n in range(6)]
        for kind in KINDS
    )
    order = [(each, foes) for each in party] + [(each, party) for each in foes]
    rng.shuffle(order)
    attacks = 0
    while party and foes:
        for attacker, enemies in order:
            if attacker.current_hp > 0 and enemies:
                place = rng.randrange(len(enemies))
                target = enemies[place]
                resolve_attack(attacker, target, SWORD, context=CONTEXT, ruleset=RULES, stream=dice)
                attacks += 1
                if target.current_hp <= 0:
                    del enemies[place]
    return bool(party), attacks


def rate(play, fights: int) -> float:
    rng, began = random.Random(1), time.process_time()
    return sum(play(rng)[1] for _ in range(fights)) / (time.process_time() - began)


if __name__ == "__main__":
    rates = {"osrlib": rate(fight, 500), "yardstick": rate(yardstick.fight, 10_000)}
    print(json.dumps({"version": version("osrlib"), **rates}))
