"""How effects come to be applied: by riders, by carriers and by wounds."""

from __future__ import annotations

from delvekit.combat import events, health
from delvekit.combat.checks import saves
from delvekit.combat.scene import Scene, unapplied, which, who
from delvekit.model import Actor, AppliedEffect, Duration, Effect, Rider, WoundResolution
from delvekit.stats import UNIT


def afflict(
    scene: Scene,
    target: Actor,
    effect: Effect,
    duration: Duration | None,
    user: Actor | None,
    stacks: int = 1,
) -> AppliedEffect | None:
    """Apply an effect as a rule does. None means that the target is immune."""
    stood = target.hp > target.nonlethal
    before = target.effects if scene.log is None else target.effects.copy()
    scene.involve(target)
    applied = target.receive(effect, duration or effect.duration, user, scene.rolls, stacks)
    if scene.log is not None:
        report(scene, target, effect, applied, before)
    if target.nonlethal or scene.log is not None:
        scene.notice(target, stood, before)
    return applied


def report(
    scene: Scene,
    target: Actor,
    effect: Effect,
    applied: AppliedEffect | None,
    before: list[AppliedEffect],
) -> None:
    """Tell what came of `Actor.receive`, given the target's effects before it."""
    if applied is None:
        scene.emit(events.EffectResisted(who(target), unapplied(effect)))
        return
    until, left, repeat = applied.until, applied.left, applied in before
    scene.emit(
        events.EffectApplied(who(target), which(applied), until, left, repeat, applied.stacks)
    )
    for old in before:
        if old not in target.effects and old.until != "equipped":
            scene.emit(events.EffectEnded(who(target), which(old), "immune"))


def ride(scene: Scene, user: Actor, target: Actor, rider: Rider) -> None:
    bearer = user if rider.on_user else target
    if bearer.hp == 0:
        return
    if rider.gates and not all(gate.holds(user, target) for gate in rider.gates):
        return
    if rider.chance < 100 and not scene.chance(bearer, "effect", rider.chance, None, rider.effect):
        return
    if rider.save is None or not saves(scene, bearer, rider.save, user, unapplied(rider.effect)):
        afflict(scene, bearer, rider.effect, rider.duration, user)


def pass_on(scene: Scene, carrier: Actor, place: int, other: Actor, words: int) -> None:
    """Apply an actor's attack or defence effects to the other actor."""
    for bonus in carrier.listed(place, other, words):
        effect = carrier.ruleset.library.effects[bonus.subject]
        chance = bonus.amount // UNIT
        if other.hp > 0 and (chance >= 100 or scene.chance(other, "effect", chance, None, effect)):
            afflict(scene, other, effect, None, carrier)


def resolve_wounds(
    scene: Scene, attacker: Actor, target: Actor, rule: WoundResolution, type: str, wounds: int
) -> None:
    times = wounds // rule.per
    if scene.log is not None:
        scene.emit(events.WoundsResolved(who(target), type, wounds, rule.per, times))
    if times == 0:
        return
    if rule.effect is not None and target.hp > 0:
        # More wounds mean more stacks of an effect that stacks, and otherwise more time.
        duration = rule.duration
        if duration is not None and rule.effect.repeat != "stack":
            duration = Duration(duration.kind, duration.amount * times)
        afflict(scene, target, rule.effect, duration, attacker, times)
    if rule.drain:
        health.change(scene, target, rule.drain, -rule.amount * times, "drain", attacker)
    health.wound_permanently(scene, target, rule.permanent_wounds * times)
    if rule.function is not None:
        hp, nonlethal = target.hp, target.nonlethal
        rule.function(attacker, target, times)
        if target.hp < hp:
            lost = hp - target.hp
            scene.hp_lost += lost
            scene.emit(events.Hurt(who(target), lost, target.hp, target.max_hp, wounds=lost))
        health.aftermath(scene, target, hp, nonlethal)
        scene.upheaval = True  # A program's function may have done anything.


def cure(scene: Scene, actor: Actor, classes: tuple[str, ...], ids: tuple[str, ...]) -> None:
    for applied in actor.effects.copy():
        if applied.effect.cure in classes or applied.effect.id in ids:
            scene.end_effect(actor, applied, "cured")
