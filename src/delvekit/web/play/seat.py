"""One tab's place at a game: what it is looking at, and how it acts."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from urllib.parse import urlencode

from nicegui import ui

from delvekit.game import Game
from delvekit.game.commands import Command
from delvekit.game.views import Member, Quote
from delvekit.saves.game import SavedGame
from delvekit.web.play.controls import Choice, box, gold, say
from delvekit.web.site import Live
from delvekit.web.widgets import heading


@dataclass(frozen=True)
class Gaze:
    """Where a player is looking. The address holds it, so a reload comes back to the same spot."""

    at: str = ""  # a screen; empty for the square, the corridor or the fight
    who: str = ""
    tab: str = ""
    pick: str = ""


class Seat:
    def __init__(self, live: Live[SavedGame], gaze: Gaze, redraw: Callable[[], None]) -> None:
        self.live = live
        self.gaze = gaze
        self.overlay: Callable[[], object] | None = None
        self.fighting_on = False
        self._redraw = redraw

    @property
    def game(self) -> Game:
        return self.live.saved.game

    def send(self, command: Command) -> None:
        self.live.send(command)
        self.overlay = None
        self._redraw()

    def go(self, at: str = "", who: str = "", tab: str = "", pick: str = "") -> None:
        self.look(at=at, who=who or self.gaze.who, tab=tab, pick=pick)

    def look(self, **changes: str) -> None:
        self.note(**changes)
        self.open(None)

    def note(self, **changes: str) -> None:
        """Move the gaze, where the screen already shows the change."""
        gaze = replace(self.gaze, **changes)
        if gaze != self.gaze:
            self.gaze = gaze
            query = urlencode({name: value for name, value in asdict(gaze).items() if value})
            ui.navigate.history.replace(f"/play/{self.live.id}?{query}".rstrip("?"))

    def remember(self, pick: str) -> None:
        self.note(pick=pick)

    def open(self, overlay: Callable[[], object] | None) -> None:
        """Lay something over the screen until it is closed or a command is accepted."""
        self.overlay = overlay
        self._redraw()

    def chosen(self, *, reserve: bool = False) -> Member | None:
        """The character being looked at, or else the first."""
        view = self.game.view
        members = [*view.party(), *(view.reserve() if reserve else ())]
        return next((m for m in members if m.id == self.gaze.who), next(iter(members), None))

    def button(self, quote: Quote, label: str, keys: str = "") -> Choice:
        """A button for a command, with its price."""
        price = f" · {gold(abs(quote.price))}" if quote.price else ""
        act = partial(self.send, quote.command)
        return Choice(label + price, act, keys, why_not=quote.why_not).spot(label)

    def offer(self, quote: Quote, verb: str, keys: str = "") -> Choice:
        """A line that says what a command costs and does, or why it cannot be done."""
        with box("pl-offer"):
            with box("grow min-w-0"):
                say(quote.label)
                if quote.why_not or quote.effect:
                    say(quote.why_not or quote.effect, "pl-why" if quote.why_not else "pl-note")
            return self.button(quote, verb, keys).spot(f"{verb} {quote.label}")

    def closer(self, label: str = "Close", keys: str = "escape") -> Choice:
        return Choice(label, partial(self.open, None), keys)

    def confirm(self, question: str, warning: str, verb: str, command: Command) -> None:
        revision = self.game.commands

        def agree() -> None:
            # Another tab may have moved things since, so that the command means something else.
            if self.game.commands == revision:
                self.send(command)
            else:
                self.open(None)

        def ask() -> None:
            heading(question)
            say(warning, "dk-prose")
            with box("pl-buttons"):
                Choice(verb, agree, "y")
                self.closer("Cancel").first()

        self.open(ask)

    def signboard(self, title: str, tabs: dict[str, str] | None = None) -> str:
        """The top line of a screen. Returns the open one of `tabs`, which map names to keys."""
        tabs = tabs or {}
        shown = self.gaze.tab if self.gaze.tab in tabs else next(iter(tabs), "")
        with box("pl-signboard"):
            heading(title)
            for name, key in tabs.items():
                turn = partial(self.look, tab=name, pick="")
                Choice(name.capitalize(), turn, key, look="pl-tab").current(name == shown)
            Choice("Back", self.go, "escape", look="dk-button ml-auto")
        return shown
