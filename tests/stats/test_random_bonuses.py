from fractions import Fraction

import pytest

from delvekit import GivenRolls, SeededRolls
from delvekit.dice import enumerate_rolls
from delvekit.model import dump_actor, load_actor
from delvekit.stats import KINDS, StatusBonus


def entry(kind, chance=100, low=1, high=1, **keys):
    return {"kind": f"{kind}-chance", "chance": chance, "min": low, "max": high, **keys}


@pytest.fixture(scope="module")
def random_set(make_pack):
    def make(*bonuses, **keys):
        ring = {"slot": "ring", "random_bonuses": {"bonuses": [*bonuses], **keys}}
        return make_pack(items={"ring": ring}).items["ring"].carrier.random

    return make


def kinds(bonuses):
    return tuple(bonus.kind.removesuffix("-chance") for bonus in bonuses)


@pytest.mark.parametrize(
    ("check", "kind"),
    [(15, "hit"), (62, "block"), (90, "counter"), (34, "hit"), (35, "block"), (85, "counter")],
)
def test_chance_selection_takes_the_bonus_whose_half_open_range_holds_the_check(
    random_set, check, kind
):
    entries = entry("hit", 35), entry("block", 50), entry("counter", 15)
    assert kinds(random_set(*entries, range="chance-selection").roll(GivenRolls([check]))) == (
        kind,
    )


def test_what_chance_selection_leaves_below_a_hundred_selects_nothing(random_set):
    assert random_set(entry("hit", 35), range="chance-selection").roll(GivenRolls([35])) == []


def test_all_adds_each_bonus_that_passes_its_chance(random_set):
    bonuses = random_set(entry("hit", 40), entry("block", 40), entry("counter"))
    assert kinds(bonuses.roll(GivenRolls([41, 40]))) == ("block", "counter")


def test_first_stops_once_enough_have_passed(random_set):
    entries = [entry(kind, 50) for kind in ("hit", "block", "counter", "escape")]
    bonuses = random_set(*entries, range="first", count=2)
    assert kinds(bonuses.roll(GivenRolls([51, 1, 50]))) == ("block", "counter")


def test_random_picks_first_and_a_failed_chance_is_not_replaced(random_set):
    bonuses = random_set(entry("hit", 50), entry("block"), range="random", count=1)
    assert enumerate_rolls(lambda rolls: kinds(bonuses.roll(rolls))) == {
        ("hit",): Fraction(1, 4),
        (): Fraction(1, 4),
        ("block",): Fraction(1, 2),
    }


def test_a_nested_set_has_a_chance_and_a_range_of_its_own(random_set):
    inner = {"range": "first", "chance": 20, "bonuses": [entry("block"), entry("counter")]}
    bonuses = random_set(inner, entry("hit"))
    assert kinds(bonuses.roll(GivenRolls([20]))) == ("block", "hit")
    assert kinds(bonuses.roll(GivenRolls([21]))) == ("hit",)


@pytest.mark.parametrize(
    ("low", "high", "amounts"), [(2, 4, ["2", "3", "4"]), (0.98, 1, ["0.98", "0.99", "1"])]
)
def test_amounts_are_whole_or_hundredths_with_both_ends_included(random_set, low, high, amounts):
    bonuses = random_set(entry("hit", low=low, high=high))
    assert enumerate_rolls(lambda rolls: bonuses.roll(rolls)[0].amount) == {
        Fraction(amount): Fraction(1, 3) for amount in amounts
    }


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_can_be_random_and_survives_storage(random_set, kind):
    keys = {"attribute": "fire"} if kind.startswith(("attack", "defence")) else {}
    if kind.startswith("status"):
        keys = {"stat": "hp" if kind.endswith("modifier") else "parry"}
    (bonus,) = random_set({"kind": kind, "min": 0.5, "max": 3, **keys}).roll(GivenRolls([215]))
    assert (bonus.kind, bonus.amount) == (kind, Fraction("2.15"))
    assert StatusBonus.from_data(bonus.to_data()) == bonus


RANDOM = {"random_bonuses": {"bonuses": [entry("block", low=1, high=50)]}}


@pytest.fixture(scope="module")
def lucky_pack(make_pack):
    hero = {"class": "monk", "passives": ["poise"], "equipment": ["ring"], "stats": {"max_hp": 9}}
    return make_pack(
        effects={"luck": {"label": "Luck", **RANDOM}},
        passives={"poise": RANDOM},
        classes={"monk": RANDOM},
        items={"ring": {"slot": "ring", **RANDOM}},
        creatures={"hero": hero | RANDOM},
    )


def test_all_five_carriers_roll_once_and_keep_what_they_rolled(lucky_pack):
    hero = lucky_pack.spawn("hero", rolls=GivenRolls([1, 2, 4, 8]))
    hero.apply("luck", rolls=GivenRolls([16]))
    assert hero.stat("block_chance") == 31

    ring = hero.equipment["ring"]
    hero.unequip(ring)
    hero.equip(ring)
    hero.level_up(lucky_pack.classes["monk"], GivenRolls([]))
    hero.apply("luck", rolls=GivenRolls([]))
    assert hero.stat("block_chance") == 31
    assert load_actor(dump_actor(hero), lucky_pack.ruleset).stat("block_chance") == 31


def test_a_smith_adds_a_bonus_to_one_instance_even_while_it_is_worn(lucky_pack):
    hero, twin = (lucky_pack.spawn("hero", rolls=SeededRolls(1)) for _ in range(2))
    before = hero.stat("block_chance")
    temper = lucky_pack.items["ring"].carrier.random
    hero.equipment["ring"].add_random_bonus(temper, GivenRolls([7]))
    hero.add_random_bonus(temper, GivenRolls([2]), to="class:monk")
    assert (hero.stat("block_chance"), twin.stat("block_chance")) == (before + 9, before)
