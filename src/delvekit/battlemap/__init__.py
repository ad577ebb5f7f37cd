"""Fights on a map, in turns on a grid or in real time, resolved by `delvekit.combat`."""

from delvekit.battlemap.grid import GridFight
from delvekit.battlemap.map import BattleMap, Point
from delvekit.battlemap.realtime import RealtimeFight

MODES: dict[str, type[GridFight] | type[RealtimeFight]] = {
    "grid": GridFight,
    "realtime": RealtimeFight,
}

__all__ = ["MODES", "BattleMap", "GridFight", "Point", "RealtimeFight"]
