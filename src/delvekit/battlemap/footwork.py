"""Choosing the next step in real time."""

from __future__ import annotations

from typing import Final

from delvekit.battlemap.board import Board, Token
from delvekit.battlemap.flow import Flow
from delvekit.battlemap.runner import Runner
from delvekit.stats import slots

ELBOW_ROOM: Final = 4  # An archer backs away from foes within this many cells.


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


def step_aside(board: Board, token: Token, foe: Token, distance: int) -> int:
    """An empty neighbouring cell from which a foe is still in reach. 0 if there is none."""
    for offset, _ in board.map.exits[token.cell]:
        cell = token.cell + offset
        if board.is_vacant(cell) and board.commands(cell, foe.cell, distance):
            return cell
    return 0


def step_back(board: Board, token: Token, threats: list[Token], distance: int) -> int:
    """The neighbouring cell that is farthest from danger and still has a shot. 0 if it is on it."""
    map = board.map
    best, safest = 0, _safety(board, token.cell, threats)
    for offset, _ in map.exits[token.cell]:
        cell = token.cell + offset
        if board.is_vacant(cell):
            safety = _safety(board, cell, threats)
            if safety > safest and board.commands(cell, threats[0].cell, distance):
                best, safest = cell, safety
    return best


def _safety(board: Board, cell: int, threats: list[Token]) -> int:
    return min([board.map.between(cell, threat.cell) for threat in threats])
