"""How loading grows from a pack of 500 creatures to one of 5,000, and what the campaign takes.

Run `python benchmarks/packs.py`. It fails if time or memory grows over 1.3 times as fast as size.
"""

import gc
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from delvekit.packs import load
from delvekit.packs.lint import check
from delvekit.packs.writing import dumps

USUAL, LARGE = 500, 5000
ALLOWED = 1.3 * LARGE / USUAL


def bestiary(size: int) -> str:
    """Each creature has an action, an effect, a label and an encounter of its own."""
    pack: dict[str, dict[str, object]] = {
        "effects": {},
        "actions": {},
        "creatures": {},
        "encounters": {},
    }
    for n in range(size):
        pack["effects"][f"rot-{n}"] = {"label": f"Rot {n}; ATK: -{n % 9 + 1}", "rounds": 2}
        pack["actions"][f"bite-{n}"] = {
            "damage": f"physical 1d{n % 11 + 2}+{n}, poison 1-{n % 7 + 2}",
            "effects": [{"effect": f"rot-{n}", "chance": 25}],
        }
        pack["creatures"][f"beast-{n}"] = {
            "stats": {"max_hp": 10 + n, "melee_attack": n % 40, "parry": "5 + mod(dexterity)"},
            "actions": [f"bite-{n}"],
            "labels": [f"Fury {n}; IF: Bloodied; DMG: {n % 5 + 1}"],
            "bonuses": [{"kind": "block-chance", "amount": n % 20 + 1}],
        }
        pack["encounters"][f"den-{n}"] = {"foes": [f"3 beast-{n}"]}
    return dumps({"ruleset": "percentile", **pack})


def seconds(work: Callable[[], object]) -> float:
    """The least CPU time of three runs."""
    times = []
    for _ in range(3):
        gc.collect()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def main() -> int:
    print(f"Bundled campaign: {seconds(load):.2f} s")
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{size}.toml") for size in (USUAL, LARGE)]
        for path in paths:
            path.write_text(bestiary(int(path.stem)), encoding="utf-8")
        for name, measure, work in (
            ("load, seconds", seconds, load),
            ("check, seconds", seconds, check),
            ("load, MiB", megabytes, load),
        ):
            usual, large = (measure(partial(work, path)) for path in paths)
            print(f"{name}: {usual:.2f} for {USUAL}, {large:.2f} for {LARGE}: {large / usual:.1f}x")
            worst = max(worst, large / usual)
    return int(worst > ALLOWED)


if __name__ == "__main__":
    sys.exit(main())
