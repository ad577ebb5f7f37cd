"""What time does to an actor: ongoing damage, regeneration, recharge and running out."""

from __future__ import annotations

from delvekit.combat import events, health
from delvekit.combat.checks import saves
from delvekit.combat.damage import Blow
from delvekit.combat.scene import Scene, which, who
from delvekit.combat.shares import resisted
from delvekit.combat.terms import terms
from delvekit.model import Actor, AppliedEffect
from delvekit.stats import slots


def ongoing(scene: Scene, blow: Blow, actor: Actor) -> None:
    """DMGO, then REGEN."""
    stacks = actor.sheet.stacks
    for rivals in stacks[slots.ONGOING_DAMAGE].rivalries:
        bonus = rivals.winner(actor, None, 0, "", scene.rolls) if actor.hp > 0 else None
        if bonus is not None:
            known = terms(actor, bonus, actor, scene.log is not None)
            if known.shares is None:
                part = actor.ruleset.bare_damage(bonus.deals)
                known.shares = [resisted(scene, None, actor, part, 0, [bonus])]
            blow.roll(known.shares, None, actor, bonus.source, False, False)
            health.suffer(scene, actor, blow.lethal, blow.nonlethal, None, False)
    if not stacks[slots.REGENERATION].idle and (0 < actor.hp < actor.max_hp or actor.nonlethal):
        amount = scene.add(actor, slots.REGENERATION, None, 0)
        if amount > 0 and actor.hp > 0:
            health.mend(scene, actor, amount, None, False, roll=0)
        scene.steps.clear()


def recharge(scene: Scene, actor: Actor, spent: dict[str, int]) -> None:
    tried: set[str] = set()
    for action in actor.actions:
        for each in (action, *action.sequence):
            if each.recharge and each.charges in spent and each.charges not in tried:
                tried.add(each.charges)
                roll = scene.rolls.contest(1, 6, each.recharge - 1, each.recharge - 1)
                if roll >= each.recharge:
                    del spent[each.charges]
                    scene.emit(events.Recharged(who(actor), each.name, roll))


def wear(scene: Scene, actor: Actor, applied: AppliedEffect) -> bool:
    """Take a round or a step off an effect, unless it is off. True if that ended it."""
    if applied.state == "off" or applied.left <= 0:
        return False
    applied.left -= 1
    if applied.left == 0:
        scene.end_effect(actor, applied, "expired")
    return applied.left == 0


def shake_off(scene: Scene, actor: Actor, applied: AppliedEffect) -> None:
    """Roll the save that ends an effect, if it has one."""
    save = applied.effect.save_ends
    if save is not None and applied.state != "off" and actor.hp > 0 and applied in actor.effects:
        scene.involve(actor)
        if saves(scene, actor, save, None, which(applied)):
            scene.end_effect(actor, applied, "saved")
        scene.use_up(True)


def pass_turn(scene: Scene, actors: list[Actor], whose: int, clock: str) -> None:
    """The start or end of a turn wears the GM's effects that this actor is the source of."""
    for actor in actors:
        for applied in actor.effects:
            timed = (applied.source or actor.id) == whose and applied.clock == clock
            if timed and applied.until == "rounds":
                wear(scene, actor, applied)
