"""From files to a pack."""

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, get_args

from delvekit.files import StrPath
from delvekit.packs import campaign, expectations, floors, maps
from delvekit.packs.builders import actions, bonuses, things
from delvekit.packs.builders.rules import Tactics, build_ruleset
from delvekit.packs.content import Catalog, Content, WoundFunction
from delvekit.packs.layers import Layer, Table, data_layer, merge, parse, read
from delvekit.packs.pack import Pack
from delvekit.packs.problems import Place, Report
from delvekit.packs.specs.core import CoreSpec, RulesetName
from delvekit.packs.validation import validate

BUNDLED = Path(__file__).parent / "bundled" / "campaign"
RULESETS: tuple[str, ...] = get_args(RulesetName)


class PackSpec(expectations.Sections, campaign.Sections, maps.Sections, floors.Sections, CoreSpec):
    """A Delvekit pack, or one file of it."""


@contextmanager
def collector_paused() -> Iterator[None]:
    """Building keeps nearly all that it makes, and searching that for garbage is superlinear."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@dataclass(frozen=True)
class Source:
    """All that a pack is made from. Unlike a pack, it can be pickled and sent to a worker."""

    layers: tuple[Layer, ...]
    tactics: Tactics = field(default_factory=dict)
    wound_resolutions: Mapping[str, WoundFunction] = field(default_factory=dict)

    @property
    def data(self) -> Table:
        """A fresh copy of the layers, merged over their ruleset."""
        return merge(layer.data for layer in self._all_layers())

    def with_layer(self, data: Mapping[str, Any], name: str = "the override") -> "Source":
        """This source with plain data laid over it."""
        return replace(self, layers=(*self.layers, data_layer(name, data)))

    def load(self) -> Pack:
        """Build the pack, or raise a PackError with all that is wrong with it."""
        return self.build(self.new_report())

    def new_report(self) -> Report:
        return Report(self._all_layers())

    @collector_paused()
    def build(self, report: Report) -> Pack:
        """As `load`, for a caller who wants the warnings even if there are errors."""
        at = Place(report)
        spec = validate(PackSpec, self.data, report)
        self._check_ruleset(spec, at / "ruleset")
        types = [
            body.type for body in (*spec.races.values(), *spec.creatures.values()) if body.type
        ]
        ruleset = build_ruleset(str(spec.ruleset), spec.rules, at / "rules", types, self.tactics)
        content = Content(at, ruleset, self.wound_resolutions)
        _build_core(spec, content)
        maze = floors.build(spec, content)
        battle_maps = maps.build(spec, content)
        game = campaign.build(spec, content, maze)
        expected = expectations.build(spec, content)
        report.raise_errors()
        return Pack(self, content, maze, battle_maps, game, expected)

    def _all_layers(self) -> tuple[Layer, ...]:
        named = [layer.data["ruleset"] for layer in self.layers if "ruleset" in layer.data]
        return (
            (*_ruleset(named[-1]), *self.layers) if named and named[-1] in RULESETS else self.layers
        )

    def _check_ruleset(self, spec: CoreSpec, at: Place) -> None:
        if spec.ruleset is None:  # Nothing else can be judged without one.
            at.error(
                "No ruleset is named.", 'Put ruleset = "percentile" or "d20" on the first line.'
            )
            at.report.raise_errors()
        for layer in self.layers:
            if (other := layer.data.get("ruleset", spec.ruleset)) != spec.ruleset:
                cause = f'This is "{spec.ruleset}", but {layer.name} is written for "{other}".'
                at.error(cause, "Use packs of one ruleset together.")
                at.report.raise_errors()


@cache
def _ruleset(name: str) -> tuple[Layer, ...]:
    folder = BUNDLED.parent / "rulesets"
    return tuple(read([folder / "common.toml", folder / f"{name}.toml"]))


def _build_core(spec: PackSpec, content: Content) -> None:
    sections: list[tuple[Catalog[Any], Mapping[str, Any], Any]] = [
        (content.templates, spec.templates, bonuses.template),
        (content.effects, spec.effects, actions.effect),
        (content.actions, spec.actions, actions.action),
        (content.passives, spec.passives, things.passive),
        (content.races, spec.races, things.race),
        (content.classes, spec.classes, things.character_class),
        (content.items, spec.items, things.item),
        (content.creatures, spec.creatures, things.creature),
        (content.encounters, spec.encounters, partial(things.encounter, maps=spec.maps)),
    ]
    for catalog, specs, builder in sections:
        catalog.offer(specs, partial(builder, content=content))
    for catalog, _, _ in sections:
        catalog.build_all()


@collector_paused()
def load(
    *paths: StrPath,
    tactics: Tactics | None = None,
    wound_resolutions: Mapping[str, WoundFunction] | None = None,
) -> Pack:
    """Load TOML files or folders, each laid over those before it; with none, the bundled campaign.

    `tactics` and `wound_resolutions` are functions of your own, under names that the pack can use.
    """
    layers = tuple(read(paths or [BUNDLED]))
    return Source(layers, dict(tactics or {}), dict(wound_resolutions or {})).load()


def loads(
    text: str,
    *,
    tactics: Tactics | None = None,
    wound_resolutions: Mapping[str, WoundFunction] | None = None,
) -> Pack:
    """Load a pack from TOML text."""
    layer = parse("<text>", text.removeprefix("\ufeff"))
    return Source((layer,), dict(tactics or {}), dict(wound_resolutions or {})).load()
