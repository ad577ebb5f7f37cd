"""Whoever has a sheet, and the one pipeline through which its stats are read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Final

from delvekit.dice import Formula, Rolls
from delvekit.dice.expression import divide
from delvekit.stats import slots
from delvekit.stats.bonus import FACTOR, FLAT, MULTIPLY, PERCENT, UNIT, Bonus
from delvekit.stats.breakdown import Breakdown, Line, exact
from delvekit.stats.gates import whole_words
from delvekit.stats.sheet import Sheet, Stack
from delvekit.stats.stacking import applies, thrown
from delvekit.stats.vocabulary import Stat

WHOLE: Final = 100 * UNIT  # a hundred percent


class World:
    """What a template's conditions may ask about the game."""

    def __init__(self, difficulty: str = "normal", flags: Iterable[str] = ()) -> None:
        self._difficulty = difficulty
        self.flags = set(flags)

    @property
    def difficulty(self) -> str:
        """Fixed for the life of a world, though its flags may change."""
        return self._difficulty


class Traits:
    """What a bearer is, for gates and defence modifiers."""

    def __init__(
        self, name: str, race: str = "", type: str = "", size: str = "", alignment: str = ""
    ) -> None:
        self.name = name
        self.race = race
        self.type = type
        self.size = size.casefold()
        self.alignment = alignment
        self.kin = f"{whole_words(race)}|{whole_words(name)}"
        self.type_words = whole_words(type)
        self.alignment_words = whole_words(alignment)
        unnumbered = " ".join(["#" if word.isdigit() else word for word in self.kin.split()])
        self.likeness = f"{unnumbered}|{race}|{type}|{size}|{alignment}"  # Orc 1 is like Orc 2
        self.attributes = tuple(dict.fromkeys(t.casefold() for t in (race, type, size) if t))

    def named(self, name: str) -> Traits:
        return Traits(name, self.race, self.type, self.size, self.alignment)


class Bearer:
    # An actor has more attributes than CPython keeps inline, unless they are slots.
    __slots__ = ("_proved", "hp", "id", "max_hp", "measuring", "sheet", "traits", "world")

    def __init__(self, sheet: Sheet, traits: Traits, world: World) -> None:
        self.id = 0
        self.sheet = sheet
        self.traits = traits
        self.world = world
        self.hp = 0
        self.max_hp = 0
        self.measuring = False  # its maximum HP is being read, so its health is not known
        self._proved: set[str] | None = None

    def read(
        self, place: int, other: Bearer | None = None, words: int = 0, rolls: Rolls | None = None
    ) -> int:
        """A stat, against another actor, for a roll with these descriptor bits.

        Without `rolls`, a bonus's dice add nothing.
        """
        stack = self.sheet.stacks[place]
        if stack.known:
            return stack.value
        if place == slots.MAX_HP and not self.measuring:
            with self._measuring():
                return self.read(place, other, words, rolls)
        value = _whole(self._total(stack, other, words, "", rolls, None))
        if stack.limited:
            value = _clamp(stack.stat, value)
        if stack.steady:
            stack.value = value
            stack.known = True
        return value

    def trace(
        self,
        place: int,
        other: Bearer | None = None,
        words: int = 0,
        rolls: Rolls | None = None,
        subject: str = "",
    ) -> Breakdown:
        """What `read` gives, and why."""
        stack = self.sheet.stacks[place]
        if stack.breakdown is not None and (
            stack.steady or (stack.breakdown_words == words and not subject)
        ):
            return stack.breakdown
        if place == slots.MAX_HP and not self.measuring:
            with self._measuring():
                return self.trace(place, other, words, rolls)
        lines: list[Line] = []
        total = _whole(self._total(stack, other, words, subject, rolls, lines))
        value = _clamp(stack.stat, total)
        formula = stack.formula
        inputs = () if formula is None else formula.names
        breakdown = Breakdown(
            stat=stack.stat.name,
            value=value,
            base=(
                exact(stack.flat_base, UNIT)
                if formula is None
                else self._evaluate(formula, other, words)
            ),
            lines=tuple(lines),
            formula="" if formula is None else str(formula),
            inputs=tuple(self.trace(self.sheet.vocabulary.place(n), other, words) for n in inputs),
            unclamped=None if value == total else total,
        )
        if stack.steady or (stack.impersonal and not subject):
            stack.breakdown, stack.breakdown_words = breakdown, words
        return breakdown

    def exactly(self, place: int, other: Bearer | None, words: int, subject: str = "") -> Fraction:
        """A stat before it is rounded, for a modifier that goes on to scale something else."""
        stack = self.sheet.stacks[place]
        total = self._total(stack, other, words, subject, None, None)
        limited = _clamp(stack.stat, _whole(total))
        return Fraction(total[0], total[1]) if limited == _whole(total) else Fraction(limited)

    @contextmanager
    def _measuring(self) -> Iterator[None]:
        self.measuring = True
        try:
            yield
        finally:
            self.measuring = False

    def _total(
        self,
        stack: Stack,
        other: Bearer | None,
        words: int,
        subject: str,
        rolls: Rolls | None,
        lines: list[Line] | None,
    ) -> tuple[int, int, int]:
        """(base + flat) x (1 + percents) x each multiplier as a ratio, and what is added after."""
        flat = stack.folded if lines is None else stack.flat_base
        percent = after = 0
        above = below = 1
        for rivals in stack.open if lines is None else stack.rivalries:
            bonus = rivals.winner(self, other, words, subject, rolls)
            if bonus is not None:
                if rivals.has_dice:
                    bonus = thrown(bonus, rolls)
                if bonus.operation == FLAT:
                    flat += bonus.amount
                elif bonus.operation == PERCENT:
                    percent += bonus.amount
                elif bonus.operation == MULTIPLY:
                    above, below = above * (WHOLE + bonus.amount), below * WHOLE
                elif bonus.operation == FACTOR:
                    above, below = above * bonus.amount, below * UNIT
                else:
                    after += bonus.amount // UNIT
            if lines is not None:
                lines.extend(rivals.lines(bonus, self, other, words, subject))
        if stack.formula is not None:
            base = self._evaluate(stack.formula, other, words)
            flat = flat * base.denominator + base.numerator * UNIT
            below *= base.denominator
        if percent != 0:
            above, below = above * (WHOLE + percent), below * WHOLE
        return flat * above, UNIT * below, after

    def _evaluate(self, formula: Formula, other: Bearer | None, words: int) -> Fraction:
        vocabulary = self.sheet.vocabulary
        return formula.evaluate(
            lambda name: self.read(vocabulary.place(name), other, words), vocabulary.modifier
        )

    def listed(self, place: int, other: Bearer | None = None, words: int = 0) -> list[Bonus]:
        """The bonuses that count now, on a stat that is listed and not summed."""
        found: list[Bonus] = []
        for rivals in self.sheet.stacks[place].rivalries:
            bonus = rivals.winner(self, other, words, "", None)
            if bonus is not None:
                found.append(bonus)
        return found

    def marks(self, other: Bearer | None = None) -> set[str]:
        """Its conditions, label components and immunities. Do not change the set."""
        sheet = self.sheet
        if not sheet.gated_marks:
            return sheet.sure_marks
        if self._proved is not None:
            return self._proved
        # Gates see only what is proved so far, so those that only satisfy each other stay false.
        proved = self._proved = set(sheet.sure_marks)
        try:
            count = -1
            while count < len(proved):
                count = len(proved)
                for bonus in sheet.gated_marks:
                    if bonus.subject not in proved and applies(bonus, self, other, 0):
                        proved.add(bonus.subject)
        finally:
            self._proved = None
        return proved

    def level(self) -> int:
        return self.read(slots.LEVEL)

    def modifier(self, ability: str, other: Bearer | None = None) -> int:
        """An ability's modifier."""
        vocabulary = self.sheet.vocabulary
        return vocabulary.modifier(self.read(vocabulary.place(ability), other))


def _whole(total: tuple[int, int, int]) -> int:
    """The one rounding. What comes after it never takes a stat below 1."""
    value = divide(total[0], total[1])
    return value if total[2] == 0 else max(value + total[2], min(value, 1))


def _clamp(stat: Stat, value: int) -> int:
    if stat.minimum is not None and value < stat.minimum:
        return stat.minimum
    if stat.maximum is not None and value > stat.maximum:
        return stat.maximum
    return value
