"""Gear and marching order, in the city or the maze."""

from delvekit.combat import front_row
from delvekit.errors import Refusal
from delvekit.game import commands, events
from delvekit.game.plans import Deed, Offer, Play, refuse, require_room
from delvekit.game.state import State, belongings, pick, pick_item
from delvekit.model import Actor, Item
from delvekit.packs.content import title


def _held(state: State, character: str, index: int, offer: Offer) -> tuple[Actor, Item]:
    actor = state.member(character)
    item = pick_item(belongings(actor), index)
    offer.label = item.name
    return actor, item


def require_loose(item: Item) -> None:
    if item.wearer is not None:
        raise Refusal("equipped", f"{item.name} is equipped. Take it off first.")


def equip(state: State, command: commands.Equip, offer: Offer) -> Deed:
    actor, item = _held(state, command.character, command.item, offer)
    worn = actor.build.equipment.get(item.type.slot)
    offer.effect = f"In place of {worn.name}" if worn else "Puts it on"
    if not item.identified:
        offer.effect += "; it may be cursed"
    elif item.cursed:
        offer.effect += "; it is cursed, and will not come off"
    refuse(actor.why_not_equip(item))
    return lambda play: put_on(play, actor, item)


def put_on(play: Play, actor: Actor, item: Item) -> None:
    """Wearing an item reveals it, since its wearer's numbers would name it anyway."""
    item.identified = True
    actor.equip(item)
    play.about(actor, events.Equipped, item.name, item.cursed)


def unequip(state: State, command: commands.Unequip, offer: Offer) -> Deed:
    actor, item = _held(state, command.character, command.item, offer)
    offer.effect = "Takes it off"
    refuse(actor.why_not_unequip(item))

    def deed(play: Play) -> None:
        actor.unequip(item)
        play.about(actor, events.Unequipped, item.name)

    return deed


def give(state: State, command: commands.Give, offer: Offer) -> Deed:
    giver, item = _held(state, command.character, command.item, offer)
    taker = state.member(command.to)
    offer.effect = f"{taker.name} carries it"
    require_loose(item)
    if taker is giver:
        raise Refusal("bad-target", f"{giver.name} already has it.")
    require_room(taker, item.copy(1))

    def deed(play: Play) -> None:
        taker.inventory.add(giver.inventory.take(item))
        play.about(giver, events.Gave, item.name, taker.name)

    return deed


def drop(state: State, command: commands.Drop, offer: Offer) -> Deed:
    actor, item = _held(state, command.character, command.item, offer)
    offer.effect = "It is gone for good"
    require_loose(item)

    def deed(play: Play) -> None:
        actor.inventory.take(item)
        play.about(actor, events.Dropped, item.name)

    return deed


def reorder(state: State, command: commands.Reorder, offer: Offer) -> Deed:
    actor, last = state.member(command.character), len(state.party) - 1
    offer.label = actor.name
    if not 0 <= command.place <= last:
        raise Refusal("no-such-place", f"The places in the party are 0 to {last}.")
    offer.effect = f"Marches at number {command.place + 1}"

    def deed(play: Play) -> None:
        state.party.remove(actor)
        state.party.insert(command.place, actor)
        play.about(actor, events.Reordered, command.place)

    return deed


def set_formation(state: State, command: commands.SetFormation, offer: Offer) -> Deed:
    ruleset, size = state.pack.ruleset, len(state.living)
    pick("formation", command.formation, ruleset.formations)
    front = front_row(ruleset, command.formation, size)
    offer.label, offer.effect = title(command.formation), f"{front} in front, {size - front} behind"

    def deed(play: Play) -> None:
        state.formation = command.formation
        play.tell(events.FormationChanged(command.formation, front))

    return deed
