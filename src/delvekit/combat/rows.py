"""Formations: a front and a back row, which re-form whenever someone falls."""

from __future__ import annotations

from delvekit.errors import unknown
from delvekit.model import Action, Actor, Ruleset


def front_row(ruleset: Ruleset, formation: str, size: int) -> int:
    """How many of a side this large stand in front. With no formation, all do."""
    if not formation or size == 0:
        return size
    if formation not in ruleset.formations:
        raise unknown("formation", formation, ruleset.formations)
    table = ruleset.formations[formation]
    return table[size - 1] if size <= len(table) else size * table[-1] // len(table)


class Rows:
    def __init__(self, ruleset: Ruleset, formations: tuple[str, str]) -> None:
        self._ruleset = ruleset
        self._formations = [formations[0], formations[1]]
        self._back: set[Actor] = set()

    def form(self, standing: list[list[Actor]]) -> None:
        self._back.clear()
        for formation, side in zip(self._formations, standing, strict=True):
            self._back.update(side[front_row(self._ruleset, formation, len(side)) :])

    def row(self, actor: Actor) -> int:
        """0 in front, 1 behind."""
        return 1 if actor in self._back else 0

    def can_reach(self, actor: Actor, action: Action, target: Actor) -> bool:
        return actor.side == target.side or self.row(actor) + self.row(target) < action.reach

    def cover(self, actor: Actor, action: Action, target: Actor) -> int:
        return 0

    def area(self, actor: Actor, action: Action, target: Actor) -> list[Actor] | None:
        return None
