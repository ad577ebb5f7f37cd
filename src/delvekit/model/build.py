"""The slow-changing half of an actor: what it is, has learnt and wears."""

from __future__ import annotations

from dataclasses import dataclass, field

from delvekit.dice import Rolls
from delvekit.model.action import Action
from delvekit.model.carrier import Carrier
from delvekit.model.definitions import CharacterClass, Creature, Passive, Race
from delvekit.model.effect import REMEMBERED_VARIANTS
from delvekit.model.item import Item
from delvekit.stats import UNIT, Bearer, Bonus, Grant, Sheet, StatusBonus, Traits, World, slots
from delvekit.stats.bonus import AFTER


@dataclass(eq=False, kw_only=True)
class Build:
    """Never altered once made, so copies of an actor share it: use `dataclasses.replace`."""

    creature: Creature
    race: Race | None
    bases: dict[str, int] = field(default_factory=dict)  # in place of the creature's
    levels: dict[CharacterClass, int] = field(default_factory=dict)  # the latest taken comes last
    learnt: tuple[Passive, ...] = ()
    equipment: dict[str, Item] = field(default_factory=dict)  # by slot
    permanent_wounds: int = 0
    rolled: dict[str, tuple[StatusBonus, ...]] = field(default_factory=dict)  # as in `carriers`

    def passives(self) -> list[Passive]:
        found = [*self.creature.passives, *(self.race.passives if self.race else ()), *self.learnt]
        for taken, levels in self.levels.items():
            found.extend(passive for level, passive in taken.passives if level <= levels)
        return list(dict.fromkeys(found))

    def actions(self) -> list[Action]:
        """What it wields comes first, since the first action is the default and the counter."""
        found = [action for item in self.equipment.values() for action in item.type.actions]
        found.extend(self.creature.actions)
        for taken, levels in self.levels.items():
            found.extend(action for level, action in taken.actions if level <= levels)
        return list(dict.fromkeys([*found, *(self.race.actions if self.race else ())]))

    def primes(self) -> set[str]:
        return {*self.creature.primes, *(name for c in self.levels for name in c.abilities)}

    def carriers(self) -> dict[str, Carrier]:
        """Every carrier but equipment, whose random bonuses go with the item."""
        found = {"creature": self.creature.carrier}
        if self.race is not None:
            found["race"] = self.race.carrier
        found.update({f"class:{taken.id}": taken.carrier for taken in self.levels})
        found.update({f"passive:{passive.id}": passive.carrier for passive in self.passives()})
        return found

    def roll_new(self, rolls: Rolls) -> dict[str, tuple[StatusBonus, ...]]:
        """`rolled`, with the random bonuses of carriers that have had none rolled yet."""
        rolled = dict(self.rolled)
        for key, carrier in self.carriers().items():
            if carrier.random is not None and key not in rolled:
                rolled[key] = carrier.roll(rolls)
        return rolled

    def sheet(self, traits: Traits, world: World) -> Sheet:
        """Builds that turn out alike share one, and with it all that is remembered there."""
        worn = [(item.type, item.random_bonuses) for item in self.equipment.values()]
        parts = (*self.bases.items(), *self.levels.items(), *self.rolled.items(), *worn)
        key = (self.race, self.learnt, self.permanent_wounds, parts)
        variants = self.creature.variants
        sheet = variants.get(key)
        if sheet is None:
            if len(variants) >= REMEMBERED_VARIANTS:
                variants.clear()
            sheet = variants[key] = self._new_sheet()
        carriers = [*self.carriers().values(), *(kind.carrier for kind, _ in worn)]
        user = Bearer(sheet, traits, world)
        filled = [bonus for carrier in carriers for bonus in carrier.filled(user)]
        return sheet.plus_all([Grant("", filled)]) if filled else sheet

    def _new_sheet(self) -> Sheet:
        sheet = self.creature.sheet
        vocabulary = sheet.vocabulary
        if self.race is not None and self.race is not self.creature.ancestry:
            sheet = sheet.with_bases(self.race.stats)
        if self.bases:
            sheet = sheet.with_bases(self.bases)
        held = [(carrier, self.rolled.get(key, ())) for key, carrier in self.carriers().items()]
        held += [(item.type.carrier, item.random_bonuses) for item in self.equipment.values()]

        own = [bonus for carrier, rolled in held for bonus in carrier.rolled(rolled, vocabulary)]
        for taken, levels in self.levels.items():
            source = f"{taken.name} {levels}"
            own.extend(
                Bonus(vocabulary.place(stat), int(gain * levels * UNIT), source=source)
                for stat, gain in taken.per_level.items()
            )
        if self.permanent_wounds:
            loss = -self.permanent_wounds * UNIT
            own.append(Bonus(slots.MAX_HP, loss, operation=AFTER, source="Permanent wounds"))

        return sheet.plus_all([*(carrier.grant for carrier, _ in held), Grant("", own)])
