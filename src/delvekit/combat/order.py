"""Who is who, and who goes first."""

from __future__ import annotations

from functools import partial
from typing import Final

from delvekit.combat.events import Event, InitiativeRolled
from delvekit.combat.resolver import Resolver
from delvekit.errors import DelvekitError, LimitError
from delvekit.model import FOES, PARTY, Actor

MAX_COMBATANTS: Final = 10_000
_TIES: Final = 1 << 14
_PLACES: Final = 1 << 14


def enlist(party: list[Actor], foes: list[Actor]) -> list[Actor]:
    """Everyone, each with a side and an id that nobody else has."""
    actors = party + foes
    if not party or not foes:
        raise DelvekitError("A fight needs someone on each side.")
    if len(actors) > MAX_COMBATANTS:
        raise LimitError(f"That is {len(actors)} combatants; the limit is {MAX_COMBATANTS}.")
    ruleset = actors[0].ruleset
    last = place = 0
    rising = True
    for actor in actors:
        if actor.ruleset is not ruleset:
            raise DelvekitError(f"{actor.name} comes from another pack. Spawn all from one.")
        actor.side = PARTY if place < len(party) else FOES
        rising = rising and actor.id > last
        last = actor.id
        place += 1  # noqa: SIM113 (enumerate would allocate)
    if not rising:
        _identify(actors)
    return actors


def _identify(actors: list[Actor]) -> None:
    if len(set(actors)) < len(actors):
        raise DelvekitError("One actor is in the fight twice. Spawn one for each place.")
    taken = {0}
    fresh = max(actor.id for actor in actors)
    for actor in actors:
        if actor.id in taken:
            actor.id = fresh = fresh + 1
        taken.add(actor.id)


def roll_initiative(resolver: Resolver, actors: list[Actor]) -> list[Actor]:
    """The actors from the highest initiative down, with ties broken at random."""
    keys: list[int] = []
    log = resolver.log
    start = 0 if log is None else len(log)
    for actor in actors:
        total = resolver.initiative(actor) if actor.hp > 0 else 0
        # Whole numbers sort far faster than tuples.
        keys.append((resolver.rolls.pick(_TIES) - (total * _TIES)) * _PLACES + len(keys))
    keys.sort()
    order = [actors[key % _PLACES] for key in keys]
    if log is not None:  # Told in turn order, since the totals alone do not show how ties fell.
        places = {actor.id: place for place, actor in enumerate(order)}
        log[start:] = sorted(log[start:], key=partial(_place, places))
    return order


def _place(places: dict[int, int], event: Event) -> int:
    return places[event.actor.id] if isinstance(event, InitiativeRolled) else len(places)
