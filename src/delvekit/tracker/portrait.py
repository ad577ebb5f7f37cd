"""One combatant, as the GM sees it and as the players do."""

from typing import Any, Final, cast

from msgspec.structs import replace

from delvekit.model import Action, Actor, AppliedEffect
from delvekit.stats import slots
from delvekit.stats.gates import BLOODIED, HEALTHY, WOUNDED, band
from delvekit.tracker.board import Board
from delvekit.tracker.combatant import Combatant
from delvekit.tracker.commands import Expiry, State
from delvekit.tracker.views import (
    ActionView,
    CombatantView,
    EffectView,
    Health,
    PlayerCombatant,
    PlayerEffect,
)

_Fields = dict[str, Any]

_BANDS: Final[dict[int, Health]] = {HEALTHY: "healthy", WOUNDED: "wounded", BLOODIED: "bloodied"}


class Portrait:
    """It serves while the combatant is like its `double`, and nobody it `mentions` is renamed."""

    def __init__(self, combatant: Combatant, board: Board, earlier: "Portrait | None") -> None:
        """It takes from an `earlier` portrait the effects that have not changed since."""
        actor = combatant.actor
        self.double = board.doubles[actor.id]
        known = {} if earlier is None else earlier._effects_by_twin()
        twins = self.double.actor.effects
        effects = [_effect(e, known.get(twins[at]), board) for at, e in enumerate(actor.effects)]
        self._rounds = [each.duration for each in effects]
        self._health = actor.hp, actor.temporary_hp, actor.nonlethal
        self._apparent_maximum = _apparent_maximum(actor)
        armed_alike = earlier is not None and earlier.double.actor.actions is actor.actions
        self.view: CombatantView = CombatantView(
            id=actor.id,
            name=actor.name,
            faction=combatant.faction,
            hidden=combatant.hidden,
            initiative=None,
            acted=False,
            traits=tuple([label.text for label in actor.creature.carrier.labels]),
            actions=earlier.view.actions if earlier and armed_alike else _actions(actor),
            effects=tuple(effects),
            **_vitals(actor),
            **_gated(actor),
        )
        self.public = PlayerCombatant(
            name=actor.name,
            faction=combatant.faction,
            active=False,
            effects=_in_public(self.view.effects),
            **self._public_vitals(combatant),
        )

    def retouch(self, combatant: Combatant) -> None:
        """Catch up with its hit points, and with the rounds that its effects have left."""
        actor = combatant.actor
        rounds = [applied.rounds or 0 for applied in actor.effects]
        health = actor.hp, actor.temporary_hp, actor.nonlethal
        if rounds != self._rounds:
            self.view = replace(self.view, effects=self._recounted(rounds))
            self.public = replace(self.public, effects=_in_public(self.view.effects))
        if health != self._health:
            changes = _vitals(actor)
            if band(actor.hp, actor.max_hp) != band(self._health[0], actor.max_hp):
                changes |= _gated(actor)
            self.view = replace(self.view, **changes)
            self.public = replace(self.public, **self._public_vitals(combatant))
        self._rounds, self._health = rounds, health

    def mentions(self, ids: set[int]) -> bool:
        effects = self.double.actor.effects
        return any(each.source in ids or not ids.isdisjoint(each.targets) for each in effects)

    def _effects_by_twin(self) -> dict[AppliedEffect, EffectView]:
        views = self.view.effects
        return {twin: views[place] for place, twin in enumerate(self.double.actor.effects)}

    def _recounted(self, rounds: list[int]) -> tuple[EffectView, ...]:
        effects = list(self.view.effects)
        for place, left in enumerate(rounds):
            if left != self._rounds[place]:
                effects[place] = replace(effects[place], duration=left)
        return tuple(effects)

    def _public_vitals(self, combatant: Combatant) -> _Fields:
        actor, top = combatant.actor, self._apparent_maximum
        hp, friend = min(actor.hp, top), combatant.faction == "friend"
        # A foe that a hidden effect has only made frailer must not look hurt.
        looks = HEALTHY if actor.hp == actor.max_hp and not friend else band(hp, top)
        return {
            "health": _BANDS[looks] if actor.standing else "down",
            "hp": hp if friend else None,
            "max_hp": top if friend else None,
            "temporary_hp": actor.temporary_hp if friend else None,
        }


def _in_public(effects: tuple[EffectView, ...]) -> tuple[PlayerEffect, ...]:
    shown = [each for each in effects if each.name and not each.hidden]
    return tuple([PlayerEffect(each.name, each.label, each.state, each.duration) for each in shown])


def _apparent_maximum(actor: Actor) -> int:
    """Its maximum HP without its hidden effects."""
    stack = actor.sheet.stacks[slots.MAX_HP]
    if all(each.visible for each in actor.effects) or (stack.formula is None and stack.empty):
        return actor.max_hp
    twin = actor.double()
    twin.sheet = twin.own_sheet.plus_all([each.grant for each in twin.effects if each.visible])
    return max(1, twin.read(slots.MAX_HP))


def _vitals(actor: Actor) -> _Fields:
    return {
        "hp": actor.hp,
        "max_hp": actor.max_hp,
        "temporary_hp": actor.temporary_hp,
        "nonlethal": actor.nonlethal,
        "health": _BANDS[band(actor.hp, actor.max_hp)] if actor.standing else "down",
    }


def _gated(actor: Actor) -> _Fields:
    """The fields that an IF on its health may change."""
    ruleset, marks = actor.ruleset, actor.marks()
    vocabulary = ruleset.vocabulary
    defences = {
        vocabulary.stats[place].name: actor.read(place, None, vocabulary.range_bits(place))
        for place in (ruleset.melee_defence, ruleset.ranged_defence)
    }
    conditions = vocabulary.terms.conditions
    return {
        "defences": tuple(defences.items()),
        "conditions": tuple([each.name for key, each in conditions.items() if key in marks]),
    }


def _actions(actor: Actor) -> tuple[ActionView, ...]:
    return tuple([ActionView(a.id, a.name, a.range, _damage(a)) for a in actor.actions])


def _damage(action: Action) -> str:
    if action.sequence:
        return ", ".join(step.name for step in action.sequence)
    return ", ".join(f"{part.dice} {part.type}" for part in action.damage)


def _effect(applied: AppliedEffect, known: EffectView | None, board: Board) -> EffectView:
    duration = applied.rounds or 0
    if known is not None:
        return known if known.duration == duration else replace(known, duration=duration)
    label = applied.effect.label
    return EffectView(
        id=applied.number,
        name=applied.name,
        label="" if label is None else label.text,
        meaning=applied.effect.description or ("" if label is None else label.describe()),
        warnings=() if label is None else tuple(each.message for each in label.warnings),
        state=cast("State", applied.state),
        duration=duration,
        hidden=not applied.visible,
        expiry=cast("Expiry", applied.ends_on or "never"),
        tick="start" if applied.clock == "start" else "end",
        source=applied.source or None,
        source_name=board.name(applied.source) if applied.source else "",
        targets=applied.targets,
        target_names=tuple(map(board.name, applied.targets)),
    )
