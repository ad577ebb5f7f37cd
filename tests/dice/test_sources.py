from collections import Counter
from hashlib import blake2b

import pytest
from scipy.stats import chisquare

from delvekit.dice import MAX_SEED, AverageRolls, GivenRolls, Rolls, SeededRolls, parse_dice
from delvekit.errors import DelvekitError


def draws(rolls, n=8):
    return [rolls.between(1, 100) for _ in range(n)]


@pytest.mark.parametrize(("seed", "index"), [(0, 0), (1, 7), (MAX_SEED, 10**12)])
def test_the_generator_is_the_same_compiled_or_not(seed, index):
    digest = blake2b(f"{seed}:{index}".encode(), digest_size=16).digest()
    x = 1 + int.from_bytes(digest) % (931568412 * 2**30 - 2)
    expected = []
    for _ in range(1000):
        x = 931568412 * (x % 2**30) + x // 2**30
        expected.append(1 + x % 2**30 * 100 // 2**30)
    assert draws(SeededRolls(seed, index), 1000) == expected


def test_each_seed_and_index_has_a_stream_of_its_own():
    streams = {tuple(draws(SeededRolls(s, i))) for s in range(20) for i in range(20)}
    assert len(streams) == 400


@pytest.mark.parametrize("seed", [-1, MAX_SEED + 1])
def test_a_seed_fits_in_64_bits(seed):
    with pytest.raises(DelvekitError, match="the limit is"):
        SeededRolls(seed)


@pytest.mark.parametrize("text", ["d20", "0-100", "3d6", "4d4kh2", "1d6*10+1d6"])
def test_seeded_rolls_follow_the_exact_distribution(text):
    dice, rolls, n = parse_dice(text), SeededRolls(1), 10_000
    seen = Counter(dice.roll(rolls) for _ in range(n))
    chances = dice.distribution()
    fit = chisquare([seen[v] for v in chances], [float(p * n) for p in chances.values()])
    assert fit.pvalue > 0.001


def test_the_first_rolls_of_neighbouring_streams_are_uniform():
    seen = Counter(SeededRolls(0, index).between(1, 20) for index in range(10_000))
    assert chisquare([seen[face] for face in range(1, 21)]).pvalue > 0.001


@pytest.mark.parametrize("span", [3 * 2**28, 3 * 2**29, 3 * 2**70])
def test_wide_ranges_are_uniform(span):
    rolls = SeededRolls(1)
    seen = Counter(rolls.between(0, span - 1) * 3 // span for _ in range(3000))
    assert sorted(seen) == [0, 1, 2]
    assert chisquare(list(seen.values())).pvalue > 0.001


def test_a_given_roll_is_a_whole_term_before_bonuses():
    assert parse_dice("2d8+1d4+3").roll(GivenRolls([11, 2])) == 16


@pytest.mark.parametrize(
    ("text", "values", "complaint"),
    [
        ("2d8+3", [17], "Roll 1 is 17, but 2d8 shows 2 to 16"),
        ("1d4+1d6", [1], "roll 2 is needed, and 1d6 shows 1 to 6"),
        ("1d6!", [6], "can never come to"),
    ],
)
def test_a_roll_that_the_dice_cannot_show_is_refused(text, values, complaint):
    with pytest.raises(DelvekitError, match=complaint):
        parse_dice(text).roll(GivenRolls(values))


def test_another_source_can_supply_the_rolls_that_were_not_given():
    assert draws(GivenRolls([7], then=SeededRolls(3))) == [7, *draws(SeededRolls(3), 7)]


def test_certainties_and_picks_use_up_no_given_roll():
    rolls = GivenRolls([30, 31])
    assert (rolls.chance(0), rolls.chance(100), rolls.pick(5)) == (False, True, 0)
    assert (rolls.chance(30), rolls.chance(30), rolls.unused) == (True, False, [])


@pytest.mark.parametrize(
    ("text", "total"), [("1d6", 3), ("2d6+1", 8), ("4d6kh3", 12), ("2d5r3", 6)]
)
def test_average_rolls_round_the_mean_down(text, total):
    assert parse_dice(text).roll(AverageRolls()) == total


def test_a_program_can_bring_its_own_source():
    class Highest(Rolls):
        def between(self, low, high):
            return high

    assert parse_dice("3d6+1d4!").roll(Highest()) == 18 + 40
    assert not Highest().chance(99)


def test_a_long_chain_of_quotients_has_a_mean():
    assert parse_dice("500d6/1000" + "/1" * 240).mean == pytest.approx(1.75, abs=1)
