"""Camp, in the city or the maze: one character's sheet, gear and spells, and the party's order."""

from collections.abc import Iterable, Iterator
from functools import partial

from delvekit.game import commands
from delvekit.game.views import ItemView, Member, Option, Quote, Sheet
from delvekit.web.play.controls import Choice, box, browser, say, scroller
from delvekit.web.play.inn import formations
from delvekit.web.play.items import compare, describe, item_ids, item_name
from delvekit.web.play.party import calling, standing
from delvekit.web.play.seat import Seat
from delvekit.web.play.sheet import figures
from delvekit.web.widgets import heading

_TABS = {"sheet": "h", "gear": "g", "spells": "p", "order": "o"}


def camp(seat: Seat) -> None:
    member = seat.chosen(reserve=True)
    if member is None:
        seat.signboard("Camp")
        say("There is nobody in the party.", "pl-note")
        return
    sheet = seat.game.view.sheet(member.id)
    at_leisure = seat.game.place != "fight" and member in seat.game.view.party()
    tab = seat.signboard(member.name, _TABS if at_leisure else None)
    if tab == "gear":
        _gear(seat, sheet)
    elif tab == "spells":
        _spells(seat, sheet)
    elif tab == "order":
        _order(seat)
    else:
        figures(sheet)


def _targets(seat: Seat, option: Option, verb: str, key: str) -> None:
    """A button for each way to aim a spell or an item."""
    if option.why_not:
        say(option.why_not, "pl-why w-full")
    elif len(option.targets) == 1:
        Choice(verb, partial(seat.send, option.targets[0].command), key).classes("primary")
    else:
        say(f"{verb} on", "pl-rubric w-full")
        # The key is a short cut to healing whoever has lost the most.
        lost = {member.id: member.max_hp - member.hp for member in seat.game.view.party()}
        allowed = (target for target in option.targets if not target.why_not)
        neediest = max(allowed, key=lambda target: lost.get(target.id or "", 0))
        heals = option.action is not None and option.action.healing > 0
        for target in option.targets:
            send, keys = partial(seat.send, target.command), key * (heals and target is neediest)
            Choice(target.name, send, keys, why_not=target.why_not).spot(f"{verb} {target.id}")


def _uses(options: Iterable[Option], item: ItemView) -> Iterable[Option]:
    for option in options:
        aimed = [target.command for target in option.targets]
        if any(isinstance(each, commands.Use) and each.item == item.index for each in aimed):
            yield option


def _gifts(seat: Seat, giver: Member, item: ItemView) -> Iterator[tuple[Member, Quote]]:
    for other in seat.game.view.party():
        if other.id != giver.id:
            gift = commands.Give(character=giver.id, item=item.index, to=other.id)
            yield other, seat.game.quote(gift)


def _give(seat: Seat, giver: Member, item: ItemView) -> None:
    heading(f"Give {item.name} to")
    for other, quote in _gifts(seat, giver, item):
        with box("pl-offer"):
            seat.button(quote, other.name).first(quote.allowed).classes("min-w-32")
            with box("grow"):
                if quote.why_not:
                    say(quote.why_not, "pl-why")
                elif item.slot and item.identified:
                    fit = seat.game.view.compare(other.id, item=item.index, owner=giver.id)
                    compare(fit, other.name)
    seat.closer("Cancel")


def _gear(seat: Seat, sheet: Sheet) -> None:
    member, items, game = sheet.member, sheet.items, seat.game
    say(f"{sheet.slots_used} of {sheet.slots} slots full", "pl-note")
    if not items:
        say(f"{member.name} has nothing. The market sells weapons and armour.")
        return
    options = game.view.camp(member.id).options

    def row(index: int) -> None:
        say(item_name(items[index]), "grow", "span")
        if items[index].equipped:
            say(f"● {items[index].slot}", "pl-due", "span")

    def details(index: int) -> None:
        item = items[index]
        describe(item)
        if item.slot and item.identified and not item.equipped:
            compare(game.view.compare(member.id, item=item.index), member.name)
        with box("pl-footer"):
            for option in _uses(options, item):
                _targets(seat, option, "Use", "u")
                box("w-full")
            if item.slot:
                kind = commands.Unequip if item.equipped else commands.Equip
                quote = game.quote(kind(character=member.id, item=item.index))
                seat.button(quote, kind.__name__, "e").spot("wear").classes("primary")
            reasons = [quote.why_not for _, quote in _gifts(seat, member, item)]
            why_not = (
                next(iter(reasons), "There is nobody to give it to.") if all(reasons) else None
            )
            Choice(
                "Give", partial(seat.open, partial(_give, seat, member, item)), "v", why_not=why_not
            )
            drop = game.quote(commands.Drop(character=member.id, item=item.index))
            ask = partial(seat.confirm, f"Drop {item.name}?", "It cannot be picked up again.")
            Choice("Drop", partial(ask, "Drop", drop.command), why_not=drop.why_not)

    browser("gear", item_ids(items), seat.gaze.pick, row, details, seat.remember)


def _spells(seat: Seat, sheet: Sheet) -> None:
    member = sheet.member
    if not sheet.actions:
        say(f"{member.name} knows no spells or abilities yet.")
        return
    castable = {
        option.action.id: option
        for option in seat.game.view.camp(member.id).options
        if option.kind == "cast" and option.action and option.action.aim != "foe"
    }
    actions = sorted(sheet.actions, key=lambda action: action.id not in castable)

    def row(index: int) -> None:
        say(actions[index].name, "grow", "span")
        say(f"{actions[index].mp} MP", "pl-price", "span")

    def details(index: int) -> None:
        action = actions[index]
        heading(action.name)
        say(action.description, "pl-story")
        say(action.summary)
        with box("pl-footer"):
            if action.id in castable:
                _targets(seat, castable[action.id], "Cast", "c")
            else:
                say("This is for fights.", "pl-note")

    say(f"{member.mp} of {member.max_mp} MP", "pl-note")
    browser("spells", [each.id for each in actions], seat.gaze.pick, row, details, seat.remember)


def _order(seat: Seat) -> None:
    party = seat.game.view.party()
    with scroller("order", "pl-narrow"):
        say("Those at the top stand in the front row, within reach of swords.", "pl-note")
        for place, member in enumerate(party):
            with box("pl-offer"):
                say(standing(member), "pl-note w-16")
                say(member.name)
                say(calling(member), "pl-note grow")
                for arrow, way, to in (("▲", "forward", place - 1), ("▼", "back", place + 1)):
                    quote = seat.game.quote(commands.Reorder(character=member.id, place=to))
                    button = seat.button(quote, arrow).named(f"Move {member.name} {way}")
                    button.classes("" if 0 <= to < len(party) else "invisible")
    formations(seat, seat.game.view.camp(party[0].id).formations)
