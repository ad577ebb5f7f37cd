"""A floor as text: cells three characters wide, with their walls and doors drawn between them.

+---+---+---+
| <   a D c |
+-S-+-v-+-1-+
| : | @   > |
+---+---+---+
"""

import textwrap
from dataclasses import dataclass, field

from delvekit.errors import DelvekitError, LimitError
from delvekit.files import plain
from delvekit.maze.floor import Cell, Direction, Side

MAX_SIZE = 40
"""Cells along each side of a floor."""

UP, DOWN, DARK, SPINNER = "<", ">", ":", "@"
LOCKS = "0123456789"
_FILLER = " .#"
_CORNERS = "+-|. "

# What a symbol makes of the side before it (west or north) and of the side after it.
_TWO_WAY = {
    " ": (Side.OPEN, Side.OPEN),
    "D": (Side.DOOR, Side.DOOR),
    "S": (Side.SECRET, Side.SECRET),
    **dict.fromkeys(LOCKS, (Side.LOCKED, Side.LOCKED)),
}
_WALL, _ONWARD, _BACKWARD = (
    (Side.WALL, Side.WALL),
    (Side.ONE_WAY, Side.BARRED),
    (Side.BARRED, Side.ONE_WAY),
)
_SYMBOLS = {
    Direction.EAST: {"|": _WALL, ">": _ONWARD, "<": _BACKWARD, **_TWO_WAY},
    Direction.SOUTH: {"-": _WALL, "v": _ONWARD, "^": _BACKWARD, **_TWO_WAY},
}


class FloorMapError(DelvekitError):
    """A fault at one place in a map's text. Rows and columns count from 1."""

    def __init__(self, row: int, column: int, cause: str) -> None:
        super().__init__(row, column, cause)
        self.row, self.column, self.cause = row, column, cause

    def __str__(self) -> str:
        return f"Row {self.row}, column {self.column} of the map: {self.cause}"

    @classmethod
    def at(cls, cell: Cell, cause: str) -> "FloorMapError":
        return cls(2 * cell[1] + 2, 4 * cell[0] + 3, cause)


@dataclass
class Drawing:
    """A floor's walls and marks, before a legend says what the marks mean. It starts solid."""

    width: int
    height: int
    sides: dict[Cell, list[Side]] = field(init=False)
    marks: dict[Cell, str] = field(default_factory=dict)
    locks: dict[tuple[Cell, Direction], str] = field(default_factory=dict)
    dark: set[Cell] = field(default_factory=set)

    def __post_init__(self) -> None:
        if max(self.width, self.height) > MAX_SIZE:
            raise LimitError(
                f"The floor is {self.width} by {self.height} cells: "
                f"the limit is {MAX_SIZE} each way."
            )
        self.sides = {
            (x, y): [Side.WALL] * 4 for y in range(self.height) for x in range(self.width)
        }

    def join(self, cell: Cell, direction: Direction, side: Side, lock: str = "") -> None:
        """Set a side of a cell, and the same side as its neighbour sees it."""
        there, back = direction.beyond(cell), direction.turned(2)
        self.sides[cell][direction] = side
        self.sides[there][back] = dict([_ONWARD, _BACKWARD]).get(side, side)
        if lock:
            self.locks[cell, direction] = self.locks[there, back] = lock

    def find(self, mark: str) -> list[Cell]:
        return [cell for cell, found in self.marks.items() if found == mark]


def parse(text: str) -> Drawing:
    rows = _rows(text)
    drawing = Drawing(len(rows[0]) // 4, len(rows) // 2)
    for row in range(0, len(rows), 2):
        for column in range(0, len(rows[row]), 4):
            if rows[row][column] not in _CORNERS:
                raise _error(row, column, f'{rows[row][column]!r} is on a corner. Write "+" there.')
    for cell in drawing.sides:
        _read_marks(drawing, cell, rows)
        for direction in Direction:
            _read_side(drawing, cell, direction, rows)
    return drawing


def render(drawing: Drawing) -> str:
    """The text that `parse` reads back as this drawing."""

    def symbol(cell: Cell, direction: Direction) -> str:
        side = drawing.sides[cell][direction]
        plain_symbols = (text for text, sides in _SYMBOLS[direction].items() if sides[0] is side)
        return drawing.locks.get((cell, direction)) or next(plain_symbols)

    rows = ["+---" * drawing.width + "+"]
    for y in range(drawing.height):
        middle, below = "|", "+"
        for x in range(drawing.width):
            shade = DARK if (x, y) in drawing.dark else " "
            middle += f"{shade}{drawing.marks.get((x, y), shade)}{shade}"
            middle += symbol((x, y), Direction.EAST)
            south = symbol((x, y), Direction.SOUTH)
            below += "   +" if south == " " else f"-{south}-+"
        rows += [middle, below]
    return "\n".join(rows) + "\n"


def _error(row: int, column: int, cause: str) -> FloorMapError:
    return FloorMapError(row + 1, column + 1, cause)


def _rows(text: str) -> list[str]:
    lines = "\n".join(line.rstrip() for line in plain(text).split("\n"))
    rows = textwrap.dedent(lines).strip("\n").split("\n")
    for row, line in enumerate(rows):
        if "\t" in line:
            raise _error(row, line.index("\t"), "a tab has no fixed width. Use spaces.")
    if len(rows) < 3 or len(rows[0]) < 5:
        raise DelvekitError('The map has no cells. The smallest is "+---+", "| < |", "+---+".')
    if len(rows[0]) % 4 != 1:
        raise _error(0, len(rows[0]) - 1, 'the top wall ends part-way through a "+---+".')
    for row, line in enumerate(rows):
        if len(line) != len(rows[0]):
            raise _error(
                row,
                min(len(line), len(rows[0])),
                f"this row has {len(line)} characters and the top row has {len(rows[0])}. "
                "Each cell takes three, and each wall between them one.",
            )
    if len(rows) % 2 == 0:
        raise _error(len(rows) - 1, 0, "the map ends on a row of cells. Add the bottom wall.")
    return rows


def _read_marks(drawing: Drawing, cell: Cell, rows: list[str]) -> None:
    row = 2 * cell[1] + 1
    for column in range(4 * cell[0] + 1, 4 * cell[0] + 4):
        mark = rows[row][column]
        if mark == DARK:
            drawing.dark.add(cell)
        elif mark in _FILLER:
            continue
        elif not (mark.isalpha() or mark in (UP, DOWN, SPINNER)):
            raise _error(row, column, f"{mark!r} is inside a cell. Use a letter or one of < > : @.")
        elif cell in drawing.marks:
            raise _error(row, column, f'this cell already has the mark "{drawing.marks[cell]}".')
        else:
            drawing.marks[cell] = mark


def _read_side(drawing: Drawing, cell: Cell, direction: Direction, rows: list[str]) -> None:
    dx, dy = direction.beyond((0, 0))
    row, column = 2 * cell[1] + 1 + dy, 4 * cell[0] + 2 + 2 * dx
    symbol = rows[row][column]
    drawn = symbol if dx else rows[row][column - 1 : column + 2]
    if direction.beyond(cell) not in drawing.sides:
        wall = "|" if dx else "---"
        if drawn != wall:
            raise _error(row, column, f'the outer wall has a gap. Write "{wall}" there.')
    elif direction in _SYMBOLS:
        well_formed = dx or drawn == ("   " if symbol == " " else f"-{symbol}-")
        if symbol not in _SYMBOLS[direction] or not well_formed:
            choices = (
                '"|", " ", D, S, <, > or a digit'
                if dx
                else '"---", "   ", -D-, -S-, -^-, -v- or -1-'
            )
            raise _error(row, column, f"{drawn!r} is not a wall or a door. Use {choices}.")
        lock = symbol if symbol in LOCKS else ""
        drawing.join(cell, direction, _SYMBOLS[direction][symbol][0], lock)
