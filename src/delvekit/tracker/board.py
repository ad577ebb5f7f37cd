"""All that an undo restores, as live objects and as named parts of JSON."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from delvekit.errors import Refusal
from delvekit.model import Actor, AppliedEffect, dump_actor, load_actor
from delvekit.packs import Pack
from delvekit.tracker.commands import Faction, Sheet
from delvekit.tracker.order import Order
from delvekit.tracker.sheets import creature_of
from delvekit.tracker.views import Preset

Parts = dict[str, Any]  # None stands for a part that is absent.

COMBATANT = "combatant/"
# The rounds left on a combatant's effects, by number. These overrule the ones in its own part, so
# that a turn which wears many effects need not store all of their bearers again.
ROUNDS = "rounds/"

NAMELESS = "someone who has left"


@dataclass
class Combatant:
    actor: Actor
    faction: Faction
    hidden: bool
    sheet: Sheet | None = None  # for one that is in no pack

    def copy(self) -> "Combatant":
        return replace(self, actor=self.actor.copy())

    def to_data(self) -> Parts:
        data = {"actor": dump_actor(self.actor), "faction": self.faction, "hidden": self.hidden}
        if self.sheet is not None:
            data["sheet"] = self.sheet.model_dump(mode="json", exclude_defaults=True)
        return data

    @staticmethod
    def from_data(data: Parts, pack: Pack) -> "Combatant":
        sheet = Sheet.model_validate(data["sheet"]) if "sheet" in data else None
        creature = None if sheet is None else creature_of(sheet, pack)
        actor = load_actor(data["actor"], pack.ruleset, creature=creature)
        return Combatant(actor, data["faction"], data["hidden"], sheet)


@dataclass
class Notes:
    """The small things. Keys are text, as JSON needs."""

    commands: int = 0  # picks each command's dice
    last_combatant: int = 0
    last_preset: int = 0
    departed: dict[str, str] = field(default_factory=dict)  # names, by id
    withheld: list[str] = field(default_factory=list)  # topics that were public and are now hidden
    # The players' screen stays on the last turn that they could see.
    shown_round: int = 0
    shown_turn: int | None = None


class Board:
    """Whoever changes a combatant gets it from `touch`, so that only those are stored again."""

    def __init__(self, pack: Pack, parts: Mapping[str, Any]) -> None:
        self.pack = pack
        self.parts: Parts = {}
        self.combatants: dict[int, Combatant] = {}
        self.order = Order()
        self.notes = Notes()
        self.presets: tuple[Preset, ...] = ()
        self._kept_presets: tuple[Preset, ...] = ()
        self._untouched: dict[int, Combatant | None] = {}
        self._counted: set[int] = set()
        own = ("order", "notes", "presets", COMBATANT, ROUNDS)
        self.restore({name: part for name, part in parts.items() if name.startswith(own)}, {})
        self.parts = {**self._small_parts(), **self.parts}

    def __iter__(self) -> Iterator[Combatant]:
        """The combatants in turn order."""
        return (self.combatants[id] for id in self.order.ids if id in self.combatants)

    def get(self, id: int | None) -> Combatant:
        """A combatant to look at: by default, the active one."""
        id = id or self.order.active
        if id is None:
            raise Refusal("nobody-active", "It is nobody's turn. Choose a combatant.")
        if id not in self.combatants:
            name = self.notes.departed.get(str(id))
            cause = f"{name} has left the fight." if name else f"There is no combatant {id}."
            raise Refusal("no-combatant", cause)
        return self.combatants[id]

    def touch(self, id: int | None) -> Combatant:
        """A combatant to change."""
        combatant = self.get(id)
        if combatant.actor.id not in self._untouched:
            self._untouched[combatant.actor.id] = combatant
            combatant = self.combatants[combatant.actor.id] = combatant.copy()
        return combatant

    def count_down(self, id: int) -> Combatant:
        """A combatant to change in one way only: effects may lose rounds, but not their last."""
        self._counted.add(id)
        return self.combatants[id]

    def rounds(self, id: int) -> Mapping[str, int]:
        """The rounds left on a combatant's effects, as last accepted."""
        return self.parts.get(f"{ROUNDS}{id}") or {}

    def admit(self, combatant: Combatant) -> int:
        id = combatant.actor.id = self.notes.last_combatant = self.notes.last_combatant + 1
        self._untouched[id] = None
        self.combatants[id] = combatant
        return id

    def dismiss(self, id: int) -> None:
        self.notes.departed[str(id)] = self.touch(id).actor.name
        del self.combatants[id]

    def name(self, id: int) -> str:
        """Whoever has or had this id."""
        if id in self.combatants:
            return self.combatants[id].actor.name
        return self.notes.departed.get(str(id), NAMELESS)

    def changes(self) -> Parts:
        """The parts that differ from those last accepted."""
        parts = self._small_parts()
        if self.presets is not self._kept_presets:
            parts["presets"] = [asdict(preset) for preset in self.presets]
        for id in self._untouched:
            combatant = self.combatants.get(id)
            parts[f"{COMBATANT}{id}"] = combatant and combatant.to_data()
        for id in self._counted.union(self._untouched):
            rounds = {str(each.number): each.left for each in self._effects(id) if each.left}
            parts[f"{ROUNDS}{id}"] = rounds or None
        return {name: part for name, part in parts.items() if part != self.parts.get(name)}

    def accept(self, changes: Parts) -> dict[int, Combatant | None]:
        """Make the changes final, and hand over the combatants as they were before them."""
        for name, part in changes.items():
            if part is None:
                del self.parts[name]
            else:
                self.parts[name] = part
        self._kept_presets = self.presets
        before, self._untouched, self._counted = self._untouched, {}, set()
        return before

    def abandon(self) -> None:
        """Go back to the parts last accepted."""
        self._place(self._untouched)
        self._read_rounds(self._counted)
        self._untouched, self._counted, self.presets = {}, set(), self._kept_presets
        self._read_small_parts()

    def restore(
        self, parts: Parts, live: Mapping[int, Combatant | None]
    ) -> dict[int, Combatant | None]:
        """Put these parts in place, and hand over the combatants that they displace.

        Those in `live` need not be rebuilt. If one cannot be, nothing changes.
        """
        incoming: dict[int, Combatant | None] = {}
        for name, part in parts.items():
            if name.startswith(COMBATANT):
                id = int(name.removeprefix(COMBATANT))
                incoming[id] = live.get(id) or (part and Combatant.from_data(part, self.pack))
        if "presets" in parts:
            self.presets = tuple(Preset(**preset) for preset in parts["presets"] or ())
        displaced = {id: self.combatants.get(id) for id in incoming}
        self._place(incoming)
        self.accept(parts)
        counted = (int(name.removeprefix(ROUNDS)) for name in parts if name.startswith(ROUNDS))
        self._read_rounds({*incoming, *counted})
        self._read_small_parts()
        return displaced

    def _place(self, combatants: Mapping[int, Combatant | None]) -> None:
        for id, combatant in combatants.items():
            if combatant is None:
                self.combatants.pop(id, None)
            else:
                self.combatants[id] = combatant

    def _effects(self, id: int) -> list[AppliedEffect]:
        return self.combatants[id].actor.effects if id in self.combatants else []

    def _read_rounds(self, ids: Iterable[int]) -> None:
        for id in ids:
            rounds = self.rounds(id)
            for applied in self._effects(id):
                applied.left = rounds.get(str(applied.number), applied.left)

    def _small_parts(self) -> Parts:
        return {"order": self.order.to_data(), "notes": asdict(self.notes)}

    def _read_small_parts(self) -> None:
        if "order" in self.parts:
            self.order = Order.from_data(self.parts["order"])
            notes = Notes(**self.parts["notes"])
            self.notes = replace(notes, departed=dict(notes.departed), withheld=[*notes.withheld])
