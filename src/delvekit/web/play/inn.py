"""The inn: rooms, and who is in the party."""

from functools import partial

from delvekit.game import commands
from delvekit.game.views import Member, Quote, RoomView
from delvekit.web.play.controls import Choice, box, count, gold, say, scroller
from delvekit.web.play.party import calling
from delvekit.web.play.seat import Seat
from delvekit.web.widgets import heading


def inn(seat: Seat) -> None:
    if seat.signboard("Inn", {"rooms": "r", "party": "p"}) == "party":
        _company(seat)
        return
    with scroller("rooms", "pl-rooms"):
        for room in seat.game.view.inn().rooms:
            with box("pl-card"):
                _room(seat, room)


def _room(seat: Seat, room: RoomView) -> None:
    heading(room.name)
    say(f"{gold(room.cost)} a day for each guest", "pl-note")
    say(f"Restores {room.recover} HP and MP a day")
    wounds = f"Heals {count(room.wounds, 'permanent wound')} a day"
    say(wounds if room.wounds else "Does not heal permanent wounds", "pl-note")
    stay = room.until_healed
    with box("pl-tally"):
        if room.days:
            say(f"{count(room.days, 'day')} · {gold(stay.price)}", "pl-figure")
            say("to heal fully" if room.heals_fully else "to restore HP and MP")
        else:
            say("No need", "pl-figure dk-muted")
        if not room.heals_fully:
            say("Permanent wounds would remain.", "pl-why")
    seat.button(stay, "Rest until healed").spot(f"stay {room.id}").first(stay.allowed)
    if stay.why_not:
        say(stay.why_not, "pl-why" if room.days else "pl-note")

    # The days to stay are kept in the gaze, and are the same for every room.
    days = int(seat.gaze.pick) if seat.gaze.pick.isdecimal() and len(seat.gaze.pick) < 5 else 1
    quote = seat.game.quote(commands.Rest(room=room.id, days=days))
    with box("pl-stepper mt-auto"):
        fewer = partial(seat.look, pick=str(max(days - 1, 1)))
        Choice("\N{MINUS SIGN}", fewer).named("Fewer days").spot(f"fewer {room.id}")
        seat.button(quote, f"Stay {count(days, 'day')}").spot(f"days {room.id}").classes("pl-stay")
        more = partial(seat.look, pick=str(days + 1))
        Choice("+", more).named("More days").spot(f"more {room.id}")


def _company(seat: Seat) -> None:
    view = seat.game.view
    offers = view.inn()

    def roster(title: str, verb: str, pairs: list[tuple[Member, Quote]], otherwise: str) -> None:
        with scroller(title):
            say(title, "pl-rubric", "h3")
            for member, quote in pairs:
                with box("pl-offer"):
                    with box("grow min-w-0"):
                        say(member.name)
                        say(quote.why_not or calling(member), "pl-note")
                    seat.button(quote, verb).spot(f"{verb} {member.id}")
            if not pairs:
                say(otherwise, "pl-note")

    with box("pl-split"):
        party = list(zip(view.party(), offers.dismiss, strict=True))
        roster("The party", "Leave here", party, "Nobody is in the party.")
        reserve = list(zip(view.reserve(), offers.join, strict=True))
        roster(
            "The reserve", "Join", reserve, "Nobody waits here. Recruit at the training grounds."
        )
    formations(seat, offers.formations)


def formations(seat: Seat, quotes: tuple[Quote, ...]) -> None:
    standing = seat.game.view.status().formation
    with box("pl-buttons"):
        say("Formation", "pl-rubric")
        for quote in quotes:
            chosen = quote.command == commands.SetFormation(formation=standing)
            label = f"{quote.label}: {quote.effect}" if quote.effect else quote.label
            seat.button(quote, label.rstrip(".")).current(chosen).classes("text-sm")
