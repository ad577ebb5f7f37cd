"""From dice to wounds, one damage type at a time. Nothing here changes an actor."""

from __future__ import annotations

from fractions import Fraction

from delvekit.combat import events
from delvekit.combat.scene import Scene, who
from delvekit.dice import Dice
from delvekit.model import Action, Actor, DamagePart, WoundResolution
from delvekit.stats import MELEE, Bonus, Breakdown, Line, slots
from delvekit.stats.bearer import divide
from delvekit.stats.stacking import line, points, thrown
from delvekit.stats.vocabulary import NONLETHAL, PHYSICAL


class Blow:
    """One hit's damage as it is worked out. It is reused, so that a hit allocates nothing."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.lethal = 0
        self.nonlethal = 0
        self.resolutions: list[tuple[WoundResolution, str, int]] = []  # with type and wounds

        self._attacker: Actor | None = None
        self._action: Action | None = None
        self._source = ""
        self._critical = False
        self._halved = False
        self._extras: list[Bonus] = []  # the DMG bonuses that no part has taken yet
        self._lines: list[Line] = []  # for the next part's breakdown of DMG

    def strike(
        self,
        attacker: Actor,
        target: Actor,
        action: Action,
        critical: bool,
        halved: bool,
        own: bool,
    ) -> None:
        """An action's damage. Its `own` hit gains the attacker's bonuses; a follow-up does not."""
        self._begin(attacker, action, action.name, critical, halved)
        if not action.damage:
            return
        tags = action.words
        stacks = attacker.sheet.stacks
        if not stacks[slots.DAMAGE_TAGS].empty:
            for bonus in attacker.listed(slots.DAMAGE_TAGS, target, tags):
                tags |= bonus.deals
        if own and not stacks[slots.DAMAGE].empty:
            self._gather(attacker, target, action.words)
        might = slots.MELEE_DAMAGE if action.words == MELEE else slots.RANGED_DAMAGE
        for part in action.damage:
            mighty = own and part.bits & PHYSICAL != 0
            self._part(target, part, tags, might if mighty else -1)
            own = own and not mighty
        while self._extras:
            self._part(target, _new_part(target, self._extras[0], action.damage[0]), tags, -1)

    def plain(self, target: Actor, parts: tuple[DamagePart, ...], halved: bool = False) -> None:
        """Damage that nobody deals, such as what a GM types in."""
        self._begin(None, None, "", False, halved)
        for part in parts:
            self._part(target, part, 0, -1)

    def ongoing(self, target: Actor, bonus: Bonus) -> None:
        """One DMGO."""
        self._begin(None, None, bonus.source, False, False)
        self._extras.append(bonus)
        self._part(target, target.ruleset.bare_damage(bonus.deals), 0, -1)

    def _begin(
        self, attacker: Actor | None, action: Action | None, source: str, critical: bool, half: bool
    ) -> None:
        self.lethal = self.nonlethal = 0
        self._attacker, self._action, self._source = attacker, action, source
        self._critical, self._halved = critical, half
        if self.resolutions:
            self.resolutions.clear()

    def _gather(self, attacker: Actor, target: Actor, words: int) -> None:
        for rivals in attacker.sheet.stacks[slots.DAMAGE].rivalries:
            bonus = rivals.winner(attacker, target, words, "", self.scene.rolls)
            if bonus is not None:
                self._extras.append(bonus)
            if self.scene.log is not None:
                lines = rivals.lines(bonus, attacker, target, words, "")
                self._lines.extend(each for each in lines if each.cause)

    def _part(self, target: Actor, part: DamagePart, tags: int, might: int) -> None:
        scene, attacker, dice = self.scene, self._attacker, part.dice
        bits = part.bits | tags
        amount = roll = 0 if dice is None else dice.roll(scene.rolls)
        if might >= 0 and attacker is not None:
            amount += scene.add(attacker, might, target, bits)
        again = self._critical and target.ruleset.to_hit.critical_dice
        if self._extras or self._lines:
            amount += self._join(bits, again)
        if again:
            amount += self._again(dice)
        elif self._critical:
            amount += amount
            scene.note_factor("critical", 2, 1)
        wounds = self._resist(target, part, bits, amount)

        action = self._action
        resolution = action.wounds.get(part.type) if action is not None and action.wounds else None
        resolved = False
        if resolution is not None and wounds >= 0:
            resolved = True
            self.resolutions.append((resolution, part.type, wounds))
        elif bits & NONLETHAL != 0 and wounds > 0:
            self.nonlethal += wounds
        else:
            self.lethal += wounds
        if scene.ledger is not None:
            scene.ledger.wound(attacker, target, self._source, part.type, wounds)
        if scene.log is not None:
            event = events.Wounded(
                None if attacker is None else who(attacker),
                who(target),
                part.type,
                dice="" if dice is None else str(dice),
                roll=roll,
                steps=scene.noted(),
                wounds=wounds,
                resolved=resolved,
                nonlethal=bits & NONLETHAL != 0,
            )
            scene.emit(event)

    def _join(self, bits: int, again: bool) -> int:
        """Take the DMG bonuses that belong to a part: those of its type, or of none."""
        scene, extras = self.scene, self._extras
        total = more = place = 0
        while place < len(extras):
            bonus = extras[place]
            if bonus.deals & bits != bonus.deals:
                place += 1
                continue
            extras.pop(place)
            if scene.log is not None:
                bonus = thrown(bonus, scene.rolls)
                self._lines.append(line(bonus))
            total += points(bonus, scene.rolls)
            if again and bonus.dice is not None:
                more += bonus.dice.roll(scene.rolls)
        if self._lines:
            name = "ongoing_damage" if self._attacker is None else "damage"
            lines = sorted(self._lines, key=lambda each: not each.counted)
            scene.note(name, total, Breakdown(name, total, Fraction(0), tuple(lines)))
            self._lines.clear()
        if more != 0:
            scene.note("critical", more)
        return total + more

    def _again(self, dice: Dice | None) -> int:
        random = None if dice is None else dice.split()[0]
        if random is None:
            return 0
        more = random.roll(self.scene.rolls)
        self.scene.note("critical", more)
        return more

    def _resist(self, target: Actor, part: DamagePart, bits: int, amount: int) -> int:
        scene, attacker = self.scene, self._attacker
        warded = target.sheet.warded
        if part.resistance >= 0:
            amount += scene.add(target, part.resistance, attacker, bits, -1)
        if warded:
            amount += scene.add(target, slots.RESISTANCE, attacker, bits, -1)
            amount += scene.add(target, slots.VULNERABILITY, attacker, bits)
        if amount < 0:
            scene.note("floor", -amount)
            amount = 0
        biased = attacker is not None and not attacker.sheet.stacks[slots.DEFENCE_MODIFIER].idle
        return self._scale(target, bits, amount) if warded or biased or self._halved else amount

    def _scale(self, target: Actor, bits: int, amount: int) -> int:
        """Every multiplier, with one rounding at the end."""
        scene, attacker = self.scene, self._attacker
        below = 1
        if self._halved:
            below = 2
            scene.note_factor("save", 1, 2)
        if target.sheet.warded:
            if self._has(target, slots.IMMUNITY, bits, 0, 1):
                amount = 0
            if self._has(target, slots.HALVED, bits, 1, 2):
                below *= 2
            if self._has(target, slots.DOUBLED, bits, 2, 1):
                amount *= 2
            for bit, place in target.ruleset.vocabulary.modifier_bits:
                if bits & bit != 0:
                    percent = scene.read(target, place, attacker, bits)
                    if percent != 100:
                        amount, below = amount * percent, below * 100
                    self._note_percent(percent)
        if attacker is not None and not attacker.sheet.stacks[slots.DEFENCE_MODIFIER].idle:
            for attribute in attacker.sheet.stacks[slots.DEFENCE_MODIFIER].subjects(target.traits):
                percent = attacker.defence_modifier(target, attribute, bits)
                amount, below = amount * percent, below * 100
                if scene.log is not None:
                    scene.traced = attacker.trace(
                        slots.DEFENCE_MODIFIER, target, bits, subject=attribute
                    )
                    self._note_percent(percent)
        return divide(amount, below)

    def _has(self, target: Actor, place: int, bits: int, above: int, below: int) -> bool:
        """Whether IMMUNE, or a bare RESIST or VULN, applies. If so, its factor is noted."""
        scene = self.scene
        if scene.read(target, place, self._attacker, bits) <= 0:
            return False
        if scene.traced is not None:
            scene.note_factor(scene.traced.stat, above, below, scene.traced)
        return True

    def _note_percent(self, percent: int) -> None:
        traced = self.scene.traced
        if traced is not None:
            self.scene.note_factor(traced.stat, percent, 100, traced)


def _new_part(target: Actor, bonus: Bonus, first: DamagePart) -> DamagePart:
    """The part that a DMG makes. With tags but no type, it has the first part's type."""
    typed = target.ruleset.vocabulary.damage_type(bonus.deals) is not None
    return target.ruleset.bare_damage(bonus.deals if typed else bonus.deals | first.bits)
