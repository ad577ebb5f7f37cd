"""One command being carried out: the board, its dice, and what is said of it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from delvekit.combat import Event, Resolver
from delvekit.combat.events import InitiativeRolled
from delvekit.dice import Rolls
from delvekit.labels import Label
from delvekit.model import Actor, AppliedEffect
from delvekit.narration import narrate_steps
from delvekit.narration.data import event_kind
from delvekit.narration.sentences import tell
from delvekit.tracker.board import Board
from delvekit.tracker.hearsay import hearsay
from delvekit.tracker.log import Entry, topic


class Referee:
    def __init__(self, board: Board, rolls: Rolls, step: int = 0) -> None:
        self.board = board
        self.rolls = rolls
        self.entries: list[Entry] = []
        self.summary = ""  # for the Undo button; by default, the first entry
        self._step = step
        self._events: list[Event] = []
        self.resolver = Resolver(rolls, self._events)

    @cached_property
    def timed_by(self) -> dict[int, set[int]]:
        """For each combatant, the bearers of the GM's effects that their turn wears.

        Passing turns adds no such effect, so one look serves for the whole command.
        """
        bearers = defaultdict(set)
        for id, combatant in self.board.combatants.items():
            for applied in combatant.actor.effects:
                if applied.left and applied.clock != "bearer":
                    bearers[applied.source or id].add(id)
        return bearers

    def say(
        self,
        kind: str,
        text: str,
        *,
        details: Iterable[str] = (),
        public: str = "",
        topics: Iterable[str] = (),
    ) -> None:
        """Add a line for the GM. Players are told only `public`."""
        self.report()
        self._write(kind, text, tuple(details), public, tuple(topics))

    def announce(
        self, kind: str, text: str, actor: Actor, effect: AppliedEffect | None = None
    ) -> None:
        """Add a line that players also get, unless the actor or the effect is hidden."""
        secret = self.board.get(actor.id).hidden or (effect is not None and not effect.visible)
        topics = [topic(actor.id), *([topic(actor.id, effect.number)] if effect else [])]
        self.say(kind, text, public="" if secret else text, topics=topics)

    def warn_of(self, label: Label) -> None:
        """Tell the GM of each part of a label that will not work."""
        for warning in label.warnings:
            self.say("warning", warning.message)

    def withhold(self, subject: str, hidden: bool) -> None:
        """Withdraw the players' lines on a topic, or give them back."""
        notes = self.board.notes
        notes.withheld = [each for each in notes.withheld if each != subject] + [subject] * hidden

    def report(self) -> None:
        """Put into words what the engine has done so far."""
        events, self._events[:] = self._events.copy(), []
        for event, (public, topics) in zip(events, hearsay(events, self.board), strict=True):
            self._write(event_kind(type(event).__name__), *_words(event), public, topics)

    def _write(
        self, kind: str, text: str, details: tuple[str, ...], public: str, topics: tuple[str, ...]
    ) -> None:
        now, shown = self.board.order.round, self.board.notes.shown_round
        topics = topics if public else ()
        self.entries.append(Entry(now, kind, text, details, public, shown, topics, self._step))


def _words(event: Event) -> tuple[str, tuple[str, ...]]:
    """An event's sentence, and its arithmetic."""
    line = tell(event)
    if isinstance(event, InitiativeRolled):  # It has no steps, only its number's explanation.
        rows = (row for span in line.spans if span.why for row in span.why.rows)
        return line.text, (", ".join(f"{row.amount} {row.source}" for row in rows),)
    return line.text, tuple(each.text for each in narrate_steps([event]) if each != line)
