"""The inn, the market, the temple and the Wizard's Covenant."""

from delvekit.city.inn import MAX_DAYS
from delvekit.errors import Refusal, suggest
from delvekit.game import commands, events
from delvekit.game.camp import put_on, require_loose
from delvekit.game.plans import Deed, Offer, Play, refuse, require_alive, require_room
from delvekit.game.state import State, belongings, pick, pick_item
from delvekit.model import Actor, Item
from delvekit.narration.words import count

PASSING = ("rounds", "steps", "fight", "maze")
"""The durations that do not outlast a night's sleep, or the walk home."""


def rest(state: State, command: commands.Rest, offer: Offer) -> Deed:
    room, guests = pick("room", command.room, state.campaign.city.rooms), state.party
    offer.label = room.name
    if not guests:
        raise Refusal("no-party", "There is nobody in the party.")
    days = room.days_needed(guests) if command.days is None else command.days
    if command.days is None and not days:
        raise Refusal("nothing-to-heal", f"The {room.name} can do no more for anyone.")
    if not 1 <= days <= MAX_DAYS:
        raise Refusal("bad-days", f"A stay is at least 1 day, and the limit is {MAX_DAYS}.")
    price = offer.price = room.price(guests, days)
    offer.effect = f"{count(days, 'day')}: up to {room.recover * days} HP and MP each"
    if room.wounds:
        offer.effect += f", and {count(room.wounds * days, 'permanent wound')}"
    if price > state.purse.gold:
        affordable = count(room.affordable_days(guests, state.purse.gold), "day")
        cause = f"That stay costs {price} gold, and the party has {state.purse.gold}"
        raise Refusal("cannot-afford", f"{cause}: it can afford {affordable}.")

    def deed(play: Play) -> None:
        state.day += days
        play.tell(events.Rested(room.name, days, price))
        for guest in state.living:
            play.resolver.end_effects(guest, PASSING)
            hp, mp, wounds = guest.hp, guest.pool("mp"), guest.permanent_wounds
            room.host(guest, days)
            gains = (guest.hp - hp, guest.pool("mp") - mp, wounds - guest.permanent_wounds)
            if any(gains):
                play.about(guest, events.Recovered, *gains)

    return deed


def join(state: State, command: commands.Join, offer: Offer) -> Deed:
    actor, size = state.character(command.character), state.campaign.party_size
    offer.label, offer.effect = actor.name, "Joins the party"
    if actor in state.party:
        raise Refusal("in-party", f"{actor.name} is already in the party.")
    if len(state.party) >= size:
        raise Refusal("party-full", f"The party is full; the limit is {size}.")

    def deed(play: Play) -> None:
        state.reserve.remove(actor)
        state.party.append(actor)
        play.about(actor, events.Joined)

    return deed


def dismiss(state: State, command: commands.Dismiss, offer: Offer) -> Deed:
    actor = state.member(command.character)
    offer.label, offer.effect = actor.name, "Waits in the reserve"

    def deed(play: Play) -> None:
        state.party.remove(actor)
        state.reserve.append(actor)
        play.about(actor, events.Dismissed)

    return deed


def ware(state: State, id: str) -> Item:
    """A copy of one of what the market sells under this id."""
    item = state.market.sample(id)
    if item is None:
        fix = suggest(id, state.market.wares())
        raise Refusal("no-such-ware", f'The market has no "{id[:60]}". {fix}')
    return item


def buy(state: State, command: commands.Buy, offer: Offer) -> Deed:
    item = ware(state, command.ware)
    offer.label, offer.price = item.name, item.type.price
    buyer = state.member(command.character)
    offer.effect = f"{buyer.name} {'equips' if command.equip else 'carries'} it"
    if command.equip:
        refuse(buyer.why_not_equip(item))
    else:
        require_room(buyer, item)

    def deed(play: Play) -> None:
        state.market.hand_over(command.ware)
        play.about(buyer, events.Bought, item.name, item.type.price)
        if command.equip:
            put_on(play, buyer, item)
        else:
            buyer.inventory.add(item)

    return deed


def sell(state: State, command: commands.Sell, offer: Offer) -> Deed:
    seller = state.member(command.character)
    item = pick_item(belongings(seller), command.item)
    price = state.campaign.city.sale_price(item)
    offer.label, offer.price, offer.effect = item.name, -price, "It joins the market's stock"
    require_loose(item)
    if not item.type.price:
        raise Refusal("worthless", f"The market will not take {item.name}.")

    def deed(play: Play) -> None:
        sold = seller.inventory.take(item)
        state.market.take_in(sold)
        play.about(seller, events.Sold, sold.name, price)

    return deed


def cure(state: State, command: commands.Cure, offer: Offer) -> Deed:
    actor, city = state.character(command.character), state.campaign.city
    ailments = {applied.effect.id: applied for applied in city.ailments(actor)}
    if command.effect not in ailments:
        cause = f'{actor.name} has no "{command.effect[:60]}" that the temple can cure.'
        fix = f" {suggest(command.effect, ailments)}" if ailments else ""
        raise Refusal("nothing-to-cure", cause + fix)
    ailment = ailments[command.effect]
    price = offer.price = city.cure[ailment.effect.cure]
    offer.label = f"{actor.name}: {ailment.name}"
    offer.effect = f"Removes this {ailment.effect.cure} effect"
    require_alive(actor)

    def deed(play: Play) -> None:
        actor.remove(ailment)
        play.about(actor, events.Cured, ailment.name, price)

    return deed


def revive(state: State, command: commands.Revive, offer: Offer) -> Deed:
    actor = state.character(command.character)
    offer.label = f"{actor.name}: {actor.life}"
    if actor.life == "alive":
        raise Refusal("not-dead", f"{actor.name} is alive.")
    if actor.life == "lost":
        raise Refusal("lost", f"{actor.name} is lost, and nothing can bring them back.")
    price = offer.price = state.campaign.city.revival_price(actor)
    worse = "turned to ashes" if actor.life == "dead" else "lost for ever"
    offer.effect = f"{min(100, actor.pool('soul'))}% to live again, or else {worse}"

    def deed(play: Play) -> None:
        play.about(actor, events.RevivalBought, price)
        play.resolver.revive(actor)

    return deed


def _owned(state: State, character: str, index: int, offer: Offer) -> tuple[Actor, Item]:
    owner = state.character(character)
    item = pick_item(belongings(owner), index)
    offer.label = f"{owner.name}: {item.name}"
    return owner, item


def uncurse(state: State, command: commands.Uncurse, offer: Offer) -> Deed:
    owner, item = _owned(state, command.character, command.item, offer)
    if not (item.identified and item.cursed):  # The same answer for both, so it gives nothing away.
        raise Refusal("not-cursed", f"{item.name} is not known to be cursed.")
    price = offer.price = state.campaign.city.uncurse_price(item) * item.count
    offer.effect = "It can be taken off"

    def deed(play: Play) -> None:
        item.cursed = False
        play.about(owner, events.Uncursed, item.name, price)

    return deed


def identify(state: State, command: commands.Identify, offer: Offer) -> Deed:
    owner, item = _owned(state, command.character, command.item, offer)
    if item.identified:
        raise Refusal("identified", f"{item.name} is already identified.")
    price = offer.price = state.campaign.city.identify_price(item)
    offer.effect = "Reveals what it is, and any curse"

    def deed(play: Play) -> None:
        item.identified = True
        play.about(owner, events.Identified, item.name, item.cursed, price)

    return deed


def restock(state: State, play: Play) -> None:
    """Let the market hear how far the players have come."""
    level = max((actor.base("level") for actor in state.party + state.reserve), default=1)
    if arrived := state.market.advance(state.explorer.deepest, level):
        play.tell(events.Restocked(tuple(kind.name for kind in arrived)))
