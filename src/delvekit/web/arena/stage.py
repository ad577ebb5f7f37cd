"""The elements that show a bout. The browser draws frames; every rule stays on the server."""

import time
from pathlib import Path

from nicegui import events, ui

from delvekit.narration import narrate, without_secrets
from delvekit.web import explained
from delvekit.web.arena.billing import Billing
from delvekit.web.arena.bout import Bout, Data
from delvekit.web.arena.ground import ground
from delvekit.web.art.paint import data_uri
from delvekit.web.widgets import heading, panel, refusals

FRAME_SECONDS = 0.05
FRAMES_AHEAD = 10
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


class Stage(ui.element):
    """A board that plays, with its controls and its log."""

    def __init__(self, bout: Bout, billing: Billing) -> None:
        super().__init__()
        self._bout = bout
        self._shown: Data = {}
        self._sent = self._drawn = 0  # frames
        self._clock = time.monotonic()
        same, fresh = (billing.model_copy(update={"seed": seed}) for seed in (bout.seed, None))
        links = {
            "same": same.address("/arena/fight"),
            "fresh": fresh.address("/arena/fight"),
            "lobby": fresh.address("/arena"),
        }
        with self.classes("ar-stage"):
            self._board = Board(bout).on("command", self._obey)
            self._board.on("drawn", lambda event: self._catch_up(event.args), throttle=0.1)
            self._board.props.update(name=bout.title, place=bout.fight.map.name, links=links)
            with panel().classes("ar-story"):
                self._log = explained.Log(limit=150).classes("ar-log")
        self.client.on_connect(lambda: self._catch_up(self._sent))
        ui.timer(FRAME_SECONDS, self._tick)

    def _catch_up(self, frame: int) -> None:
        self._drawn = frame

    def _obey(self, event: events.GenericEventArguments) -> None:
        with refusals():
            self._bout.obey(*event.args)
        self._draw()

    def _tick(self) -> None:
        before, self._clock = self._clock, time.monotonic()
        # The fight waits for a browser that is slow, hidden or cut off, so nothing happens unseen.
        if self._sent - self._drawn < FRAMES_AHEAD:
            self._bout.tick(min(LONGEST_FRAME, self._clock - before))
            self._draw()

    def _draw(self) -> None:
        frame, news = self._bout.frame(), self._bout.news()
        changes = {key: value for key, value in frame.items() if self._shown.get(key, ()) != value}
        if changes or news:
            self._shown, self._sent = frame, self._sent + 1
            self._board.run_method("show", self._sent, changes, self._bout.flourishes(news))
            self._log.add(narrate(without_secrets(self._bout.worth_telling(news))))
