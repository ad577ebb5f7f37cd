"""The board as the GM sees it, and as the players do."""

from functools import lru_cache
from typing import Any, Final, Self, TypeVar, cast

from delvekit.model import Action, Actor, AppliedEffect
from delvekit.stats import gates
from delvekit.tracker.board import Board
from delvekit.tracker.combatant import ROUNDS, Combatant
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

_BANDS: Final[dict[int, Health]] = {
    gates.HEALTHY: "healthy",
    gates.WOUNDED: "wounded",
    gates.BLOODIED: "bloodied",
}
_new: Final[Any] = object.__new__
_set: Final[Any] = object.__setattr__
_public_effect: Final = lru_cache(maxsize=4096)(PlayerEffect)  # A crowd shares its effects.


class Viewer:
    """Each combatant is drawn again only as far as its parts have changed."""

    def __init__(self) -> None:
        self._portraits: dict[int, _Portrait] = {}
        self._names: dict[int, str] = {}

    def combatants(self, board: Board) -> tuple[CombatantView, ...]:
        order, portraits = board.order, self._all(board)
        for id, each in portraits.items():
            initiative, acted = order.initiative.get(id), id in order.acted
            if initiative != each.view.initiative or acted != each.view.acted:
                each.view = _amended(each.view, {"initiative": initiative, "acted": acted})
        return tuple(each.view for each in portraits.values())

    def public_combatants(self, board: Board) -> tuple[PlayerCombatant, ...]:
        shown = board.notes.shown_turn
        return tuple(
            _amended(each.public, {"active": True}) if id == shown else each.public
            for id, each in self._all(board).items()
            if not each.of.hidden
        )

    def _all(self, board: Board) -> dict[int, "_Portrait"]:
        names = {id: each.actor.name for id, each in board.combatants.items()}
        names |= {int(id): name for id, name in board.notes.departed.items()}
        renamed = {id for id, _ in names.items() ^ self._names.items()}
        portraits = {}
        for combatant in board:
            id = combatant.actor.id
            known = self._portraits.get(id)
            if known and known.double is board.doubles[id] and renamed.isdisjoint(known.names):
                portraits[id] = known.retouched(board)
            else:
                portraits[id] = _Portrait(combatant, board)
        self._portraits, self._names = portraits, names
        return portraits


class _Portrait:
    """One combatant, as each audience sees it."""

    def __init__(self, combatant: Combatant, board: Board) -> None:
        actor = combatant.actor
        ids = {id for applied in actor.effects for id in (applied.source, *applied.targets) if id}
        self.of, self.double = combatant, board.doubles[actor.id]
        self._rounds = board.parts.get(f"{ROUNDS}{actor.id}")
        self.names = {id: board.name(id) for id in ids}
        self._apparent = _apparent(actor)
        self.view = CombatantView(
            id=actor.id,
            name=actor.name,
            faction=combatant.faction,
            hidden=combatant.hidden,
            initiative=None,
            acted=False,
            traits=tuple(label.text for label in actor.creature.carrier.labels),
            actions=tuple(ActionView(a.id, a.name, a.range, _damage(a)) for a in actor.actions),
            effects=tuple(_effect(applied, self.names) for applied in actor.effects),
            **_vitals(actor),
            **_gated(actor),
        )
        self.public = PlayerCombatant(
            name=actor.name,
            faction=combatant.faction,
            active=False,
            effects=_public_effects(actor),
            **self._public_vitals(),
        )

    def retouched(self, board: Board) -> Self:
        """Brought up to date with hit points and rounds, where nothing else has changed."""
        view = self.view
        self.of = board.combatants[view.id]
        actor, rounds = self.of.actor, board.parts.get(f"{ROUNDS}{view.id}")
        if rounds is not self._rounds:
            self._rounds = rounds
            self._recount()
        health = actor.hp, actor.temporary_hp, actor.nonlethal
        if health != (view.hp, view.temporary_hp, view.nonlethal):
            changes = _vitals(actor)
            if gates.band(actor.hp, actor.max_hp) != gates.band(view.hp, view.max_hp):
                changes |= _gated(actor)
            self.view = _amended(self.view, changes)
            self.public = _amended(self.public, self._public_vitals())
        return self

    def _recount(self) -> None:
        effects = list(self.view.effects)
        for place, applied in enumerate(self.of.actor.effects):
            if applied.rounds and applied.left != effects[place].duration:
                effects[place] = _amended(effects[place], {"duration": applied.left})
        self.view = _amended(self.view, {"effects": tuple(effects)})
        self.public = _amended(self.public, {"effects": _public_effects(self.of.actor)})

    def _public_vitals(self) -> _Fields:
        actor = seen = self.of.actor
        if self._apparent is not None:
            seen = self._apparent.double()
            seen.nonlethal = actor.nonlethal
            seen.set_pool("hp", actor.hp)
        friend = self.of.faction == "friend"
        return {
            "health": _health(seen),
            "hp": seen.hp if friend else None,
            "max_hp": seen.max_hp if friend else None,
            "temporary_hp": actor.temporary_hp if friend else None,
        }


def _amended(view: _View, changes: _Fields) -> _View:
    """`dataclasses.replace` at a tenth of the cost, since one round may amend thousands."""
    twin: _View = _new(type(view))
    fields: _Fields = view.__dict__.copy()
    fields.update(changes)
    _set(twin, "__dict__", fields)
    return twin


def _vitals(actor: Actor) -> _Fields:
    return {
        "hp": actor.hp,
        "max_hp": actor.max_hp,
        "temporary_hp": actor.temporary_hp,
        "nonlethal": actor.nonlethal,
        "health": _health(actor),
    }


def _gated(actor: Actor) -> _Fields:
    """The fields that an IF on its health may change."""
    ruleset, marks = actor.ruleset, actor.marks()
    defences = dict.fromkeys([ruleset.to_hit.melee_defence, ruleset.to_hit.ranged_defence])
    conditions = ruleset.vocabulary.terms.conditions
    return {
        "defences": tuple([(stat, actor.stat(stat)) for stat in defences]),
        "conditions": tuple([each.name for key, each in conditions.items() if key in marks]),
    }


def _public_effects(actor: Actor) -> tuple[PlayerEffect, ...]:
    shown = [applied for applied in actor.effects if applied.visible and applied.name]
    return tuple([_public_effect(a.name, _label(a), a.state, a.rounds or 0) for a in shown])


def _label(applied: AppliedEffect) -> str:
    return "" if applied.effect.label is None else applied.effect.label.text


def _apparent(actor: Actor) -> Actor | None:
    """A twin with no hidden effects, where one of them might show in its maximum HP."""
    stack = actor.sheet.stacks[actor.ruleset.hp.maximum]
    if all(each.visible for each in actor.effects) or (stack.formula is None and stack.empty):
        return None
    twin = actor.copy()
    twin.effects = [applied for applied in twin.effects if applied.visible]
    twin.settle()
    return twin


def _health(actor: Actor) -> Health:
    if not actor.standing:
        return "down"
    return _BANDS[gates.band(actor.hp, actor.max_hp)]


def _damage(action: Action) -> str:
    if action.sequence:
        return ", ".join(step.name for step in action.sequence)
    return ", ".join(f"{part.dice} {part.type}" for part in action.damage)


def _effect(applied: AppliedEffect, names: dict[int, str]) -> EffectView:
    label = applied.effect.label
    return EffectView(
        id=applied.number,
        name=applied.name,
        label=_label(applied),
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
