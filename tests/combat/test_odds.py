from fractions import Fraction

import icepool
import pytest

import delvekit
from delvekit.combat import hit_chance
from delvekit.model import dump_actor


def as_fractions(die):
    return {outcome: Fraction(count, die.denominator()) for outcome, count in die.items() if count}


def test_needing_forty_hits_41_times_in_101(examples):
    pack = delvekit.load(examples / "snake.toml")
    odds = delvekit.odds(pack.spawn("snake"), pack.spawn("hero"))
    assert odds.hit == Fraction(41, 101)
    assert odds.hp_lost == {0: Fraction(161, 202), **dict.fromkeys((1, 2, 3), Fraction(41, 606))}


def test_twenty_d6_agrees_with_icepool_and_is_not_capped_by_hp(duel):
    fight = duel(damage="fire 20d6", target={"stats": {"fire_resistance": 25, "max_hp": 5}})
    damage = (20 @ icepool.d6 - 25).clip(0, None)
    expected = (icepool.d(101) <= 51).if_else(damage, 0)
    assert fight.odds().hp_lost == as_fractions(expected)


def test_a_whole_attack_agrees_with_icepool(duel):
    fight = duel(
        "d20",
        damage="slashing 4d6kh3, fire 1d4",
        save={"ability": "dexterity", "dc": 14, "half": True},
        attacker={"labels": ["ATK: 1d4", "DMG: 2"], "stats": {"critical_chance": 10}},
        target={"labels": ["RESIST: 3 fire"], "stats": {"armour_class": 15, "block_chance": 20}},
    )

    def lost(slashing, fire, critical, saved):
        times, share = 2 if critical else 1, 2 if saved else 1
        return (slashing + 2) * times // share + max(0, fire * times - 3) // share

    hits = icepool.map(lambda d, b: d == 20 or (d > 1 and d + b >= 15), icepool.d20, icepool.d4)
    lands = hits & (icepool.d100 > 20)
    dice = icepool.d6.highest(4, 3), icepool.d4, icepool.d100 <= 10, icepool.d20 + 1 >= 14
    odds = fight.odds()
    assert odds.hp_lost == as_fractions(lands.if_else(icepool.map(lost, *dice), 0))
    assert odds.hit == as_fractions(lands)[True]
    assert hit_chance(fight.attacker, fight.target, fight.attacker.action()) == odds.hit


@pytest.mark.parametrize("advantage", [-1, 0, 1])
def test_advantage_and_natural_criticals_agree_with_icepool(duel, advantage):
    rules = {"stats": {"advantage": advantage}, "critical": {"faces": 1}}
    fight = duel("d20", rules=rules, target={"stats": {"armour_class": 12}})
    face = {-1: icepool.d20.lowest(2), 0: icepool.d20, 1: icepool.d20.highest(2)}[advantage]
    expected = face.map(lambda d: 20 if d == 20 else 10 if d >= 12 else 0)
    assert fight.odds().hp_lost == as_fractions(expected)


def test_many_parts_and_critical_dice_stay_within_the_limit_on_branches(duel):
    rules = {"critical": {"faces": 1, "damage": "dice"}}
    fight = duel("d20", rules=rules, damage="slashing 6d8, fire 8d6, cold 5d10")
    damage = 6 @ icepool.d8 + 8 @ icepool.d6 + 5 @ icepool.d10
    expected = icepool.d20.map(lambda d: 2 @ damage if d == 20 else 0 if d == 1 else damage)
    assert fight.odds().hp_lost == as_fractions(expected)


def test_odds_are_of_the_strike_as_it_would_be_made(duel):
    actions = {"stomp": {"damage": "physical 50", "when": "IFT: Prone"}}
    attacker = {"labels": ["IF: Wounded; DMG: 4"]}
    fight = duel(
        damage="", sequence=["stomp", "club"], cost={"hp": 1}, actions=actions, attacker=attacker
    )
    assert max(fight.odds().hp_lost) == fight.attack(0).hp_lost == 7


def test_odds_change_nothing(duel):
    fight = duel(uses=1, effects=[{"label": "Prone"}], target={"stats": {"counter_chance": 50}})
    before = dump_actor(fight.attacker), dump_actor(fight.target)
    fight.odds()
    assert (dump_actor(fight.attacker), dump_actor(fight.target)) == before
