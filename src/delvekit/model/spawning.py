"""Making actors from definitions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Final

from delvekit.dice import Rolls, SeededRolls
from delvekit.model.actor import Actor
from delvekit.model.build import Build
from delvekit.model.definitions import CharacterClass, Creature, Race
from delvekit.model.item import Item
from delvekit.model.ruleset import Ruleset
from delvekit.stats import Bearer, Traits, World

SEEDS: Final = 1 << 28


def spawn(creature: Creature, rolls: Rolls, name: str = "", world: World | None = None) -> Actor:
    """A new actor at full health, with every random bonus rolled."""
    traits = Traits(
        name or creature.name, creature.race, creature.type, creature.size, creature.alignment
    )
    world = world or World()
    levels: dict[CharacterClass, int] = {}
    if creature.character_class is not None:
        levels[creature.character_class] = Bearer(creature.sheet, traits, world).level()
    equipment = {kind.slot: Item.make(kind, rolls) for kind in creature.equipment}
    build = Build(creature=creature, race=creature.ancestry, levels=levels, equipment=equipment)
    actor = _born(build, traits, world, rolls)
    for kind in creature.inventory:
        item = Item.make(kind, rolls)
        if actor.inventory.can_add(item):
            actor.inventory.add(item)
        else:  # What a pack says that it carries, it carries.
            actor.inventory.items.append(item)
    if creature.gold is not None:
        actor.purse.gold = max(0, creature.gold.roll(rolls))
    return actor


def new_character(
    ruleset: Ruleset,
    name: str,
    race: Race,
    first_class: CharacterClass,
    scores: Mapping[str, int],
    rolls: Rolls,
    world: World | None = None,
    creature: Creature | None = None,
) -> Actor:
    """A first-level character. `scores` take the place of the race's, and those of `creature`'s."""
    creature = creature or ruleset.nobody()
    build = Build(creature=creature, race=race, bases=dict(scores), levels={first_class: 1})
    actor = _born(build, Traits(name, race.id, race.type, race.size), world or World(), rolls)
    actor.character = True
    return actor


def assemble(build: Build, traits: Traits, world: World) -> Actor:
    """An actor with this build, its pools still empty."""
    actor = Actor(build, build.sheet(traits, world), build.actions(), traits, world)
    actor.pools = (0,) * len(actor.ruleset.pools)
    for item in build.equipment.values():
        item.wearer = actor
    return actor


def _born(build: Build, traits: Traits, world: World, rolls: Rolls) -> Actor:
    actor = assemble(replace(build, rolled=build.roll_new(rolls)), traits, world)
    actor.seed = rolls.pick(SEEDS)
    actor.hp = actor.max_hp = 1
    actor.settle()
    actor.restore()
    return actor


def muster(creatures: Sequence[Creature], rolls: Rolls, world: World | None = None) -> list[Actor]:
    """An actor for each creature, numbered where there are several of a name."""
    return [
        spawn(creature, rolls, name, world)
        for creature, name in zip(creatures, _numbered(creatures), strict=True)
    ]


def _numbered(creatures: Sequence[Creature]) -> list[str]:
    totals = Counter(creature.name for creature in creatures)
    seen: Counter[str] = Counter()
    names: list[str] = []
    for creature in creatures:
        seen[creature.name] += 1
        name = creature.name
        names.append(f"{name} {seen[name]}" if totals[name] > 1 else name)
    return names


class Roster:
    """Both sides of an encounter, mustered again and again. Actors that never vary are copied."""

    def __init__(
        self, party: Sequence[Creature], foes: Sequence[Creature], world: World | None = None
    ) -> None:
        self._party_size = len(party)
        self._models = muster([*party, *foes], SeededRolls(0), world)
        for place, actor in enumerate(self._models):
            actor.id = place + 1
        self._varied = {actor.id for actor in self._models if _varies(actor)}

    def muster(self, rolls: Rolls) -> tuple[list[Actor], list[Actor]]:
        """A fresh party and fresh foes."""
        actors = [self._fresh(model, rolls) for model in self._models]
        return actors[: self._party_size], actors[self._party_size :]

    def _fresh(self, model: Actor, rolls: Rolls) -> Actor:
        if self._varied and model.id in self._varied:
            actor = spawn(model.creature, rolls, model.name, model.world)
            actor.id = model.id
            return actor
        actor = model.copy()
        gold = model.build.creature.gold
        if gold is not None:
            actor.purse.gold = max(0, gold.roll(rolls))
        return actor


def _varies(actor: Actor) -> bool:
    creature = actor.creature
    carriers = [
        *actor.build.carriers().values(),
        *(kind.carrier for kind in (*creature.equipment, *creature.inventory)),
    ]
    if actor.governed:
        carriers += [effect.carrier for effect in actor.ruleset.library.effects.values()]
    return any(carrier.random is not None for carrier in carriers)
