"""The tracker itself."""

import json
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any, Self

from delvekit import combat
from delvekit.dice import GivenRolls, Rolls, SeededRolls, check_seed
from delvekit.errors import DelvekitError, LimitError, Refusal
from delvekit.narration.words import count
from delvekit.packs import Pack
from delvekit.packs.layers import merge, parse
from delvekit.stats import ABILITIES, Breakdown
from delvekit.tracker import commands, deeds, effects, previews, resuming, roster, shelf, turns
from delvekit.tracker.board import Board
from delvekit.tracker.combatant import Parts
from delvekit.tracker.commands import Command, read_command
from delvekit.tracker.history import History, Step
from delvekit.tracker.log import Entry, Log
from delvekit.tracker.referee import Referee
from delvekit.tracker.viewing import Viewer
from delvekit.tracker.views import Event, PlayerView, View

MAX_IMPORTS = 50
PLAYER_LOG_LINES = 50

Json = Mapping[str, Any]

_HANDLERS: dict[type, Callable[[Referee, Any], None]] = {
    commands.Add: roster.add,
    commands.AddEncounter: roster.add_encounter,
    commands.Remove: roster.remove,
    commands.Edit: roster.edit,
    commands.Rest: roster.rest,
    commands.RollInitiative: turns.roll_initiative,
    commands.SetInitiative: turns.set_initiative,
    commands.Move: turns.move,
    commands.Delay: turns.delay,
    commands.NextTurn: turns.next_turn,
    commands.NextRound: turns.next_round,
    commands.EndFight: turns.end_fight,
    commands.Attack: deeds.attack,
    commands.Damage: deeds.damage,
    commands.Heal: deeds.heal,
    commands.Save: deeds.check,
    commands.Check: deeds.check,
    commands.ApplyEffect: effects.apply,
    commands.EditEffect: effects.edit,
    commands.RemoveEffect: effects.remove,
    commands.SavePreset: effects.save_preset,
    commands.RemovePreset: effects.remove_preset,
    commands.Resume: resuming.resume,
}


class Tracker:
    """A GM's combat tracker. A command that raises has changed nothing. It is not thread-safe."""

    def __init__(
        self, pack: Pack, *, seed: int = 0, name: str = "", ruleset: str | None = None
    ) -> None:
        """With a `ruleset` other than the pack's, the table starts with no creatures."""
        self.name = str(name)
        self.seed = check_seed(seed)
        # Told of every change before it is final; if it raises, the change is not made.
        self.keeper: Callable[[Parts, list[Entry]], object] = lambda _parts, _entries: None
        self._own_pack = pack
        self._imports: list[shelf.Table] = []
        self._board = Board(shelf.stocked(pack, ruleset or pack.ruleset.name, ()), {})
        self._history = History()
        self._log = Log()
        self._viewer = Viewer()

    @property
    def pack(self) -> Pack:
        """The content at this table, imports included."""
        return self._board.pack

    # Commands

    def send(self, command: Command | Json) -> tuple[Event, ...]:
        """Carry out a command, given as a model or in its JSON form, and return its events."""
        since = len(self._log.entries)
        self.carry_out(read_command(command))
        return self.events(since)

    def carry_out(self, command: Command) -> None:
        """`send`, for a caller who has no use for the events yet."""
        if isinstance(command, commands.Undo | commands.Redo):
            self._travel(back=isinstance(command, commands.Undo))
        else:
            self._do(self._board, self._history, command)

    def bring(self, files: Mapping[str, str]) -> tuple[Event, ...]:
        """Take in an importer's files: its content for good, and its fight as one command."""
        data = merge(parse(n, text).data for n, text in files.items() if n.endswith(".toml"))
        fights = [_resume(n, text) for n, text in files.items() if n.endswith("-tracker.json")]
        board, history, imports = self._board, self._history, self._imports
        ruleset = data.get("ruleset", self.pack.ruleset.name)
        if ruleset != self.pack.ruleset.name:
            if board.combatants:
                message = f"That is for {ruleset}, and this table plays {self.pack.ruleset.name}."
                raise Refusal("other-ruleset", f"{message} Start a new table for it.")
            history, imports = History(), []
        data = shelf.sparing(data, {each.actor.creature.id for each in board})
        imports = [*(each for each in imports if each != data), data]
        if len(imports) > MAX_IMPORTS:
            raise LimitError(f"This table has too many imports: the limit is {MAX_IMPORTS}.")
        board = Board(shelf.stocked(self._own_pack, ruleset, imports), board.parts)
        for step in (*history.done, *history.undone):
            step.doubles = {}  # Those actors belong to the old pack.

        since = len(self._log.entries)
        news = f"The bestiary now has {count(len(board.pack.creatures), 'creature')}."
        entry = Entry(board.order.round, "import", news)
        parts = {"table": self._table_part(ruleset), "imports": imports}
        self._do(board, history, fights[0] if fights else None, parts, entry)
        self._imports = imports
        return self.events(since)

    def _do(
        self,
        board: Board,
        history: History,
        command: Command | None,
        parts: Parts | None = None,
        *entries: Entry,
    ) -> None:
        number, step, said = len(self._log.entries) + 1, None, list(entries)
        try:
            if command is not None:
                rolls = GivenRolls(getattr(command, "rolls", ()), self._rolls(board))
                referee = _referee(board, command, rolls, number)
                if rolls.unused:
                    referee.say("warning", f"Not needed: {', '.join(map(str, rolls.unused))}.")
                said += referee.entries
            changes = board.changes()
            if command is not None:
                before = {name: board.parts.get(name) for name in changes}
                step = Step(number, referee.summary or referee.entries[0].text, before)
                history = history.after(step)
            self.keeper(changes | history.changes(self._history, step) | (parts or {}), said)
        except BaseException:
            board.abandon()
            raise
        doubles = board.accept(changes)
        if step is not None:
            step.doubles = doubles
        self._board, self._history = board, history
        self._log.extend(said)

    def _rolls(self, board: Board) -> Rolls:
        board.notes.commands += 1
        return SeededRolls(self.seed, board.notes.commands)

    def _travel(self, back: bool) -> None:
        board, old = self._board, self._history
        verb, steps = ("undo", old.done) if back else ("redo", old.undone)
        if not steps:
            raise Refusal(f"nothing-to-{verb}", f"There is nothing to {verb}.")
        step = steps[-1]
        present = {name: board.parts.get(name) for name in step.parts}
        other = Step(step.number, step.summary, present, board.restore(step.parts, step.doubles))
        if back:
            history = History(old.done[:-1], (*old.undone, other))
        else:
            history = History((*old.done, other), old.undone[:-1])
        text = f"{'Undone' if back else 'Redone'}: {step.summary}"
        entry = Entry(board.order.round, verb, text, step=step.number)
        try:
            self.keeper(step.parts | history.changes(old, other), [entry])
        except BaseException:
            board.restore(other.parts, other.doubles)
            raise
        self._history = history
        self._log.extend([entry])

    # What can be seen

    def view(self) -> View:
        """Everything, for the GM."""
        board, history = self._board, self._history
        conditions = self.pack.ruleset.vocabulary.terms.conditions.values()
        return View(
            ruleset=self.pack.ruleset.name,
            round=board.order.round,
            active=board.order.active,
            combatants=self._viewer.combatants(board),
            presets=board.presets,
            conditions=tuple(sorted(condition.name for condition in conditions)),
            abilities=ABILITIES,
            undo=history.done[-1].summary if history.done else None,
            redo=history.undone[-1].summary if history.undone else None,
            last_event=len(self._log.entries),
        )

    def player_view(self) -> PlayerView:
        """What players may know."""
        notes = self._board.notes
        latest = list(islice(self._log.latest_public(0, notes.withheld), PLAYER_LOG_LINES))
        return PlayerView(
            round=notes.shown_round,
            combatants=self._viewer.public_combatants(self._board),
            last_event=latest[0].number if latest else 0,
            log=tuple(reversed(latest)),
        )

    def events(self, since: int = 0, last: int | None = None) -> tuple[Event, ...]:
        """The GM's log: the events numbered after `since`, up to `last`."""
        return self._log.events(since, last)

    def player_events(self, since: int = 0) -> tuple[Event, ...]:
        """The players' log, after this number of its own."""
        return tuple(self._log.latest_public(since, self._board.notes.withheld))[::-1]

    # Previews, which change nothing and use nothing up

    def odds(self, command: commands.Attack | Json) -> combat.Odds:
        """The exact odds of an attack's first strike."""
        return previews.odds(self._board, _read_as(command, commands.Attack))

    def chance(self, command: commands.Save | commands.Check | Json) -> Fraction:
        """The exact chance of passing a save or a check."""
        return previews.chance(self._board, _read_as(command, commands.Save, commands.Check))

    def spread(self, command: commands.Damage | commands.Heal | Json) -> dict[int, Fraction]:
        """The exact chance of each number of HP that would be lost, or regained."""
        return previews.spread(self._board, _read_as(command, commands.Damage, commands.Heal))

    def fells(self, command: commands.Damage | Json) -> Fraction:
        """The exact chance that damage leaves its target dead or knocked out."""
        return previews.fells(self._board, _read_as(command, commands.Damage))

    def dice(self, command: Command | Json) -> tuple[str, ...]:
        """The dice to throw for a command's `rolls`, in order, supposing that an attack hits."""
        command = read_command(command)
        prompter = previews.Prompter(self.pack.ruleset.to_hit.under)
        try:
            if hasattr(command, "rolls"):
                _referee(self._board, command, prompter, 0)
        finally:
            self._board.abandon()
        return tuple(prompter.asked)

    def explain(self, combatant: int, stat: str, against: int | None = None) -> Breakdown:
        """Where a combatant's stat comes from, hidden effects included."""
        other = None if against is None else self._board.get(against).actor
        return self._board.get(combatant).actor.explain(stat, other)

    def fight(self, seed: int = 0, *, explain: bool = False) -> combat.Fight:
        """The rest of this fight for the engine to play, on copies: friends against foes."""
        return previews.freeze(self._board, explain)(seed)

    def freeze(self) -> Callable[[int], combat.Fight]:
        """`fight`, for the table as it is now. Any thread may call it, whatever happens later."""
        return previews.freeze(self._board, explain=False)

    # Storage

    def to_parts(self) -> Parts:
        """The whole state but the log, as named pieces of JSON."""
        history = self._history
        parts = {"table": self._table_part(self.pack.ruleset.name), "imports": self._imports}
        for step in (*history.done, *history.undone):
            parts |= step.stored()
        return parts | self._board.parts | history.changes(history, None)

    @classmethod
    def from_parts(cls, pack: Pack, parts: Parts, log: Iterable[Entry] = ()) -> Self:
        table = parts["table"]
        tracker = cls(pack, seed=table["seed"], name=table["name"])
        tracker._imports = list(parts["imports"])
        tracker._board = Board(shelf.stocked(pack, table["ruleset"], tracker._imports), parts)
        tracker._history = History.from_parts(parts)
        tracker._log.extend(log)
        return tracker

    def _table_part(self, ruleset: str) -> Any:
        return {"name": self.name, "seed": self.seed, "ruleset": ruleset}


def _referee(board: Board, command: Command, rolls: Rolls, step: int) -> Referee:
    referee = Referee(board, rolls, step)
    _HANDLERS[type(command)](referee, command)
    referee.report()
    return referee


def _read_as(data: Command | Json, *kinds: type[Command]) -> Any:
    command = read_command(data)
    if not isinstance(command, kinds):
        wanted = " or ".join(kind.model_fields["type"].default for kind in kinds)
        raise DelvekitError(f'This preview is of {wanted}, and not of "{command.type}".')
    return command


def _resume(name: str, text: str) -> Command:
    try:
        command = read_command(json.loads(text))
    except (ValueError, DelvekitError) as error:
        raise DelvekitError(f"{name} cannot be read: {error}") from None
    if not isinstance(command, commands.Resume):
        raise DelvekitError(f'{name} is not a "resume" command.')
    return command
