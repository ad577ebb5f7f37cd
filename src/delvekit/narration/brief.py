"""A fight's log: what happened, with the arithmetic behind each number's `why`."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import TypeVar

from delvekit.combat import events
from delvekit.combat.events import Event
from delvekit.narration.drafts import Draft, Piece, listing, say
from delvekit.narration.lines import LogLine, Tone
from delvekit.narration.sentences import damage, hp_left, initiative, name, tell

_Kind = TypeVar("_Kind", bound=Event)

# These are worth a line only when they come off. The other chances are deliberate tries.
_WINDFALLS = ("block", "critical")
_TRIES = ("escape", "steal", "soul")


def narrate(happened: Iterable[Event]) -> list[LogLine]:
    """Events as a log. Given together, those of one action share lines and read more briskly."""
    return [draft.finish() for draft in _lines(deque(filter(_worth_telling, happened)))]


def _worth_telling(event: Event) -> bool:
    if isinstance(event, events.ChanceRolled):
        return event.what in (_WINDFALLS if event.passed else _TRIES)
    return not isinstance(event, events.WoundsResolved)


def _lines(queue: deque[Event]) -> Iterator[Draft]:
    announced: events.Who | None = None  # whose action has a line that its strikes go under
    while queue:
        if isinstance(queue[0], events.InitiativeRolled):
            yield _initiative(_run_of(queue, events.InitiativeRolled))
        elif isinstance(queue[0], events.Wounded):
            yield _damage(queue)
        else:
            event = queue.popleft()
            if isinstance(event, events.Acted) and _goes_without_saying(event, queue):
                announced = None
                continue
            if isinstance(event, events.Moved) and queue and queue[0] == events.Waited(event.actor):
                queue.popleft()  # Its move was its turn.
            line = tell(event)
            if isinstance(event, events.AttackRolled) and event.actor == announced:
                line.depth = 1
            elif line.depth == 0:
                announced = event.actor if isinstance(event, events.Acted) else None
            yield line


def _run_of(queue: deque[Event], kind: type[_Kind]) -> list[_Kind]:
    run = []
    while queue and isinstance(first := queue[0], kind):
        run.append(first)
        queue.popleft()
    return run


def _goes_without_saying(acted: events.Acted, queue: deque[Event]) -> bool:
    """Whether the strike that follows says all that the announcement would."""
    strike = queue[0] if queue else None
    plain = len(acted.targets) == 1 and not (acted.counter or acted.confused)
    return plain and isinstance(strike, events.AttackRolled) and strike.name == acted.name


def _initiative(rolled: list[events.InitiativeRolled]) -> Draft:
    rolled.sort(key=lambda event: -event.total)
    each: list[Piece] = [[name(event.actor), " (", initiative(event), ")"] for event in rolled]
    return say("plain", "Initiative: ", listing(each, ", "), ".")


def _damage(queue: deque[Event]) -> Draft:
    """One blow's damage types, with the HP that are left if nothing came between the two."""
    parts = _run_of(queue, events.Wounded)
    # A blow that did nothing has no `Hurt` to part it from the next.
    own = list(takewhile(lambda part: part.target == parts[0].target, parts))
    queue.extendleft(reversed(parts[len(own) :]))
    hurt, left = queue[0] if queue else None, ""
    if isinstance(hurt, events.Hurt) and hurt.target == own[0].target:
        as_rolled = hurt.amount == sum(part.wounds for part in own if not part.resolved)
        if as_rolled and not hurt.absorbed:
            left = hp_left(hurt)
            queue.popleft()
    tone: Tone = "harm" if any(part.wounds > 0 for part in own) else "miss"
    return say(tone, damage(own), left, ".", depth=0 if own[0].actor is None else 1)
