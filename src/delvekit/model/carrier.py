"""What creatures, races, classes, items, passives and effects all have: bonuses to give."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from delvekit.dice import Rolls
from delvekit.labels import Label
from delvekit.stats import Bearer, Bonus, Grant, RandomSet, StatusBonus, Vocabulary


class Carrier:
    """`bonuses` are compiled status bonuses, with templates' gates already on them.

    Auto, attack and defence effects are bonuses too, on the stats of those names, with the effect's
    id as `subject` and the chance as `amount`. An auto effect's Remove is the mark
    `immune_to_effect(id)`.
    """

    def __init__(
        self,
        source: str,
        bonuses: Iterable[Bonus] = (),
        labels: Iterable[Label] = (),
        random: RandomSet | None = None,
    ) -> None:
        self.source = source
        self.bonuses = tuple(bonuses)
        self.labels = tuple(labels)
        self.random = random
        # Ability tags cannot be compiled until there is someone to read them from.
        self.personal = tuple(label for label in self.labels if label.personal)
        fixed = [b for label in self.labels if not label.personal for b in self.named(label)]
        self.grant = Grant(source, [*self.bonuses, *fixed])

    def named(self, label: Label) -> list[Bonus]:
        """A label's bonuses, under its own description if it has one."""
        source = self.source if label.name == label.canonical else label.name
        return [replace(bonus, source=source) for bonus in label.bonuses()]

    def filled(self, user: Bearer) -> list[Bonus]:
        """The bonuses of its labels with ability tags."""
        return [bonus for label in self.personal for bonus in self.named(label.filled(user))]

    def roll(self, rolls: Rolls) -> tuple[StatusBonus, ...]:
        """The random bonuses of a new instance."""
        return () if self.random is None else tuple(self.random.roll(rolls))

    def rolled(self, bonuses: Iterable[StatusBonus], vocabulary: Vocabulary) -> list[Bonus]:
        """An instance's random bonuses, as records."""
        source = f"{self.source}, rolled"
        return [replace(b, source=source) for each in bonuses for b in each.compile(vocabulary)]
