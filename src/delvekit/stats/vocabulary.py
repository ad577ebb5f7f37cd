"""The names that a ruleset gives to things, resolved once to indices and bits."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final

from delvekit.dice import Formula
from delvekit.errors import unknown
from delvekit.stats import slots
from delvekit.stats.bonus import Bonus

# A roll's circumstances are a set of descriptor words, one bit each. The engine knows these four.
MELEE: Final = 1
RANGED: Final = 2
PHYSICAL: Final = 4
NONLETHAL: Final = 8

ABILITIES: Final = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
UNTYPED: Final = "untyped"


@dataclass(eq=False)
class Stat:
    """A number on every sheet."""

    name: str
    base: int | Formula = 0
    minimum: int | None = None
    maximum: int | None = None
    range: str = ""  # "melee" or "ranged", if it is only ever read for that kind of attack


@dataclass(eq=False)
class Pool:
    """A current value under a stat's maximum. The numbers are places on a sheet."""

    name: str
    maximum: int
    loss: int  # the change modifier for negative changes
    gain: int


@dataclass(eq=False)
class DamageType:
    name: str
    resistance: str = ""  # the stat that is subtracted from it
    physical: bool = False
    tags: tuple[str, ...] = ()  # damage tags that it always carries


@dataclass(eq=False)
class Tag:
    """What a label's modifier, such as `ATK`, takes and feeds."""

    name: str
    stats: tuple[str, ...]
    value: str = "number"  # "dice", "number" or "none"
    descriptors: tuple[str, ...] = ()  # of "range", "ability", "damage" and "condition"
    targetable: bool = False
    amount: int = 1  # what it gives when it takes no value, as COVER1 and IMMUNE do
    bare_stats: tuple[str, ...] = ()  # fed with 1 instead when the number is left out
    deals: bool = False  # its damage types say what is dealt, not when it applies
    meaning: str = ""


@dataclass(eq=False)
class Condition:
    name: str
    label: str = ""  # may name other conditions
    bonuses: tuple[Bonus, ...] = ()  # what a label cannot say
    targetable: bool = False
    meaning: str = ""


@dataclass(eq=False)
class Terms:
    """The words that only labels use. Filled in after the stats, since conditions hold bonuses."""

    tags: dict[str, Tag] = field(default_factory=dict)
    conditions: dict[str, Condition] = field(default_factory=dict)  # by lower-case name
    bonus_types: tuple[str, ...] = ()
    creature_types: tuple[str, ...] = ()
    sizes: tuple[str, ...] = ()  # smallest first


class Vocabulary:
    """A ruleset's stats, pools and descriptor words.

    Besides the stats given, each pool gets `<pool>_loss` and `<pool>_gain` (its change modifiers),
    and each damage type and tag gets `<word>_modifier` (its attack modifier).
    """

    def __init__(
        self,
        stats: Iterable[Stat],
        *,
        pools: Mapping[str, str],
        damage_types: Iterable[DamageType],
        damage_tags: Iterable[str] = (),
        modifiers: Sequence[tuple[int, int]] = (),
        best_and_worst: bool = False,
    ) -> None:
        """`pools` maps each pool to its maximum's stat, and must hold "hp".

        `modifiers` are (lowest score, modifier) rows; past the last, two points give one more.
        """
        self.terms = Terms()
        self.best_and_worst = best_and_worst
        self.modifiers = sorted(modifiers)
        self.damage_types = {kind.name: kind for kind in damage_types}
        self.damage_words = tuple(
            dict.fromkeys([*self.damage_types, *damage_tags, "physical", "nonlethal"])
        )
        words = ["melee", "ranged", "physical", "nonlethal", *self.damage_words, *ABILITIES]
        self.words = {word: 1 << place for place, word in enumerate(dict.fromkeys(words))}

        named = {name: _core_stat(name) for name in slots.NAMES}
        for name in [f"{pool}_{way}" for pool in pools for way in ("loss", "gain")]:
            named[name] = Stat(name, 100, minimum=0)
        for name in [_modifier_name(word) for word in self.damage_words]:
            named[name] = Stat(name, 100)
        named.update({stat.name: stat for stat in stats})
        self.stats = list(named.values())
        self.places = {name: place for place, name in enumerate(named)}

        self.pools = {
            pool: Pool(
                pool, self.place(top), self.place(f"{pool}_loss"), self.place(f"{pool}_gain")
            )
            for pool, top in pools.items()
        }
        self.attack_modifiers = {
            word: self.place(_modifier_name(word)) for word in self.damage_words
        }
        self.modifier_bits = [(self.words[w], place) for w, place in self.attack_modifiers.items()]
        # The stats that change nothing at 100, where the rest change nothing at 0.
        self.percentages = {slots.DEFENCE_MODIFIER, *self.attack_modifiers.values()}
        self.percentages.update(p for pool in self.pools.values() for p in (pool.loss, pool.gain))
        self.wards = (*slots.HIGHEST_ONLY, *self.attack_modifiers.values())

    def place(self, stat: str) -> int:
        """Where a stat is on every sheet."""
        if stat not in self.places:
            raise unknown("stat", stat, self.places)
        return self.places[stat]

    def values(self) -> list[str]:
        """The stats that can have a base and take a status value bonus."""
        return [name for name, place in self.places.items() if place not in slots.LISTED]

    def bits(self, words: Iterable[str]) -> int:
        """Descriptor words as a set of bits, for `Bonus.only` and `Bonus.unless`."""
        bits = 0
        for word in words:
            if word not in self.words:
                raise unknown("descriptor", word, self.words)
            bits |= self.words[word]
        return bits

    def range_bits(self, place: int) -> int:
        """The descriptor that a stat is always read with, such as melee for parry."""
        reach = self.stats[place].range
        return self.bits([reach]) if reach else 0

    def damage_bits(self, words: Iterable[str]) -> int:
        """The bits that damage of these types and tags carries, the implied ones included."""
        bits = 0
        for word in words:
            if word not in self.damage_words:
                raise unknown("damage type", word, self.damage_words)
            bits |= self.words[word]
            if word in self.damage_types:
                kind = self.damage_types[word]
                bits |= self.bits(kind.tags) | (PHYSICAL if kind.physical else 0)
        return bits

    def spell(self, bits: int) -> tuple[str, ...]:
        """The words in a set of bits."""
        return tuple(word for word, bit in self.words.items() if bits & bit)

    def damage_type(self, bits: int) -> DamageType | None:
        """The first damage type in a set of bits."""
        for name, kind in self.damage_types.items():
            if bits & self.words[name]:
                return kind
        return None

    def modifier(self, score: int) -> int:
        """An ability score's modifier."""
        if not self.modifiers:
            return (score - 10) // 2
        top, best = self.modifiers[-1]
        if score >= top:
            return best + (score - top) // 2
        found = self.modifiers[0][1]
        for lowest, modifier in self.modifiers:
            if score >= lowest:
                found = modifier
        return found


def _modifier_name(word: str) -> str:
    return word.replace(" ", "_").replace("-", "_") + "_modifier"


def _core_stat(name: str) -> Stat:
    if name.endswith(("_factor", "_modifier")):
        return Stat(name, 100, minimum=0 if name.endswith("_factor") else None)
    if name == "level":
        return Stat(name, 1)
    reach = name.partition("_")[0]
    return Stat(name, range=reach if reach in ("melee", "ranged") else "")
