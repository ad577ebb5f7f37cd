"""What the stats do to each damage type of a hit, reckoned before its dice are thrown."""

from __future__ import annotations

from delvekit.combat.events import Step
from delvekit.combat.scene import Scene
from delvekit.model import Action, Actor, DamagePart, WoundResolution
from delvekit.stats import MELEE, UNIT, Bonus, Line, Vocabulary, slots
from delvekit.stats.vocabulary import NONLETHAL, PHYSICAL


class Share:
    """One damage type: (dice + bonus + extras' dice + ward, stopping at 0) x above / below."""

    def __init__(self, part: DamagePart, tags: int, extras: list[Bonus]) -> None:
        self.type = part.type
        self.dice = part.dice
        self.bits = part.bits | tags
        self.nonlethal = self.bits & NONLETHAL != 0
        self.resolution: WoundResolution | None = None
        self.extras = extras  # the DMG bonuses that join it
        self.extra_dice = any(bonus.dice is not None for bonus in extras)
        self.bonus = sum(bonus.amount // UNIT for bonus in extras)
        self.ward = 0
        self.above = self.below = 1
        # The same again as steps, for a log.
        self.might: tuple[Step, ...] = ()
        self.losers: list[Line] = []  # the DMG bonuses that do not count
        self.fixed_extras: Step | None = None  # kept once it is told, if they have no dice
        self.wards: tuple[Step, ...] = ()
        self.factors: tuple[Step, ...] = ()


def reckon(scene: Scene, attacker: Actor, target: Actor, action: Action) -> list[Share]:
    """The shares of an action's own hit."""
    extras: list[Bonus] = []
    losers: list[Line] = []
    for rivals in attacker.sheet.stacks[slots.DAMAGE].rivalries if action.damage else ():
        bonus = rivals.winner(attacker, target, action.words, "", scene.rolls)
        if bonus is not None:
            extras.append(bonus)
        if scene.log is not None:
            lines = rivals.lines(bonus, attacker, target, action.words, "")
            losers.extend([line for line in lines if not line.counted])
    shares = _divide(scene, attacker, target, action, extras)
    if shares:
        shares[0].losers = losers
    for share in shares[: len(action.damage)]:
        if share.bits & PHYSICAL:
            might = slots.MELEE_DAMAGE if action.words == MELEE else slots.RANGED_DAMAGE
            share.bonus += scene.add(attacker, might, target, share.bits)
            share.might = scene.noted()
            break
    return shares


def reckon_follow_up(scene: Scene, attacker: Actor, target: Actor, action: Action) -> list[Share]:
    """The shares of what follows a hit, which gains no damage bonus a second time."""
    return _divide(scene, attacker, target, action, [])


def resisted(
    scene: Scene,
    attacker: Actor | None,
    target: Actor,
    part: DamagePart,
    tags: int,
    extras: list[Bonus],
) -> Share:
    """One part's share, with the target's resistances and every modifier."""
    share = Share(part, tags, extras)
    bits = share.bits
    if part.resistance >= 0:
        share.ward = scene.add(target, part.resistance, attacker, bits, -1)
    if target.sheet.warded:
        share.ward += scene.add(target, slots.RESISTANCE, attacker, bits, -1)
        share.ward += scene.add(target, slots.VULNERABILITY, attacker, bits)
    share.wards = scene.noted()

    if target.sheet.warded:
        for place, above, below in _SWITCHES:
            if scene.read(target, place, attacker, bits) > 0:
                _scale(scene, share, above, below)
        for bit, place in target.ruleset.vocabulary.modifier_bits:
            if bits & bit:
                _modify(scene, share, target, place, attacker, "")
    if attacker is not None and not attacker.sheet.stacks[slots.DEFENCE_MODIFIER].idle:
        for attribute in attacker.sheet.stacks[slots.DEFENCE_MODIFIER].subjects(target.traits):
            _modify(scene, share, attacker, slots.DEFENCE_MODIFIER, target, attribute)
    share.factors = scene.noted()
    return share


_SWITCHES = ((slots.IMMUNITY, 0, 1), (slots.HALVED, 1, 2), (slots.DOUBLED, 2, 1))


def _modify(
    scene: Scene, share: Share, bearer: Actor, place: int, other: Actor | None, subject: str
) -> None:
    """Scale a share by an attack or defence modifier, unrounded."""
    if not bearer.sheet.stacks[place].idle:
        factor = bearer.exactly(place, other, share.bits, subject) / 100
        if scene.log is not None:
            scene.traced = bearer.trace(place, other, share.bits, subject=subject)
        _scale(scene, share, factor.numerator, factor.denominator)


def _scale(scene: Scene, share: Share, above: int, below: int) -> None:
    """Multiply a share by the stat that was just read."""
    if above != below:
        share.above *= above
        share.below *= below
    if scene.traced is not None:
        scene.note_factor(scene.traced.stat, above, below, scene.traced)


def _divide(
    scene: Scene, attacker: Actor, target: Actor, action: Action, extras: list[Bonus]
) -> list[Share]:
    """Each DMG joins the first part that it can, and lends it its tags, or makes a new one."""
    tags = action.words
    for bonus in attacker.listed(slots.DAMAGE_TAGS, target, tags) if action.damage else ():
        tags |= bonus.deals
    ruleset = target.ruleset
    shares: list[Share] = []
    while len(shares) < len(action.damage) or extras:
        if len(shares) < len(action.damage):
            part = action.damage[len(shares)]
        elif ruleset.vocabulary.damage_type(extras[0].deals) is None:
            first = action.damage[0].bits & ~NONLETHAL
            part = ruleset.bare_damage(extras[0].deals | first)
        else:
            part = ruleset.bare_damage(extras[0].deals)
        joining = [bonus for bonus in extras if _joins(bonus, part, ruleset.vocabulary)]
        extras = [bonus for bonus in extras if bonus not in joining]
        lent = tags
        for bonus in joining:
            lent |= bonus.deals
        share = resisted(scene, attacker, target, part, lent, joining)
        share.resolution = action.wounds.get(part.type)
        shares.append(share)
    return shares


def _joins(bonus: Bonus, part: DamagePart, vocabulary: Vocabulary) -> bool:
    if bonus.deals & NONLETHAL and not part.bits & NONLETHAL:
        return False
    kind = vocabulary.damage_type(bonus.deals)
    return kind is None or kind.name == part.type
