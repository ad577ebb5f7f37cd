"""One sentence for each kind of event."""

from fractions import Fraction
from functools import singledispatch

from delvekit.combat import events
from delvekit.combat.events import Event, Step, WhichEffect, Who
from delvekit.narration.explanations import explain, explain_needs, explain_roll, step_row
from delvekit.narration.lines import Explanation, LogLine, Piece, Row, Span, Tone, listing, say
from delvekit.narration.words import capital, count, duration_text, stat_name
from delvekit.stats import Breakdown

# The step of the rules, then what passing and failing mean.
CHANCES = {
    "block": ("Block", "blocks the blow", "does not block"),
    "critical": ("Critical", "lands a critical", "lands no critical"),
    "counter": ("Counter", "gets a counter", "gets no counter"),
    "escape": ("Escape", "finds a way out", "cannot get away"),
    "steal": ("Steal", "gets a hand in", "fails to steal"),
    "soul": ("Soul", "answers the call", "does not answer the call"),
    "effect": ("Effect", "is caught by ", "avoids "),
}
_ENDINGS = {
    "expired": "wears off",
    "used": "is used up",
    "hit": "is broken by the blow",
    "saved": "is shaken off",
    "cured": "is cured",
    "immune": "is ended by immunity",
    "removed": "is removed",
}


def name(who: Who) -> Span:
    return Span(who.name, "name")


def figure(value: object, why: Explanation | Breakdown | None = None) -> Span:
    return Span(str(value), "number", explain(why) if isinstance(why, Breakdown) else why)


def outcome(text: str) -> Span:
    return Span(text, "outcome")


def _effect(effect: WhichEffect) -> Span:
    return Span(effect.name, "effect")


@singledispatch
def tell(event: Event) -> LogLine:
    """An event in one line, which stands alone."""
    raise NotImplementedError(f"{type(event).__name__} has no wording")


# The course of a fight


def initiative(event: events.InitiativeRolled) -> Span:
    bonus = Step("initiative", Fraction(event.total - event.roll), breakdown=event.bonus)
    rows = (Row(str(event.roll), "rolled"), step_row(bonus))
    return figure(event.total, Explanation("Initiative", str(event.total), rows))


@tell.register
def _(event: events.InitiativeRolled) -> LogLine:
    return say("plain", name(event.actor), " has initiative ", initiative(event), ".")


@tell.register
def _(event: events.RoundBegan) -> LogLine:
    return say("heading", f"Round {event.round}")


@tell.register
def _(event: events.TurnLost) -> LogLine:
    lines = [line for line in event.helpless.lines if line.counted and line.amount > 0]
    causes = dict.fromkeys(line.condition or line.source for line in lines)
    why: list[Piece] = [Span(cause, "effect") for cause in causes]
    return say("miss", name(event.actor), " cannot act", why and [" (", listing(why), ")"], ".")


@tell.register
def _(event: events.Waited) -> LogLine:
    return say("miss", name(event.actor), " waits.")


@tell.register
def _(event: events.Swapped) -> LogLine:
    return say("plain", name(event.actor), " swaps places with ", name(event.other), ".")


@tell.register
def _(event: events.Moved) -> LogLine:
    way = f" {event.gait or 'move'}s {count(len(event.path) - 1, 'cell')}."
    return say("note", name(event.actor), way)


@tell.register
def _(event: events.Fled) -> LogLine:
    return say("plain", name(event.actor), " ", outcome("flees"), ".", step="Escape")


@tell.register
def _(event: events.FightEnded) -> LogLine:
    result = {"party": "The party wins", "foes": "The foes win", "draw": "It is a draw"}
    return say("heading", f"{result[event.winner]} after {count(event.rounds, 'round')}.")


# An action


@tell.register
def _(event: events.Acted) -> LogLine:
    targets = listing([name(target) for target in event.targets])
    deed: list[Piece]
    if event.counter:
        deed = [" counters with ", event.name]
    elif event.targets in ((), (event.actor,)) and not event.confused:
        deed = [" uses ", event.name]
    elif event.hostile:
        deed = [" attacks ", targets, " with ", event.name]
    else:
        deed = [" uses ", event.name, " on ", targets]
    return say("plain", name(event.actor), ", confused," if event.confused else "", deed, ".")


def needs(event: events.AttackRolled) -> list[Piece]:
    return [figure(event.needs, explain_needs(event)), " or less" if event.under else " or more"]


def thrown(roll: int, discarded: int | None) -> list[Piece]:
    return [figure(roll), "" if discarded is None else f" and {discarded}, keeping {roll}"]


@tell.register
def _(event: events.AttackRolled) -> LogLine:
    verb = "critically hits" if event.critical else "hits" if event.hit else "misses"
    if event.actor.name == event.name:  # A trap is its own user.
        return say("hit", name(event.actor), " ", outcome(verb), " ", name(event.target), ".")
    roll: list[Piece] = []
    if event.roll is not None:
        natural = "a natural " if event.extreme else ""
        roll = [" (rolled ", natural, thrown(event.roll, event.discarded), ", needed "]
        roll += [needs(event), ")"]
    deed: list[Piece] = [outcome(verb), " ", name(event.target), " with ", event.name]
    return say("hit" if event.hit else "miss", name(event.actor), " ", deed, roll, ".")


@tell.register
def _(event: events.ChanceRolled) -> LogLine:
    step, passed, failed = CHANCES[event.what]
    result: list[Piece] = [outcome(passed) if event.passed else failed]
    if event.effect is not None:
        result.append(_effect(event.effect))
    chance = figure(f"{event.chance}%", _explain_chance(event))
    roll: list[Piece] = [] if event.roll is None else ["rolled ", figure(event.roll), " against "]
    tone: Tone = "effect" if event.passed else "miss"
    return say(tone, name(event.actor), " ", result, " (", roll, chance, ").", depth=1, step=step)


def _explain_chance(event: events.ChanceRolled) -> Explanation | None:
    if event.breakdown is None:
        return None
    stat = explain(event.breakdown)
    if event.breakdown.value == event.chance:
        return stat
    own = Row(f"{event.breakdown.value:+}", stat_name(event.breakdown.stat), inner=(stat,))
    rest = Row(str(event.chance - event.breakdown.value), "base")
    return Explanation("Chance", f"{event.chance}%", (rest, own))


@tell.register
def _(event: events.Checked) -> LogLine:
    kind = "save" if event.save else "check"
    test = f" {'an' if event.ability[0] in 'aeiou' else 'a'} {event.ability} {kind}"
    rows = (Row(str(event.roll), "rolled"), *map(step_row, event.steps))
    why = Explanation(f"{capital(event.ability)} {kind}", str(event.total), rows)
    return say(
        "plain" if event.passed else "harm",
        [name(event.actor), " ", outcome("passes" if event.passed else "fails"), test],
        [] if event.effect is None else [" against ", _effect(event.effect)],
        [
            " (",
            figure(event.total, why),
            ", needed ",
            figure(event.needs, _explain_dc(event)),
            ").",
        ],
        depth=1 if event.save else 0,
        step=capital(kind),
    )


def _explain_dc(event: events.Checked) -> Explanation | None:
    if event.challenge is None:
        return None
    ability = "for a prime ability" if event.prime else "for an ability that is not prime"
    base = Row(str(event.needs - event.challenge), ability)
    rows = (base, Row(f"{event.challenge:+}", "challenge level"))
    return Explanation("Total needed", str(event.needs), rows)


def wounds(event: events.Wounded) -> Span:
    title = f"{capital(event.type)} wounds"
    return figure(
        event.wounds, explain_roll(title, event.wounds, event.dice, event.roll, event.steps)
    )


def damage(parts: list[events.Wounded]) -> list[Piece]:
    """Such as "Hero takes 4 slashing and 2 fire damage from Burning"."""
    telling = [part for part in parts if part.wounds] or parts
    dealt: list[Piece] = [[wounds(part), " ", part.type] for part in telling if not part.resolved]
    bruising = all(part.nonlethal and part.type != "nonlethal" for part in telling)
    harm = " nonlethal damage" if bruising else " damage"
    amounts: list[Piece] = [[listing(dealt), harm]] if dealt else []
    amounts += [
        [wounds(part), f" {part.type} wound", "" if part.wounds == 1 else "s"]
        for part in telling
        if part.resolved
    ]
    sources = dict.fromkeys(
        capital(line.condition) or line.source
        for part in parts
        for step in part.steps
        if step.cause == "ongoing_damage" and step.breakdown
        for line in step.breakdown.lines
    )
    causes: list[Piece] = [Span(source, "effect") for source in sources]
    origin = causes and [" from ", listing(causes)]
    if all(part.wounds < 0 for part in telling):
        return [
            name(parts[0].target),
            " drinks in the ",
            listing([p.type for p in telling]),
            origin,
        ]
    return [name(parts[0].target), " takes ", listing(amounts), origin]


@tell.register
def _(event: events.Wounded) -> LogLine:
    return say("harm" if event.wounds > 0 else "miss", damage([event]), ".", depth=1, step="Damage")


@tell.register
def _(event: events.WoundsResolved) -> LogLine:
    these = count(event.wounds, f"{event.type} wound")
    free = f"The {these} {'costs' if event.wounds == 1 else 'cost'} no HP"
    if event.times == 0:
        text = f"With {these}, nothing happens: it takes {event.per}."
    elif event.per == 1:
        text = f"{free}: {'it' if event.wounds == 1 else 'each one'} has an effect instead."
    else:
        text = f"{free}: every {event.per} have an effect instead, which makes {event.times}."
    return say("effect" if event.times else "miss", text, depth=1, step="Wounds")


def hp_left(event: events.Hurt | events.Healed) -> str:
    if isinstance(event, events.Hurt) and event.nonlethal:
        return f" ({event.nonlethal_total} nonlethal against {event.hp} HP)"
    return f" ({event.hp}/{event.max_hp} HP)"


@tell.register
def _(event: events.Hurt) -> LogLine:
    rows = [Row(str(event.wounds), "wounds")]
    if event.modifier is not None:
        rows.append(Row(f"×{event.modifier.value}%", "HP loss", inner=(explain(event.modifier),)))
    if event.absorbed:
        rows.append(Row(str(-event.absorbed), "taken by temporary HP"))
    lost = event.amount - event.absorbed
    amount = figure(lost, Explanation("HP lost", str(lost), tuple(rows)) if rows[1:] else None)
    loss: list[Piece] = [" loses ", amount, f" HP, and has {event.hp} of {event.max_hp} left"]
    if event.nonlethal:
        loss = [" takes ", amount, " nonlethal damage", hp_left(event)]
    absorbed = f" Temporary HP absorb {event.absorbed}." if event.absorbed else ""
    return say("harm", name(event.target), loss, ".", absorbed, depth=1, step="Wounds")


@tell.register
def _(event: events.Healed) -> LogLine:
    why = explain_roll("Healing", event.amount, event.dice, event.roll, event.steps)
    if event.gained != event.amount:
        spare = Row(str(event.gained - event.amount), "that there was no room for")
        why = Explanation(why.title, str(event.gained), (*why.rows, spare))
    gain: list[Piece] = [" regains ", figure(event.gained, why), " HP", hp_left(event)]
    return say("heal", name(event.target), gain, ".", depth=1, step="Healing")


@tell.register
def _(event: events.PoolChanged) -> LogLine:
    verb = "spends" if event.cause == "cost" else "regains" if event.cause == "restore" else "loses"
    return say(
        "heal" if event.cause == "restore" else "note" if event.cause == "cost" else "harm",
        [name(event.actor), f" {verb} ", figure(abs(event.change), event.modifier)],
        f" {stat_name(event.pool)}, and has {event.value}.",
        depth=1,
        step="Cost" if event.cause == "cost" else "Effect",
    )


@tell.register
def _(event: events.Fell) -> LogLine:
    fate = outcome("is knocked out" if event.knocked_out else "falls")
    return say("death", name(event.actor), " ", fate, ".", depth=1, step="Wounds")


@tell.register
def _(event: events.RevivalTried) -> LogLine:
    fates = {"alive": "lives again", "ashes": "crumbles to ashes", "lost": "is lost for ever"}
    tone: Tone = "heal" if event.life == "alive" else "death"
    return say(tone, name(event.actor), " ", outcome(fates[event.life]), ".", depth=1, step="Soul")


@tell.register
def _(event: events.PermanentlyWounded) -> LogLine:
    text = f" suffers {count(event.count, 'permanent wound')}: max HP is now {event.max_hp}."
    return say("harm", name(event.actor), text, depth=1, step="Wounds")


@tell.register
def _(event: events.Stole) -> LogLine:
    loot = event.item or (f"{event.gold} gold" if event.gold else "nothing")
    deed: list[Piece] = [" steals ", outcome(loot), " from ", name(event.target)]
    return say("effect", name(event.actor), deed, ".", depth=1, step="Steal")


@tell.register
def _(event: events.Recharged) -> LogLine:
    return say("note", name(event.actor), f" can use {event.name} again (rolled {event.roll}).")


# Effects


@tell.register
def _(event: events.EffectApplied) -> LogLine:
    return say(
        "effect",
        [name(event.target), " now has " if event.repeat else " gains ", _effect(event.effect)],
        f" ×{event.stacks}" if event.stacks > 1 else "",
        # A bare label that never runs out has no cure to wait for.
        "."
        if event.until == "cured" and not event.effect.id
        else f" {duration_text(event.until, event.left)}.",
        depth=1,
        step="Effect",
    )


@tell.register
def _(event: events.EffectResisted) -> LogLine:
    effect = _effect(event.effect)
    return say("miss", name(event.target), " is immune to ", effect, ".", depth=1, step="Effect")


@tell.register
def _(event: events.EffectEnded) -> LogLine:
    ending = f" {_ENDINGS[event.cause]}."
    effect = _effect(event.effect)
    return say("note", effect, " on ", name(event.target), ending, depth=1, step="Effect")


@tell.register
def _(event: events.EffectSkipped) -> LogLine:
    effect, ending = _effect(event.effect), " was skipped, and is on again."
    return say("note", effect, " on ", name(event.target), ending, depth=1, step="Effect")
