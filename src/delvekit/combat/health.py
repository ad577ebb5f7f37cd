"""Losing and regaining HP and other pools, death and revival."""

from __future__ import annotations

from delvekit.combat import events
from delvekit.combat.scene import Scene, who
from delvekit.dice import Dice
from delvekit.dice.expression import divide
from delvekit.model import Actor
from delvekit.stats import Breakdown, slots
from delvekit.stats.gates import band


def modified(scene: Scene, actor: Actor, place: int, amount: int, other: Actor | None) -> int:
    """An amount after a change modifier. Its breakdown, if any, is left in `scene.traced`."""
    if actor.sheet.stacks[place].idle:
        scene.traced = None
        return amount
    return divide(amount * scene.read(actor, place, other, 0), 100)


def suffer(
    scene: Scene, target: Actor, lethal: int, nonlethal: int, attacker: Actor | None, modify: bool
) -> None:
    """Turn wounds into lost HP. Change modifiers `modify` only what actions and items do."""
    hp, down = target.hp, target.nonlethal
    if lethal > 0:
        _hurt(scene, target, lethal, False, attacker, modify)
    elif lethal < 0:
        scene.hp_lost -= mend(scene, target, -lethal, attacker, modify)
    if nonlethal > 0:
        _hurt(scene, target, nonlethal, True, attacker, modify)
    if target.restless or target.hp <= target.nonlethal:
        aftermath(scene, target, hp, down)


def aftermath(scene: Scene, actor: Actor, hp: int, nonlethal: int) -> None:
    """What follows from an actor's losses since it had these HP and this nonlethal damage."""
    effects = actor.effects
    if actor.restless and band(hp, actor.max_hp) != band(actor.hp, actor.max_hp):
        actor.settle()
    died = hp > 0 and actor.hp == 0
    scene.notice(actor, hp > nonlethal or died, effects)
    if died and actor.character and "soul" in actor.ruleset.pool_places:
        shift(scene, actor, "soul", -actor.ruleset.mortality.soul_per_death, "death")


def _hurt(
    scene: Scene, target: Actor, wounds: int, nonlethal: bool, attacker: Actor | None, modify: bool
) -> None:
    amount, absorbed = wounds, 0
    modify = modify and target.sheet.modifies_loss
    if modify:
        amount = modified(scene, target, target.ruleset.hp.loss, wounds, attacker)
    if target.temporary_hp > 0:
        absorbed = min(amount, target.temporary_hp)
        target.temporary_hp -= absorbed
    lost = amount - absorbed
    if nonlethal:
        target.nonlethal += lost
    else:
        target.hp = target.hp - lost if lost < target.hp else 0
        scene.hp_lost += lost
    if scene.log is not None:
        hp, top, why = target.hp, target.max_hp, scene.traced if modify else None
        borne = target.nonlethal
        scene.emit(
            events.Hurt(who(target), amount, hp, top, absorbed, nonlethal, wounds, why, borne)
        )


def heal(scene: Scene, healer: Actor | None, target: Actor, dice: Dice) -> None:
    """Healing by an action or an item."""
    amount = roll = dice.roll(scene.rolls)
    if healer is not None:
        amount += scene.add(healer, slots.HEALING, target, 0)
    before = target.hp
    mend(scene, target, max(0, amount), healer, True, str(dice), roll)
    if scene.ledger is not None and healer is not None:
        scene.ledger.account(healer).healing += target.hp - before


def mend(
    scene: Scene,
    target: Actor,
    amount: int,
    other: Actor | None,
    modify: bool,
    dice: str = "",
    roll: int | None = None,
) -> int:
    """Give back HP, and as much nonlethal damage. A dead character needs reviving instead."""
    roll = amount if roll is None else roll
    if modify:
        amount = modified(scene, target, target.ruleset.hp.gain, amount, other)
        if scene.traced is not None:
            scene.note_factor(scene.traced.stat, scene.traced.value, 100, scene.traced)
    before, stood, effects = target.hp, target.hp > target.nonlethal, target.effects
    if before > 0 or not target.character:
        target.nonlethal = max(0, target.nonlethal - amount)
        target.set_pool("hp", before + amount)
    if scene.log is not None:
        hp, top = target.hp, target.max_hp
        scene.emit(
            events.Healed(who(target), amount, hp - before, hp, top, dice, roll, scene.noted())
        )
    scene.notice(target, stood, effects)
    return amount


def change(
    scene: Scene, actor: Actor, pool: str, amount: int, cause: str, other: Actor | None
) -> None:
    """What an action or an item does to a pool, through its change modifier."""
    if pool == "hp" and cause != "cost":
        suffer(scene, actor, -amount, 0, other, True)
        return
    places = actor.ruleset.vocabulary.pools[pool]
    amount = modified(scene, actor, places.gain if amount > 0 else places.loss, amount, other)
    shift(scene, actor, pool, amount, cause, scene.traced)


def shift(
    scene: Scene,
    actor: Actor,
    pool: str,
    amount: int,
    cause: str,
    modifier: Breakdown | None = None,
) -> None:
    before, stood, effects = actor.pool(pool), actor.hp > actor.nonlethal, actor.effects
    actor.set_pool(pool, before + amount)
    if scene.log is not None:
        now = actor.pool(pool)
        scene.emit(events.PoolChanged(who(actor), pool, now - before, now, cause, modifier))
    scene.notice(actor, stood, effects)


def wound_permanently(scene: Scene, actor: Actor, count: int) -> None:
    if count > 0:
        stood, effects = actor.hp > actor.nonlethal, actor.effects
        actor.set_permanent_wounds(actor.permanent_wounds + count)
        if scene.log is not None:
            scene.emit(events.PermanentlyWounded(who(actor), count, actor.max_hp))
        scene.notice(actor, stood, effects)


def revive(scene: Scene, actor: Actor) -> bool:
    """Bring someone back with 1 HP. A character must pass a soul check, or fare worse."""
    if actor.life not in ("dead", "ashes"):
        return False
    mortal = actor.character and "soul" in actor.ruleset.pool_places
    if mortal and not scene.chance(actor, "soul", actor.pool("soul")):
        actor.remains = "ashes" if actor.remains == "dead" else "lost"
    else:
        actor.remains, actor.nonlethal = "dead", 0
        actor.set_pool("hp", 1)
        scene.upheaval = True
    scene.emit(events.RevivalTried(who(actor), actor.life))
    if actor.hp > 0 and actor.character:
        wound_permanently(scene, actor, actor.ruleset.mortality.wounds_per_revival)
    return actor.hp > 0
