"""Every stat of one bearer. A sheet never changes, so nothing cached on it can go stale."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final

from delvekit.dice import Formula
from delvekit.errors import DelvekitError
from delvekit.stats import slots
from delvekit.stats.bonus import UNIT, Bonus, Grant, immune_to_effect, is_immunity
from delvekit.stats.breakdown import Breakdown
from delvekit.stats.stacking import Rivals, rank
from delvekit.stats.vocabulary import Stat, Vocabulary

if TYPE_CHECKING:
    from delvekit.stats.bearer import Traits, World

# How many sheets may be remembered as following from one, so that long runs use flat memory.
REMEMBERED_SHEETS: Final = 500
REMEMBERED_LATELY: Final = 32  # sheets with personal effects, for each sheet without
FORMULA_DEPTH: Final = 20


class Stack:
    """One stat's base and bonuses."""

    def __init__(
        self, vocabulary: Vocabulary, place: int, base: int | Formula, bonuses: tuple[Bonus, ...]
    ) -> None:
        self.stat: Stat = vocabulary.stats[place]
        self.base = base
        self.formula: Formula | None = None if isinstance(base, int) else base
        self.bonuses = bonuses
        self.rivalries: list[Rivals] = (
            []
            if place == slots.MARKS
            else rank(bonuses, place in slots.HIGHEST_ONLY, vocabulary.best_and_worst)
        )
        self.empty = not bonuses
        self.idle = self.empty and base == (100 if place in vocabulary.percentages else 0)
        self.ungated = not any(bonus.gates for bonus in bonuses)
        self.has_dice = any(rivals.has_dice for rivals in self.rivalries)
        self.foreseeable = all(g.foreseeable for b in bonuses for g in b.gates) and not any(
            rivals.contested if place in slots.THROWN_LATE else rivals.has_dice
            for rivals in self.rivalries
        )
        self.flat_base = base * UNIT if isinstance(base, int) else 0
        self.limited = self.stat.minimum is not None or self.stat.maximum is not None

        # Flat bonuses that always count are added up once, here.
        self.open = [rivals for rivals in self.rivalries if not rivals.foldable]
        self.folded = self.flat_base + sum(
            rivals.bonuses[0].amount for rivals in self.rivalries if rivals.foldable
        )
        # A steady stat is the same in every situation: its first reading is kept.
        self.steady = all(rivals.steady for rivals in self.open)
        self.known = False
        self.value = 0
        # An impersonal one is the same whoever bears or faces it: its latest breakdown is kept.
        self.impersonal = self.ungated and not self.has_dice and self.formula is None
        self.breakdown: Breakdown | None = None
        self.breakdown_words = 0

    def subjects(self, traits: Traits) -> list[str]:
        """The attributes of a target that this defence modifier speaks of, or else one of none."""
        named = [each for each in traits.attributes if any(b.subject == each for b in self.bonuses)]
        return named or ["anyone"]


class Budget:
    """What is left of REMEMBERED_SHEETS for one family of sheets."""

    def __init__(self) -> None:
        self.left = REMEMBERED_SHEETS


class Profile:
    """Shared by all bearers whom no gate could tell apart, but by their health."""

    def __init__(self) -> None:
        self.remembered: dict[Profile, Any] = {}  # what the resolver has reckoned against others


class Sheet:
    def __init__(self, vocabulary: Vocabulary, stacks: list[Stack], budget: Budget) -> None:
        self.vocabulary = vocabulary
        self.stacks = stacks
        marks = stacks[slots.MARKS].bonuses
        self.sure_marks = {bonus.subject for bonus in marks if not bonus.gates}
        self.gated_marks = [bonus for bonus in marks if bonus.gates]
        self.governs_effects = not stacks[slots.AUTO_EFFECTS].empty or any(
            bonus.subject.startswith(immune_to_effect("")) for bonus in marks
        )
        # Most bearers have none of these, and the resolver skips the steps.
        self.warded = not all(stacks[place].idle for place in vocabulary.wards)
        self.has_upkeep = not (
            stacks[slots.ONGOING_DAMAGE].idle and stacks[slots.REGENERATION].idle
        )
        self.has_dice = any(stack.has_dice for stack in stacks)
        self.modifies_loss = not stacks[vocabulary.pools["hp"].loss].idle
        self.may_block = not stacks[slots.BLOCK_CHANCE].idle
        self.may_crit = not stacks[slots.CRITICAL_CHANCE].idle
        self.may_counter = not stacks[slots.COUNTER_CHANCE].idle
        self.may_be_confused = not stacks[slots.CONFUSED].idle
        self.may_be_helpless = not stacks[slots.HELPLESS].idle
        self.has_immunities = any(is_immunity(bonus.subject) for bonus in marks)
        self.maxima: object = None  # kept here by the first bearer to find them steady
        self._foreseeable = all(stack.foreseeable for stack in stacks)
        self._profiles: dict[tuple[str, str], Profile] = {}
        self._budget = budget
        self._next: dict[Grant, Sheet] = {}
        self._lately: dict[tuple[Grant, ...], Sheet] = {}

    def profile(self, traits: Traits, world: World) -> Profile | None:
        """None where a reading may depend on more than a profile, such as on dice or a flag."""
        if not self._foreseeable:
            return None
        key = (traits.likeness, world.difficulty)
        profile = self._profiles.get(key)
        if profile is None:
            profile = self._profiles[key] = Profile()
        return profile

    @staticmethod
    def blank(vocabulary: Vocabulary) -> Sheet:
        """The ruleset's defaults."""
        stacks = [Stack(vocabulary, i, stat.base, ()) for i, stat in enumerate(vocabulary.stats)]
        return _sheet(vocabulary, stacks, set(range(len(stacks))))

    def with_bases(self, bases: Mapping[str, int | Formula]) -> Sheet:
        """This sheet with other bases. Raises if a formula reads an unknown stat, or itself."""
        stacks = self.stacks.copy()
        for name, base in bases.items():
            place = self.vocabulary.place(name)
            stacks[place] = Stack(self.vocabulary, place, base, stacks[place].bonuses)
        return _sheet(self.vocabulary, stacks, {self.vocabulary.place(name) for name in bases})

    def plus(self, grant: Grant) -> Sheet:
        """This sheet with more bonuses."""
        sheet = self._next.get(grant)
        if sheet is None:
            sheet = self.plus_all([grant])
            if grant.shared and self._budget.left > 0:
                self._budget.left -= 1
                self._next[grant] = sheet
                sheet._budget = self._budget
        return sheet

    def plus_personal(self, grants: list[Grant], like: Sheet) -> Sheet:
        """`plus_all`, remembered for a short while, since a horde is given the same things."""
        key = tuple(grants)
        sheet = self._lately.get(key)
        if sheet is None:
            if len(self._lately) >= REMEMBERED_LATELY:
                self._lately.clear()
            sheet = self._lately[key] = self.plus_all(grants, like)
        return sheet

    def plus_all(self, grants: list[Grant], like: Sheet | None = None) -> Sheet:
        """This sheet with the bonuses of many grants, in one step that is not remembered.

        It borrows from a sheet that it is `like` the stacks that would come out the same.
        """
        added: dict[int, list[Bonus]] = {}
        for grant in grants:
            for bonus in grant.bonuses:
                added.setdefault(bonus.stat, []).append(bonus)
        stacks = self.stacks.copy()
        for place, bonuses in added.items():
            base, whole = stacks[place].base, stacks[place].bonuses + tuple(bonuses)
            known = (like or self).stacks[place]
            same = known.formula is None and known.base == base and known.bonuses == whole
            stacks[place] = known if same else Stack(self.vocabulary, place, base, whole)
        return _sheet(self.vocabulary, stacks, set(added))


def _sheet(vocabulary: Vocabulary, stacks: list[Stack], changed: set[int]) -> Sheet:
    """A sheet of these stacks, of which the `changed` ones are new."""
    done: set[int] = set()
    for place, stack in enumerate(stacks):
        if stack.formula is not None:
            _renew(vocabulary, stacks, [place], changed, done)
    return Sheet(vocabulary, stacks, Budget())


def _renew(
    vocabulary: Vocabulary, stacks: list[Stack], path: list[int], changed: set[int], done: set[int]
) -> None:
    """Give the formula stat at the end of `path` a fresh stack, if any that it reads is fresh."""
    place = path[-1]
    stack = stacks[place]
    if stack.formula is None or place in done:
        return
    if place in path[:-1]:
        cycle = " -> ".join(vocabulary.stats[i].name for i in path[path.index(place) :])
        raise DelvekitError(f"These formulas read each other: {cycle}. Give one a plain number.")
    if len(path) > FORMULA_DEPTH:
        raise DelvekitError(
            f"{vocabulary.stats[path[0]].name} is derived through too many formulas; "
            f"the limit is {FORMULA_DEPTH}."
        )
    inputs = [vocabulary.place(name) for name in stack.formula.names]
    for source in inputs:
        if stacks[source].formula is not None:
            _renew(vocabulary, stacks, [*path, source], changed, done)
    if place not in changed and not changed.isdisjoint(inputs):
        stack = stacks[place] = Stack(vocabulary, place, stack.base, stack.bonuses)
        changed.add(place)
    if place in changed:
        stack.steady = stack.steady and all(stacks[source].steady for source in inputs)
    done.add(place)
