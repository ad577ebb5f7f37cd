from fractions import Fraction
from functools import cache

import pytest

from delvekit import load


@pytest.fixture(scope="session")
def reference(examples):
    return load(examples / "reference.toml")


@pytest.fixture(scope="session")
def duel_pack(make_pack):
    """The hero strikes first and needs three hits. The orc needs two. Every hit deals 10."""

    def make(functions=None, **more):
        tables = {
            "actions": {"sword": {"damage": "physical 10"}},
            "creatures": {
                "hero": {
                    "stats": {"max_hp": 20, "melee_attack": 20, "initiative": 50},
                    "actions": ["sword"],
                },
                "orc": {"stats": {"max_hp": 30}, "actions": ["sword"]},
            },
            "encounters": {"duel": {"party": ["hero"], "foes": ["orc"]}},
        }
        return make_pack(functions=functions, **tables).source.with_layer(more).load()

    return make


@pytest.fixture(scope="session")
def solve():
    """That duel's true figures, from the chances alone and with no engine."""

    def solve(hero_attack=20, hits_needed=3):
        p, q = Fraction(51 + hero_attack, 101), Fraction(51, 101)
        again = 1 - (1 - p) * (1 - q)

        def expect(at_the_end, each_round=0):
            @cache
            def value(hero, orc):  # The hits that each can still take, as a round begins.
                def after_the_orc_hits(orc):
                    return at_the_end(0, orc) if hero == 1 else value(hero - 1, orc)

                if orc == 1:
                    hit = at_the_end(hero, 0)
                else:
                    hit = q * after_the_orc_hits(orc - 1) + (1 - q) * value(hero, orc - 1)
                return (each_round + p * hit + (1 - p) * q * after_the_orc_hits(orc)) / again

            return float(value(2, hits_needed))

        return {
            "win_rate": expect(lambda hero, orc: orc == 0),
            "rounds": expect(lambda hero, orc: 0, each_round=1),
            "hp_left": expect(lambda hero, orc: Fraction(hero, 2)),
            "damage": expect(lambda hero, orc: 10 * (hits_needed - orc)),
            "hit_rate": float(p),
        }

    return solve


@pytest.fixture(scope="session")
def sure(make_pack):
    """Nothing is left to chance: the knight goes first, and every blow lands for 10."""

    def make(**more):
        tables = {
            "actions": {"blow": {"damage": "physical 10", "automatic": True}},
            "creatures": {
                "knight": {"stats": {"max_hp": 50, "initiative": 50}, "actions": ["blow"]},
                "troll": {"stats": {"max_hp": 30}, "actions": ["blow"]},
            },
            "encounters": {
                "bridge": {"party": ["knight"], "foes": ["troll"]},
                "cave": {"foes": ["troll"]},
            },
        }
        return make_pack(**tables).source.with_layer(more).load()

    return make
