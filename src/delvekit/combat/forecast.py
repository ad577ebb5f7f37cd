"""The resolver's own steps, grouped so that exact odds branch on results and not on dice."""

from __future__ import annotations

from functools import partial

from delvekit.combat.damage import Blow
from delvekit.combat.hit import land
from delvekit.combat.scene import Scene
from delvekit.combat.shares import Share
from delvekit.combat.terms import Terms
from delvekit.dice import Rolls
from delvekit.model import Action, Actor


def foresee_landing(scene: Scene, attacker: Actor, target: Actor, action: Action) -> int:
    """`land`, as one draw. That cannot be where the roll may use an effect up."""
    if scene.watched:
        return land(scene, attacker, target, action, Terms())
    return scene.rolls.sum_of(
        [lambda rolls: land(Scene(rolls, None, scene.field), attacker, target, action, Terms())]
    )


def foresee_blow(
    blow: Blow, shares: list[Share], target: Actor, critical: bool, half: bool
) -> None:
    """`Blow.roll`, with all the shares that only cost HP as one draw."""
    plain = [share for share in shares if share.resolution is None and not share.nonlethal]
    blow.roll([share for share in shares if share not in plain], None, target, "", critical, half)
    blow.lethal += blow.scene.rolls.sum_of(
        [partial(_alone, share, target, critical, half) for share in plain]
    )


def _alone(share: Share, target: Actor, critical: bool, half: bool, rolls: Rolls) -> int:
    blow = Blow(Scene(rolls))
    blow.roll([share], None, target, "", critical, half)
    return blow.lethal
