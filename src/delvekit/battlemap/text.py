"""Maps drawn as text, one character a cell."""

from collections.abc import Mapping
from typing import Final

from delvekit.battlemap.map import BattleMap
from delvekit.battlemap.terrain import LEGEND, SIDES, Terrain
from delvekit.errors import DelvekitError, LimitError

MAX_SIDE: Final = 400


class BattleMapError(DelvekitError):
    """A fault in a drawing. `row` counts from 1, and is 0 for a fault of the whole map."""

    def __init__(self, cause: str, fix: str, row: int = 0) -> None:
        super().__init__(cause, fix, row)
        self.cause, self.fix, self.row = cause, fix, row

    def __str__(self) -> str:
        return f"{self.cause}. {self.fix}"


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise LimitError(f"the map is {width} by {height} cells; the limit is {MAX_SIDE} a side")


def read_map(name: str, text: str, legend: Mapping[str, Terrain] | None = None) -> BattleMap:
    """The map that `text` draws with the built-in symbols and those of `legend`."""
    symbols = {**LEGEND, **(legend or {})}
    lines = [line.strip() for line in text.strip().splitlines()]
    if not lines:
        raise BattleMapError(
            "the map has no rows", 'Draw it one character a cell, such as "P..#..F".'
        )
    widths = [len(line) for line in lines]
    check_size(max(widths), len(lines))
    usual = max(dict.fromkeys(widths), key=widths.count)
    for row, line in enumerate(lines, 1):
        for column, symbol in enumerate(line, 1):
            if symbol not in symbols:
                shown = f'"{symbol}"' if symbol.isprintable() else f"U+{ord(symbol):04X}"
                raise BattleMapError(
                    f"row {row}, column {column}: {shown} is not in the legend",
                    f"Use one of {' '.join(symbols)}, or add it to the map's legend.",
                    row,
                )
        if len(line) != usual:
            raise BattleMapError(
                f"row {row} has {len(line)} cells, but row {widths.index(usual) + 1} has {usual}",
                "Make every row the same length.",
                row,
            )
    battlemap = BattleMap(name, [[symbols[symbol] for symbol in line] for line in lines])
    for side in SIDES:
        if not battlemap.zone(side):
            raise BattleMapError(
                f"there is no starting zone for the {side}",
                f'Mark at least one cell with "{side[0].upper()}".',
            )
    return battlemap
