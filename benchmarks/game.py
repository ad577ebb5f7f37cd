"""What a command costs with its save, after 100 commands and after 10,000.

A party wanders the bundled campaign and fights whatever it meets. Once one game has had 100
commands and another 10,000, they are timed turn about, so that both meet the same noise. Commands
are compared kind for kind. Exits with 1 if a kind's median is over the target, or if the old game
is the slower by more than noise.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from delvekit.game import Command, Game, commands
from delvekit.packs import load
from delvekit.saves.game import SavedGame

TARGET_MS = 10
NOISE = 1.2
# Gold for the temple and the inn, and heroes who outlast the run, so that both games stay alike.
GOLD, HP = 10**6, 500


class Wanderer:
    def __init__(self, saved: SavedGame) -> None:
        self.saved = saved
        self.dice = random.Random(1)
        self.times: dict[str, list[float]] = defaultdict(list)

    def choose(self, game: Game) -> Command:
        if game.place == "fight":
            return commands.Auto()
        if game.place == "maze":
            here = game.view.maze().here
            if here and here[0].label != "Climb down" and self.dice.random() < 0.5:
                return here[0].command
            return commands.Move(way=self.dice.choice(["forward", "back", "left", "right"]))
        temple, rest = game.view.temple(), game.quote(commands.Rest(room="royal"))
        sales = [sale for each in game.view.party() for sale in game.view.market(each.id).sell]
        needs = [quote for quote in (*temple.revive, *temple.cure, *sales, rest) if quote.allowed]
        return needs[0].command if needs else commands.Enter()

    def play(self) -> None:
        game = self.saved.game
        command, place = self.choose(game), game.place
        start = time.perf_counter()
        self.saved.send(command, f"command-{game.commands}")
        self.times[place].append((time.perf_counter() - start) * 1000)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--late", type=int, default=10_000, help="commands before the late game")
    parser.add_argument("--timed", type=int, default=2000, help="commands timed in each game")
    options = parser.parse_args()
    source = load().source
    hero = {source.data["campaign"]["hero"]: {"stats": {"max_hp": HP}}}
    pack = source.with_layer({"campaign": {"gold": GOLD}, "creatures": hero}).load()
    with tempfile.TemporaryDirectory() as folder:
        players = []
        for history in (100, options.late):
            path = Path(folder, f"{history}.save")
            player = Wanderer(SavedGame.create(path, pack, seed=1, ready_made=True))
            for _ in range(history):
                player.play()
            player.times.clear()
            players.append(player)
        for _ in range(options.timed):
            for player in players:
                player.play()
        for player in players:
            player.saved.close()

    early, late = (player.times for player in players)
    print(
        f"{'ms a command':14}{'after 100':>11}{f'after {options.late}':>13}{'ratio':>8}{'p99':>8}"
    )
    met = True
    for place in ("maze", "fight", "city"):
        if min(len(early[place]), len(late[place])) >= 10:
            first, last = statistics.median(early[place]), statistics.median(late[place])
            worst = statistics.quantiles(early[place] + late[place], n=100)[-1]
            print(f"{place:14}{first:11.2f}{last:13.2f}{last / first:8.2f}{worst:8.2f}")
            met = met and max(first, last) < TARGET_MS and last / first < NOISE
    print(f"Under {TARGET_MS} ms, and no slower late than early: {'yes' if met else 'NO'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
