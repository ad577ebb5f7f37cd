"""Definitions, as a pack gives them, and the live actors that are made from them."""

from delvekit.model.action import Action, DamagePart, Rider, WoundResolution
from delvekit.model.actor import FOES, PARTY, Actor
from delvekit.model.carrier import Carrier
from delvekit.model.definitions import (
    CharacterClass,
    Creature,
    Encounter,
    ItemType,
    Library,
    Loot,
    Passive,
    Race,
)
from delvekit.model.effect import AppliedEffect, Duration, Effect, Save
from delvekit.model.item import Inventory, Item, Purse
from delvekit.model.ruleset import Checks, Mortality, Ruleset, ToHit
from delvekit.model.snapshot import MissingContent, dump_actor, dump_item, load_actor, load_item
from delvekit.model.spawning import Roster, muster, new_character, spawn

__all__ = [
    "FOES",
    "PARTY",
    "Action",
    "Actor",
    "AppliedEffect",
    "Carrier",
    "CharacterClass",
    "Checks",
    "Creature",
    "DamagePart",
    "Duration",
    "Effect",
    "Encounter",
    "Inventory",
    "Item",
    "ItemType",
    "Library",
    "Loot",
    "MissingContent",
    "Mortality",
    "Passive",
    "Purse",
    "Race",
    "Rider",
    "Roster",
    "Ruleset",
    "Save",
    "ToHit",
    "WoundResolution",
    "dump_actor",
    "dump_item",
    "load_actor",
    "load_item",
    "muster",
    "new_character",
    "spawn",
]
