"""One combatant, as the GM sees it and as the players do."""

from functools import lru_cache
from typing import Any, Final, TypeVar, cast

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

_View = TypeVar("_View")
_Fields = dict[str, Any]

_BANDS: Final[dict[int, Health]] = {HEALTHY: "healthy", WOUNDED: "wounded", BLOODIED: "bloodied"}
_new: Final[Any] = object.__new__
_set: Final[Any] = object.__setattr__
_public_effect: Final = lru_cache(maxsize=4096)(PlayerEffect)  # A crowd shares its effects.


class Portrait:
    """It serves while the combatant is like its `double`, and nobody it `mentions` is renamed."""

    def __init__(self, combatant: Combatant, board: Board) -> None:
        actor = combatant.actor
        self.double = board.doubles[actor.id]
        self.mentions = {id for each in actor.effects for id in (each.source, *each.targets) if id}
        names = {id: board.name(id) for id in self.mentions}
        effects = [_effect(applied, names) for applied in actor.effects]
        self._rounds = [applied.left for applied in actor.effects]
        self._shown = [
            (place, each.name, each.label, each.state)
            for place, each in enumerate(effects)
            if each.name and not each.hidden
        ]
        self._health = actor.hp, actor.temporary_hp, actor.nonlethal
        self._apparent_maximum = _apparent_maximum(actor)
        self.view = CombatantView(
            id=actor.id,
            name=actor.name,
            faction=combatant.faction,
            hidden=combatant.hidden,
            initiative=None,
            acted=False,
            traits=tuple(label.text for label in actor.creature.carrier.labels),
            actions=tuple(ActionView(a.id, a.name, a.range, _damage(a)) for a in actor.actions),
            effects=tuple(effects),
            **_vitals(actor),
            **_gated(actor),
        )
        self.public = PlayerCombatant(
            name=actor.name,
            faction=combatant.faction,
            active=False,
            effects=self._public_effects(actor),
            **self._public_vitals(combatant),
        )

    def retouch(self, combatant: Combatant) -> None:
        """Catch up with its hit points, and with the rounds that its effects have left."""
        actor = combatant.actor
        rounds = [applied.left for applied in actor.effects]
        health = actor.hp, actor.temporary_hp, actor.nonlethal
        if rounds == self._rounds and health == self._health:
            return
        changes, public = _vitals(actor), self._public_vitals(combatant)
        if rounds != self._rounds:
            changes["effects"] = self._recounted(actor)
            public["effects"] = self._public_effects(actor)
        if band(actor.hp, actor.max_hp) != band(self._health[0], actor.max_hp):
            changes |= _gated(actor)
        self.view, self.public = amended(self.view, changes), amended(self.public, public)
        self._rounds, self._health = rounds, health

    def _recounted(self, actor: Actor) -> tuple[EffectView, ...]:
        effects = list(self.view.effects)
        for place, applied in enumerate(actor.effects):
            if applied.rounds and applied.left != self._rounds[place]:
                fields: _Fields = effects[place].__dict__.copy()
                fields["duration"] = applied.left
                effects[place] = _made(EffectView, fields)
        return tuple(effects)

    def _public_effects(self, actor: Actor) -> tuple[PlayerEffect, ...]:
        return tuple(
            [
                _public_effect(name, label, state, actor.effects[place].rounds or 0)
                for place, name, label, state in self._shown
            ]
        )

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


def amended(view: _View, changes: _Fields) -> _View:
    """`dataclasses.replace` at a fraction of the cost, since one round may amend thousands."""
    fields: _Fields = view.__dict__.copy()
    fields.update(changes)
    return _made(type(view), fields)


def _made(kind: type[_View], fields: _Fields) -> _View:
    view: _View = _new(kind)
    _set(view, "__dict__", fields)
    return view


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
        "conditions": tuple(each.name for key, each in conditions.items() if key in marks),
    }


def _damage(action: Action) -> str:
    if action.sequence:
        return ", ".join(step.name for step in action.sequence)
    return ", ".join(f"{part.dice} {part.type}" for part in action.damage)


def _effect(applied: AppliedEffect, names: dict[int, str]) -> EffectView:
    label = applied.effect.label
    return EffectView(
        id=applied.number,
        name=applied.name,
        label="" if label is None else label.text,
        meaning=applied.effect.description or ("" if label is None else label.describe()),
        warnings=() if label is None else tuple(each.message for each in label.warnings),
        state=cast("State", applied.state),
        duration=applied.rounds or 0,
        hidden=not applied.visible,
        expiry=cast("Expiry", applied.ends_on or "never"),
        tick="start" if applied.clock == "start" else "end",
        source=applied.source or None,
        source_name=names.get(applied.source, ""),
        targets=applied.targets,
        target_names=tuple(names[id] for id in applied.targets),
    )
