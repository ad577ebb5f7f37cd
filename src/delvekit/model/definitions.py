"""The things that a pack defines. Each `carrier` has the thing's name as its source."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from delvekit.dice import Dice, Formula
from delvekit.model.action import Action
from delvekit.model.carrier import Carrier
from delvekit.model.effect import Effect
from delvekit.stats import Sheet

if TYPE_CHECKING:
    from delvekit.model.ruleset import Ruleset


@dataclass(eq=False, kw_only=True)
class Passive:
    """A passive ability."""

    id: str
    name: str
    carrier: Carrier
    description: str = ""


@dataclass(eq=False, kw_only=True)
class Race:
    id: str
    name: str
    carrier: Carrier
    description: str = ""
    stats: dict[str, int | Formula] = field(default_factory=dict)  # a creature's own come first
    type: str = ""
    size: str = ""
    actions: tuple[Action, ...] = ()
    passives: tuple[Passive, ...] = ()


@dataclass(eq=False, kw_only=True)
class CharacterClass:
    """Its carrier counts once, however many levels are taken in it."""

    id: str
    name: str
    carrier: Carrier
    description: str = ""
    abilities: tuple[str, ...] = ()  # required to take it, and prime once taken
    per_level: dict[str, Fraction] = field(default_factory=dict)
    actions: tuple[tuple[int, Action], ...] = ()  # each with the class level that teaches it
    passives: tuple[tuple[int, Passive], ...] = ()


@dataclass(eq=False, kw_only=True)
class ItemType:
    id: str
    name: str
    carrier: Carrier  # counts while it is equipped
    description: str = ""
    slot: str = ""  # none: it cannot be equipped, and it stacks
    price: int = 0
    actions: tuple[Action, ...] = ()  # known while it is equipped
    use: Action | None = None  # using it spends it
    classes: tuple[str, ...] = ()  # who can equip it; none: anyone
    cursed: bool = False
    unidentified_name: str = ""


@dataclass(eq=False)
class Loot:
    item: ItemType
    chance: int = 100


@dataclass(eq=False, kw_only=True)
class Creature:
    id: str
    name: str
    ruleset: Ruleset
    carrier: Carrier
    sheet: Sheet  # `ruleset.sheet.with_bases(...)`, with its race's stats and then its own
    description: str = ""
    picture: str = ""
    race: str = ""
    ancestry: Race | None = None  # where the pack defines that race
    type: str = ""
    size: str = ""
    alignment: str = ""
    character_class: CharacterClass | None = None  # all of its levels are in this
    primes: tuple[str, ...] = ()
    actions: tuple[Action, ...] = ()
    passives: tuple[Passive, ...] = ()
    equipment: tuple[ItemType, ...] = ()
    inventory: tuple[ItemType, ...] = ()  # carried, so it can be stolen
    tactic: str = "best"
    experience: int = 0  # for defeating it
    gold: Dice | None = None
    loot: tuple[Loot, ...] = ()
    variants: dict[object, Sheet] = field(default_factory=dict)  # see `Build.sheet`


@dataclass(eq=False, kw_only=True)
class Encounter:
    id: str
    name: str
    party: tuple[Creature, ...]  # one for each individual
    foes: tuple[Creature, ...]
    description: str = ""
    formation: str = ""  # the party's, of the ruleset's; none: no rows
    foe_formation: str = ""
    map: str = ""


@dataclass(eq=False)
class Library:
    """A pack's definitions by id, which is how auto effects and snapshots name them."""

    effects: dict[str, Effect] = field(default_factory=dict)
    actions: dict[str, Action] = field(default_factory=dict)
    passives: dict[str, Passive] = field(default_factory=dict)
    races: dict[str, Race] = field(default_factory=dict)
    classes: dict[str, CharacterClass] = field(default_factory=dict)
    items: dict[str, ItemType] = field(default_factory=dict)
    creatures: dict[str, Creature] = field(default_factory=dict)
