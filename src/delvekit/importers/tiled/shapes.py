"""The cells that an object covers."""

import math
from collections.abc import Iterator
from itertools import pairwise

from delvekit.importers.tiled.document import Shape

Spot = tuple[float, float]

ELLIPSE_SIDES = 48


def outline(shape: Shape, alignment: str) -> list[Spot]:
    """An object's corners in pixels. `alignment` names the part of it that its x and y place."""
    width, height = shape.width, shape.height
    corners: list[Spot]
    if shape.polygon or shape.polyline:
        corners = [(corner.x, corner.y) for corner in shape.polygon or shape.polyline]
    elif shape.ellipse:
        turns = [math.tau * side / ELLIPSE_SIDES for side in range(ELLIPSE_SIDES)]
        corners = [(width * (1 + math.cos(t)) / 2, height * (1 + math.sin(t)) / 2) for t in turns]
    else:
        left = 0 if "left" in alignment else -width if "right" in alignment else -width / 2
        top = 0 if "top" in alignment else -height if "bottom" in alignment else -height / 2
        right, bottom = left + width, top + height
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    sin, cos = math.sin(math.radians(shape.rotation)), math.cos(math.radians(shape.rotation))
    return [(shape.x + x * cos - y * sin, shape.y + x * sin + y * cos) for x, y in corners]


def covered(corners: list[Spot], closed: bool, width: int, height: int) -> set[tuple[int, int]]:
    """The cells of a map whose centres are inside an outline that is measured in cells.

    A line, a point or a shape too thin to hold any centre takes the cells that it passes through.
    """
    cells = set(_inside(corners, width, height)) if closed else set()
    if not cells:
        middle = [sum(axis) / len(corners) for axis in zip(*corners, strict=True)]
        # Drawn in a little, so that an edge on a grid line stays in the shape's own cell.
        path = [(x + (middle[0] - x) * 1e-6, y + (middle[1] - y) * 1e-6) for x, y in corners]
        for (x1, y1), (x2, y2) in pairwise([*path, path[0 if closed else -1]]):
            steps = 1 + 4 * min(math.ceil(math.dist((x1, y1), (x2, y2))), width + height)
            for share in (step / steps for step in range(steps + 1)):
                cells.add((math.floor(x1 + (x2 - x1) * share), math.floor(y1 + (y2 - y1) * share)))
    return {(x, y) for x, y in cells if 0 <= x < width and 0 <= y < height}


def _inside(corners: list[Spot], width: int, height: int) -> Iterator[tuple[int, int]]:
    edges = list(pairwise([*corners, corners[0]]))
    ys = [y for _, y in corners]
    for row in range(max(0, math.floor(min(ys))), min(height, math.ceil(max(ys)))):
        y = row + 0.5
        crossings = sorted(
            x1 + (x2 - x1) * (y - y1) / (y2 - y1)
            for (x1, y1), (x2, y2) in edges
            if (y1 <= y) != (y2 <= y)
        )
        for left, right in zip(crossings[::2], crossings[1::2], strict=True):
            for column in range(max(0, math.ceil(left - 0.5)), min(width, math.ceil(right - 0.5))):
                yield column, row
