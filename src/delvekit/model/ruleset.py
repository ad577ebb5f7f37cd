"""The numbers that tell the one resolver which game it is playing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final

from delvekit.dice import Dice
from delvekit.labels import parse_label
from delvekit.model.action import DamagePart
from delvekit.model.carrier import Carrier
from delvekit.model.definitions import Creature, Library
from delvekit.model.effect import Effect
from delvekit.stats import Sheet, Vocabulary
from delvekit.stats.vocabulary import Pool

REMEMBERED_LABELS: Final = 256


@dataclass(eq=False, kw_only=True)
class ToHit:
    """Rolling under, a hit is roll <= base + attack - defence.

    Rolling over, it is roll + attack >= base + defence.
    """

    low: int
    high: int
    under: bool
    melee_defence: str
    ranged_defence: str
    base: int = 0
    extremes: bool = False  # the best face always hits, and the worst always misses
    critical_faces: int = 0  # this many of the best faces are a critical, if they hit
    critical_dice: bool = False  # a critical rolls the dice again, and does not double the total
    hit_chance_per_point: int = 1
    cover: tuple[int, ...] = ()  # the defence that each degree of cover on a map gives


@dataclass(eq=False, kw_only=True)
class Checks:
    """die + modifier + level, at or over the target plus the challenge level.

    Where the ruleset has a stat `<ability>_save`, a save adds that and not modifier + level.
    """

    die: int = 20
    prime: int = 12
    other: int = 18
    add_level: bool = True


@dataclass(eq=False, kw_only=True)
class Mortality:
    """What befalls characters, though not monsters. Soul is the pool of that name, if any."""

    soul_per_death: int = 5
    wounds_per_critical: int = 1
    wounds_per_revival: int = 3


class Ruleset:
    """Three stats are read only if a ruleset has them: `advantage`, `advantage_against` and
    `save_advantage`. Above 0 the die is rolled twice and the better counts; below 0, the worse.
    """

    def __init__(
        self,
        name: str,
        vocabulary: Vocabulary,
        *,
        to_hit: ToHit,
        initiative: Dice,
        checks: Checks | None = None,
        mortality: Mortality | None = None,
        max_rounds: int = 100,
        escape_base: int = 50,
        formations: dict[str, tuple[int, ...]] | None = None,
        tactics: dict[str, Callable[[Any], Any]] | None = None,
    ) -> None:
        """A formation is the front row's size for sides of 1, 2, 3... `tactics` are a program's."""
        self.name = name
        self.vocabulary = vocabulary
        self.to_hit = to_hit
        self.initiative = initiative
        self.checks = checks or Checks()
        self.mortality = mortality or Mortality()
        self.max_rounds = max_rounds
        self.escape_base = escape_base
        self.formations = formations or {}
        self.tactics = tactics or {}
        self.library = Library()  # filled in by the loader

        self.sheet = Sheet.blank(vocabulary)
        self.melee_defence = vocabulary.place(to_hit.melee_defence)
        self.ranged_defence = vocabulary.place(to_hit.ranged_defence)
        self.advantage = vocabulary.places.get("advantage", -1)
        self.advantage_against = vocabulary.places.get("advantage_against", -1)
        self.hp: Pool = vocabulary.pools["hp"]
        self.pools: list[Pool] = [pool for pool in vocabulary.pools.values() if pool is not self.hp]
        self.pool_places = {pool.name: place for place, pool in enumerate(self.pools)}
        self._bare_damage: dict[int, DamagePart] = {}
        self._typed_effects: dict[str, Effect] = {}

    def typed_effect(self, label: str) -> Effect:
        """The effect that is only this label. It is the same for all, so they can share sheets."""
        effect = self._typed_effects.get(label)
        if effect is None:
            if len(self._typed_effects) >= REMEMBERED_LABELS:
                self._typed_effects.clear()
            effect = self._typed_effects[label] = Effect.of(parse_label(label, self.vocabulary))
        return effect

    def bare_damage(self, bits: int) -> DamagePart:
        """A damage part with no dice of its own, for a DMG or DMGO to fill."""
        part = self._bare_damage.get(bits)
        if part is None:
            words = [w for w in self.vocabulary.spell(bits) if w in self.vocabulary.damage_words]
            part = self._bare_damage[bits] = DamagePart(self.vocabulary, words, None)
        return part

    def nobody(self, name: str = "") -> Creature:
        """A creature with only the defaults: a trap's stand-in, or a new character's start."""
        return Creature(id="", name=name, ruleset=self, carrier=Carrier(name), sheet=self.sheet)
