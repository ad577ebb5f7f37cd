"""A fight: the foes, and the choices of whoever is to act.

One option is always in hand (at first, the attack), and each target of it shows its chance. The
gaze's `tab` is an open menu of spells or items, and its `pick` is the option in hand.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from nicegui import ui

from delvekit.game import commands
from delvekit.game.views import FightView, Foe, Option, Target
from delvekit.web import explained
from delvekit.web.art.served import figure_url
from delvekit.web.play.controls import Choice, box, picture, say, scroller
from delvekit.web.play.party import effects
from delvekit.web.play.seat import Seat
from delvekit.web.widgets import heading, meter

# None of these keys walks, so a key that is still held as a fight begins does nothing.
_VERBS = {
    "attack": ("Attack", "f"),
    "cast": ("Cast", "c"),
    "use": ("Use", "u"),
    "defend": ("Defend", "g"),
    "steal": ("Steal", "t"),
    "swap": ("Swap", "v"),
    "flee": ("Flee", "l"),
}
_MENUS = ("cast", "use")
_SCALES = {"tiny": 0.7, "small": 0.85, "large": 1.2, "huge": 1.4, "gargantuan": 1.55}


class Turn:
    """What one character can do, and the option that they have in hand."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.fight: FightView = seat.game.view.fight()
        self.options = seat.game.view.options()
        held = (o for index, o in enumerate(self.options) if str(index) == seat.gaze.pick)
        self.option = next(held, self.options[0])
        self.targets = {target.id: target for target in self.option.targets}
        self.menu = seat.gaze.tab if seat.gaze.tab in _VERBS else ""

    def aim(self, target: Target) -> None:
        self.seat.fighting_on = False
        self.seat.send(target.command)

    def _take_up(self, option: Option) -> None:
        # Only a lone target of the option's own choosing needs no second look.
        if option.kind != "attack" and [target.id for target in option.targets] == [None]:
            self.aim(option.targets[0])
        else:
            self.seat.look(tab="", pick=str(self.options.index(option)))

    def foes(self, blows: Mapping[str, Sequence[str]]) -> None:
        """The foes in their rows. One that has just fallen is there to be seen falling."""
        present = [foe for foe in self.fight.foes if foe.row is not None or foe.id in blows]
        rows = [[f for f in present if not f.row], [f for f in present if f.row]]
        # Each row is spread evenly, so those behind show in the gaps between those in front.
        across = {foe.id: (n + 0.5) / len(row) for row in rows for n, foe in enumerate(row)}
        present.sort(key=lambda foe: across[foe.id])
        keys = iter("123456789")
        with box("pl-foes").style(f"--crowd: {len(present)}"):
            for foe in present:
                key = "" if foe.row is None or self.menu else next(keys, "")
                self._foe(foe, key, blows.get(foe.id, ()))

    def _foe(self, foe: Foe, key: str, blows: Sequence[str]) -> None:
        target = self.targets.get(foe.id)
        stance = "pl-slain" if foe.row is None else "pl-behind" if foe.row else ""
        with box(f"pl-foe {stance}").style(f"--scale: {_SCALES.get(foe.size, 1)}"):
            with self._body(foe, key, target):
                url = figure_url(foe.picture, foe.name, foe.race, foe.type)
                picture(url, flinch(blows))
                floating(blows)
            with box("pl-plate"):
                with box("pl-states"):
                    effects(foe.effects)
                say(foe.name, "pl-name").props["title"] = f"Level {foe.level} {foe.type}"
                meter(foe.hp, foe.max_hp)
                with box("pl-change"):
                    say(f"{foe.hp}/{foe.max_hp}", "grow")
                    if target:
                        self._chance(target)

    def _body(self, foe: Foe, key: str, target: Target | None) -> ui.element:
        if target is None:
            return box("pl-body")
        body = Choice("", partial(self.aim, target), key, why_not=target.why_not, look="pl-body")
        body.named(f"{self.option.label}: {foe.name}").spot(foe.id)
        return body.first(not target.why_not and not self.menu)

    def _chance(self, target: Target) -> None:
        if target.why_not:
            say("no reach", "pl-note").props["title"] = target.why_not
        elif target.chance is None:
            say("sure", "dk-good")
        else:
            why = partial(self.seat.game.view.explain, target.command)
            explained.number(f"{target.chance:.0%}", why, about=target.name)

    def panel(self) -> None:
        seat = self.seat
        actor = next(m for m in seat.game.view.party() if m.id == self.fight.turn)
        with box("pl-signboard"):
            heading(f"{actor.name}'s turn")
            say(f"Round {self.fight.round}", "pl-note ml-auto whitespace-nowrap")
        if self.menu:
            self._list(self.menu)
            return
        with box("pl-verbs pl-three"):
            for kind, (verb, key) in _VERBS.items():
                self._verb(kind, verb, key)
            Choice("Repeat", partial(seat.send, commands.Repeat()), "r").named("Repeat last round")
            Choice("Auto", partial(_fight_on, seat, True), "z").named("Fight on automatically")
        with box("pl-prompt"):
            if self.option is self.options[0]:
                say(self.option.why_not or f"{self.option.label}: pick a foe (% to hit)", "grow")
            else:
                say(f"{self.option.label}: pick a target", "grow")
                Choice("Cancel", seat.go, "escape")
        say(self.option.action.summary if self.option.action else "", "pl-note")
        names = {m.id: m.name for m in seat.game.view.party()} | {
            f.id: f.name for f in self.fight.foes
        }
        order, now = self.fight.order, self.fight.order.index(self.fight.turn)
        waiting = ", ".join(names[id] for id in order[now + 1 :] + order[:now])
        say(f"Next: {waiting}", "pl-note truncate").props["title"] = waiting

    def _verb(self, kind: str, verb: str, key: str) -> None:
        options = [option for option in self.options if option.kind == kind]
        if kind in _MENUS or len(options) != 1:
            why_not = None if options else f"There is nothing to {kind}."
            button = Choice(verb, partial(self.seat.look, tab=kind), key, why_not=why_not)
        else:
            option = options[0]
            chance = option.targets[0].chance if kind == "flee" and option.targets else None
            label = verb if chance is None else f"{verb} {chance:.0%}"
            button = Choice(label, partial(self._take_up, option), key, why_not=option.why_not)
        button.spot(verb).current(kind == self.option.kind)

    def _list(self, kind: str) -> None:
        with scroller(kind, "pl-list pl-menu"):
            for n, option in enumerate((o for o in self.options if o.kind == kind), 1):
                take_up, key = partial(self._take_up, option), str(n) if n < 10 else ""
                row = Choice("", take_up, key, why_not=option.why_not, look="pl-row")
                with row.spot(option.label).first(not option.why_not), box("grow", "span"):
                    say(option.label)
                    note = option.why_not or (option.action.summary if option.action else "")
                    say(note, "pl-note")
        Choice("Cancel", self.seat.go, "escape")


def _fight_on(seat: Seat, wanted: bool) -> None:
    seat.fighting_on = wanted
    seat.go()


def reins(seat: Seat) -> None:
    """The panel while the party fights on by itself. It holds still, so that it can be clicked."""
    heading("Fighting on")
    say("The party picks its own moves until the fight ends or one of them falls.", "pl-note")
    Choice("Stop", partial(_fight_on, seat, False), "z escape").classes("primary")


def flinch(blows: Sequence[str]) -> str:
    """The style of someone who has just been hurt, if they have."""
    return "pl-struck" if any(words.startswith("-") for words in blows) else ""


def floating(blows: Sequence[str]) -> None:
    """What has just happened to someone, rising from them and fading."""
    for index, words in enumerate(blows):
        tone = {"-": "pl-hurt", "+": "pl-healed"}.get(words[0], "")
        blow = say(words, f"pl-blow {tone}", "span").style(f"--order: {index}")
        blow.props["aria-hidden"] = "true"
