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

REMEMBERED_PAIRINGS: Final = 4096


class Terms:
    """Each half is reckoned when it is first needed, since a miss must use nothing up."""

    def __init__(self) -> None:
        self.aim: Aim | None = None
        self.shares: list[Share] | None = None


class Pairing:
    """The terms for each of healthy, wounded and bloodied against each of those."""

    def __init__(self) -> None:
        self.plain = [Terms() for _ in range(9)]
        self.explained = [Terms() for _ in range(9)]


def terms(attacker: Actor, means: object, target: Actor, explained: bool) -> Terms:
    """The terms for an action, or some other means of harm: remembered ones, where that is safe."""
    if attacker.profile is None or target.profile is None:
        return Terms()
    key = (attacker.profile, means, target.profile)
    remembered = attacker.ruleset.pairings
    pairing = remembered.get(key)
    if not isinstance(pairing, Pairing):
        if len(remembered) >= REMEMBERED_PAIRINGS:
            remembered.clear()
        pairing = remembered[key] = Pairing()
    mine, theirs = attacker.hp, target.hp
    health = (0 if mine >= attacker.max_hp else 3 if mine + mine > attacker.max_hp else 6) + (
        0 if theirs >= target.max_hp else 1 if theirs + theirs > target.max_hp else 2
    )
    return pairing.explained[health] if explained else pairing.plain[health]
