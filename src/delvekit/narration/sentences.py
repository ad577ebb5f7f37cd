"""One sentence for each kind of event."""

from collections.abc import Callable
from typing import Any, Final

from delvekit.combat import events
from delvekit.combat.events import Event, WhichEffect, Who
from delvekit.narration import why
from delvekit.narration.drafts import Draft, Mark, Piece, Why, listing, say
from delvekit.narration.explanations import explain
from delvekit.narration.lines import Tone
from delvekit.narration.words import capital, count, duration_text, stat_name
from delvekit.stats import Breakdown

_Sentence = Callable[[Any], Draft]

SENTENCES: Final[dict[type[Event], _Sentence]] = {}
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


def name(who: Who) -> Mark:
    return Mark(who.name, "name")


def figure(value: object, explained: Why | None = None) -> Mark:
    return Mark(str(value), "number", explained)


def reading(value: object, stat: Breakdown | None) -> Mark:
    """A figure that a stat explains."""
    return Mark(str(value), "number", None if stat is None else lambda: explain(stat))


def outcome(text: str) -> Mark:
    return Mark(text, "outcome")


def _effect(effect: WhichEffect) -> Mark:
    return Mark(effect.name, "effect")


def tell(event: Event) -> Draft:
    """An event in one line, which stands alone."""
    return SENTENCES[type(event)](event)


def _tells(kind: type[Event]) -> Callable[[_Sentence], _Sentence]:
    # mypyc cannot compile `singledispatch` over another module's classes.
    return lambda sentence: SENTENCES.setdefault(kind, sentence)


# The course of a fight


def initiative(event: events.InitiativeRolled) -> Mark:
    return figure(event.total, lambda: why.initiative(event))


@_tells(events.InitiativeRolled)
def _initiative_rolled(event: events.InitiativeRolled) -> Draft:
    return say("plain", name(event.actor), " has initiative ", initiative(event), ".")


@_tells(events.RoundBegan)
def _round_began(event: events.RoundBegan) -> Draft:
    return say("heading", f"Round {event.round}")


@_tells(events.TurnLost)
def _turn_lost(event: events.TurnLost) -> Draft:
    lines = [line for line in event.helpless.lines if line.counted and line.amount > 0]
    causes = dict.fromkeys(line.condition or line.source for line in lines)
    named: list[Piece] = [Mark(cause, "effect") for cause in causes]
    return say("miss", name(event.actor), " cannot act", named and [" (", listing(named), ")"], ".")


@_tells(events.Waited)
def _waited(event: events.Waited) -> Draft:
    return say("miss", name(event.actor), " waits.")


@_tells(events.Swapped)
def _swapped(event: events.Swapped) -> Draft:
    return say("plain", name(event.actor), " swaps places with ", name(event.other), ".")


@_tells(events.Moved)
def _moved(event: events.Moved) -> Draft:
    way = f" {event.gait or 'move'}s {count(len(event.path) - 1, 'cell')}."
    return say("note", name(event.actor), way)


@_tells(events.Fled)
def _fled(event: events.Fled) -> Draft:
    return say("plain", name(event.actor), " ", outcome("flees"), ".", step="Escape")


@_tells(events.FightEnded)
def _fight_ended(event: events.FightEnded) -> Draft:
    result = {"party": "The party wins", "foes": "The foes win", "draw": "It is a draw"}
    return say("heading", f"{result[event.winner]} after {count(event.rounds, 'round')}.")


# An action


@_tells(events.Acted)
def _acted(event: events.Acted) -> Draft:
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
    return [
        figure(event.needs, lambda: why.needs(event)),
        " or less" if event.under else " or more",
    ]


def thrown(roll: int, discarded: int | None) -> list[Piece]:
    return [figure(roll), "" if discarded is None else f" and {discarded}, keeping {roll}"]


@_tells(events.AttackRolled)
def _attack_rolled(event: events.AttackRolled) -> Draft:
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


@_tells(events.ChanceRolled)
def _chance_rolled(event: events.ChanceRolled) -> Draft:
    step, passed, failed = CHANCES[event.what]
    result: list[Piece] = [outcome(passed) if event.passed else failed]
    if event.effect is not None:
        result.append(_effect(event.effect))
    chance = figure(f"{event.chance}%", lambda: why.chance(event))
    roll: list[Piece] = [] if event.roll is None else ["rolled ", figure(event.roll), " against "]
    tone: Tone = "effect" if event.passed else "miss"
    return say(tone, name(event.actor), " ", result, " (", roll, chance, ").", depth=1, step=step)


@_tells(events.Checked)
def _checked(event: events.Checked) -> Draft:
    kind = "save" if event.save else "check"
    test = f" {'an' if event.ability[0] in 'aeiou' else 'a'} {event.ability} {kind}"
    total = figure(event.total, lambda: why.total(event))
    needed = figure(event.needs, lambda: why.total_needed(event))
    return say(
        "plain" if event.passed else "harm",
        [name(event.actor), " ", outcome("passes" if event.passed else "fails"), test],
        [] if event.effect is None else [" against ", _effect(event.effect)],
        [" (", total, ", needed ", needed, ")."],
        depth=1 if event.save else 0,
        step=capital(kind),
    )


def wounds(event: events.Wounded) -> Mark:
    return figure(event.wounds, lambda: why.wounds(event))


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
    causes: dict[str, Piece] = {}
    for part in parts:
        for step in part.steps:
            if step.cause == "ongoing_damage" and step.breakdown:
                for line in step.breakdown.lines:
                    source = capital(line.condition) if line.condition else line.source
                    causes[source] = Mark(source, "effect")
    origin: Piece = [" from ", listing(list(causes.values()))] if causes else ""
    if all(part.wounds < 0 for part in telling):
        return [
            name(parts[0].target),
            " drinks in the ",
            listing([p.type for p in telling]),
            origin,
        ]
    return [name(parts[0].target), " takes ", listing(amounts), origin]


@_tells(events.Wounded)
def _wounded(event: events.Wounded) -> Draft:
    return say("harm" if event.wounds > 0 else "miss", damage([event]), ".", depth=1, step="Damage")


@_tells(events.WoundsResolved)
def _wounds_resolved(event: events.WoundsResolved) -> Draft:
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


@_tells(events.Hurt)
def _hurt(event: events.Hurt) -> Draft:
    amount = figure(event.amount - event.absorbed, lambda: why.hp_lost(event))
    loss: list[Piece] = [" loses ", amount, f" HP, and has {event.hp} of {event.max_hp} left"]
    if event.nonlethal:
        loss = [" takes ", amount, " nonlethal damage", hp_left(event)]
    absorbed = f" Temporary HP absorb {event.absorbed}." if event.absorbed else ""
    return say("harm", name(event.target), loss, ".", absorbed, depth=1, step="Wounds")


@_tells(events.Healed)
def _healed(event: events.Healed) -> Draft:
    gained = figure(event.gained, lambda: why.healing(event))
    gain: list[Piece] = [" regains ", gained, " HP", hp_left(event)]
    return say("heal", name(event.target), gain, ".", depth=1, step="Healing")


@_tells(events.PoolChanged)
def _pool_changed(event: events.PoolChanged) -> Draft:
    verb = "spends" if event.cause == "cost" else "regains" if event.cause == "restore" else "loses"
    return say(
        "heal" if event.cause == "restore" else "note" if event.cause == "cost" else "harm",
        [name(event.actor), f" {verb} ", reading(abs(event.change), event.modifier)],
        f" {stat_name(event.pool)}, and has {event.value}.",
        depth=1,
        step="Cost" if event.cause == "cost" else "Effect",
    )


@_tells(events.Fell)
def _fell(event: events.Fell) -> Draft:
    fate = outcome("is knocked out" if event.knocked_out else "falls")
    return say("death", name(event.actor), " ", fate, ".", depth=1, step="Wounds")


@_tells(events.RevivalTried)
def _revival_tried(event: events.RevivalTried) -> Draft:
    fates = {"alive": "lives again", "ashes": "crumbles to ashes", "lost": "is lost for ever"}
    tone: Tone = "heal" if event.life == "alive" else "death"
    return say(tone, name(event.actor), " ", outcome(fates[event.life]), ".", depth=1, step="Soul")


@_tells(events.PermanentlyWounded)
def _permanently_wounded(event: events.PermanentlyWounded) -> Draft:
    text = f" suffers {count(event.count, 'permanent wound')}: max HP is now {event.max_hp}."
    return say("harm", name(event.actor), text, depth=1, step="Wounds")


@_tells(events.Stole)
def _stole(event: events.Stole) -> Draft:
    loot = event.item or (f"{event.gold} gold" if event.gold else "nothing")
    deed: list[Piece] = [" steals ", outcome(loot), " from ", name(event.target)]
    return say("effect", name(event.actor), deed, ".", depth=1, step="Steal")


@_tells(events.Recharged)
def _recharged(event: events.Recharged) -> Draft:
    return say("note", name(event.actor), f" can use {event.name} again (rolled {event.roll}).")


# Effects


@_tells(events.EffectApplied)
def _effect_applied(event: events.EffectApplied) -> Draft:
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


@_tells(events.EffectResisted)
def _effect_resisted(event: events.EffectResisted) -> Draft:
    effect = _effect(event.effect)
    return say("miss", name(event.target), " is immune to ", effect, ".", depth=1, step="Effect")


@_tells(events.EffectEnded)
def _effect_ended(event: events.EffectEnded) -> Draft:
    ending = f" {_ENDINGS[event.cause]}."
    effect = _effect(event.effect)
    return say("note", effect, " on ", name(event.target), ending, depth=1, step="Effect")


@_tells(events.EffectSkipped)
def _effect_skipped(event: events.EffectSkipped) -> Draft:
    effect, ending = _effect(event.effect), " was skipped, and is on again."
    return say("note", effect, " on ", name(event.target), ending, depth=1, step="Effect")
