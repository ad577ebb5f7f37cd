"""Saves and ability checks."""

from __future__ import annotations

from delvekit.combat import events
from delvekit.combat.events import WhichEffect
from delvekit.combat.scene import Scene, who
from delvekit.errors import unknown
from delvekit.model import Actor, Save
from delvekit.stats import ABILITIES, slots


def saves(
    scene: Scene, actor: Actor, save: Save, other: Actor | None, effect: WhichEffect | None = None
) -> bool:
    """Roll a save against something that `other` does."""
    challenge = save.challenge
    if challenge is None:
        challenge = 0 if other is None else other.level()
    return check(scene, actor, save.ability, True, challenge, save.dc, other, effect)


def check(
    scene: Scene,
    actor: Actor,
    ability: str,
    save: bool,
    challenge: int,
    dc: int | None,
    other: Actor | None,
    effect: WhichEffect | None = None,
) -> bool:
    if ability not in ABILITIES:
        raise unknown("ability", ability, ABILITIES)
    rule = actor.ruleset.checks
    vocabulary = actor.ruleset.vocabulary
    words = vocabulary.words[ability]
    prime = ability in actor.build.primes()
    needs = (rule.prime if prime else rule.other) + challenge if dc is None else dc
    advantage = 0
    if save and "save_advantage" in vocabulary.places:
        advantage = scene.read(actor, vocabulary.places["save_advantage"], other, words)

    # As with a to-hit roll, the die comes before any bonus's dice.
    early = actor.sheet.has_dice and scene.rolls.minds_order()
    faces = [scene.rolls.between(1, rule.die) for _ in range(2 if advantage else 1) if early]
    bonus = _bonus(scene, actor, ability, save, other)
    while len(faces) < (2 if advantage else 1):
        faces.append(scene.rolls.contest(1, rule.die, needs - bonus - 1, needs - bonus - 1))
    faces.sort(reverse=advantage > 0)
    passed = faces[0] + bonus >= needs

    if scene.log is not None:
        event = events.Checked(
            who(actor),
            ability,
            save,
            roll=faces[0],
            steps=scene.noted(),
            total=faces[0] + bonus,
            needs=needs,
            passed=passed,
            prime=prime,
            challenge=challenge if dc is None else None,
            discarded=faces[1] if advantage else None,
            effect=effect,
        )
        scene.emit(event)
    scene.use_up(False)
    return passed


def _bonus(scene: Scene, actor: Actor, ability: str, save: bool, other: Actor | None) -> int:
    vocabulary = actor.ruleset.vocabulary
    words = vocabulary.words[ability]
    own = vocabulary.places.get(ability + "_save", -1) if save else -1
    if own >= 0:
        bonus = scene.add(actor, own, other, words)
    else:
        bonus = vocabulary.modifier(scene.read(actor, vocabulary.place(ability), other, words))
        scene.note("modifier", bonus, scene.traced)
        if actor.ruleset.checks.add_level:
            bonus += scene.add(actor, slots.LEVEL, other, words)
    return bonus + scene.add(actor, slots.SAVE if save else slots.CHECK, other, words)
