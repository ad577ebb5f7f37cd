"""Every command is planned, then carried out.

A planner checks its command, fills in an `Offer`, and returns the `Deed` that does it. Only the
planner may refuse, and only the deed may change anything. So a refusal changes nothing, and a quote
is the very price that is paid.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from delvekit import combat
from delvekit.combat import Resolver
from delvekit.dice import Rolls
from delvekit.errors import Refusal
from delvekit.game.events import CharacterEvent, GameEvent
from delvekit.game.state import State, tag
from delvekit.model import Actor, Item

Event = GameEvent | combat.Event


@dataclass(slots=True)
class Offer:
    label: str = ""
    price: int = 0
    effect: str = ""


class Play:
    """One command as it is carried out: its dice, and what has happened so far."""

    def __init__(self, state: State, rolls: Rolls, explain: bool) -> None:
        self.rolls = rolls
        self.events: list[Event] = []
        # The resolver only ever appends, so it can share the list and keep everything in order.
        self.log = cast("list[combat.Event]", self.events) if explain else None
        self.resolver = Resolver(rolls, self.log)
        self.alive = state.living  # as of the last count

    def tell(self, event: GameEvent) -> None:
        self.events.append(event)

    def about(self, actor: Actor, kind: Callable[..., CharacterEvent], *details: object) -> None:
        self.events.append(kind(tag(actor.id), actor.name, *details))


Deed = Callable[[Play], None]


def refuse(refusal: Refusal | None) -> None:
    """Raise what one of the engine's `why_not` calls found, if anything."""
    if refusal is not None:
        raise refusal


def require_alive(actor: Actor) -> None:
    if actor.life != "alive":
        raise Refusal("not-alive", f"{actor.name} is {actor.life}.")


def require_able(actor: Actor) -> None:
    require_alive(actor)
    if not actor.can_act:
        raise Refusal("cannot-act", f"{actor.name} cannot act.")


def require_room(actor: Actor, item: Item) -> None:
    if not actor.inventory.can_add(item):
        raise Refusal("inventory-full", f"{actor.name} has no room for {item.name}.")
