"""Maps from the Tiled editor, as a pack's text maps."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import chain, count
from os.path import normpath
from pathlib import Path
from typing import Any

from delvekit.battlemap.terrain import FLOOR, LEGEND, Terrain
from delvekit.battlemap.text import check_size
from delvekit.errors import DelvekitError, LimitError, PackError
from delvekit.files import slug
from delvekit.importers.report import Imported, Skipped
from delvekit.importers.tiled import document, shapes, zones
from delvekit.importers.tiled.document import TILE_BITS, Document, Layer, Shape, Template, Tileset
from delvekit.importers.tiled.marks import Marks, marks
from delvekit.packs import loads
from delvekit.packs.writing import dumps

MAX_LAYERS = 200
MAX_OBJECTS = 10_000
TRAP_DAMAGE = {"percentile": "physical 1-6", "d20": "piercing 1d6"}


def import_tiled(path: Path, ruleset: str = "percentile") -> Imported:
    """A pack that holds the map in a .tmx or .tmj file, and an action for each kind of trap."""
    id = slug(path.stem) or "map"
    tiled = document.read(path, Document, "map")
    with _within(str(path), "."):
        canvas = _Canvas(tiled, path.parent)
    rows = canvas.rows()

    traps = dict.fromkeys(cell.trap for row in rows for cell in row if cell.trap is not None)
    trap_ids = {damage: f"{id}-trap-{number}" for number, damage in enumerate(traps, 1)}
    actions = {
        action: {
            "name": "Trap",
            "automatic": True,
            "damage": damage or TRAP_DAMAGE.get(ruleset, ""),
        }
        for damage, action in trap_ids.items()
    }
    drawing, legend = _draw(rows, trap_ids)
    entry = {"name": path.stem, "legend": legend or None, "rows": drawing}
    pack = {"ruleset": ruleset, "actions": actions or None, "maps": {id: entry}}
    text = dumps(pack, f'From {path.name}. To fight here, give an encounter `map = "{id}"`.')
    try:
        loads(text)
    except PackError as error:
        # The designer knows a trap by what they typed in Tiled, and has never seen this pack.
        typed = {f"actions.{id}.damage": f'the trap "{what}"' for what, id in trap_ids.items()}
        raise PackError(
            replace(each, file=str(path), key=typed.get(each.key, each.key), line=None)
            for each in error.problems
        ) from None
    return Imported({f"{id}.toml": text}, maps=1, skipped=canvas.skipped)


@contextmanager
def _within(place: str, end: str = "") -> Iterator[None]:
    try:
        yield
    except DelvekitError as error:
        kind = LimitError if isinstance(error, LimitError) else DelvekitError
        raise kind(f"{place}: {str(error).removesuffix(end)}{end}") from error


def _draw(rows: list[list[Terrain]], trap_ids: dict[str, str]) -> tuple[str, dict[str, Any]]:
    """The rows as text, and a legend for the cells that no built-in symbol draws."""
    symbols = {terrain: symbol for symbol, terrain in LEGEND.items()}
    legend: dict[str, Any] = {}
    spare = chain("abcdeghijklmnqrstuvwxyzABCDEGHIJKLMNQRSTUVWXYZ", map(chr, count(0x4E00)))
    for terrain in dict.fromkeys(chain.from_iterable(rows)):
        if terrain not in symbols:
            is_first_trap = terrain.trap is not None and "^" not in legend
            symbol = symbols[terrain] = "^" if is_first_trap else next(spare)
            named = (
                terrain if terrain.trap is None else replace(terrain, trap=trap_ids[terrain.trap])
            )
            legend[symbol] = {k: v for k, v in asdict(named).items() if v != getattr(FLOOR, k)}
    return "".join("".join(symbols[cell] for cell in row) + "\n" for row in rows), legend


class _Canvas:
    """The marks of every cell, painted from the bottom layer up."""

    def __init__(self, tiled: Document, folder: Path) -> None:
        if tiled.orientation not in ("orthogonal", "isometric"):
            raise DelvekitError(
                f"the map is {tiled.orientation}, but fights are on square cells. "
                "Make it orthogonal or isometric in Map Properties"
            )
        self.tiled, self.folder = tiled, folder
        self.skipped: list[Skipped] = []
        self.cells: dict[tuple[int, int], Marks] = {}  # those with a tile or a mark
        self.tile_marks: dict[int, Marks] = {}
        self.templates: dict[str, Shape] = {}
        self.tilesets = [self._tileset(tileset) for tileset in tiled.tilesets]
        layers = list(_flatten(tiled.layers, {}, 0, 0))
        if len(layers) > MAX_LAYERS:
            raise LimitError(f"it has {len(layers)} layers; the limit is {MAX_LAYERS}")
        if sum(len(layer.objects) for layer, _ in layers) > MAX_OBJECTS:
            raise LimitError(f"it has too many objects; the limit is {MAX_OBJECTS}")
        self.left, self.top, self.width, self.height = self._bounds([each for each, _ in layers])
        for layer, inherited in layers:
            with _within(f'layer "{layer.name}"'):
                self._paint_layer(layer, inherited)

    def rows(self) -> list[list[Terrain]]:
        rows = [[FLOOR] * self.width for _ in range(self.height)]
        for (x, y), found in self.cells.items():
            terrain = Terrain(**found)
            if not terrain.toll:  # Nobody stands here, so a zone or a trap may overlap it.
                terrain = Terrain(terrain.ground)
            elif terrain.cover and "ground" not in found:
                terrain = replace(terrain, ground="difficult")
            rows[y][x] = terrain
        if not any(terrain.ground == "wall" for terrain in chain.from_iterable(rows)):
            why = 'nothing is marked as one. Name a layer "Walls", or give tiles the class "wall"'
            self.skipped.append(Skipped("walls", why))
        self.skipped += zones.settle(rows, self.cells)
        return rows

    def _tileset(self, tileset: Tileset) -> Tileset:
        first = tileset.firstgid
        if tileset.source:
            try:
                tileset = document.read(self.folder / tileset.source, Tileset, "tileset")
            except DelvekitError as error:
                why = f"any walls that its tiles mark are missing. {error}"
                self.skipped.append(Skipped(f"tileset {tileset.source}", why))
        for tile in tileset.tiles:
            with _within(f'tileset "{tileset.name}", tile {tile.id}'):
                self.tile_marks[first + tile.id] = marks(tile)
        return tileset.model_copy(update={"firstgid": first})

    def _bounds(self, layers: list[Layer]) -> tuple[int, int, int, int]:
        left, top, width, height = 0, 0, self.tiled.width, self.tiled.height
        if self.tiled.infinite and (chunks := [c for layer in layers for c in layer.chunks]):
            left, top = min(c.x for c in chunks), min(c.y for c in chunks)
            width = max(c.x + c.width for c in chunks) - left
            height = max(c.y + c.height for c in chunks) - top
        check_size(width, height)
        if not width * height:
            raise DelvekitError(f"the map is {width} by {height} cells, so it has none")
        return left, top, width, height

    def _paint_layer(self, layer: Layer, inherited: Marks) -> None:
        if sum(block.width * block.height for block in layer.blocks()) > self.width * self.height:
            raise DelvekitError(
                f"it is larger than the map, which is {self.width} by {self.height}"
            )
        # Isometric maps measure objects in tile heights along both axes.
        square = self.tiled.orientation == "isometric"
        across, down = (
            self.tiled.tileheight if square else self.tiled.tilewidth,
            self.tiled.tileheight,
        )
        dx, dy = (0.0, 0.0) if square else (layer.offsetx / across, layer.offsety / down)
        dx, dy = dx - self.left, dy - self.top
        for block in layer.blocks():
            for x, y, tile in document.tiles(block, layer.compression):
                self._paint(x + round(dx), y + round(dy), inherited | self.tile_marks.get(tile, {}))
        for written in layer.objects:
            with _within(f"object {written.id}"):
                shape = self._with_template(written)
                tile = shape.gid & TILE_BITS
                found = inherited | self.tile_marks.get(tile, {}) | marks(shape)
            if found:
                pixels = shapes.outline(shape, self._alignment(tile))
                corners = [(x / across + dx, y / down + dy) for x, y in pixels]
                for x, y in shapes.covered(corners, not shape.polyline, self.width, self.height):
                    self._paint(x, y, found)

    def _paint(self, x: int, y: int, found: Marks) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.cells.setdefault((x, y), {}).update(found)

    def _with_template(self, shape: Shape) -> Shape:
        if not shape.template:
            return shape
        if shape.template not in self.templates:
            self.templates[shape.template] = self._template(shape.template)
        base = self.templates[shape.template]
        own = {key: getattr(shape, key) for key in shape.model_fields_set}
        return base.model_copy(update=own | {"properties": base.properties + shape.properties})

    def _template(self, source: str) -> Shape:
        path = self.folder / source
        try:
            template = document.read(path, Template, "template")
        except DelvekitError as error:
            self.skipped.append(Skipped(f"template {source}", str(error)))
            return Shape()
        shape, own = template.object, template.tileset
        if not shape.gid:
            return shape
        # A template numbers its tile by a tileset of its own, which the map numbers otherwise.
        firsts = {normpath(self.folder / t.source): t.firstgid for t in self.tiled.tilesets}
        first = firsts.get(normpath(path.parent / own.source)) if own.source else None
        tile = TILE_BITS if first is None else (shape.gid & TILE_BITS) - own.firstgid + first
        return shape.model_copy(update={"gid": tile})

    def _alignment(self, tile: int) -> str:
        if not tile:
            return "topleft"
        owners = [tileset for tileset in self.tilesets if tileset.firstgid <= tile < TILE_BITS]
        if owners and owners[-1].objectalignment != "unspecified":
            return owners[-1].objectalignment
        return "bottomright" if self.tiled.orientation == "isometric" else "bottomleft"


def _flatten(
    layers: list[Layer], inherited: Marks, dx: float, dy: float
) -> Iterator[tuple[Layer, Marks]]:
    """Every layer, hidden ones too, with the marks and the offset of the groups that hold it."""
    for layer in layers:
        with _within(f'layer "{layer.name}"'):
            found = inherited | marks(layer)
        x, y = dx + layer.offsetx, dy + layer.offsety
        yield layer.model_copy(update={"offsetx": x, "offsety": y}), found
        yield from _flatten(layer.layers, found, x, y)
