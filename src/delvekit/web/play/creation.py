"""Making a character."""

from functools import partial

from nicegui import ui

from delvekit.game import commands, events
from delvekit.game.views import ClassView, RaceView
from delvekit.web.play.controls import Choice, Region, box, picture, say, scroller
from delvekit.web.play.party import portrait
from delvekit.web.play.seat import Seat


def name_field(seat: Seat, name: str = "") -> ui.input:
    field = ui.input("Name", value=name)
    field.props.update({"maxlength": seat.game.view.creation().max_name, "data-first": ""})
    return field.props("autocomplete=off spellcheck=false")


class Recruit:
    """The form. It starts with the points spent that the class needs; the game judges the rest."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._choices = seat.game.view.creation()
        seat.signboard("New Character")
        with box("pl-recruit"):
            self._lists = Region("contents")
            with box("pl-details"):
                self._name = name_field(seat)
                self._rest = Region("contents")
        self._name.on_value_change(self._judge)
        self._name.on("keydown.enter", self._submit)
        self._choose(self._choices.races[0], self._choices.classes[0])

    def _choose(self, race: RaceView, calling: ClassView) -> None:
        self._race, self._class = race, calling
        self._points = {
            id: max(calling.needs.get(id, 0) - score, 0) for id, score in race.abilities.items()
        }
        self._lists.show((race, calling), self._draw_lists)
        self._spend(next(iter(race.abilities)), 0)

    def _spend(self, ability: str, points: int) -> None:
        self._points[ability] += points
        self._rest.show((self._race, self._class, dict(self._points)), self._draw_points)
        self._judge()

    def _command(self) -> commands.Create:
        return commands.Create(
            name=self._name.value, race=self._race.id, class_id=self._class.id, points=self._points
        )

    def _judge(self) -> None:
        self._verdict.text = self._seat.game.quote(self._command()).why_not or ""

    def _draw_lists(self) -> None:
        with scroller("races", "pl-list"):
            say("Race", "pl-rubric", "h3")
            for race in self._choices.races:
                pick = Choice(race.name, partial(self._choose, race, self._class), look="pl-row")
                pick.current(race == self._race)
            _about(self._race)
        with scroller("classes", "pl-list"):
            say("Class", "pl-rubric", "h3")
            with box("grid grid-cols-2 gap-x-1"):
                for each in self._choices.classes:
                    pick = Choice(each.name, partial(self._choose, self._race, each), look="pl-row")
                    pick.current(each == self._class)
            picture(portrait(self._class.name, "", bust=False), "pl-model")
            _about(self._class)

    def _draw_points(self) -> None:
        left = self._choices.points - sum(self._points.values())
        say(f"Abilities · {left} of {self._choices.points} points left", "pl-rubric", "h3")
        for id, spent in self._points.items():
            score, name = self._race.abilities[id] + spent, id.replace("_", " ").capitalize()
            with box("pl-stepper"):
                say(name)
                need = self._class.needs.get(id)
                say(f"needs {need}" if need else "", "pl-note grow")
                none_spent = None if spent else "No points are spent on it."
                lower = partial(self._spend, id, -1)
                Choice("\N{MINUS SIGN}", lower, why_not=none_spent).named(f"Lower {name}")
                say(str(score), "w-6 text-center")
                none_left = None if left > 0 else "No points are left."
                Choice("+", partial(self._spend, id, 1), why_not=none_left).named(f"Raise {name}")
        with box("pl-footer"):
            self._verdict = say("", "pl-why w-full")
            self._create = Choice("Create", self._finish, look="dk-button primary grow")

    def _submit(self) -> None:
        self._create.press()

    def _finish(self) -> None:
        self._seat.send(self._command())
        made = (e.character for e in self._seat.live.saved.latest if isinstance(e, events.Created))
        self._seat.go("training", next(made))


def _about(choice: RaceView | ClassView) -> None:
    say(choice.description, "pl-story mt-2")
    for bonus in choice.bonuses:
        say(bonus, "pl-bonus")
