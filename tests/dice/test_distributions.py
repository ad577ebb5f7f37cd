from fractions import Fraction

import icepool
import pytest
from icepool import d

from delvekit.dice import enumerate_rolls, parse_dice
from delvekit.errors import LimitError

ORACLES = {
    "20d6": lambda: 20 @ d(6),
    "d%": lambda: d(100),
    "2-10": lambda: icepool.Die(range(2, 11)),
    "2d8-1d4+3": lambda: 2 @ d(8) - d(4) + 3,
    "4d6kh3": lambda: d(6).highest(4, 3),
    "2d20kl1": lambda: d(20).lowest(2, 1),
    "10d10dh4": lambda: d(10).lowest(10, 6),
    "2d6!": lambda: 2 @ d(6).explode(depth=9),
    "1d10!>=9": lambda: d(10).explode([9, 10], depth=9),
    "2d6ro<3": lambda: 2 @ d(6).reroll([1, 2], depth=1),
    "3d8r4": lambda: 3 @ d(8).reroll([4], depth="inf"),
    "3d4ro1!kh2": lambda: d(4).reroll([1], depth=1).explode(depth=9).highest(3, 2),
    "(1d8+2)*1d4": lambda: (d(8) + 2) * d(4),
    "3d6/2": lambda: (3 @ d(6)) // 2,
}


@pytest.mark.parametrize("text", ORACLES)
def test_distributions_agree_with_icepool(text):
    dice, oracle = parse_dice(text), ORACLES[text]()
    assert dice.distribution() == dict(zip(oracle.outcomes(), oracle.probabilities(), strict=True))
    assert dice.mean == pytest.approx(float(oracle.mean()))


@pytest.mark.parametrize(
    "text", ["3d4", "4d3kh2", "3d4kl1", "2d4ro<3", "2d5r3", "2d3!", "2d3r1!k1"]
)
def test_throwing_dice_one_by_one_gives_the_stated_distribution(text):
    dice = parse_dice(text)
    ((_, term),) = dice.parts
    assert enumerate_rolls(term.throw) == dice.distribution()


def test_exact_odds_branch_on_totals_and_not_on_faces():
    runs = []
    enumerate_rolls(lambda rolls: runs.append(parse_dice("20d6").roll(rolls)))
    assert runs == list(range(20, 121))


def test_later_draws_may_depend_on_earlier_ones():
    def attack(rolls):
        return rolls.between(1, 2) if rolls.chance(30) else 0

    assert enumerate_rolls(attack) == {0: Fraction(7, 10), 1: Fraction(3, 20), 2: Fraction(3, 20)}


@pytest.mark.parametrize("first", [-5, 0, 1, 7, 20, 25])
@pytest.mark.parametrize("second", [-1, 1, 7, 19, 20, 99])
def test_a_contest_has_the_odds_of_its_die_in_three_branches(first, second):
    def band(roll):
        return roll <= first, roll <= second

    draws = enumerate_rolls(lambda rolls: rolls.contest(1, 20, first, second))
    assert len(draws) <= 3
    assert all(1 <= roll <= 20 for roll in draws)
    bands = {band(roll): chance for roll, chance in draws.items()}
    assert bands == enumerate_rolls(lambda rolls: band(rolls.between(1, 20)))


@pytest.mark.parametrize(
    "text", ["1000d1000", "1d1000000", "100d100kh50", "100d100!", "d9999*d9999"]
)
def test_a_distribution_that_is_too_large_is_refused(text):
    with pytest.raises(LimitError, match="the limit is"):
        parse_dice(text).distribution()


def test_too_many_branches_are_refused():
    with pytest.raises(LimitError, match="the limit is 200,000"):
        enumerate_rolls(lambda rolls: rolls.between(1, 1000) + rolls.between(1, 1000))


def test_far_too_many_branches_are_refused_after_one_run():
    runs = []

    def twenty_dice(rolls):
        runs.append(sum(rolls.between(1, 6) for _ in range(20)))

    with pytest.raises(LimitError):
        enumerate_rolls(twenty_dice)
    assert len(runs) == 1
