"""The game's one page: a stage, a panel and the journal beside it, and the party bar below."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from delvekit.game import commands
from delvekit.game.views import MazeView, Member, Status
from delvekit.narration import LogLine
from delvekit.saves.game import SavedGame
from delvekit.web import explained
from delvekit.web.art.served import TOWN_URL
from delvekit.web.play import city, maze, party
from delvekit.web.play.camp import camp
from delvekit.web.play.controls import Choice, Region, box, gold, picture, press, say
from delvekit.web.play.creation import Recruit
from delvekit.web.play.fight import Orders, Turn, menu, reins
from delvekit.web.play.foes import Ranks, flinch, floating
from delvekit.web.play.help import show_help
from delvekit.web.play.inn import inn
from delvekit.web.play.journal import Journal, draw_tidings
from delvekit.web.play.market import market
from delvekit.web.play.seat import Gaze, Seat
from delvekit.web.play.training import training
from delvekit.web.site import Live
from delvekit.web.widgets import heading, refusals

#: Long enough to see what each automatic turn did.
AUTO_TURN_SECONDS = 0.45
_PLACES_IN_BAR = 6

_SCREENS: dict[str, Callable[[Seat], object]] = {
    "inn": inn,
    "market": market,
    "temple": city.temple,
    "covenant": city.covenant,
    "training": training,
    "create": Recruit,
    "gate": city.gate,
    "camp": camp,
}
_ABOUT_SOMEONE = ("market", "training", "camp")


class Screen:
    def __init__(self, live: Live[SavedGame], gaze: Gaze) -> None:
        self._seat = seat = Seat(live, gaze, self._draw)
        self._revision, self._place = seat.game.commands, seat.game.place
        self._won = seat.game.won
        self._drawn: object = None
        self._ranks, self._orders = Ranks(), Orders()
        with box("pl-game") as self._board:
            self._header = Region("pl-header")
            with box("pl-stage"):
                self._scene = ui.html(sanitize=False).classes("pl-scene")
                self._stage = Region("contents")
                self._tidings = Region("contents")
            with box("pl-side dk-panel"):
                self._minimap = ui.html(sanitize=False).classes("pl-minimap")
                self._panel = Region("pl-panel")
                self._journal = Journal(seat)
            with box("pl-party"):
                self._cards = [Region("pl-place") for _ in range(_PLACES_IN_BAR)]
        self._overlay = Region("pl-overlay")
        ui.on("playkey", lambda event: self._key(str(event.args)))
        self._clock = ui.timer(AUTO_TURN_SECONDS, self._fight_on, active=False)
        live.watch(self._draw)
        self._draw()

    def _key(self, key: str) -> None:
        press(self._overlay if self._seat.overlay else self._board, key)

    def _fight_on(self) -> None:
        seat = self._seat
        if not seat.fighting_on or seat.overlay or not self._board.client.has_socket_connection:
            return
        seat.fighting_on = False  # It stays off if the turn is refused or cannot be saved.
        standing = _standing(seat.game.view.party())
        with refusals():
            seat.live.send(commands.Auto())
            # A player would want the reins back when someone falls.
            seat.fighting_on = _standing(seat.game.view.party()) >= standing
        self._draw()

    def _follow_game(self) -> None:
        """Let go of what the last command, from this tab or another, has made meaningless."""
        seat, game = self._seat, self._seat.game
        if game.place != self._place or (game.place == "fight" and game.commands != self._revision):
            seat.note(at="", tab="", pick="")
        if game.place != self._place:
            seat.overlay = None
        if game.place != "fight":
            seat.fighting_on = False
        if seat.gaze.at not in (_SCREENS if game.place == "city" else ("camp",)):
            seat.note(at="")
        if game.won and not self._won:
            seat.overlay = self._ending
        self._revision, self._place, self._won = game.commands, game.place, game.won

    def _draw(self) -> None:
        seat, view = self._seat, self._seat.game.view
        self._follow_game()
        state = (self._revision, seat.gaze, seat.fighting_on)
        if (state, seat.overlay) == self._drawn:
            return
        self._journal.catch_up()
        if self._journal.speech:
            seat.overlay = partial(self._parley, self._journal.speech)
        self._drawn = (state, seat.overlay)
        self._clock.active = seat.fighting_on

        status, at = view.status(), seat.gaze.at
        below = None if status.place == "city" else view.maze()
        turn = Turn(seat) if status.place == "fight" else None
        title = f"{below.floor_name} · Floor {below.depth}" if below else status.city
        heads = (title, maze.bearing(below) if below else f"Day {status.day}", status.gold)
        self._header.show(heads, partial(self._draw_header, *heads))
        self._scene.content = maze.scene(seat, below) if below else ""
        self._minimap.content = maze.chart(seat, below) if below and not turn else ""
        self._draw_stage(state, below, turn)
        news = () if at or turn else self._journal.tidings
        self._tidings.show(news, partial(draw_tidings, news))
        self._draw_party(status, turn)
        self._overlay.show(seat.overlay, self._draw_overlay)
        self._board.props.update({"inert": bool(seat.overlay), "data-revision": self._revision})

    def _draw_header(self, title: str, bearing: str, purse: int) -> None:
        seat = self._seat
        say(title, "dk-title truncate", "h1")
        say(bearing, "pl-note ml-auto whitespace-nowrap")
        say(gold(purse), "pl-purse")
        look = "dk-button quiet"
        Choice("Journal", partial(seat.open, self._journal.draw_whole), "j", look=look)
        Choice("Help", partial(seat.open, partial(show_help, seat)), "?", look=look)
        Choice("Quit", partial(ui.navigate.to, "/play"), look=look)

    def _draw_stage(self, state: object, below: MazeView | None, turn: Turn | None) -> None:
        seat = self._seat
        if seat.gaze.at:
            self._stage.show(state, partial(self._draw_service, in_city=below is None))
        elif turn:
            self._ranks.show(self._stage, turn, self._journal.blows)
        elif below:
            dark = seat.game.view.look()[-1].dark
            self._stage.show((below.here, dark), partial(maze.underfoot, seat, below, dark))
        else:
            self._stage.show("square", partial(city.square, seat))

        if below is None:
            self._panel.show(self._revision, partial(city.notices, seat))
        elif seat.gaze.at:
            self._panel.show("camp", lambda: None)
        elif seat.fighting_on:
            self._panel.show("auto", partial(reins, seat))
        elif turn and turn.menu:
            self._panel.show(state, partial(menu, turn))
        elif turn:
            self._orders.show(self._panel, turn)
        else:
            self._panel.show("walking", partial(maze.controls, seat))

    def _draw_service(self, *, in_city: bool) -> None:
        if in_city:
            picture(TOWN_URL, "pl-backdrop")
        with box("pl-service"):
            _SCREENS[self._seat.gaze.at](self._seat)

    def _draw_party(self, status: Status, turn: Turn | None) -> None:
        seat, members = self._seat, self._seat.game.view.party()
        chosen = seat.chosen(reserve=seat.gaze.at != "market") if seat.gaze.at else None
        aiming = turn and not seat.gaze.at and any(m.id in turn.targets for m in members)
        for place, region in enumerate(self._cards):
            if place >= len(members):
                region.show(None, partial(say, "Empty", "pl-vacant"))
                continue
            member = members[place]
            # In a fight the number keys belong to the foes, unless an ally is to be picked.
            key = str(place + 1) if not turn or aiming or seat.gaze.at else ""
            act: Callable[[], object] = partial(self._pick, member.id)
            mark = ""
            if turn and aiming and (target := turn.targets.get(member.id)):
                act, mark = partial(turn.aim, target), "" if target.why_not else "Target"
            elif turn and member.id == turn.fight.turn:
                mark = "To act"
            elif chosen and member.id == chosen.id and seat.gaze.at in _ABOUT_SOMEONE:
                mark = "Chosen"
            blows = self._journal.blows.get(member.id, ())
            subject = (
                member,
                key,
                mark,
                aiming and seat.gaze,
                (aiming or blows) and status.commands,
            )
            region.show(subject, partial(_card, member, key, mark, act, blows))

    def _pick(self, character: str) -> None:
        if self._seat.gaze.at in _ABOUT_SOMEONE:
            self._seat.look(who=character)
        else:
            self._seat.go("camp", character)

    def _draw_overlay(self) -> None:
        if self._seat.overlay:
            with box("pl-sheet dk-panel").props("role=dialog aria-modal=true"):
                self._seat.overlay()

    def _parley(self, speech: tuple[LogLine, ...]) -> None:
        explained.Lines(speech).classes("pl-speech")
        reply = "To arms" if self._place == "fight" else "Back to the city"
        self._seat.closer(reply, "enter escape").first().classes("primary")

    def _ending(self) -> None:
        picture(TOWN_URL, "pl-ending")
        heading("The quest is done")
        say(self._seat.game.view.status().ending, "pl-story whitespace-pre-line pl-scroll")
        self._seat.closer("Play on").first()


def _standing(members: tuple[Member, ...]) -> int:
    return sum(member.row is not None for member in members)


def _card(
    member: Member, key: str, mark: str, act: Callable[[], object], blows: tuple[str, ...]
) -> None:
    party.card(member, key, mark, act).classes(flinch(blows))
    floating(blows)
