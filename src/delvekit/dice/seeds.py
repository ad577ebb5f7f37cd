"""Seeds for those who give none. This is the only chance in Delvekit that cannot be replayed."""

from random import SystemRandom

from delvekit.dice.sources import SeededRolls
from delvekit.dice.term import Rolls


def fresh_seed() -> int:
    """A seed that is short enough to type back in, and for JavaScript to hold exactly."""
    return SystemRandom().getrandbits(32)


def rolls_from(seed: int | None, rolls: Rolls | None) -> Rolls:
    """The dice for a call that takes a `seed` or `rolls`, or neither."""
    if rolls is not None:
        return rolls
    return SeededRolls(fresh_seed() if seed is None else seed)
