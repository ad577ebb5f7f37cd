"""Starting zones for a map that marks none, or none that can be used."""

from collections.abc import Collection, Iterator

from delvekit.battlemap import Point
from delvekit.battlemap.terrain import FLOOR, SIDES, Terrain
from delvekit.importers.report import Skipped


def settle(rows: list[list[Terrain]], drawn: Collection[Point]) -> Iterator[Skipped]:
    """Give each side somewhere to start, and tell of what a designer would want to put right.

    `drawn` is the cells that have a tile. The void round a dungeon's walls has none.
    """
    chambers = list(_chambers(rows))

    def starts(chamber: list[Point]) -> set[str]:
        return {start for x, y in chamber if (start := rows[y][x].start)}

    def promise(chamber: list[Point]) -> tuple[int, int, int]:
        return len(starts(chamber)), sum(cell in drawn for cell in chamber), len(chamber)

    ranked = sorted(chambers, key=promise, reverse=True)
    for side, sign, edge in zip(SIDES, (1, -1), ("left", "right"), strict=True):
        if any(side in starts(chamber) for chamber in chambers):
            continue
        for chamber in ranked:
            if clear := [(x, y) for x, y in chamber if rows[y][x] == FLOOR]:
                x, y = _outermost([cell for cell in clear if cell in drawn] or clear, sign)
                rows[y][x] = Terrain(start=side)
                why = f'no open ground is marked "{side}", so it was put on the {edge}'
                yield Skipped(f"the starting zone of the {side}", why)
                break
    if not any(len(starts(chamber)) == len(SIDES) for chamber in chambers):
        why = "walls or pits part the starting zones, so neither side can walk to the other"
        yield Skipped("a way between the sides", why)


def _outermost(cells: list[Point], sign: int) -> Point:
    """The middle of the leftmost column, or with a sign of -1 the rightmost."""
    edge = min(sign * x for x, _ in cells)
    column = sorted(cell for cell in cells if sign * cell[0] == edge)
    return column[len(column) // 2]


def _chambers(rows: list[list[Terrain]]) -> Iterator[list[Point]]:
    """Each stretch of ground that can be walked. No step cuts a corner, so diagonals add none."""
    ground = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell.toll]
    unseen = set(ground)
    for first in ground:
        if first in unseen:
            unseen.remove(first)
            chamber = [first]
            for x, y in chamber:
                beside = unseen & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
                unseen -= beside
                chamber += beside
            yield chamber
