"""The training grounds: levels, bonus points, and the making and unmaking of characters."""

from functools import partial

from nicegui import ui

from delvekit.game import commands
from delvekit.game.views import Member
from delvekit.web.play.controls import Choice, box, count, say, scroller
from delvekit.web.play.creation import name_field
from delvekit.web.play.party import calling
from delvekit.web.play.seat import Seat
from delvekit.web.play.sheet import figure, progress
from delvekit.web.widgets import heading


def training(seat: Seat) -> None:
    seat.signboard("Training Grounds")
    view, chosen = seat.game.view, seat.chosen(reserve=True)
    with box("pl-split pl-lopsided"):
        with scroller("roster", "pl-list"):
            recruit = Choice("New character", partial(seat.go, "create"), "n")
            recruit.first(not chosen).classes("mb-1" if chosen else "mb-1 primary")
            for members, note in ((view.party(), ""), (view.reserve(), " · reserve")):
                for member in members:
                    pick = Choice("", partial(seat.look, who=member.id), look="pl-row")
                    with pick.spot(member.id).current(member == chosen):
                        say(member.name + note, "grow truncate", "span")
                        if member.level_up_due:
                            say("▲ level up", "pl-due", "span")
                        elif member.bonus_points:
                            say(f"+{member.bonus_points}", "pl-due", "span")
        with scroller("trainee", "pl-details"):
            if chosen:
                _trainee(seat, chosen)
            else:
                say("Nobody is on the books. Make a character.", "pl-story")


def _trainee(seat: Seat, member: Member) -> None:
    sheet, offers = seat.game.view.sheet(member.id), seat.game.view.training(member.id)
    with box("pl-buttons"):
        with box("grow min-w-0"):
            heading(member.name)
            say(calling(member), "pl-note")
        Choice("Inspect", partial(seat.go, "camp", member.id, "sheet"), "i")
        Choice("Rename", partial(seat.open, partial(_rename, seat, member)), "r")
        warning = "They will be gone for good, with all that they carry."
        ask = partial(seat.confirm, f"Delete {member.name}?", warning, "Delete")
        Choice("Delete", partial(ask, offers.delete.command), why_not=offers.delete.why_not)
    progress(sheet)

    say(f"Abilities · {count(member.bonus_points, 'bonus point')} to spend", "pl-rubric", "h3")
    abilities = {number.id: number for number in sheet.numbers}
    with box("pl-abilities"):
        for quote in offers.assign:
            assert isinstance(quote.command, commands.Assign)
            with box("pl-stepper"):
                number = abilities[quote.command.ability]
                figure(number, member.name)
                seat.button(quote, "+").named(f"Raise {number.name}")

    if member.level_up_due:
        say(f"Choose a class for level {member.level + 1}", "pl-rubric", "h3")
        usual = commands.LevelUp(character=member.id, class_id=member.class_id)
        for quote in sorted(offers.level_up, key=lambda q: (q.command != usual, not q.allowed)):
            if quote.command == usual:
                seat.offer(quote, "Level up", "l").first().classes("primary")
            else:
                seat.offer(quote, "Level up")
    else:
        say("Classes", "pl-rubric", "h3")
        for calling_ in seat.game.view.creation().classes:
            needs = ", ".join(f"{abilities[id].name} {n}" for id, n in calling_.needs.items())
            with box("pl-change"):
                say(calling_.name, "grow")
                say(f"needs {needs}" if needs else "open to all", "pl-note")


def _rename(seat: Seat, member: Member) -> None:
    heading(f"Rename {member.name}")
    field: ui.input = name_field(seat, member.name)
    with box("pl-buttons"):
        done = Choice(
            "Rename", lambda: seat.send(commands.Rename(character=member.id, name=field.value))
        )
        seat.closer("Cancel")
    field.on("keydown.enter", done.classes("primary").press)
