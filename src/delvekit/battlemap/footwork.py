"""Choosing the next step in real time."""

from __future__ import annotations

from typing import Final

from delvekit.battlemap.board import Board, Token
from delvekit.battlemap.flow import Flow
from delvekit.battlemap.runner import Runner
from delvekit.stats import slots

ELBOW_ROOM: Final = 4  # An archer backs away from foes within this many cells.


def quarry(board: Board, runner: Runner, distance: int) -> Token | None:
    """Some foe in range and in sight. The last one that it had is the quickest to try."""
    token, last = runner.token, runner.quarry
    if last is not None and last.present and board.commands(token.cell, last.cell, distance):
        return last
    seen = board.in_sight(token.cell, 1 - token.side, distance, 1)
    return seen[0] if seen else None


def step_along(board: Board, runners: list[Runner], runner: Runner, flow: Flow) -> int:
    """The best cell down a flow that is empty, or else whose holder gives way. 0 if none is."""
    token, map = runner.token, board.map
    cells = [cell for cell in flow.downhill(token.cell) if map.adjoins(token.cell, cell)]
    for cell in cells:
        # It would rather wait for its turn than step round a friend onto a trap.
        if board.occupant[cell] is None and (cell == cells[0] or cell not in map.traps):
            return cell
    for cell in cells:
        other = board.occupant[cell]
        if other is not None and other.side == token.side and not other.moving:
            friend = runners[other.number]
            if _gives_way(friend, runner) and token.cell not in map.traps:
                return cell
            friend.jostled = True
    runner.wants = cells[0] if cells else 0
    return 0


def _gives_way(friend: Runner, runner: Runner) -> bool:
    """Only to someone in more of a hurry, or head on, so that no pair trades places for ever."""
    if friend.actor.read(slots.ROOTED) > 0:
        return False
    mine, theirs = runner.order, friend.order
    if mine is not None and theirs is not None and mine.post == theirs.post == friend.token.cell:
        return False
    return friend.urge < runner.urge or friend.wants == runner.token.cell


def call_next(board: Board, runners: list[Runner], cell: int, tick: int) -> None:
    """Wake those who are queueing beside a cell that has just been left."""
    for offset, _ in board.map.exits[cell]:
        token = board.occupant[cell + offset]
        if token is not None and runners[token.number].wants:
            runners[token.number].wakes = tick


def step_aside(board: Board, token: Token, foe: Token, distance: int) -> int:
    """An empty neighbouring cell from which a foe is still in reach. 0 if there is none."""
    for offset, _ in board.map.exits[token.cell]:
        cell = token.cell + offset
        if board.is_vacant(cell) and board.commands(cell, foe.cell, distance):
            return cell
    return 0


def step_back(board: Board, token: Token, distance: int) -> int:
    """The neighbouring cell that is farthest from foes who press close, and still has a shot.

    0 if nobody is close, or if there is no better cell.
    """
    threats = board.in_sight(token.cell, 1 - token.side, min(ELBOW_ROOM, distance - 1), 3)
    if not threats:
        return 0
    best, safest = 0, _safety(board, token.cell, threats)
    for offset, _ in board.map.exits[token.cell]:
        cell = token.cell + offset
        if board.is_vacant(cell):
            safety = _safety(board, cell, threats)
            if safety > safest and board.commands(cell, threats[0].cell, distance):
                best, safest = cell, safety
    return best


def _safety(board: Board, cell: int, threats: list[Token]) -> int:
    return min([board.map.between(cell, threat.cell) for threat in threats])
