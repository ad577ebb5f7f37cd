"""The one record that status bonuses, label modifiers and conditions all become."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Final

from delvekit.dice import Dice
from delvekit.stats import slots

if TYPE_CHECKING:
    from delvekit.stats.gates import Gate

# Amounts are whole ten-thousandths, which keeps arithmetic exact without fractions.
UNIT: Final = 10_000

FLAT: Final = 0
PERCENT: Final = 1
MULTIPLY: Final = 2  # a percent in multiply mode
FACTOR: Final = 3
AFTER: Final = 4  # added once the rest is rounded, as permanent wounds are
OPERATIONS: Final = ("flat", "percent", "multiply", "factor", "after")


@dataclass(eq=False)
class Bonus:
    """A change to one stat. Never altered once made: use `dataclasses.replace`."""

    stat: int
    amount: int = 0  # in UNITs
    dice: Dice | None = None  # rolled and added to the amount, in whole points
    operation: int = FLAT
    type: str = ""  # of one type only the largest counts
    only: int = 0  # descriptor bits, of which the roll must have one
    unless: int = 0  # descriptor bits, of which it must have none
    deals: int = 0  # what DMG, DMGO and DMGTYPE deal, from `Vocabulary.damage_bits`
    subject: str = ""  # a defence modifier's attribute, a mark, or an effect's id
    gates: tuple[Gate, ...] = ()
    targetable: bool = False
    conditions: tuple[str, ...] = ()  # the conditions that it is part of, outermost first
    source: str = ""
    effect: int = 0  # the number of the applied effect that gives it, if that is personal
    secret: bool = False  # only the GM may see it
    rolled: int | None = None  # what `dice` showed, on a copy made for one roll

    def behind(self, *gates: Gate) -> Bonus:
        """The same bonus, which must also pass these gates."""
        return replace(self, gates=self.gates + gates) if gates else self


class Grant:
    """The bonuses that one source gives. Sheets remember grants by identity, so share them."""

    def __init__(self, source: str, bonuses: Iterable[Bonus], *, shared: bool = True) -> None:
        """One that few will bear is not `shared`, so that no sheet is kept for it alone."""
        self.source = source
        self.bonuses = tuple(b if b.source else replace(b, source=source) for b in bonuses)
        self.shared = shared


def mark(subject: str) -> Bonus:
    """A fact about its bearer that gates can ask for. A condition's is its lower-case name."""
    return Bonus(slots.MARKS, subject=subject)


def custom(text: str) -> str:
    """The mark of a label's component, which `CUSTOM (text)` asks for."""
    return "custom:" + " ".join(text.casefold().split())


def immune_to_condition(name: str) -> str:
    """The mark that keeps a condition off its bearer."""
    return "immune:" + name.casefold()


def is_immunity(mark: str) -> bool:
    return mark.startswith(("immune:", "remove:"))


def immune_to_effect(effect: str) -> str:
    """The mark of an auto effect's Remove."""
    return "remove:" + effect
