"""Real-time battles on a 100x100 map: python benchmarks/maps.py

The targets: 200 actors run at least 5 times faster than real time, and a step of 2,000 costs at
most 15 times a step of 200. Each battle is timed from its first step to its last, with events on.
"""

import sys
import time
from pathlib import Path

import delvekit

REFERENCE = Path(__file__).parent.parent / "examples" / "reference.toml"
SIDE = 100


def battlefield() -> str:
    """Scattered pillars, mud and crates, split by a wall with five gates."""
    rolls = delvekit.SeededRolls(1)
    ground = "." * 44 + "##~~~o"

    def cell(x: int, y: int) -> str:
        if x == SIDE // 2:
            return "." if 7 <= y % 20 < 13 else "#"
        if x in (25, 75) and y % 2 == 0:
            return "P" if x == 25 else "F"
        return ground[rolls.pick(len(ground))]

    return "\n".join("".join(cell(x, y) for x in range(SIDE)) for y in range(SIDE))


def battle(pack: delvekit.Pack, actors: int) -> float:
    """Fight one out, and return the seconds that a step costs."""
    archers, fighters = actors // 8, actors // 2 - actors // 8
    fight = pack.fight(
        party=f"{fighters} guard, {archers} archer",
        foes=f"{fighters} goblin, {archers} archer",
        mode="realtime",
        map="field",
        seed=1,
    )
    steps = []
    while not fight.winner:
        began = time.process_time()
        fight.advance(1 / 20)
        steps.append(time.process_time() - began)
        fight.events.clear()
    mean = sum(steps) / len(steps)
    busiest = max(sum(steps[start : start + 60]) for start in range(0, len(steps), 60))
    fallen = sum(not actor.standing for actor in fight.party + fight.foes)
    print(
        f"{actors:>5} actors: {mean * 1000:.2f} ms a step, {fight.time / sum(steps):.1f}x real time"
        f" ({3 / busiest:.1f}x in the busiest round);"
        f" {fight.winner} after {fight.time:.0f} s, {fallen} fallen"
    )
    return mean


def main() -> int:
    archer = {"stats": {"max_hp": 40, "ranged_attack": 15}, "actions": ["bow"]}
    layer = {
        "actions": {"bow": {"range": "ranged", "damage": "physical 2-10"}},
        "creatures": {"archer": archer},
        "maps": {"field": {"rows": battlefield()}},
    }
    pack = delvekit.load(REFERENCE).source.with_layer(layer).load()
    small, large = battle(pack, 200), battle(pack, 2000)
    speed, growth = 1 / 20 / small, large / small
    print(f"200 actors run at {speed:.1f}x real time (target: at least 5x)")
    print(f"2,000 actors cost {growth:.1f}x as much a step (target: at most 15x)")
    return 0 if speed >= 5 and growth <= 15 else 1


if __name__ == "__main__":
    sys.exit(main())
