"""From dice to wounds, one damage type at a time. Nothing here changes an actor."""

from __future__ import annotations

from delvekit.combat import events
from delvekit.combat.scene import Scene, who
from delvekit.combat.shares import Share
from delvekit.dice import Dice
from delvekit.dice.expression import divide
from delvekit.model import Actor, WoundResolution
from delvekit.stats import UNIT, Breakdown
from delvekit.stats.breakdown import exact
from delvekit.stats.stacking import line, thrown


class Blow:
    """What the latest hit came to. It is reused, so that a hit allocates nothing."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.lethal = 0
        self.nonlethal = 0
        self.resolutions: list[tuple[WoundResolution, str, int]] = []  # with type and wounds

    def roll(
        self,
        shares: list[Share],
        attacker: Actor | None,
        target: Actor,
        source: str,
        critical: bool,
        halved: bool,
    ) -> None:
        scene = self.scene
        rolls, ledger, told = scene.rolls, scene.ledger, scene.log is not None
        self.lethal = self.nonlethal = 0
        if self.resolutions:
            self.resolutions = []
        for share in shares:
            roll = 0 if share.dice is None else share.dice.roll(rolls)
            wounds = roll + share.bonus
            if share.extra_dice or told:
                wounds += self._extras(share, attacker)
            if critical:
                wounds += self._critical(share, wounds, target)
            wounds += share.ward
            floor = 0
            if wounds < 0:
                floor, wounds = -wounds, 0
            if halved or share.above != share.below:
                wounds = divide(wounds * share.above, share.below * (2 if halved else 1))

            if share.resolution is not None and wounds >= 0:
                self.resolutions.append((share.resolution, share.type, wounds))
            elif share.nonlethal and wounds > 0:
                self.nonlethal += wounds
            else:
                self.lethal += wounds
            if ledger is not None:
                ledger.wound(attacker, target, source, share.type, wounds)
            if told:
                self._tell(share, attacker, target, roll, floor, halved, wounds)

    def _extras(self, share: Share, attacker: Actor | None) -> int:
        """What the dice of a share's DMG bonuses come to."""
        scene = self.scene
        if scene.log is None:
            rolled = 0
            for bonus in share.extras:
                if bonus.dice is not None and bonus.rolled is None:
                    rolled += bonus.dice.roll(scene.rolls)
            return rolled
        scene.steps.extend(share.might)
        if share.fixed_extras is not None:
            scene.steps.append(share.fixed_extras)
            return 0
        extras = [thrown(bonus, scene.rolls) for bonus in share.extras]
        total = sum(bonus.amount // UNIT for bonus in extras)
        if extras or share.losers:
            name = "ongoing_damage" if attacker is None else "damage"
            lines = (*(line(bonus) for bonus in extras), *share.losers)
            scene.note(name, total, Breakdown(name, total, exact(0), lines))
            share.fixed_extras = None if share.extra_dice else scene.steps[-1]
        return total - sum(bonus.amount // UNIT for bonus in share.extras)

    def _critical(self, share: Share, amount: int, target: Actor) -> int:
        """What a critical adds: the amount again, or under some rulesets only the dice again."""
        if not target.ruleset.to_hit.critical_dice:
            self.scene.note_factor("critical", 2, 1)
            return amount
        again: list[Dice | None] = [None if share.dice is None else share.dice.split()[0]]
        again.extend([bonus.dice for bonus in share.extras])
        more = sum(dice.roll(self.scene.rolls) for dice in again if dice is not None)
        if more:
            self.scene.note("critical", more)
        return more

    def _tell(
        self,
        share: Share,
        attacker: Actor | None,
        target: Actor,
        roll: int,
        floor: int,
        halved: bool,
        wounds: int,
    ) -> None:
        scene = self.scene
        scene.steps.extend(share.wards)
        if floor:
            scene.note("floor", floor)
        if halved:
            scene.note_factor("save", 1, 2)
        event = events.Wounded(
            None if attacker is None else who(attacker),
            who(target),
            share.type,
            dice="" if share.dice is None else str(share.dice),
            roll=roll,
            steps=scene.noted() + share.factors,
            wounds=wounds,
            resolved=share.resolution is not None and wounds >= 0,
            nonlethal=share.nonlethal,
        )
        scene.emit(event)
