import json
import re
import tomllib
from fractions import Fraction

import pytest

from delvekit import GivenRolls, attack, odds
from delvekit.errors import DelvekitError
from delvekit.importers.srd import import_srd, read_srd
from delvekit.packs import Source
from delvekit.packs.layers import parse

HIT = "Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 7 (1d8 + 3) piercing damage"


def as_pack(result):
    return Source(tuple(parse(*file) for file in result.files.items())).load()


def monster(index="gnasher", desc=f"{HIT}.", **keys):
    actions = [{"name": "Bite", "desc": desc}]
    usual = {"armor_class": [{"value": 12}], "hit_points": 50, "actions": actions}
    return {"index": index, "name": index.title(), **usual, **keys}


def imported(*monsters):
    return read_srd(json.dumps([*monsters, monster("dummy")]).encode(), "m.json")


def bite(result, *rolls, biter="gnasher", bitten="dummy"):
    pack, given = as_pack(result), GivenRolls(rolls)
    outcome = attack(pack.spawn(biter), pack.spawn(bitten), rolls=given)
    assert given.unused == []
    return outcome


def reported(result):
    return " ".join(f"{each.what} {each.why}" for each in result.skipped if ":" in each.what)


def test_a_plain_attack_is_modelled_in_full():
    result = imported(monster())
    pack = as_pack(result)
    assert odds(pack.spawn("gnasher"), pack.spawn("dummy")).hit == Fraction(14, 20)
    assert (pack.actions["gnasher-bite"].distance, reported(result)) == (2, "")


def test_a_natural_20_rolls_the_dice_twice():
    assert bite(imported(monster()), 20, 4, 6).hp_lost == 4 + 6 + 3


@pytest.mark.parametrize(("save", "poison"), [(12, 9), (13, 4)])
def test_a_save_in_the_prose_guards_only_the_extra_damage(save, poison):
    desc = (
        f"{HIT}. The target must make a DC 13 Constitution saving throw, taking 7 (2d6) poison "
        "damage on a failed save, or half as much damage on a successful one."
    )
    assert bite(imported(monster(desc=desc)), 10, 4, save, 9).hp_lost == 7 + poison


def test_a_condition_in_the_prose_has_its_duration_and_its_repeated_save():
    desc = (
        f"{HIT}, and the target must succeed on a DC 11 Wisdom saving throw or be stunned for 1 "
        "minute. The target can repeat the saving throw at the end of each of its turns."
    )
    effect = as_pack(imported(monster(desc=desc))).effects["gnasher-bite-stunned"]
    assert (effect.conditions, effect.duration.amount, effect.save_ends.dc) == (
        ("stunned",),
        10,
        11,
    )


@pytest.mark.parametrize(("size", "held"), [("Medium", True), ("Huge", False)])
def test_a_rider_keeps_to_its_sizes(size, held):
    desc = f"{HIT}. If the target is Large or smaller, it is grappled (escape DC 14)."
    result = imported(monster(desc=desc), monster("prey", size=size))
    assert bool(bite(result, 10, 4, bitten="prey").effects) == held


def test_only_magic_gets_past_resistance_to_nonmagical_weapons():
    wisp = monster("wisp", damage_resistances=["piercing and slashing from nonmagical weapons"])
    trait = {"name": "Enchanted", "desc": "Its weapon attacks are magical."}
    result = imported(monster(), wisp, monster("idol", special_abilities=[trait]))
    assert bite(result, 10, 5, bitten="wisp").hp_lost == 4
    assert bite(result, 10, 5, biter="idol", bitten="wisp").hp_lost == 8


def test_an_action_with_no_prose_is_read_from_its_fields():
    damage = [{"damage_type": {"index": "cold"}, "damage_dice": "2d4"}]
    actions = [{"name": "Nip", "desc": None, "attack_bonus": 3, "damage": damage}]
    assert bite(imported(monster(actions=actions)), 9, 6).wounds == {"cold": 6}


def test_what_is_not_modelled_is_quoted_in_the_report():
    result = imported(monster(desc=f"{HIT}. The target forgets its own name."))
    assert reported(result).endswith("part of: The target forgets its own name.")


def test_a_broken_monster_is_reported_and_spoils_no_other():
    result = imported({"index": "blob", "name": "Blob"}, monster(size="Enormous"))
    assert list(as_pack(result).creatures) == ["dummy"]
    assert {"blob", "gnasher"} <= {each.what for each in result.skipped}


@pytest.mark.parametrize("content", [b"", b"[]", b"[1]", b'{"a": 1}', b"[" * 100_000])
def test_another_kind_of_file_is_refused_by_name(content):
    with pytest.raises(DelvekitError, match=r"m\.json"):
        read_srd(content, "m.json")


@pytest.fixture(scope="module")
def srd(shared):
    path = shared / "data" / "5e-SRD-Monsters.json"
    result = import_srd(path)
    return result, as_pack(result), json.loads(path.read_text("utf-8"))


def test_every_monster_loads_with_no_warning_and_finishes_a_fight(srd):
    _, pack, monsters = srd
    assert list(pack.creatures) == [each["index"] for each in monsters]
    assert (len(pack.creatures), pack.warnings) == (334, [])
    fights = {id: pack.fight(party=id, foes="2 veteran", seed=1).run() for id in pack.creatures}
    # A vampire in a form that cannot hurt them may outlast them, by regenerating.
    assert all(f.winner != "draw" or id.startswith("vampire") for id, f in fights.items())


def test_every_listed_die_and_every_save_is_modelled_or_reported(srd):
    result, _, monsters = srd
    written = tomllib.loads(result.files["srd.toml"])
    for each in monsters:
        id = each["index"]
        own = [a for key, a in written["actions"].items() if key.startswith(f"{id}-")]
        own += [e for key, e in written["effects"].items() if key.startswith(f"{id}-")]
        modelled = json.dumps([{**table, "description": ""} for table in own])
        told = "".join(s.why for s in result.skipped if s.what.startswith(f"{id}:")).replace(
            " ", ""
        )
        actions = json.dumps(each.get("actions", []))
        for dice in re.findall(r'"damage_dice": "([^"]+)"', actions):
            assert dice in modelled or dice in told, (id, dice)
        for dc in re.findall(r"DC (\d+)", actions):
            assert f'"dc": {dc}' in modelled or f"DC{dc}" in told, (id, dc)


def test_multiattacks_choices_and_breaths_follow_the_prose(srd):
    actions = srd[1].actions
    steps = [step.name for step in actions["veteran-multiattack"].sequence]
    assert steps == ["Longsword", "Longsword", "Shortsword"]
    assert len(actions["hydra-multiattack"].sequence) == 5
    assert [step.range for step in actions["bandit-captain-multiattack-2"].sequence] == [
        "ranged"
    ] * 2
    assert str(actions["veteran-longsword-two-hands"].damage[0].dice) == "1d10+3"
    assert actions["adult-red-dragon-fire-breath"].save.halves
    fire, sleep = (actions[f"adult-brass-dragon-{kind}-breath"] for kind in ("fire", "sleep"))
    assert (fire.recharge, fire.charges) == (5, sleep.charges)


def test_saves_and_modifiers_are_the_fifth_editions(srd):
    dragon = srd[1].spawn("adult-red-dragon")
    assert [dragon.explain(f"{name}_save").value for name in ("strength", "wisdom")] == [8, 7]


def test_pack_tactics_count_only_against_a_flanked_target():
    desc = (
        "It has advantage on an attack roll against a creature if at least one of its allies is "
        "beside that creature."
    )
    result = imported(monster(special_abilities=[{"name": "Pack Tactics", "desc": desc}]))
    pack = as_pack(result)
    gnasher, dummy = pack.spawn("gnasher"), pack.spawn("dummy")
    assert odds(gnasher, dummy).hit == Fraction(14, 20)
    dummy.apply("Flanked")
    assert odds(gnasher, dummy).hit == 1 - Fraction(6, 20) ** 2
    assert "Flanked" in reported(result)


def test_magic_resistance_counts_only_against_a_spellcaster():
    desc = "It has advantage on saving throws against spells and other magical effects."
    golem = monster("golem", special_abilities=[{"name": "Magic Resistance", "desc": desc}])
    stun = f"{HIT}, and the target must succeed on a DC 11 Wisdom saving throw or be stunned."
    result = imported(monster(desc=stun), golem)
    assert bite(result, 10, 4, 3, bitten="golem").effects
    pack = as_pack(result)
    caster = pack.spawn("gnasher")
    caster.apply("Spellcasting")
    assert not attack(caster, pack.spawn("golem"), rolls=GivenRolls([10, 4, 3, 15])).effects
    assert "Spellcasting" in reported(result)
