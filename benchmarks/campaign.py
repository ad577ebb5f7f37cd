"""Is the bundled campaign fair? Run as `python benchmarks/campaign.py [games|classes]`.

`games` has the bot play whole games. On normal difficulty it should win 70% to 95% of 40 seeds, at
under 10 s a game, and use every service. `classes` fights every boss with each class in the party,
then with that class stripped of its spells and passive abilities, then with its place empty.
The party should lose less with any class than with the empty place.
"""

import argparse
import sys
import time
from statistics import mean, median

from delvekit.bot import SERVICES, autoplay
from delvekit.game import Game
from delvekit.packs import Pack, load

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
    print("Fights won, and the party's HP lost\n")
    print(f"{'':10} {'with it':>12} {'untrained':>12} {'absent':>12}")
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
        results = [
            _fight(pack.source.with_layer(layer).load(), bosses, seeds)
            for layer in (present, untrained, absent)
        ]
        print(f"{name:10}", *(f"{won:7.0%} {lost:4.0%}" for won, lost in results), flush=True)
        useful = useful and results[0][1] < results[-1][1]
    return useful


def _fight(pack: Pack, encounters: list[str], seeds: range) -> tuple[float, float]:
    results = [pack.fight(id, seed=seed).run() for id in encounters for seed in seeds]
    return (
        mean(result.winner == "party" for result in results),
        mean(1 - sum(a.hp for a in r.party) / sum(a.max_hp for a in r.party) for r in results),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", choices=["games", "classes"], default="games")
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--difficulty", default="normal")
    given = parser.parse_args()
    if given.what == "games":
        sys.exit(not games(load(), range(given.seeds), given.difficulty))
    sys.exit(not classes(load(), range(given.seeds)))
