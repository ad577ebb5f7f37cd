"""Bonuses that are rolled when an instance is made."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from delvekit.dice import Rolls
from delvekit.stats.status import StatusBonus


@dataclass(frozen=True)
class RandomBonus:
    """A status bonus whose amount is rolled, from its own amount up to `high`."""

    bonus: StatusBonus
    high: Fraction
    chance: Fraction

    def roll(self, rolls: Rolls) -> list[StatusBonus]:
        low = self.bonus.amount
        steps = 1 if low.denominator == self.high.denominator == 1 else 100
        first, last = math.ceil(low * steps), math.floor(self.high * steps)
        if low == self.high or first > last:
            return [self.bonus]
        return [replace(self.bonus, amount=Fraction(rolls.between(first, last), steps))]


@dataclass(frozen=True)
class RandomSet:
    """Random bonuses and nested sets, with the range that chooses among them."""

    entries: tuple[RandomBonus | RandomSet, ...]
    range: str  # "all", "random", "first" or "chance-selection"
    count: int  # how many "random" and "first" take
    chance: Fraction  # as an entry of another set

    def roll(self, rolls: Rolls) -> list[StatusBonus]:
        if self.range == "chance-selection":
            return self._select(rolls)
        entries = list(self.entries)
        if self.range == "random":
            draws = min(self.count, len(entries))
            entries = [entries.pop(rolls.pick(len(entries))) for _ in range(draws)]
        rolled: list[StatusBonus] = []
        taken = 0
        for entry in entries:
            if self.range == "first" and taken == self.count:
                break
            if _passes(entry.chance, rolls):
                rolled.extend(entry.roll(rolls))
                taken += 1
        return rolled

    def _select(self, rolls: Rolls) -> list[StatusBonus]:
        steps = 1 if all(entry.chance.denominator == 1 for entry in self.entries) else 100
        left = Fraction(rolls.between(0, 100 * steps - 1), steps)
        for entry in self.entries:
            if left < entry.chance:
                return entry.roll(rolls)
            left -= entry.chance
        return []


def _passes(chance: Fraction, rolls: Rolls) -> bool:
    if chance.denominator == 1:
        return rolls.chance(chance.numerator)
    return rolls.between(1, 10_000) <= math.floor(chance * 100)
