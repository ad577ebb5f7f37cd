"""Who is in the fight."""

from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase

from delvekit.errors import LimitError, Refusal, unknown
from delvekit.model import Creature, spawn
from delvekit.tracker import commands, turns
from delvekit.tracker.board import Board
from delvekit.tracker.combatant import Combatant
from delvekit.tracker.commands import MAX_COMBATANTS, Faction, Sheet
from delvekit.tracker.log import topic
from delvekit.tracker.referee import Referee
from delvekit.tracker.sheets import creature_of


def add(referee: Referee, command: commands.Add) -> None:
    board, given = referee.board, command.creature
    sheet = given if isinstance(given, Sheet) else None
    creature = (
        creature_of(given, board.pack) if isinstance(given, Sheet) else board.pack.creature(given)
    )
    names = _names(board, command.name or creature.name, command.count > 1, command.hidden)
    for _ in range(command.count):
        actor = spawn(creature, referee.rolls, next(names))
        _enter(
            referee, Combatant(actor, command.faction, command.hidden, sheet), command.initiative
        )
    for label in creature.carrier.labels if sheet else ():
        referee.warn_of(label)


def add_encounter(referee: Referee, command: commands.AddEncounter) -> None:
    board = referee.board
    if command.encounter not in board.pack.encounters:
        raise unknown("encounter", command.encounter, board.pack.encounters)
    encounter = board.pack.encounters[command.encounter]
    sides: dict[Faction, tuple[Creature, ...]] = {"friend": encounter.party, "foe": encounter.foes}
    for faction, creatures in sides.items():
        for creature in creatures:
            name = next(_names(board, creature.name, creatures.count(creature) > 1, hidden=False))
            _enter(referee, Combatant(spawn(creature, referee.rolls, name), faction, False), None)
    referee.summary = f"{encounter.name} is added."


def _enter(referee: Referee, combatant: Combatant, initiative: float | None) -> None:
    board = referee.board
    if len(board.combatants) >= MAX_COMBATANTS:
        raise LimitError(f"There are too many combatants: the limit is {MAX_COMBATANTS}.")
    id = board.admit(combatant)
    referee.announce("combatant", f"{combatant.actor.name} joins.", combatant.actor)
    if initiative is None and board.order.initiative:
        initiative = float(turns.initiative_of(referee, id))
    board.order.join(id, initiative)


def _names(board: Board, name: str, several: bool, hidden: bool) -> Iterator[str]:
    """Unused names. The hidden take letters, so that they leave no gap in what players see."""
    # Someone who was hidden only later is no secret, and keeps their number.
    taken = {
        each.actor.name
        for id, each in board.combatants.items()
        if hidden or not each.hidden or topic(id) in board.notes.withheld
    }
    if hidden:
        marks: Iterator[object] = (
            "".join(letters) for n in count(1) for letters in product(ascii_uppercase, repeat=n)
        )
    else:
        marks = count(2 if name in taken else 1)
    if not (several or name in taken or f"{name} 1" in taken):
        yield name
    yield from (each for mark in marks if (each := f"{name} {mark}") not in taken)


def remove(referee: Referee, command: commands.Remove) -> None:
    board = referee.board
    actor = board.get(command.combatant).actor
    referee.announce("combatant", f"{actor.name} leaves.", actor)
    was_active = board.order.active == actor.id
    board.dismiss(actor.id)
    if was_active:
        turns.end_turn(referee)
        turns.start_next(referee)


def edit(referee: Referee, command: commands.Edit) -> None:
    combatant = referee.board.touch(command.combatant)
    actor = combatant.actor
    was = actor.name
    changes = command.model_dump(exclude={"type", "combatant"}, exclude_none=True)
    if not changes:
        raise Refusal("no-change", f"Say what to change about {was}.")
    if command.hp is not None and command.hp > actor.max_hp:
        raise Refusal("over-maximum", f"{was} has {actor.max_hp} HP at most. Give temporary HP.")
    if command.name is not None:
        actor.rename(command.name)
    if command.hp is not None:
        actor.set_pool("hp", command.hp)
    if command.temporary_hp is not None:
        actor.temporary_hp = command.temporary_hp
    if command.nonlethal is not None:
        actor.nonlethal = command.nonlethal
    if command.hidden is not None and command.hidden != combatant.hidden:
        combatant.hidden = command.hidden
        referee.withhold(topic(actor.id), command.hidden)
        turns.show_turn(referee.board)
    combatant.faction = command.faction or combatant.faction
    referee.say("combatant", f"{was}: {settings(changes)}.")


def settings(changes: dict[str, object]) -> str:
    """Fields and their new values, as in "HP 5, hidden"."""
    return ", ".join(
        ("hidden" if value else "visible")
        if name == "hidden"
        else f"{name.replace('_', ' ').replace('hp', 'HP')} {value}"
        for name, value in changes.items()
    )


def rest(referee: Referee, command: commands.Rest) -> None:
    board = referee.board
    ids = command.combatants or [each.actor.id for each in board if each.faction == "friend"]
    if not ids:
        raise Refusal("no-combatant", "There is no friend to rest. Choose a combatant.")
    for id in dict.fromkeys(ids):
        actor = board.touch(id).actor
        actor.restore()
        referee.announce("combatant", f"{actor.name} rests, and recovers.", actor)
