"""Whether a strike lands: to hit, block and critical."""

from __future__ import annotations

from typing import Final

from delvekit.combat import events
from delvekit.combat.events import Step
from delvekit.combat.scene import Scene, who
from delvekit.model import Action, Actor, ToHit
from delvekit.stats import MELEE, slots
from delvekit.stats.bearer import divide

MISS: Final = 0
HIT: Final = 1
CRITICAL: Final = 2


def land(scene: Scene, attacker: Actor, target: Actor, action: Action) -> int:
    """MISS, HIT or CRITICAL. A block is a miss."""
    if action.automatic:
        outcome = HIT
        if scene.log is not None:
            scene.emit(events.AttackRolled(who(attacker), who(target), action.name, hit=True))
    else:
        outcome = _roll(scene, attacker, target, action)
    words = action.words
    if outcome == MISS or scene.stat_chance(target, "block", slots.BLOCK_CHANCE, attacker, words):
        return MISS
    if outcome == HIT and scene.stat_chance(
        attacker, "critical", slots.CRITICAL_CHANCE, target, words
    ):
        return CRITICAL
    return outcome


def likelihood(scene: Scene, attacker: Actor, target: Actor, action: Action) -> float:
    """Roughly how often the to-hit roll succeeds, for tactics. `scene` rolls averages."""
    if action.automatic:
        return 1.0
    rule = attacker.ruleset.to_hit
    margin = _attack(scene, attacker, target, action) - _defence(scene, attacker, target, action)
    return _hitting_faces(rule, margin) / (rule.high - rule.low + 1)


def _roll(scene: Scene, attacker: Actor, target: Actor, action: Action) -> int:
    rule = attacker.ruleset.to_hit
    advantage = _advantage(scene, attacker, target, action)
    # The die comes before any bonus's dice. Without those, the faces that matter are known first,
    # and exact odds need not try each face.
    early = _has_dice(attacker, target, action)
    face = other = scene.rolls.between(rule.low, rule.high) if early else 0
    if early and advantage != 0:
        other = scene.rolls.between(rule.low, rule.high)

    margin = _attack(scene, attacker, target, action)
    attack: tuple[Step, ...] | None = None if scene.log is None else scene.noted()
    margin -= _defence(scene, attacker, target, action)
    hitting = _hitting_faces(rule, margin)
    critical = min(hitting, rule.critical_faces)
    if not early:
        face = other = _draw(scene, rule, hitting, critical)
        if advantage != 0:
            other = _draw(scene, rule, hitting, critical)
    if advantage != 0 and (_rank(rule, other) < _rank(rule, face)) == (advantage > 0):
        face, other = other, face

    rank = _rank(rule, face)
    outcome = MISS if rank >= hitting else HIT if rank >= critical else CRITICAL
    if attack is not None:
        needs = rule.base + margin if rule.under else rule.base - margin
        event = events.AttackRolled(
            who(attacker),
            who(target),
            action.name,
            hit=outcome != MISS,
            roll=face,
            needs=needs,
            low=rule.low,
            high=rule.high,
            under=rule.under,
            base=rule.base,
            attack=attack,
            defence=scene.noted(),
            extreme=(face <= needs if rule.under else face >= needs) == (outcome == MISS),
            critical=outcome == CRITICAL,
            discarded=other if advantage else None,
        )
        scene.emit(event)
    scene.use_up(False)
    return outcome


def _attack(scene: Scene, attacker: Actor, target: Actor, action: Action) -> int:
    words = action.words
    attack = scene.add(attacker, _attack_stat(action), target, words)
    if action.attack != 0:
        attack += action.attack
        scene.note("action", action.attack)
    if attacker.sheet.stacks[slots.HIT_CHANCE].idle:
        return attack
    chance = scene.read(attacker, slots.HIT_CHANCE, target, words)
    points = divide(chance, attacker.ruleset.to_hit.hit_chance_per_point)
    scene.note("hit_chance", points, scene.traced)
    return attack + points


def _defence(scene: Scene, attacker: Actor, target: Actor, action: Action) -> int:
    defence = scene.add(target, _defence_stat(target, action), attacker, action.words)
    if scene.field is not None:
        table = target.ruleset.to_hit.cover
        degree = min(scene.field.cover(attacker, action, target), len(table))
        if degree > 0:
            defence += table[degree - 1]
            scene.note("cover", table[degree - 1])
    return defence


def _attack_stat(action: Action) -> int:
    return slots.MELEE_ATTACK if action.words == MELEE else slots.RANGED_ATTACK


def _defence_stat(target: Actor, action: Action) -> int:
    ruleset = target.ruleset
    return ruleset.melee_defence if action.words == MELEE else ruleset.ranged_defence


def _has_dice(attacker: Actor, target: Actor, action: Action) -> bool:
    return (
        attacker.sheet.has_dice
        and (
            attacker.sheet.stacks[_attack_stat(action)].has_dice
            or attacker.sheet.stacks[slots.HIT_CHANCE].has_dice
        )
    ) or (target.sheet.has_dice and target.sheet.stacks[_defence_stat(target, action)].has_dice)


def _advantage(scene: Scene, attacker: Actor, target: Actor, action: Action) -> int:
    ruleset = attacker.ruleset
    advantage = 0
    if ruleset.advantage >= 0:
        advantage += scene.read(attacker, ruleset.advantage, target, action.words)
    if ruleset.advantage_against >= 0:
        advantage += scene.read(target, ruleset.advantage_against, attacker, action.words)
    return advantage


def _hitting_faces(rule: ToHit, margin: int) -> int:
    """How many faces hit, where `margin` is attack less defence."""
    faces = rule.high - rule.low + 1
    hitting = (rule.base - rule.low if rule.under else rule.high - rule.base) + margin + 1
    spare = 1 if rule.extremes else 0
    return max(spare, min(hitting, faces - spare))


def _rank(rule: ToHit, face: int) -> int:
    """0 for the best face, 1 for the next, and so on."""
    return face - rule.low if rule.under else rule.high - face


def _draw(scene: Scene, rule: ToHit, hitting: int, critical: int) -> int:
    low, high = rule.low, rule.high
    if rule.under:
        return scene.rolls.contest(low, high, low + critical - 1, low + hitting - 1)
    return scene.rolls.contest(low, high, high - hitting, high - critical)
