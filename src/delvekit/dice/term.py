"""A dice term, such as `4d6kh3`, and the source of rolls that it is drawn from."""

from collections.abc import Callable
from math import comb
from typing import Final, final

from mypy_extensions import mypyc_attr

from delvekit.dice.weights import Weights, sum_of, sum_of_kept, sum_of_uniform, uniform

EXPLOSION_DEPTH: Final = 9


@mypyc_attr(allow_interpreted_subclasses=True)
class Rolls:
    """Where rolls come from. A source needs only `between`; the rest say what a draw is for."""

    def between(self, low: int, high: int) -> int:
        """A uniform draw, both ends included."""
        raise NotImplementedError

    def total(self, term: "Term") -> int:
        """One draw that stands for a whole dice term."""
        return term.throw(self)

    def contest(self, low: int, high: int, first: int, second: int) -> int:
        """A uniform draw that the caller only compares with two cuts, each by `<=`.

        Exact odds then need three branches, however many faces the die has.
        """
        return self.between(low, high)

    def minds_order(self) -> bool:
        """Whether draws must come in the order of the rules. Exact odds are the same in any."""
        return True

    def sum_of(self, parts: "list[Callable[[Rolls], int]]") -> int:
        """The sum of independent results, whose own draws the caller does not care about."""
        return sum(part(self) for part in parts)

    def chance(self, percent: int) -> bool:
        """Whether 1..100 comes up at or under `percent`. A certainty draws nothing."""
        if percent <= 0:
            return False
        return percent >= 100 or self.contest(1, 100, percent, percent) <= percent

    def pick(self, n: int) -> int:
        """An index below `n`, for a choice that nobody at a table would roll for."""
        return 0 if n == 1 else self.between(0, n - 1)


@final
class Die:
    """One die with faces from `low` to `high`, which may be rerolled and may explode."""

    def __init__(
        self,
        low: int,
        high: int,
        rerolled: tuple[int, int] = (1, 0),
        once: bool = False,
        explodes_from: int = 0,
    ) -> None:
        self.low = low
        self.high = high
        self.reroll_low, self.reroll_high = rerolled
        self.once = once
        self.explodes_from = explodes_from
        self.plain = self.reroll_low > self.reroll_high and not explodes_from

    def throw(self, rolls: Rolls) -> int:
        """Throw it, adding any explosions to its value."""
        total = face = self._face(rolls)
        depth = 0
        while 0 < self.explodes_from <= face and depth < EXPLOSION_DEPTH:
            face = self._face(rolls)
            total += face
            depth += 1
        return total

    def _face(self, rolls: Rolls) -> int:
        if self.once:
            face = rolls.between(self.low, self.high)
            again = self.reroll_low <= face <= self.reroll_high
            return rolls.between(self.low, self.high) if again else face
        # Rerolling for as long as it takes is the same as a die without those faces.
        missing = self.reroll_high - self.reroll_low + 1
        face = rolls.between(self.low, self.high - missing)
        return face + missing if face >= self.reroll_low else face

    def weights(self) -> Weights:
        """The ways to each value."""
        faces = uniform(self.low, self.high)
        rerolled = range(self.reroll_low, self.reroll_high + 1)
        if self.once:
            faces = {f: len(rerolled) + (0 if f in rerolled else len(faces)) for f in faces}
        else:
            faces = {f: 1 for f in faces if f not in rerolled}
        values = faces
        for _ in range(EXPLOSION_DEPTH if self.explodes_from else 0):
            further, ways_further = values, sum(values.values())
            values = {f: w * ways_further for f, w in faces.items() if f < self.explodes_from}
            for face in range(self.explodes_from, self.high + 1):
                if face in faces:
                    for more, ways in further.items():
                        values[face + more] = values.get(face + more, 0) + faces[face] * ways
        return values


class Part:
    """Something random that a dice expression adds or subtracts."""

    text: str
    low: int
    high: int

    def roll(self, rolls: Rolls) -> int:
        """Roll it."""
        raise NotImplementedError

    def weights(self) -> Weights:
        """The ways to each value."""
        raise NotImplementedError

    def average(self) -> float:
        """The mean value."""
        raise NotImplementedError


@final
class Term(Part):
    """Like dice thrown together, or a range. It is always one draw, with a known distribution."""

    def __init__(self, text: str, count: int, die: Die, keep: int, highest: bool = True) -> None:
        self.text = text
        self.count = count
        self.die = die
        self.keep = keep
        self.highest = highest
        self.plain = die.plain and keep == count
        self.sides = die.high - die.low + 1
        values = [die.low, die.high] if die.plain else list(die.weights())
        self.low = keep * min(values)
        self.high = keep * max(values)
        self._mean = (self.low + self.high) / 2 if self.plain else -1.0

    def __str__(self) -> str:
        return self.text

    def roll(self, rolls: Rolls) -> int:
        """Draw its total."""
        return rolls.total(self)

    def throw(self, rolls: Rolls) -> int:
        """Throw its dice one by one."""
        if self.keep < self.count:
            values = sorted([self.die.throw(rolls) for _ in range(self.count)])
            return sum(values[-self.keep :] if self.highest else values[: self.keep])
        total = 0
        for _ in range(self.count):
            total += self.die.throw(rolls)
        return total

    def weights(self) -> Weights:
        """The ways to each total."""
        if self.plain:
            return sum_of_uniform(self.count, self.die.low, self.die.high)
        if self.keep == self.count:
            return sum_of(self.count, self.die.weights())
        return sum_of_kept(self.count, self.die.weights(), self.keep, highest=self.highest)

    def average(self) -> float:
        """The mean total."""
        if self._mean < 0:
            self._mean = self._mean_of_kept()
        return self._mean

    def _mean_of_kept(self) -> float:
        """Sum, face by face, how many kept dice are expected to show that face or a better one."""
        die = self.die.weights()
        all_ways = sum(die.values())
        if self.keep == self.count:
            return self.count * sum(face * ways for face, ways in die.items()) / all_ways
        mean = kept_before = 0.0
        ways_so_far = 0
        for face in sorted(die, reverse=self.highest):
            ways_so_far += die[face]
            p = ways_so_far / all_ways
            kept = float(self.keep)
            for n in range(self.keep):
                kept -= (self.keep - n) * comb(self.count, n) * p**n * (1 - p) ** (self.count - n)
            mean += face * (kept - kept_before)
            kept_before = kept
        return mean
