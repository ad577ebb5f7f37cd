"""The "best" and "weakest" tactics: every choice is priced in HP, and the dearest is taken."""

from __future__ import annotations

from typing import Final

from delvekit.combat.hit import take_aim
from delvekit.combat.resolver import usable
from delvekit.combat.shares import Share, reckon, reckon_follow_up
from delvekit.combat.terms import terms
from delvekit.combat.turn import Turn
from delvekit.model import Action, Actor, Effect, Rider
from delvekit.stats import immune_to_condition

SAVED: Final = 0.4  # how often a save is taken to succeed
AFFLICTION: Final = 0.2  # of the victim's HP
BLESSING: Final = 0.25  # of the HP of the ally who gets it
RESCUE: Final = 2.0  # healing someone who is bloodied counts this many times over
THRIFT: Final = 0.85  # a free action wins a near tie


def choose_best(turn: Turn, only_attacks: bool) -> None:
    """Attacks go to the foe with the fewest HP; if it shrugs them off, to one who does not."""
    actor = turn.actor
    best = -1.0
    for action in actor.actions:
        if not usable(actor, action) or (only_attacks and not action.hostile):
            continue
        targets = turn.targets(action)
        if not targets:
            continue
        if action.hostile and len(actor.actions) == 1 and not _weakest(targets).sheet.warded:
            turn.choose(action, _weakest(targets))
            return
        target, worth = (
            _aim(turn, action, targets) if action.hostile else _help(turn, action, targets)
        )
        if not action.free:
            worth *= THRIFT
        if worth > best and (worth > 0 or (action.hostile and action.free)):
            best = worth
            turn.choose(action, target)


def _weakest(actors: list[Actor]) -> Actor:
    weakest = actors[0]
    for actor in actors:
        if actor.hp < weakest.hp:
            weakest = actor
    return weakest


def _aim(turn: Turn, action: Action, targets: list[Actor]) -> tuple[Actor, float]:
    target = _weakest(targets)
    worth = harm_to(turn, action, target)
    if worth <= 0:
        for other in targets:
            harm = 0.0 if other.creature is target.creature else harm_to(turn, action, other)
            if harm > worth:
                target, worth = other, harm
    count = len(targets) if action.targets == 0 else min(action.targets, len(targets))
    if len(targets) == 1 or (action.strikes == 1 and not action.sequence):
        # Damage past a foe's last HP is wasted, so a spell is not spent on the nearly dead.
        others = (
            sum(min(worth, each.hp) for each in targets if each is not target) if count > 1 else 0.0
        )
        return target, min(worth, target.hp) + others * (count - 1) / max(1, len(targets) - 1)
    return target, worth * count


def harm_to(turn: Turn, action: Action, target: Actor) -> float:
    """What an action is expected to cost one target."""
    actor = turn.actor
    if action.sequence:
        return sum(
            harm_to(turn, step, target)
            for step in action.sequence
            if step.hostile and usable(actor, step)
        )
    if not action.allows(actor, target):
        return 0.0
    scene, known = turn.sketch().scene, terms(actor, action, target, False)
    if known.shares is None:
        known.shares = reckon(scene, actor, target, action)
    harm = _impact(turn, action, target, known.shares)
    for follow_up in action.on_hit:
        if follow_up.allows(actor, target):
            harm += _impact(
                turn, follow_up, target, reckon_follow_up(scene, actor, target, follow_up)
            )
    if not action.automatic:
        harm *= take_aim(scene, actor, target, action, known).likelihood
    return harm * action.strikes


def _impact(turn: Turn, action: Action, target: Actor, shares: list[Share]) -> float:
    blow = turn.sketch()
    blow.roll(shares, turn.actor, target, "", False, False)
    harm = float(blow.lethal + blow.nonlethal)
    for rule, _, wounds in blow.resolutions:
        if wounds >= rule.per and (rule.effect is None or _would_take(target, rule.effect)):
            harm += max(float(wounds), AFFLICTION * target.hp)
    for rider in action.effects:
        if not rider.on_user:
            harm += AFFLICTION * target.hp * _lands(turn.actor, target, rider)
    if action.steals and not turn.actor.has_stolen:
        loot = target.purse.gold if action.steal == "gold" else len(target.inventory.items)
        harm += AFFLICTION * target.hp if loot else 0.0
    if action.save is not None:
        harm *= 1 - (SAVED / 2 if action.save.halves else SAVED)
    return harm


def _help(turn: Turn, action: Action, targets: list[Actor]) -> tuple[Actor, float]:
    actor = turn.actor
    if action.flee:
        leaving = actor.hp * 4 <= actor.max_hp or actor.has_stolen
        return actor, float(actor.max_hp * 10) if leaving and actor.can_move else 0.0
    worths = [_good(actor, action, target) for target in targets]
    top = max(worths)
    count = action.targets or len(worths)
    return targets[worths.index(top)], top if count == 1 else sum(sorted(worths)[-count:])


def _good(actor: Actor, action: Action, target: Actor) -> float:
    """What an action is worth to one ally."""
    if target.hp == 0:
        return RESCUE * target.max_hp if action.revive else 0.0
    good = 0.0
    left = target.hp - target.nonlethal
    if action.heal is not None and left * 2 <= target.max_hp:
        good += RESCUE * min(action.heal.mean, float(target.max_hp - left))
    for applied in target.effects:
        cured = applied.effect.cure in action.cures or applied.effect.id in action.removes
        if cured and applied.until != "equipped":
            good += AFFLICTION * target.max_hp
    for pool, dice in action.restore.items():
        if target.pool(pool) * 4 < target.pool_maximum(pool):
            good += dice.mean / 2
    for rider in action.effects:
        lasts = rider.duration or rider.effect.duration
        # What lasts one round is gone before it is worth the turn that it took.
        if lasts.kind != "rounds" or lasts.amount > 1:
            bearer = actor if rider.on_user else target
            good += BLESSING * bearer.hp * _lands(actor, bearer, rider)
    return good


def _lands(actor: Actor, target: Actor, rider: Rider) -> float:
    if not _would_take(target, rider.effect) or not all(
        g.holds(actor, target) for g in rider.gates
    ):
        return 0.0
    return rider.chance / 100 * (1.0 if rider.save is None else 1 - SAVED)


def _would_take(target: Actor, effect: Effect) -> bool:
    marks = target.marks()
    if effect.immunity in marks or any(
        applied.is_repeated_by(effect, ()) for applied in target.effects
    ):
        return False
    return not effect.conditions or immune_to_condition(effect.conditions[0]) not in marks
