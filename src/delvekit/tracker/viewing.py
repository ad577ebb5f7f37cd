"""The board as the GM sees it, and as the players do."""

from msgspec.structs import replace

from delvekit.tracker.board import Board
from delvekit.tracker.portrait import Portrait
from delvekit.tracker.views import CombatantView, PlayerCombatant


class Viewer:
    """Keeps a portrait of each combatant, so that only what has changed is drawn again."""

    def __init__(self) -> None:
        self._portraits: dict[int, Portrait] = {}
        self._names: dict[int, str] = {}
        self._drawn: tuple[Board, int] | None = None  # the board, and its revision

    def combatants(self, board: Board) -> tuple[CombatantView, ...]:
        order, portraits = board.order, self._all(board)
        for id, each in portraits.items():
            initiative, acted = order.initiative.get(id), id in order.acted
            if initiative != each.view.initiative or acted != each.view.acted:
                each.view = replace(each.view, initiative=initiative, acted=acted)
        return tuple(each.view for each in portraits.values())

    def public_combatants(self, board: Board) -> tuple[PlayerCombatant, ...]:
        shown = board.notes.shown_turn
        return tuple(
            replace(each.public, active=True) if id == shown else each.public
            for id, each in self._all(board).items()
            if not board.combatants[id].hidden
        )

    def _all(self, board: Board) -> dict[int, Portrait]:
        if self._drawn == (board, board.revision):
            return self._portraits
        names = {id: each.actor.name for id, each in board.combatants.items()}
        names |= {int(id): name for id, name in board.notes.departed.items()}
        renamed = {id for id, _ in names.items() ^ self._names.items()}
        portraits = {}
        for combatant in board:
            id = combatant.actor.id
            known = self._portraits.get(id)
            if known and renamed and known.mentions(renamed):
                known = None
            if known and known.double is board.doubles[id]:
                known.retouch(combatant)
                portraits[id] = known
            else:
                portraits[id] = Portrait(combatant, board, known)
        self._portraits, self._names, self._drawn = portraits, names, (board, board.revision)
        return portraits
