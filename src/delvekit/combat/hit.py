"""Whether a strike lands: to hit, block and critical."""

from __future__ import annotations

from typing import Final

from delvekit.combat import events
from delvekit.combat.events import Step
from delvekit.combat.scene import Scene, who
from delvekit.combat.terms import Terms
from delvekit.dice.expression import divide
from delvekit.model import Action, Actor
from delvekit.stats import MELEE, slots

MISS: Final = 0
HIT: Final = 1
CRITICAL: Final = 2


class Aim:
    """The to-hit die, cut into misses, hits and criticals.

    Faces up to `first` give `lowest`, those up to `second` a hit, and the rest `highest`.
    """

    def __init__(
        self, scene: Scene, attacker: Actor, target: Actor, action: Action, cover: int
    ) -> None:
        rule = attacker.ruleset.to_hit
        margin = _attack(scene, attacker, target, action)
        self.attack: tuple[Step, ...] = scene.noted()
        margin -= scene.add(target, _defence_stat(target, action), attacker, action.words) + cover
        if cover:
            scene.note("cover", cover)
        self.defence: tuple[Step, ...] = scene.noted()

        self.low, self.high = rule.low, rule.high
        self.needs = rule.base + margin if rule.under else rule.base - margin
        faces = rule.high - rule.low + 1
        hitting = 1 + (self.needs - rule.low if rule.under else rule.high - self.needs)
        spare = 1 if rule.extremes else 0
        hitting = max(spare, min(hitting, faces - spare))
        critical = min(hitting, rule.critical_faces)
        self.likelihood = hitting / faces
        self.first = rule.low + critical - 1 if rule.under else rule.high - hitting
        self.second = rule.low + hitting - 1 if rule.under else rule.high - critical
        self.lowest = CRITICAL if rule.under else MISS
        self.highest = MISS if rule.under else CRITICAL
        self.advantage = _advantage(attacker, target, action)


def land(scene: Scene, attacker: Actor, target: Actor, action: Action, terms: Terms) -> int:
    """MISS, HIT or CRITICAL. A block is a miss."""
    if action.automatic:
        outcome = HIT
        if scene.log is not None:
            scene.emit(events.AttackRolled(who(attacker), who(target), action.name, hit=True))
    else:
        aim = terms.aim
        if aim is None and _has_dice(attacker, target, action) and scene.rolls.minds_order():
            aim, face, other = _throw_first(scene, attacker, target, action, terms)
        else:
            if aim is None or scene.field is not None:
                aim = take_aim(scene, attacker, target, action, terms)
            face = other = scene.rolls.contest(aim.low, aim.high, aim.first, aim.second)
            if aim.advantage != 0:
                other = scene.rolls.contest(aim.low, aim.high, aim.first, aim.second)
        if aim.advantage != 0 and ((other > face) == (aim.lowest == MISS)) == (aim.advantage > 0):
            face, other = other, face
        outcome = aim.lowest if face <= aim.first else HIT if face <= aim.second else aim.highest
        if scene.log is not None:
            scene.emit(_rolled(attacker, target, action, aim, outcome, face, other))
        if scene.watched:
            scene.use_up(False)
        if outcome == MISS:
            return MISS

    if target.sheet.may_block and scene.stat_chance(
        target, "block", slots.BLOCK_CHANCE, attacker, action.words
    ):
        return MISS
    if attacker.sheet.may_crit and outcome == HIT:
        critical = scene.stat_chance(
            attacker, "critical", slots.CRITICAL_CHANCE, target, action.words
        )
        return CRITICAL if critical else HIT
    return outcome


def take_aim(scene: Scene, attacker: Actor, target: Actor, action: Action, terms: Terms) -> Aim:
    """The aim in these terms, reckoned if need be. Cover belongs to the moment, and is not kept."""
    if scene.field is not None:
        table = target.ruleset.to_hit.cover
        degree = min(scene.field.cover(attacker, action, target), len(table))
        if degree > 0:
            return Aim(scene, attacker, target, action, table[degree - 1])
    aim = terms.aim
    if aim is None:
        aim = terms.aim = Aim(scene, attacker, target, action, 0)
    return aim


def _throw_first(
    scene: Scene, attacker: Actor, target: Actor, action: Action, terms: Terms
) -> tuple[Aim, int, int]:
    """The to-hit die comes before any bonus's dice."""
    rule = attacker.ruleset.to_hit
    face = other = scene.rolls.between(rule.low, rule.high)
    if _advantage(attacker, target, action) != 0:
        other = scene.rolls.between(rule.low, rule.high)
    return take_aim(scene, attacker, target, action, terms), face, other


def _attack(scene: Scene, attacker: Actor, target: Actor, action: Action) -> int:
    attack = scene.add(attacker, _attack_stat(action), target, action.words) + action.attack
    if action.attack != 0:
        scene.note("action", action.attack)
    if attacker.sheet.stacks[slots.HIT_CHANCE].idle:
        return attack
    chance = scene.read(attacker, slots.HIT_CHANCE, target, action.words)
    points = divide(chance, attacker.ruleset.to_hit.hit_chance_per_point)
    scene.note("hit_chance", points, scene.traced)
    return attack + points


def _attack_stat(action: Action) -> int:
    return slots.MELEE_ATTACK if action.words == MELEE else slots.RANGED_ATTACK


def _defence_stat(target: Actor, action: Action) -> int:
    ruleset = target.ruleset
    return ruleset.melee_defence if action.words == MELEE else ruleset.ranged_defence


def _has_dice(attacker: Actor, target: Actor, action: Action) -> bool:
    return (
        attacker.sheet.stacks[_attack_stat(action)].has_dice
        or attacker.sheet.stacks[slots.HIT_CHANCE].has_dice
        or target.sheet.stacks[_defence_stat(target, action)].has_dice
    )


def _advantage(attacker: Actor, target: Actor, action: Action) -> int:
    ruleset = attacker.ruleset
    advantage = 0
    if ruleset.advantage >= 0:
        advantage += attacker.read(ruleset.advantage, target, action.words)
    if ruleset.advantage_against >= 0:
        advantage += target.read(ruleset.advantage_against, attacker, action.words)
    return advantage


def _rolled(
    attacker: Actor, target: Actor, action: Action, aim: Aim, outcome: int, face: int, other: int
) -> events.AttackRolled:
    rule = attacker.ruleset.to_hit
    enough = face <= aim.needs if rule.under else face >= aim.needs
    return events.AttackRolled(
        who(attacker),
        who(target),
        action.name,
        hit=outcome != MISS,
        roll=face,
        needs=aim.needs,
        low=rule.low,
        high=rule.high,
        under=rule.under,
        base=rule.base,
        attack=aim.attack,
        defence=aim.defence,
        extreme=enough == (outcome == MISS),
        critical=outcome == CRITICAL,
        discarded=other if aim.advantage else None,
    )
