"""What some trials came to, as plain data that travels from a worker and adds up."""

from collections import Counter
from dataclasses import dataclass, field
from math import inf

from delvekit.lab.estimates import Estimate, mean, proportion
from delvekit.lab.trials import WHOLE, Key, Tally
from delvekit.packs.expectations import SHARES


@dataclass
class Totals:
    sums: Counter[Key] = field(default_factory=Counter)
    worst: tuple[float, int] = (inf, 0)  # the lowest score, and the first trial to have it

    @classmethod
    def of(cls, tally: Tally) -> "Totals":
        totals = cls(Counter(tally.sums()))
        if tally.trials:
            totals.worst = (tally.worst_score, tally.worst)
        return totals

    def add(self, other: "Totals") -> None:
        self.sums.update(other.sums)
        self.worst = min(self.worst, other.worst)

    @property
    def trials(self) -> int:
        return self.sums["trials",]

    @property
    def wins(self) -> int:
        return self.sums["total", "win_rate"]

    def rate(self, *key: str | int) -> Estimate:
        """The share of trials that this key counts."""
        return proportion(self.sums[key], self.trials)

    def mean(self, figure: str | int) -> Estimate:
        """A figure by its name, or the HP left of the actor at a place."""
        if figure == "win_rate":
            return proportion(self.wins, self.trials)
        found = mean(self.sums["total", figure], self.sums["squares", figure], self.trials)
        return found.per(WHOLE).within(0, 1) if figure in SHARES else found.within(0)

    def difference(self, baseline: "Totals", figure: str) -> Estimate:
        """How far a figure is above the baseline's, judged trial by trial."""
        total = self.sums["total", figure] - baseline.sums["total", figure]
        found = mean(total, self.sums["gaps", figure], self.trials)
        if figure not in SHARES:
            return found
        return (found if figure == "win_rate" else found.per(WHOLE)).within(-1, 1)

    def spread(self, figure: str) -> dict[int, int]:
        """How many trials had each value, from the least."""
        found = (key for key in self.sums if key[:2] == ("spread", figure))
        return dict(sorted((int(key[2]), self.sums[key]) for key in found))
