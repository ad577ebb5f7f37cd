"""Sources of rolls: seeded, typed in, and average."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Final, final

from mypy_extensions import i64

from delvekit.dice.term import Rolls, Term
from delvekit.errors import DelvekitError, LimitError

MAX_SEED: Final = 2**64 - 1

_MULTIPLIER: Final = 2083801278
_LOW_BITS: Final = 0xFFFFFFFF
_NARROW: Final = 1 << 16


@final
class SeededRolls(Rolls):
    """Random rolls, the same for a seed and an index on every machine and Python version.

    The generator is Marsaglia's multiply-with-carry, with a period of about 2^62. Its arithmetic
    never leaves 63 bits, so it runs on machine integers when compiled and needs no masks when not.
    """

    def __init__(self, seed: int, index: int = 0) -> None:
        if not 0 <= seed <= MAX_SEED:
            raise LimitError(f"A seed is a whole number from 0 up, and the limit is {MAX_SEED}.")
        digest = blake2b(f"{seed}:{index}".encode(), digest_size=16).digest()
        # The generator would stick at 0 and at its modulus, so it starts between them.
        self._state: i64 = 1 + int.from_bytes(digest, "big") % ((_MULTIPLIER << 32) - 2)

    def between(self, low: int, high: int) -> int:
        """A uniform draw."""
        if 0 <= high - low < _NARROW:
            return low + self.pick(high - low + 1)
        return self._between_far_apart(low, high)

    def pick(self, n: int) -> int:
        """An index below `n`. This is the generator, and the hottest code in the engine."""
        if not 1 < n <= _NARROW:
            return 0 if n == 1 else self._between_far_apart(0, n - 1)
        x: i64 = self._state
        self._state = x = _MULTIPLIER * (x & _LOW_BITS) + (x >> 32)
        # Scaling 32 bits favours some values by at most n / 2^32: for a d100, 2 parts in 10^8.
        return ((x ^ (x >> 32)) & _LOW_BITS) * n >> 32

    def contest(self, low: int, high: int, first: int, second: int) -> int:
        """A uniform draw."""
        return low + self.pick(high - low + 1)

    def total(self, term: Term) -> int:
        """The total of a term's dice."""
        if not term.plain:
            return term.throw(self)
        sides = term.die.high - term.die.low + 1
        total = term.low + self.pick(sides)
        left = term.count
        while left > 1:
            total += self.pick(sides)
            left -= 1
        return total

    def _between_far_apart(self, low: int, high: int) -> int:
        if high < low:
            raise ValueError(f"There is no number from {low} to {high}")
        while True:
            upper = self.between(0, (high - low) // _NARROW)
            drawn = low + upper * _NARROW + self.between(0, _NARROW - 1)
            if drawn <= high:
                return drawn


@final
class GivenRolls(Rolls):
    """Rolls as they were thrown, before bonuses. `2d8` is one roll: its total.

    When they run out, `then` supplies the rest; without it that is an error.
    """

    def __init__(self, values: Iterable[int], then: Rolls | None = None) -> None:
        self._values = list(values)
        self._used = 0
        self._then = then

    @property
    def unused(self) -> list[int]:
        """The rolls that nothing has asked for."""
        return self._values[self._used :]

    def between(self, low: int, high: int) -> int:
        """The next roll."""
        if self._then is not None and not self.unused:
            return self._then.between(low, high)
        return self._next(f"a d{high}" if low == 1 else "that roll", low, high)

    def contest(self, low: int, high: int, first: int, second: int) -> int:
        """The next roll."""
        if self._then is not None and not self.unused:
            return self._then.contest(low, high, first, second)
        return self.between(low, high)

    def total(self, term: Term) -> int:
        """The next roll, as the total of a term's dice."""
        if self._then is not None and not self.unused:
            return self._then.total(term)
        value = self._next(term.text, term.low, term.high)
        if not term.die.plain and not _can_show(term, value):
            raise DelvekitError(f"Roll {self._used} is {value}, which {term} can never come to.")
        return value

    def pick(self, n: int) -> int:
        """A choice, which never uses up a given roll: the first, unless `then` makes it."""
        return 0 if self._then is None else self._then.pick(n)

    def _next(self, what: str, low: int, high: int) -> int:
        number = self._used + 1
        if number > len(self._values):
            raise DelvekitError(
                f"The rolls ran out: roll {number} is needed, and {what} "
                f"shows {low} to {high}. Add it to the list."
            )
        value = self._values[self._used]
        if not low <= value <= high:
            raise DelvekitError(
                f"Roll {number} is {value}, but {what} shows {low} to {high}. "
                "Give each roll as thrown, before bonuses."
            )
        self._used = number
        return value


def _can_show(term: Term, value: int) -> bool:
    try:
        return value in term.weights()
    except LimitError:  # So many dice that the roll is taken on trust.
        return True


@final
class AverageRolls(Rolls):
    """Every draw is its mean, rounded down. Tactics use it to size up an action."""

    def between(self, low: int, high: int) -> int:
        """The middle value."""
        return (low + high) // 2

    def total(self, term: Term) -> int:
        """The mean total."""
        return int(term.average() + 1e-9)  # A whole mean may come out a hair short as a float.
