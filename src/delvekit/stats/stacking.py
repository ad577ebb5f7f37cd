"""Which bonuses count: the gates, then the rule that only the largest of a type does."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from delvekit.dice import Rolls
from delvekit.stats.bonus import FACTOR, FLAT, OPERATIONS, UNIT, Bonus
from delvekit.stats.breakdown import Line, exact
from delvekit.stats.gates import Watch

if TYPE_CHECKING:
    from delvekit.stats.bearer import Bearer


class Rivals:
    """Bonuses of which one at most counts, strongest first. An untyped bonus has no rival."""

    def __init__(self, bonuses: list[Bonus], penalties: bool = False) -> None:
        """Among `penalties`, the strongest is the lowest."""
        self.sign = -1 if penalties else 1
        self.bonuses = sorted(bonuses, key=lambda b: (-self.sign * _mean(b), _order(b)))
        self.has_dice = any(bonus.dice is not None for bonus in bonuses)
        self.steady = not self.has_dice and not any(
            bonus.gates or bonus.only or bonus.unless or bonus.subject for bonus in bonuses
        )
        self.contested = self.has_dice and len(bonuses) > 1
        self.foldable = self.steady and bonuses[0].operation == FLAT

    def winner(
        self, bearer: Bearer, other: Bearer | None, words: int, subject: str, rolls: Rolls | None
    ) -> Bonus | None:
        """The bonus that counts. Its dice are still to be thrown, unless they decided this."""
        if self.contested and rolls is not None:
            return self._contest(bearer, other, words, subject, rolls)
        for bonus in self.bonuses:
            if subject in ("", bonus.subject) and applies(bonus, bearer, other, words):
                return bonus
        return None

    def _contest(
        self, bearer: Bearer, other: Bearer | None, words: int, subject: str, rolls: Rolls
    ) -> Bonus | None:
        best: Bonus | None = None
        for bonus in self.bonuses:
            if subject in ("", bonus.subject) and applies(bonus, bearer, other, words):
                rival = thrown(bonus, rolls)
                if best is None or self.sign * rival.amount > self.sign * best.amount:
                    best = rival
        return best

    def lines(
        self, winner: Bonus | None, bearer: Bearer, other: Bearer | None, words: int, subject: str
    ) -> list[Line]:
        """A line for each rival, given the one that counted."""
        lines: list[Line] = []
        unplaced = winner
        for bonus in self.bonuses:
            if unplaced is not None and _same(bonus, unplaced):
                lines.append(line(unplaced))
                unplaced = None
                continue
            cause, detail = obstacle(bonus, bearer, other, words, subject)
            if not cause and winner is not None:
                cause, detail = "beaten", winner.source
            lines.append(line(bonus, cause, detail))
        return lines


def rank(bonuses: tuple[Bonus, ...], highest_only: bool, best_and_worst: bool) -> list[Rivals]:
    """Sort one stat's bonuses into rivalries, in an order that ignores how they were added."""
    ordered = sorted(bonuses, key=_order)
    if highest_only:
        return [Rivals(ordered)] if ordered else []
    rivalries: dict[tuple[int, str, str, bool, int], list[Bonus]] = {}
    for place, bonus in enumerate(ordered):
        penalty = best_and_worst and _mean(bonus) < (UNIT if bonus.operation == FACTOR else 0)
        key = (bonus.operation, bonus.type, bonus.subject, penalty, -1 if bonus.type else place)
        rivalries.setdefault(key, []).append(bonus)
    return [Rivals(rivals, key[3]) for key, rivals in rivalries.items()]


def applies(bonus: Bonus, bearer: Bearer, other: Bearer | None, words: int) -> bool:
    """Whether a bonus is meant for a roll with these descriptors, and passes its gates."""
    if (bonus.only != 0 and bonus.only & words == 0) or bonus.unless & words != 0:
        return False
    for gate in bonus.gates:  # noqa: SIM110 (a generator would allocate in the attack loop)
        if not gate.holds(bearer, other):
            return False
    return True


def obstacle(
    bonus: Bonus, bearer: Bearer, other: Bearer | None, words: int, subject: str
) -> tuple[str, str]:
    """The cause and detail of why `applies` says no, or two empty strings."""
    spell = bearer.sheet.vocabulary.spell
    if subject not in ("", bonus.subject):
        return "subject", bonus.subject
    if bonus.only and not bonus.only & words:
        return "only", ", ".join(spell(bonus.only))
    if bonus.unless & words:
        return "unless", ", ".join(spell(bonus.unless & words))
    for gate in bonus.gates:
        # Explaining a loser must not use it up.
        if gate.skipping if isinstance(gate, Watch) else not gate.holds(bearer, other):
            return gate.cause, gate.text
    return "", ""


def thrown(bonus: Bonus, rolls: Rolls | None) -> Bonus:
    """The bonus with its dice, if it has any still to throw, added to its amount."""
    if bonus.dice is None or bonus.rolled is not None or rolls is None:
        return bonus
    rolled = bonus.dice.roll(rolls)
    return replace(bonus, amount=bonus.amount + rolled * UNIT, rolled=rolled)


def line(bonus: Bonus, cause: str = "", detail: str = "") -> Line:
    return Line(
        source=bonus.source,
        operation=OPERATIONS[bonus.operation],
        amount=exact(bonus.amount, UNIT),
        # A condition keeps from stacking by being a bonus type of its own.
        type="" if bonus.conditions else bonus.type,
        dice="" if bonus.dice is None else str(bonus.dice),
        rolled=bonus.rolled,
        cause=cause,
        detail=detail,
        condition=bonus.conditions[-1] if bonus.conditions else "",
        effect=bonus.effect,
        secret=bonus.secret,
    )


def _mean(bonus: Bonus) -> float:
    return bonus.amount + (0.0 if bonus.dice is None else bonus.dice.mean * UNIT)


def _order(bonus: Bonus) -> tuple[int, bool, str, str, int, str]:
    # Between equals, one that would not be used up goes first.
    watched = any(isinstance(gate, Watch) for gate in bonus.gates)
    return bonus.operation, watched, bonus.type, bonus.source, bonus.amount, str(bonus.dice)


def _same(bonus: Bonus, winner: Bonus) -> bool:
    if winner.rolled is None:
        return bonus is winner
    return bonus.dice is winner.dice and bonus.source == winner.source
