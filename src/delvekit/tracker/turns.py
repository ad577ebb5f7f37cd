"""Initiative, turns and rounds."""

from collections import deque
from math import inf

from delvekit.errors import Refusal
from delvekit.stats import slots
from delvekit.tracker import commands
from delvekit.tracker.board import Board
from delvekit.tracker.combatant import Combatant
from delvekit.tracker.referee import Referee

_TIES = 2**20


def roll_initiative(referee: Referee, command: commands.RollInitiative) -> None:
    board = referee.board
    ids = list(dict.fromkeys(command.combatants)) or [each.actor.id for each in _everyone(board)]
    totals = {id: float(initiative_of(referee, id)) for id in ids}
    places = len(board.order.ids) + 1
    board.order.rank(totals, {id: referee.rolls.pick(_TIES) * places / _TIES - 1 for id in ids})
    referee.summary = "Initiative is rolled."


def initiative_of(referee: Referee, id: int) -> int:
    actor = referee.board.get(id).actor
    # Rolling changes an actor only by using up an effect.
    if actor.watched and not actor.sheet.stacks[slots.INITIATIVE].steady:
        actor = referee.board.touch(id).actor
    return referee.resolver.initiative(actor)


def set_initiative(referee: Referee, command: commands.SetInitiative) -> None:
    actor = referee.board.get(command.combatant).actor
    referee.board.order.rank({actor.id: command.initiative}, {actor.id: inf})
    referee.say("order", f"{actor.name} has initiative {command.initiative:g}.")


def move(referee: Referee, command: commands.Move) -> None:
    board = referee.board
    actor = board.get(command.combatant).actor
    place = "last" if command.before is None else f"before {board.get(command.before).actor.name}"
    if command.before == actor.id:
        raise Refusal("bad-place", f"{actor.name} cannot go before themselves.")
    board.order.move(actor.id, command.before)
    referee.say("order", f"{actor.name} now goes {place}.")


def delay(referee: Referee, command: commands.Delay) -> None:
    board, order = referee.board, referee.board.order
    actor = board.get(None).actor
    waiting = [id for id in order.waiting() if _takes_turns(board, id)]
    if not waiting:
        raise Refusal("cannot-delay", f"Nobody is left to act after {actor.name} in this round.")
    after = board.get(command.after or waiting[0]).actor
    if after.id not in waiting:
        raise Refusal("cannot-delay", f"{after.name} has no turn to come in this round.")
    others = [id for id in order.ids if id != actor.id]
    order.move(actor.id, next(iter(others[others.index(after.id) + 1 :]), None))
    order.delayed.add(actor.id)
    order.active = None
    referee.announce("turn", f"{actor.name} delays.", actor)
    start_next(referee)


def next_turn(referee: Referee, _: commands.NextTurn) -> None:
    _everyone(referee.board)
    end_turn(referee)
    start_next(referee)
    referee.summary = f"It is {referee.board.get(None).actor.name}'s turn."


def next_round(referee: Referee, _: commands.NextRound) -> None:
    order = _everyone(referee.board).order
    end_turn(referee)
    start_next(referee, order.round + 1)
    referee.summary = f"Round {order.round} begins."


def end_fight(referee: Referee, _: commands.EndFight) -> None:
    board, order = referee.board, referee.board.order
    if not order.round and not order.initiative:
        raise Refusal("no-fight", "No fight has begun.")
    referee.say("fight", "The fight ends.", public="The fight ends.")
    for combatant in list(board):
        if any(applied.until == "fight" for applied in combatant.actor.effects):
            referee.resolver.end_effects(board.touch(combatant.actor.id).actor, ("fight",))
    referee.report()
    order.round, order.active, order.initiative = 0, None, {}
    order.acted, order.delayed = set(), set()
    board.notes.shown_round, board.notes.shown_turn = 0, None


def end_turn(referee: Referee) -> None:
    order = referee.board.order
    id, order.active = order.active, None
    if id is not None:
        _finish(referee, id)


def start_next(referee: Referee, earliest_round: int = 0) -> None:
    """Play on to the next who takes a turn. Time passes for those on the way who do not."""
    board, order = referee.board, referee.board.order
    waiting = deque(order.waiting() if order.round else ())
    while board.combatants:
        referee.report()
        if not waiting:
            _new_round(referee)
            waiting.extend(order.ids)
        id = waiting.popleft()
        if _takes_turns(board, id):
            order.active = id
            show_turn(board)
            if order.round >= earliest_round:
                actor = board.get(id).actor
                referee.announce("turn", f"It is {actor.name}'s turn.", actor)
                _begin(referee, id)
                return
            order.active = None
        _begin(referee, id)
        _finish(referee, id)


def _everyone(board: Board) -> Board:
    if not board.combatants:
        raise Refusal("no-combatant", "There is nobody in the fight. Add a combatant first.")
    return board


def _takes_turns(board: Board, id: int) -> bool:
    """Dead foes are passed over, as long as anyone else is left."""
    everyone = board.combatants
    return id in everyone and (_counts(everyone[id]) or not any(map(_counts, everyone.values())))


def _counts(combatant: Combatant) -> bool:
    return combatant.actor.hp > 0 or combatant.faction == "friend"


def _new_round(referee: Referee) -> None:
    board, order = referee.board, referee.board.order
    # Someone who has left keeps a place in the order for as long as it times an effect.
    for id in order.ids.copy():
        gone = id not in board.combatants
        if gone and not (referee.timed_by(id, "start") or referee.timed_by(id, "end")):
            order.leave(id)
    order.round += 1
    order.acted.clear()
    referee.say("round", f"Round {order.round} begins.")


def show_turn(board: Board) -> None:
    """Bring the players' screen up to the present turn, unless it is a hidden combatant's."""
    order, notes = board.order, board.notes
    if order.active is not None and not board.get(None).hidden:
        notes.shown_round, notes.shown_turn = order.round, order.active


def _begin(referee: Referee, id: int) -> None:
    board = referee.board
    if id in board.order.delayed:
        board.order.delayed.remove(id)
        for applied in board.touch(id).actor.effects if id in board.combatants else ():
            applied.counting = True  # What befell them while they waited costs them this turn.
        return
    _tick(referee, id, "start")
    if id in board.combatants and board.get(id).actor.hp > 0:
        referee.resolver.start_turn(board.touch(id).actor)


def _finish(referee: Referee, id: int) -> None:
    board = referee.board
    if id in board.combatants:
        referee.resolver.end_turn(board.touch(id).actor)
    _tick(referee, id, "end")
    board.order.acted.add(id)


def _tick(referee: Referee, id: int, clock: str) -> None:
    if bearers := referee.timed_by(id, clock):
        actors = [referee.board.touch(bearer).actor for bearer in bearers]
        referee.resolver.pass_turn(actors, id, clock)
