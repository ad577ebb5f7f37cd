"""A visit to the city, in order of need."""

from collections.abc import Callable, Iterable

from delvekit.bot import camping
from delvekit.bot.outfitting import Outfitter
from delvekit.bot.seat import Seat
from delvekit.game import commands
from delvekit.game.views import Member, Quote

RESERVE_A_LEVEL = 50  # gold kept back from the market, against a death or a bad trip
WOUNDS_WORTH_A_SUITE = 2


def run_errands(seat: Seat, outfitter: Outfitter) -> None:
    _replace_the_lost(seat)
    for member in seat.living:
        _train(seat, member)
    outfitter.share_out()
    _pay_for(seat, lambda: seat.view.temple().revive)
    for member in seat.living:
        camping.cure(seat, member)
    # Nothing else is paid for while there is a friend to save up for.
    saving = len(seat.living) < len(seat.party)
    _rest(seat, thrifty=saving)
    if saving or not seat.party:
        return
    _pay_for(seat, lambda: seat.view.temple().cure)
    _pay_for(seat, lambda: seat.view.covenant().identify)
    _pay_for(seat, lambda: (q for q in seat.view.covenant().uncurse if _is_worn(seat, q)))
    outfitter.share_out()
    outfitter.shop(RESERVE_A_LEVEL * max(member.level for member in seat.party))


def _pay_for(seat: Seat, offers: Callable[[], Iterable[Quote]]) -> None:
    while quote := next((quote for quote in offers() if quote.allowed), None):
        seat.do(quote.command)


def _is_worn(seat: Seat, quote: Quote) -> bool:
    command = quote.command
    return isinstance(command, commands.Uncurse) and any(
        item.equipped and item.index == command.item
        for member in seat.party
        if member.id == command.character
        for item in seat.items(member)
    )


def _replace_the_lost(seat: Seat) -> None:
    for place, member in enumerate(seat.party):
        if member.life == "lost" and seat.attempt(commands.Dismiss(character=member.id)):
            race = next(r.id for r in seat.view.creation().races if member.race in (r.id, r.name))
            name = f"Hireling {len(seat.view.reserve())}"
            if seat.attempt(commands.Create(name=name, race=race, class_id=member.class_id)):
                seat.attempt(commands.Reorder(character=seat.party[-1].id, place=place))


def _train(seat: Seat, member: Member) -> None:
    if not (member.level_up_due or member.bonus_points):
        return
    while seat.attempt(commands.LevelUp(character=member.id, class_id=member.class_id)):
        pass
    needs = next(c.needs for c in seat.view.creation().classes if c.id == member.class_id)
    favourites = list(needs)
    for ability in [*favourites[:1], "constitution", *favourites[1:], "dexterity"]:
        while seat.attempt(commands.Assign(character=member.id, ability=ability)):
            pass


def _rest(seat: Seat, *, thrifty: bool) -> None:
    """The cheapest full night; a better room when wounds have mounted up; else what gold allows."""
    rooms = [room for room in seat.view.inn().rooms if room.days]
    wounded = not thrifty and any(member.wounds >= WOUNDS_WORTH_A_SUITE for member in seat.living)
    affordable = [room for room in rooms if room.until_healed.allowed]
    if affordable:
        room = min(affordable, key=lambda r: (wounded and not r.heals_fully, r.until_healed.price))
        seat.do(room.until_healed.command)
    elif rooms:
        room = max(rooms, key=lambda room: room.affordable_days * room.recover)
        if room.affordable_days:
            seat.attempt(commands.Rest(room=room.id, days=room.affordable_days))
