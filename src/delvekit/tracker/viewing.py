"""The board as the GM sees it, and as the players do."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import cast

from delvekit.model import Action, Actor, AppliedEffect
from delvekit.stats import gates
from delvekit.tracker.board import Board, Combatant
from delvekit.tracker.commands import Expiry, State
from delvekit.tracker.views import (
    ActionView,
    CombatantView,
    EffectView,
    Health,
    PlayerCombatant,
    PlayerEffect,
)

_BLOODIED = gates.Health("Bloodied", False, gates.BLOODIED)


@dataclass(frozen=True, slots=True)
class _Drawn:
    of: Combatant
    names: dict[int, str]  # of the sources and targets that it mentions
    rounds: Mapping[str, int]
    view: CombatantView
    public: PlayerCombatant


class Viewer:
    """A changed combatant is a new object, so each is drawn once however often it is looked at."""

    def __init__(self) -> None:
        self._drawn: dict[int, _Drawn] = {}
        self._names: dict[int, str] = {}

    def combatants(self, board: Board) -> tuple[CombatantView, ...]:
        order = board.order
        views = []
        for each in self._all(board):
            view = each.view
            place = order.initiative.get(view.id), view.id in order.acted
            if place != (view.initiative, view.acted):
                view = replace(view, initiative=place[0], acted=place[1])
                self._drawn[view.id] = replace(each, view=view)
            views.append(view)
        return tuple(views)

    def public_combatants(self, board: Board) -> tuple[PlayerCombatant, ...]:
        shown = board.notes.shown_turn
        return tuple(
            replace(each.public, active=True) if each.view.id == shown else each.public
            for each in self._all(board)
            if not each.of.hidden
        )

    def _all(self, board: Board) -> list[_Drawn]:
        known, self._drawn = self._drawn, {}
        names = {id: each.actor.name for id, each in board.combatants.items()}
        names |= {int(id): name for id, name in board.notes.departed.items()}
        renamed, self._names = {id for id, _ in names.items() ^ self._names.items()}, names
        for combatant in board:
            id = combatant.actor.id
            drawn = known.get(id)
            if not (drawn and drawn.of is combatant and renamed.isdisjoint(drawn.names)):
                drawn = _draw(combatant, board)
            elif drawn.rounds != board.rounds(id):
                drawn = _recount(drawn, board)
            self._drawn[id] = drawn
        return list(self._drawn.values())


def _draw(combatant: Combatant, board: Board) -> _Drawn:
    actor = combatant.actor
    ruleset, marks = actor.ruleset, actor.marks()
    ids = {id for applied in actor.effects for id in (applied.source, *applied.targets) if id}
    names = {id: board.name(id) for id in ids}
    defences = dict.fromkeys([ruleset.to_hit.melee_defence, ruleset.to_hit.ranged_defence])
    conditions = ruleset.vocabulary.terms.conditions
    view = CombatantView(
        id=actor.id,
        name=actor.name,
        faction=combatant.faction,
        hidden=combatant.hidden,
        initiative=None,
        acted=False,
        hp=actor.hp,
        max_hp=actor.max_hp,
        temporary_hp=actor.temporary_hp,
        nonlethal=actor.nonlethal,
        health=_health(actor),
        defences=tuple((stat, actor.stat(stat)) for stat in defences),
        conditions=tuple(each.name for key, each in conditions.items() if key in marks),
        traits=tuple(label.text for label in actor.creature.carrier.labels),
        actions=tuple(ActionView(a.id, a.name, a.range, _damage(a)) for a in actor.actions),
        effects=tuple(_effect(applied, names) for applied in actor.effects),
    )
    return _Drawn(combatant, names, board.rounds(actor.id), view, _public(combatant, view))


def _recount(drawn: _Drawn, board: Board) -> _Drawn:
    """The same drawing, where nothing has changed but the rounds that effects have left."""
    actor = drawn.of.actor
    effects = tuple(
        view if view.duration == applied.left else _effect(applied, drawn.names)
        for applied, view in zip(actor.effects, drawn.view.effects, strict=True)
    )
    view = replace(drawn.view, effects=effects)
    public = replace(drawn.public, effects=_public_effects(effects))
    return _Drawn(drawn.of, drawn.names, board.rounds(actor.id), view, public)


def _public(combatant: Combatant, view: CombatantView) -> PlayerCombatant:
    actor = combatant.actor
    if any(each.hidden for each in view.effects) and _maximum_may_be_secret(actor):
        actor = actor.copy()
        actor.effects = [applied for applied in actor.effects if applied.visible]
        actor.settle()
    friend = combatant.faction == "friend"
    return PlayerCombatant(
        name=actor.name,
        faction=combatant.faction,
        active=False,
        health=_health(actor),
        hp=actor.hp if friend else None,
        max_hp=actor.max_hp if friend else None,
        temporary_hp=actor.temporary_hp if friend else None,
        effects=_public_effects(view.effects),
    )


def _public_effects(effects: tuple[EffectView, ...]) -> tuple[PlayerEffect, ...]:
    return tuple(
        PlayerEffect(each.name, each.label, each.state, each.duration)
        for each in effects
        if not each.hidden and each.name
    )


def _maximum_may_be_secret(actor: Actor) -> bool:
    stack = actor.sheet.stacks[actor.ruleset.hp.maximum]
    return stack.formula is not None or bool(stack.bonuses)


def _health(actor: Actor) -> Health:
    if not actor.standing:
        return "down"
    if _BLOODIED.holds(actor, None):
        return "bloodied"
    return "wounded" if actor.hp < actor.max_hp else "healthy"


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
