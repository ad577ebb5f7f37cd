"""What every step of the rules shares: the dice, the field, and whoever is listening."""

from __future__ import annotations

from delvekit.combat import events
from delvekit.combat.events import Event, Step, WhichEffect, Who
from delvekit.combat.field import Field
from delvekit.combat.ledger import Ledger
from delvekit.dice import Rolls
from delvekit.model import Actor, AppliedEffect, Effect
from delvekit.stats import Breakdown
from delvekit.stats.breakdown import exact


class Scene:
    """With no `log`, no event or breakdown is built. `rolls` may be replaced at any time."""

    def __init__(
        self,
        rolls: Rolls,
        log: list[Event] | None = None,
        field: Field | None = None,
        ledger: Ledger | None = None,
    ) -> None:
        self.rolls = rolls
        self.log = log
        self.field = field
        self.ledger = ledger
        self.attacks = 0  # strikes made, hit or miss
        self.hp_lost = 0  # by everyone, uncapped, less what damage healed
        self.upheaval = False  # someone has fallen, risen or fled since this was last cleared
        self.traced: Breakdown | None = None  # of the latest `read`, while there is a log
        self.steps: list[Step] = []
        self.watched: list[Actor] = []  # those in this action whose effects may be used up

    def emit(self, event: Event) -> None:
        if self.log is not None:
            self.log.append(event)

    def read(self, actor: Actor, place: int, other: Actor | None, words: int) -> int:
        """A stat, with its dice thrown."""
        if self.log is None:
            return actor.read(place, other, words, self.rolls)
        breakdown = self.traced = actor.trace(place, other, words, self.rolls)
        return breakdown.value

    def add(self, actor: Actor, place: int, other: Actor | None, words: int, sign: int = 1) -> int:
        """`read`, signed, and noted as a step unless there is nothing to tell."""
        if self.log is None:
            return sign * actor.read(place, other, words, self.rolls)
        breakdown = actor.trace(place, other, words, self.rolls)
        if breakdown.value or breakdown.lines:
            self.note(breakdown.stat, sign * breakdown.value, breakdown)
        return sign * breakdown.value

    def note(self, cause: str, amount: int, breakdown: Breakdown | None = None) -> None:
        if self.log is not None:
            self.steps.append(Step(cause, exact(amount), False, breakdown))

    def note_factor(
        self, cause: str, above: int, below: int, breakdown: Breakdown | None = None
    ) -> None:
        if self.log is not None and (above != below or (breakdown is not None and breakdown.lines)):
            self.steps.append(Step(cause, exact(above, below), True, breakdown))

    def noted(self) -> tuple[Step, ...]:
        """The steps noted since the last call."""
        steps = tuple(self.steps)
        self.steps.clear()
        return steps

    def chance(
        self,
        actor: Actor,
        what: str,
        chance: int,
        breakdown: Breakdown | None = None,
        effect: Effect | None = None,
    ) -> bool:
        """1..100 at or under the chance. A certainty either way draws no roll."""
        drawn = 0 < chance < 100
        roll = self.rolls.contest(1, 100, chance, chance) if drawn else 50
        passed = roll <= chance
        if self.log is not None:
            about = None if effect is None else unapplied(effect)
            shown = roll if drawn else None
            self.emit(
                events.ChanceRolled(who(actor), what, chance, shown, passed, breakdown, about)
            )
        return passed

    def stat_chance(self, actor: Actor, what: str, place: int, other: Actor, words: int) -> bool:
        chance = self.read(actor, place, other, words)
        return chance > 0 and self.chance(actor, what, chance, self.traced)

    def end_effect(self, actor: Actor, applied: AppliedEffect, cause: str) -> None:
        if applied in actor.effects and applied.until != "equipped":
            stood, effects = actor.hp > actor.nonlethal, actor.effects
            actor.remove(applied)
            if self.log is not None:
                self.emit(events.EffectEnded(who(actor), which(applied), cause))
            if actor.nonlethal or self.log is not None:
                self.notice(actor, stood, effects)

    def notice(self, actor: Actor, stood: bool, effects: list[AppliedEffect]) -> None:
        """Tell what followed from a change to an actor who `stood`, and had these effects.

        Auto effects come and go, and HP may sink to the nonlethal damage or rise above it.
        """
        if self.log is not None and effects is not actor.effects:
            for applied in effects:
                if applied.until == "equipped" and applied not in actor.effects:
                    self.emit(events.EffectEnded(who(actor), which(applied), "expired"))
            for applied in actor.effects:
                if applied.until == "equipped" and applied not in effects:
                    self.emit(events.EffectApplied(who(actor), which(applied), "equipped", 0))
        if stood != (actor.hp > actor.nonlethal):
            self.upheaval = True
            if stood and self.log is not None:
                self.emit(events.Fell(who(actor), knocked_out=actor.hp > 0))

    def involve(self, actor: Actor) -> None:
        """Start noticing which of an actor's effects are called on; previews may have asked too."""
        if actor.watched and actor not in self.watched:
            self.watched.append(actor)
            for applied in actor.effects:
                if applied.watch is not None:
                    applied.watch.used = False

    def use_up(self, finished: bool) -> None:
        """After a roll, or a `finished` action: end what ends on use, and spend Skips."""
        if not self.watched:
            return
        for actor in self.watched:
            for applied in [a for a in actor.effects if a.watch is not None and a.watch.used]:
                if applied.state != "skip":
                    if finished or applied.ends_on == "roll":
                        self.end_effect(actor, applied, "used")
                elif finished:
                    applied.state = "on"
                    actor.revise(applied)
                    self.emit(events.EffectSkipped(who(actor), which(applied)))
        if finished:
            self.watched.clear()


def who(actor: Actor) -> Who:
    return Who(actor.id, actor.traits.name)


def which(applied: AppliedEffect) -> WhichEffect:
    return WhichEffect(applied.effect.id, applied.effect.name, applied.number, not applied.visible)


def unapplied(effect: Effect) -> WhichEffect:
    return WhichEffect(effect.id, effect.name, 0, not effect.visible)
