"""A combatant, and the three parts of JSON that it is stored as.

Most commands change only hit points and the rounds that effects have left. Those have small parts
of their own, which overrule the main one, so that a round need not store everyone again.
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

MAIN, HEALTH, ROUNDS = KINDS = "combatant/", "health/", "rounds/"

_key: Final = lru_cache(maxsize=1024)(str)  # Shared, or each round would keep thousands for undo.


@dataclass(slots=True)
class Combatant:
    actor: Actor
    faction: Faction
    hidden: bool
    sheet: Sheet | None = None  # for one that is in no pack

    def double(self) -> "Combatant":
        return Combatant(self.actor.double(), self.faction, self.hidden, self.sheet)

    def is_like(self, double: "Combatant") -> bool:
        """Whether the two differ in their small parts at most."""
        same_side = self.faction == double.faction and self.hidden == double.hidden
        return same_side and self.actor.is_like(double.actor)

    def unchanged_effects(self, double: "Combatant") -> set[int]:
        """The numbers of the effects that differ from a double's in their rounds at most."""
        twins = {twin.number: twin for twin in double.actor.effects}
        return {
            applied.number
            for applied in self.actor.effects
            if applied.number in twins and applied.is_like(twins[applied.number])
        }

    def health(self) -> Parts:
        actor = self.actor
        return {"hp": actor.hp, "temporary_hp": actor.temporary_hp, "nonlethal": actor.nonlethal}

    def rounds(self) -> Parts | None:
        return {_key(each.number): each.left for each in self.actor.effects if each.left} or None

    def main(self, double: "Combatant | None", parts: Parts) -> Parts:
        """Unchanged effects are taken from the `parts` that its `double` is stored in."""
        known: dict[int, Parts] = {}
        if double is not None:
            unchanged = self.unchanged_effects(double)
            stored: list[Parts] = parts[f"{MAIN}{self.actor.id}"]["actor"].get("effects", [])
            known = {each["number"]: each for each in stored if each["number"] in unchanged}
        effects = [known.get(each.number) or _timeless(each) for each in self.actor.effects]
        actor = dump_actor(self.actor, effects)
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
        actor = load_actor(_actor_data(parts, id), pack.ruleset, creature=creature)
        return Combatant(actor, main["faction"], main["hidden"], sheet)

    def as_in(self, parts: Mapping[str, Any]) -> "Combatant":
        """A twin of this double, with the small parts' hit points and rounds."""
        twin = self.double()
        actor, data = twin.actor, _actor_data(parts, twin.actor.id)
        actor.temporary_hp, actor.nonlethal = data.get("temporary_hp", 0), data.get("nonlethal", 0)
        # With no settling: a double already has the effects and the maximum that go with these.
        actor.hp = min(data.get("hp", 0), actor.max_hp)
        rounds = parts.get(f"{ROUNDS}{actor.id}") or {}
        for applied in actor.effects:
            applied.left = rounds.get(_key(applied.number), applied.left)
        return twin


def _timeless(applied: AppliedEffect) -> Parts:
    data = dump_effect(applied)
    data.pop("left", None)
    return data


def _actor_data(parts: Mapping[str, Any], id: int) -> Parts:
    return {**parts[f"{MAIN}{id}"]["actor"], **(parts.get(f"{HEALTH}{id}") or {})}
