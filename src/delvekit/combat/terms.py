"""The terms of a strike: all that the stats have to say, reckoned before the dice are thrown.

Sheets never change, so the same two profiles at the same health always come to the same terms.
They are therefore remembered, and a long simulation reads hardly any stat at all.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from delvekit.model import Actor

if TYPE_CHECKING:
    from delvekit.combat.hit import Aim
    from delvekit.combat.shares import Share

# For each profile, so that long runs use flat memory.
REMEMBERED_OPPONENTS: Final = 64


class Terms:
    """Each half is reckoned when it is first needed, since a miss must use nothing up."""

    def __init__(self) -> None:
        self.aim: Aim | None = None
        self.shares: list[Share] | None = None


class Pairing:
    """One profile's terms against another, by one means. Other means follow in a chain."""

    def __init__(self, means: object, rest: Pairing | None) -> None:
        self.means = means
        self.rest = rest
        # Healthy, wounded and bloodied against each of those; then the same again, explained.
        self.terms: list[Terms | None] = [None] * 18


def terms(attacker: Actor, means: object, target: Actor, explained: bool) -> Terms:
    """The terms for an action, or some other means of harm: remembered ones, where that is safe."""
    mine, theirs = attacker.profile, target.profile
    if mine is None or theirs is None:
        return Terms()
    pairing: Pairing | None = mine.remembered.get(theirs)
    while pairing is not None and pairing.means is not means:
        pairing = pairing.rest
    if pairing is None:
        if len(mine.remembered) >= REMEMBERED_OPPONENTS:
            mine.remembered.clear()
        pairing = mine.remembered[theirs] = Pairing(means, mine.remembered.get(theirs))

    place = 9 if explained else 0
    if attacker.hp < attacker.max_hp:
        place += 3 if attacker.hp * 2 > attacker.max_hp else 6
    if target.hp < target.max_hp:
        place += 1 if target.hp * 2 > target.max_hp else 2
    found = pairing.terms[place]
    if found is None:
        found = pairing.terms[place] = Terms()
    return found
