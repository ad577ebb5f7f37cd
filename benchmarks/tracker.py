"""What each command costs at a table of 200 combatants with 10 effects each.

Each time covers the command, its write to SQLite, and both the GM's and the players' views.
Exits with 1 if any command's median is over the target, save two cases that change every
combatant at once and are reported apart.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from delvekit.packs import load
from delvekit.saves.tracker import SavedTracker

TARGET_MS = 20
COMBATANTS = 200
REPEATS = 30
PACK = Path(__file__).parent.parent / "examples" / "reference.toml"
LABELS = (
    "Bless; ATK: 1 morale; SAVE: 1",
    "Shield of Faith; AC: 5 deflection",
    "Flame Blade; DMG: 1d6 fire melee",
    "Stoneskin; RESIST: 2 physical",
    "Grudge; IFT: Specific Type (Goblin, Kobold); ATK: 1 melee",
    "Fury; IF: Bloodied; DMG: 2",
    "Burning; DMGO: 1 fire",
    "Troll Blood; REGEN: 1",
    "Frightened",
    "Bull's Strength; STR: 4 enhancement",
)

Command = dict[str, Any]


def setup() -> Iterator[Command]:
    yield {"type": "add", "creature": "guard", "count": COMBATANTS // 2, "faction": "friend"}
    yield {"type": "add", "creature": "goblin", "count": COMBATANTS // 2}
    for id in range(1, COMBATANTS + 1):
        for place, label in enumerate(LABELS):
            source = (id + 17 * place) % COMBATANTS + 1
            effect = {"label": label, "duration": 100, "hidden": place == 3, "source": source}
            yield {"type": "apply-effect", "combatants": [id], **effect}
    yield {"type": "roll-initiative"}
    yield {"type": "next-turn"}


def play(n: int) -> Iterator[Command]:
    """One of each command about a combatant or a turn."""
    guard, goblin = n + 1, COMBATANTS - n
    yield {"type": "next-turn"}
    yield {"type": "attack", "attacker": guard, "target": goblin, "rolls": [1]}
    yield {"type": "undo"}
    yield {"type": "redo"}
    yield {"type": "damage", "target": guard, "damage": "2d6 fire"}
    yield {"type": "heal", "target": guard, "amount": "1d8"}
    yield {"type": "save", "combatant": goblin, "ability": "dexterity"}
    yield {"type": "apply-effect", "combatants": [guard], "label": f"Hex {n}; ATK: -1d4; Prone"}
    yield {"type": "edit-effect", "combatant": guard, "effect": 1, "state": "skip"}
    yield {"type": "remove-effect", "combatant": guard, "effect": len(LABELS) + 1}
    yield {"type": "delay"}
    yield {"type": "move", "combatant": guard, "before": goblin}
    yield {"type": "set-initiative", "combatant": goblin, "initiative": 5}
    yield {"type": "add", "creature": "goblin"}
    yield {"type": "remove", "combatant": COMBATANTS + n + 1}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true", help="use CPU time, on a busy machine")
    clock: Callable[[], float] = time.process_time if parser.parse_args().cpu else time.perf_counter
    times: dict[str, list[float]] = defaultdict(list)

    with (
        tempfile.TemporaryDirectory() as folder,
        SavedTracker.create(Path(folder, "table"), load(PACK)) as saved,
    ):

        def timed(command: Command, name: str = "") -> None:
            start = clock()
            saved.send(command)
            saved.tracker.view()
            saved.tracker.player_view()
            times[name or command["type"]].append((clock() - start) * 1000)

        for command in setup():
            saved.send(command)
        saved.tracker.view()
        for n in range(REPEATS):
            for command in play(n):
                timed(command)
        for _ in range(5):
            timed({"type": "roll-initiative"})
            timed({"type": "next-round"})
        # The worst case for one turn: a single combatant is the source of every effect.
        for bearer in saved.tracker.view().combatants:
            for effect in bearer.effects:
                where = {"combatant": bearer.id, "effect": effect.id}
                saved.send({"type": "edit-effect", **where, "source": 1})
        saved.send({"type": "end-fight"})
        saved.send({"type": "set-initiative", "combatant": 1, "initiative": 99})
        for _ in range(5):
            saved.tracker.view()
            timed({"type": "next-turn"}, "all-tick")
            saved.send({"type": "undo"})

    print(f"{'command':<16}{'median ms':>10}{'worst ms':>10}")
    for name, each in times.items():
        print(f"{name:<16}{statistics.median(each):>10.1f}{max(each):>10.1f}")
    whole_round = statistics.median(times.pop("next-round"))
    print(f"\nnext-round is up to {COMBATANTS} turns: {whole_round / COMBATANTS:.1f} ms a turn.")
    all_tick = statistics.median(times.pop("all-tick"))
    print(f"all-tick is one turn in which every effect at the table ticks: {all_tick:.0f} ms.")
    slowest = max(map(statistics.median, times.values()))
    print(f"The slowest other median is {slowest:.1f} ms; the target is under {TARGET_MS}.")
    return int(slowest >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
