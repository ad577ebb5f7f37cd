"""What players are told of the engine's events.

They get outcomes and never sums, since a total that does not add up shows a hidden effect as
surely as its name would. An event that is not listed here is not told at all.
"""

from collections.abc import Iterable

from delvekit.combat import Event, events
from delvekit.combat.events import Step, WhichEffect, Who
from delvekit.tracker.board import Board
from delvekit.tracker.log import topic

_Told = tuple[str, tuple[Who, ...], WhichEffect | None]
_NOTHING: _Told = ("", (), None)


def hearsay(happened: Iterable[Event], board: Board) -> list[tuple[str, tuple[str, ...]]]:
    """For each event, the players' line or nothing, and the topics of that line."""
    heard = []
    secret_wound = False
    attacker: tuple[Who, ...] = ()
    for event in happened:
        text, people, effect = _told(event, board)
        if isinstance(event, events.AttackRolled):
            attacker = (event.actor,)
        elif isinstance(event, events.ChanceRolled):
            people += attacker  # A block shows that somebody struck.
        elif isinstance(event, events.Wounded) and event.wounds:
            secret_wound = not event.dice and event.actor is None and _secret(event.steps)
        if secret_wound and isinstance(event, events.Hurt | events.Healed):
            text, secret_wound = "", False
        if any(board.get(each.id).hidden for each in people) or (effect and effect.secret):
            text = ""
        topics = [topic(each.id) for each in people]
        if effect is not None and effect.number:
            topics.append(topic(people[0].id, effect.number))
        heard.append((text, tuple(topics)))
    return heard


def _secret(steps: Iterable[Step]) -> bool:
    """Whether a hidden DMGO or REGEN is the cause."""
    return any(
        line.secret and line.counted
        for step in steps
        if step.breakdown and step.breakdown.stat in ("ongoing_damage", "regeneration", "damage")
        for line in step.breakdown.lines
    )


def _rolled(board: Board, who: Who, roll: int | None) -> str:
    own = roll is not None and board.get(who.id).faction == "friend"
    return f" (rolled {roll})" if own else ""


def _told(event: Event, board: Board) -> _Told:
    told = _NOTHING
    match event:  # The commonest first.
        case events.Wounded():
            pass  # Its sum is the GM's. Players hear of the `Hurt` that follows.
        case events.Hurt(target=who) if event.amount:
            damage = "nonlethal damage" if event.nonlethal else "damage"
            told = f"{who.name} takes {event.amount} {damage}.", (who,), None
        case events.Healed(target=who) if event.gained and not _secret(event.steps):
            told = f"{who.name} regains {event.gained} HP.", (who,), None
        case events.Acted(actor=who, hostile=False):
            told = f"{who.name} uses {event.name}.", (who,), None
        case events.AttackRolled(actor=who, target=target):
            text = f"{who.name} {'hits' if event.hit else 'misses'} {target.name} with {event.name}"
            told = f"{text}{_rolled(board, who, event.roll)}.", (who, target), None
        case events.ChanceRolled(actor=who, what="block", passed=True):
            told = f"{who.name} blocks.", (who,), None
        case events.Checked(actor=who):
            test = f"the {event.ability} {'save' if event.save else 'check'}"
            text = f"{who.name} {'passes' if event.passed else 'fails'} {test}"
            told = f"{text}{_rolled(board, who, event.roll)}.", (who,), event.effect
        case events.Fell(actor=who):
            told = f"{who.name} {'is knocked out' if event.knocked_out else 'falls'}.", (who,), None
        case events.EffectApplied(target=who, effect=effect) if effect.name:
            told = f"{who.name} gains {effect.name}.", (who,), effect
        case events.EffectEnded(target=who, effect=effect) if effect.name:
            told = f"{effect.name} ends on {who.name}.", (who,), effect
    return told
