"""The elements that show a bout. The browser draws frames; every rule stays on the server."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

from nicegui import events, ui

from delvekit.narration import narrate, without_secrets
from delvekit.web import explained
from delvekit.web.arena.bout import Bout, Data
from delvekit.web.arena.ground import ground
from delvekit.web.art.paint import data_uri
from delvekit.web.widgets import heading, refusals

if TYPE_CHECKING:
    from delvekit.web.arena.billing import Billing

FRAME_SECONDS = 0.05
LONGEST_FRAME = 0.25  # After a stall the fight carries on from there, and does not leap ahead.


def add_styles() -> None:
    ui.add_css(Path(__file__).with_name("arena.css"))


class Board(ui.element, component="arena_board.js"):
    """The map and its tokens. It is sent each frame as a message, and not as properties."""

    def __init__(self, bout: Bout) -> None:
        super().__init__()
        map = bout.fight.map
        self.props.update(
            ground=data_uri(ground(map)),
            width=map.width,
            height=map.height,
            cast=bout.cast(),
            first=bout.frame(),
        )


class Preview(ui.element):
    def __init__(self, bout: Bout) -> None:
        super().__init__()
        with self.classes("ar-preview"):
            heading(f"{bout.title} · {bout.fight.map.name}")
            Board(bout).props("still")


class Stage(Board):
    """A board that plays, with its controls and its log."""

    def __init__(self, bout: Bout, billing: "Billing") -> None:
        super().__init__(bout)
        self._bout = bout
        self._shown: Data = {}
        self._clock = time.monotonic()
        same, fresh = (billing.model_copy(update={"seed": seed}) for seed in (bout.seed, None))
        links = {
            "same": same.address("/arena/fight"),
            "fresh": fresh.address("/arena/fight"),
            "lobby": fresh.address("/arena"),
        }
        self.props.update(name=bout.title, place=bout.fight.map.name, links=links)
        with self:
            self._log = explained.Log(limit=150).classes("ar-log")
        self.on("command", self._obey)
        ui.timer(FRAME_SECONDS, self._tick)

    def _obey(self, event: events.GenericEventArguments) -> None:
        with refusals():
            self._bout.obey(*event.args)
        self._draw()

    def _tick(self) -> None:
        before, self._clock = self._clock, time.monotonic()
        if self.client.has_socket_connection:
            self._bout.tick(min(LONGEST_FRAME, self._clock - before))
            self._draw()

    def _draw(self) -> None:
        frame, news = self._bout.frame(), self._bout.news()
        changes = {key: value for key, value in frame.items() if self._shown.get(key, ()) != value}
        if changes or news:
            self._shown = frame
            self.run_method("show", changes, self._bout.flourishes(news))
            self._log.add(narrate(without_secrets(self._bout.worth_telling(news))))
