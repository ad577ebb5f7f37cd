"""A combatant, and the parts of JSON that it is stored as.

Most commands change only hit points and the rounds that effects have left. Those have small parts
of their own, which overrule the rest, so that a round need not store everyone again. Each effect
is a part too, so that gaining or losing one need not store the others. Their order is not stored:
it is that of their numbers, with auto effects last.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final

from delvekit.model import Actor, AppliedEffect, dump_actor, load_actor
from delvekit.model.snapshot import dump_effect
from delvekit.packs import Pack
from delvekit.tracker.commands import Faction, Sheet
from delvekit.tracker.sheets import creature_of

Parts = dict[str, Any]  # None stands for a part that is absent.

MAIN, EFFECT, HEALTH, ROUNDS = KINDS = "combatant/", "effect/", "health/", "rounds/"

_key: Final = lru_cache(maxsize=1024)(str)  # Shared, or each round would keep thousands for undo.


@dataclass(slots=True)
class Combatant:
    actor: Actor
    faction: Faction
    hidden: bool
    sheet: Sheet | None = None  # for one that is in no pack
    # Of a double: its effects are not those in its parts, as the format or the pack has changed.
    stale: bool = False

    def double(self, earlier: "Combatant | None" = None) -> "Combatant":
        actor = self.actor.double(None if earlier is None else earlier.actor)
        return Combatant(actor, self.faction, self.hidden, self.sheet)

    def is_like(self, double: "Combatant") -> bool:
        """Whether the two differ in their small parts at most."""
        return self._matches(double) and self.actor.is_like(double.actor)

    def is_built_like(self, double: "Combatant") -> bool:
        """Whether the two have the same main part."""
        return self._matches(double) and self.actor.is_built_like(double.actor)

    def fits_any_health(self) -> bool:
        """Whether this double suits small parts that may have been stored under another pack."""
        return not (self.stale or self.actor.restless)

    def _matches(self, double: "Combatant") -> bool:
        return not double.stale and self.faction == double.faction and self.hidden == double.hidden

    def health(self) -> Parts:
        actor = self.actor
        return {
            "hp": actor.hp,
            "temporary_hp": actor.temporary_hp,
            "nonlethal": actor.nonlethal,
            "effects_applied": actor.effects_applied,  # here, so that a new effect spares `main`
        }

    def rounds(self) -> Parts | None:
        return {_key(each.number): each.left for each in self.actor.effects if each.left} or None

    def main(self) -> Parts:
        actor = dump_actor(self.actor, effects=False)
        for field in self.health():
            actor.pop(field, None)
        main = {"actor": actor, "faction": self.faction, "hidden": self.hidden}
        if self.sheet is not None:
            main["sheet"] = self.sheet.model_dump(mode="json", exclude_defaults=True)
        return main

    @staticmethod
    def from_parts(parts: Mapping[str, Any], id: int, pack: Pack) -> "Combatant":
        """A double. `as_in` brings it into play."""
        main = parts[f"{MAIN}{id}"]
        sheet = Sheet.model_validate(main["sheet"]) if "sheet" in main else None
        creature = None if sheet is None else creature_of(sheet, pack)
        data = _actor_data(parts, id)
        names = _effect_names(id, data.get("effects_applied", 0))
        effects = [parts[name] for name in names if parts.get(name)]
        data.setdefault("effects", effects)  # Before format 3, they are inside the main part.
        actor = load_actor(data, pack.ruleset, creature=creature)
        apart = {each["number"] for each in effects}
        stale = "effects" in main["actor"] or apart != {each.number for each in actor.effects}
        return Combatant(actor, main["faction"], main["hidden"], sheet, stale)

    def as_in(self, parts: Mapping[str, Any]) -> "Combatant":
        """A twin of this double, with the small parts' hit points and rounds."""
        twin = self.double()
        actor, data = twin.actor, _actor_data(parts, twin.actor.id)
        actor.temporary_hp, actor.nonlethal = data.get("temporary_hp", 0), data.get("nonlethal", 0)
        # An edited pack may have given it auto effects that the stored count knows nothing of.
        numbers = [applied.number for applied in actor.effects]
        actor.effects_applied = max([data.get("effects_applied", 0), *numbers])
        # With no settling: a double already has the effects and the maximum that go with these.
        actor.hp = min(data.get("hp", 0), actor.max_hp)
        rounds = parts.get(f"{ROUNDS}{actor.id}") or {}
        for applied in actor.effects:
            applied.left = rounds.get(_key(applied.number), applied.left)
        return twin


def rewritten(id: int, old: Combatant | None, new: Combatant | None) -> Parts:
    """The main and effect parts that put a new double in the place of an old one."""
    parts: Parts = {}
    if old is not None and old.stale:  # Whatever is stored goes, and all is written afresh.
        parts, old = dict.fromkeys(_effect_names(id, old.actor.effects_applied)), None
    # Two doubles hold the very same twin of an effect that has not changed.
    before = set(() if old is None else old.actor.effects)
    after = [] if new is None else new.actor.effects
    if new is None or old is None or not new.is_built_like(old):
        parts[f"{MAIN}{id}"] = None if new is None else new.main()
    for applied in before.difference(after):
        parts[f"{EFFECT}{id}/{applied.number}"] = None
    for applied in after:
        if applied not in before:
            parts[f"{EFFECT}{id}/{applied.number}"] = _timeless(applied)
    return parts


def _effect_names(id: int, count: int) -> list[str]:
    return [f"{EFFECT}{id}/{number}" for number in range(1, count + 1)]


def _timeless(applied: AppliedEffect) -> Parts:
    data = dump_effect(applied)
    data.pop("left", None)
    return data


def _actor_data(parts: Mapping[str, Any], id: int) -> Parts:
    return {**parts[f"{MAIN}{id}"]["actor"], **(parts.get(f"{HEALTH}{id}") or {})}
