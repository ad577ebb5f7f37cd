"""Intervals cover the truth about 95% of the time. Each band is three standard errors wide."""

import importlib.util
import random
from collections import Counter

import pytest

from delvekit.lab import Lab
from delvekit.lab.detail import blocks
from delvekit.lab.estimates import mean, proportion, ratio


def covers(found, truth):
    return found.low <= truth <= found.high


def test_intervals_cover_an_exactly_solved_duel_about_95_times_in_100(duel_pack, solve):
    pack, truth, covered = duel_pack(), solve(), Counter()
    for seed in range(400):
        result = Lab(pack, seed=seed, jobs=1).simulate(80, detail=True)
        hero = result.detail.actors[0]
        for figure, value in truth.items():
            covered[figure] += covers(getattr(hero, figure, None) or getattr(result, figure), value)
    assert all(0.917 <= covered[figure] / 400 <= 0.983 for figure in truth), covered


def test_hp_left_is_covered_when_nearly_every_fight_is_lost(duel_pack, solve):
    pack, truth = duel_pack(), solve(hero_attack=-30)["hp_left"]
    changes = "hero.melee_attack=-30"
    results = [Lab(pack, seed=seed, changes=changes).simulate(15) for seed in range(100)]
    assert sum(result.party_wins == 0 for result in results) > 30
    assert sum(covers(result.hp_left, truth) for result in results) >= 90
    assert sum(covers(result.combatants[0].hp_left, 20 * truth) for result in results) >= 90


def test_nobody_may_have_more_hp_left_than_they_can_hold(sure):
    assert Lab(sure()).simulate(1).combatants[0].hp_left.high == 50


def test_the_interval_of_a_difference_covers_the_true_difference(duel_pack, solve):
    pack, truth = duel_pack(), solve(hero_attack=40)["win_rate"] - solve()["win_rate"]
    comparisons = (
        Lab(pack, seed=seed, jobs=1).compare("hero.melee_attack=40", fights=60)
        for seed in range(200)
    )
    covered = sum(covers(each.variants[0].difference.win_rate, truth) for each in comparisons)
    assert 0.904 <= covered / 200 <= 0.996


def test_common_dice_make_a_difference_sharper_than_either_rate(duel_pack):
    (variant,) = Lab(duel_pack(), seed=1).compare("hero.melee_attack+=3", fights=1000).variants
    assert variant.difference.win_rate.error < variant.figures.win_rate.error / 2
    assert variant.difference.win_rate.low > 0


@pytest.mark.parametrize("trials", [300, 2000])
def test_blocks_of_unequal_size_give_a_true_interval(trials):
    rng, covered = random.Random(trials), 0
    sizes = [end - start for start, end in blocks(0, trials)]
    for _ in range(400):
        sums = [round(rng.gauss(100 * size, 30 * size**0.5)) for size in sizes]
        found = ratio(
            sum(sums),
            trials,
            xx=sum(x * x for x in sums),
            xy=sum(x * size for x, size in zip(sums, sizes, strict=True)),
            yy=sum(size * size for size in sizes),
            blocks=len(sizes),
        )
        covered += covers(found, 100)
    assert 0.917 <= covered / 400 <= 0.983


@pytest.mark.parametrize(
    ("count", "trials", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718), (20, 20, 0.8389, 1)],
)
def test_a_rate_has_wilsons_interval(count, trials, low, high):
    found = proportion(count, trials)
    assert (found.low, found.high) == pytest.approx((low, high), abs=5e-5)


@pytest.mark.parametrize(("trials", "t"), [(2, 12.706), (6, 2.571), (10, 2.262), (100, 1.984)])
def test_a_mean_has_students_interval(trials, t):
    found = mean(0, trials * 1000**2, trials)  # Half are 1000, and half are -1000.
    assert found.error == pytest.approx(t * 1000 / (trials - 1) ** 0.5, rel=2e-3)


def test_what_never_happened_is_not_called_impossible():
    assert mean(0, 0, 100).high == pytest.approx(proportion(0, 100).high)


def test_the_reference_fight_agrees_with_the_hand_coded_loop(reference, examples):
    path = examples.parent / "benchmarks" / "yardstick.py"
    spec = importlib.util.spec_from_file_location("yardstick", path)
    yardstick = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(yardstick)
    rng = random.Random(1)
    wins, attacks = zip(*(yardstick.fight(rng) for _ in range(10_000)), strict=True)
    result = Lab(reference, seed=1, jobs=1).simulate(3000)
    assert sum(wins) / 10_000 == pytest.approx(0.34, abs=0.015)
    assert result.win_rate.estimate == pytest.approx(0.34, abs=0.026)
    assert result.attacks / 3000 == pytest.approx(sum(attacks) / 10_000, rel=0.006)
