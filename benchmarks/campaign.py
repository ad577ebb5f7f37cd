"""Is the bundled campaign fair? Run as `python benchmarks/campaign.py [games|classes]`.

`games` has the bot play whole games. On normal difficulty it should win 70% to 95% of 40 seeds, at
under 10 s a game, and use every service. `classes` fights every boss with each class in the party,
then with that class stripped of its spells and passive abilities, then with its place empty.
The party should keep more of its HP with the class than in either other case: seed for seed, the
whole 95% interval of each difference must be above 0.
"""

import argparse
import sys
import time
from statistics import mean, median

from delvekit import Fight, SeededRolls
from delvekit.bot import SERVICES, autoplay
from delvekit.game import Game
from delvekit.lab import estimates
from delvekit.model import Roster
from delvekit.packs import Pack, load

SEEDS = {"games": 40, "classes": 200}
PARTS = 1_000_000  # of a party's HP, since intervals are reckoned from whole numbers

# The two classes that the ready-made party lacks: whose place each takes, and its abilities.
UNDERSTUDIES = {
    "apothecary": ("scrivener", {"constitution": 13}),
    "busker": ("scrivener", {"charisma": 18, "intelligence": 13}),
}


def games(pack: Pack, seeds: range, difficulty: str) -> bool:
    reports, seconds = [], []
    for seed in seeds:
        start = time.process_time()
        game = Game(pack, seed=seed, difficulty=difficulty, ready_made=True, explain=False)
        reports.append(report := autoplay(game))
        seconds.append(time.process_time() - start)
        unused = " ".join(name for name in SERVICES if not report.services[name])
        print(
            f"seed {seed:2}: {report.outcome:5} on floor {report.deepest_floor}, "
            f"{report.commands:5} commands, {seconds[-1]:4.1f} s" + (unused and f", no {unused}"),
            flush=True,
        )
    print("\nfloor  games  fights  deaths  gold found  gold left  level")
    for depth in range(1, max(report.deepest_floor for report in reports) + 1):
        floors = [floor for report in reports for floor in report.floors if floor.depth == depth]
        fights, deaths, found, left, level = (
            mean(getattr(floor, figure) for floor in floors)
            for figure in ("fights", "deaths", "gold_found", "gold", "level")
        )
        print(
            f"{depth:5} {len(floors):6} {fights:7.1f} {deaths:7.1f} {found:11.0f} {left:10.0f} "
            f"{level:6.1f}"
        )
    print("\nservice     games  times   gold")
    for name in SERVICES:
        times = [report.services[name] for report in reports]
        gold = mean(report.spent.get(name, 0) for report in reports)
        print(f"{name:10} {sum(map(bool, times)):6} {mean(times):6.1f} {gold:6.0f}")

    won = sum(report.won for report in reports)
    print(f"\nWon {won} of {len(reports)} on {difficulty}.", end=" ")
    print(f"CPU time a game: median {median(seconds):.1f} s, longest {max(seconds):.1f} s.")
    all_used = all(any(report.services[name] for report in reports) for name in SERVICES)
    fair = 0.70 <= won / len(reports) <= 0.95 and all_used and max(seconds) < 10
    return fair or difficulty != "normal"


def classes(pack: Pack, seeds: range) -> bool:
    print("Fights won and the party's HP left; then the points of HP that the class adds\n")
    cases = ("with it", "untrained", "absent")
    print(f"{'':10}", *(f"{case:>14}" for case in (*cases, "to untrained", "to absent")))
    bosses = [id for id, met in pack.encounters.items() if met.map and met.foes[0].experience]
    useful = True
    for name in pack.classes:
        place, abilities = UNDERSTUDIES.get(name, (name, {}))
        member = {"class": name, "stats": abilities}
        present = {"creatures": {f"{place}-{floor.depth}": member for floor in pack.floors}}
        untrained = present | {"classes": {name: {"actions": [], "passives": []}}}
        absent = {
            "encounters": {
                id: {"party": [c.id for c in pack.encounters[id].party if place not in c.id]}
                for id in bosses
            }
        }
        wins, left = zip(
            *(
                _fight(pack.source.with_layer(layer).load(), bosses, seeds)
                for layer in (present, untrained, absent)
            ),
            strict=True,
        )
        gains = [_gain(left[0], without) for without in left[1:]]
        earns_its_place = all(gain.low > 0 for gain in gains)
        print(
            f"{name:10}",
            *(f"{won:8.1%} {mean(hp) / PARTS:5.1%}" for won, hp in zip(wins, left, strict=True)),
            *(f"{gain.estimate:+8.1f} ± {gain.error:3.1f}" for gain in gains),
            *([] if earns_its_place else [" dead weight"]),
            flush=True,
        )
        useful = useful and earns_its_place
    return useful


def _fight(pack: Pack, bosses: list[str], seeds: range) -> tuple[float, list[int]]:
    """The share of fights won, and for each seed the HP left after its average boss."""
    won, left = 0, [0.0] * len(seeds)
    for met in (pack.encounters[id] for id in bosses):
        roster, formations = Roster(met.party, met.foes), (met.formation, met.foe_formation)
        for index, rolls in enumerate(map(SeededRolls, seeds)):
            party, foes = roster.muster(rolls)
            result = Fight(party, foes, rolls, formations=formations, explain=False).run()
            won += result.winner == "party"
            left[index] += sum(a.hp for a in party) / sum(a.max_hp for a in party)
    return won / len(bosses) / len(seeds), [round(PARTS * hp / len(bosses)) for hp in left]


def _gain(with_it: list[int], without: list[int]) -> estimates.Estimate:
    """In points. A seed is one sample, for its fights share their dice."""
    gaps = [a - b for a, b in zip(with_it, without, strict=True)]
    return estimates.mean(sum(gaps), sum(gap * gap for gap in gaps), len(gaps)).per(PARTS / 100)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", choices=list(SEEDS), default="games")
    parser.add_argument("--seeds", type=int, help="by default 40 for games, and 200 for classes")
    parser.add_argument("--difficulty", default="normal")
    given = parser.parse_args()
    seeds = range(given.seeds or SEEDS[given.what])
    if given.what == "games":
        sys.exit(not games(load(), seeds, given.difficulty))
    sys.exit(not classes(load(), seeds))
