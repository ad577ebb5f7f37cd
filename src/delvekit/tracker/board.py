"""All that an undo restores, as live objects and as named parts of JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from msgspec import to_builtins

from delvekit.errors import Refusal
from delvekit.packs import Pack
from delvekit.tracker.combatant import (
    EFFECT,
    HEALTH,
    KINDS,
    MAIN,
    ROUNDS,
    Combatant,
    Parts,
    rewritten,
)
from delvekit.tracker.order import Order
from delvekit.tracker.views import Preset

NAMELESS = "someone who has left"

# Combatants as their parts were written. They are never in play, and so never change.
Doubles = dict[int, Combatant]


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
        self.doubles: Doubles = {}
        self.revision = 0  # while it stays the same, so do the parts
        self._touched: set[int] = set()
        self._next_doubles: dict[int, Combatant | None] = {}  # for those who outgrew their own
        own = ("order", "notes", "presets", *KINDS)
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
        combatant = self.combatants.get(id)
        if combatant is None:
            name = self.notes.departed.get(str(id))
            cause = f"{name} has left the fight." if name else f"There is no combatant {id}."
            raise Refusal("no-combatant", cause)
        return combatant

    def touch(self, id: int | None) -> Combatant:
        """A combatant to change."""
        combatant = self.get(id)
        self._touched.add(combatant.actor.id)
        return combatant

    def admit(self, combatant: Combatant) -> int:
        id = combatant.actor.id = self.notes.last_combatant = self.notes.last_combatant + 1
        self._touched.add(id)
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
            parts["presets"] = to_builtins(list(self.presets))
        for id in self._touched:
            combatant, double = self.combatants.get(id), self.doubles.get(id)
            parts[f"{HEALTH}{id}"] = combatant and combatant.health()
            parts[f"{ROUNDS}{id}"] = combatant and combatant.rounds()
            if not (combatant and double and combatant.is_like(double)):
                new = self._next_doubles[id] = combatant and combatant.double(double)
                parts |= rewritten(id, double, new)
        return {name: part for name, part in parts.items() if part != self.parts.get(name)}

    def accept(self, changes: Parts) -> Doubles:
        """Make the changes final, and hand over the doubles that they outdate."""
        for name, part in changes.items():
            if part is None:
                del self.parts[name]
            else:
                self.parts[name] = part
        self._kept_presets = self.presets
        self.revision += 1
        outdated = {id: self.doubles.pop(id) for id in self._next_doubles if id in self.doubles}
        self.doubles |= {id: new for id, new in self._next_doubles.items() if new is not None}
        self._touched, self._next_doubles = set(), {}
        return outdated

    def abandon(self) -> None:
        """Go back to the parts last accepted."""
        for id in self._touched:
            self._place(id, self.doubles.get(id), self.parts)
        self._touched, self._next_doubles, self.presets = set(), {}, self._kept_presets
        self._read_small_parts()

    def restore(self, parts: Parts, doubles: Doubles) -> Doubles:
        """Put these parts in place, and hand over the doubles that they outdate.

        Those with `doubles` need not be rebuilt. If one cannot be, nothing changes.
        """
        state = self.parts | parts
        incoming: dict[int, Combatant | None] = {}
        owners, outgrown = _owners(parts, KINDS), _owners(parts, (MAIN, EFFECT))
        outgrown |= {id for id in owners - outgrown if not self.doubles[id].fits_any_health()}
        for id in owners:
            if id not in outgrown:
                incoming[id] = self.doubles[id]
            elif state[f"{MAIN}{id}"] is None:
                incoming[id] = None
            else:
                incoming[id] = doubles.get(id) or Combatant.from_parts(state, id, self.pack)
        if "presets" in parts:
            self.presets = tuple(Preset(**preset) for preset in parts["presets"] or ())
        for id, double in incoming.items():
            self._place(id, double, state)
        self._next_doubles = {id: incoming[id] for id in outgrown}
        outdated = self.accept(parts)
        self._read_small_parts()
        return outdated

    def _place(self, id: int, double: Combatant | None, parts: Parts) -> None:
        if double is None:
            self.combatants.pop(id, None)
        else:
            self.combatants[id] = double.as_in(parts)

    def _small_parts(self) -> Parts:
        return {"order": self.order.to_data(), "notes": to_builtins(self.notes)}

    def _read_small_parts(self) -> None:
        if "order" in self.parts:
            self.order = Order.from_data(self.parts["order"])
            notes = Notes(**self.parts["notes"])
            self.notes = replace(notes, departed=dict(notes.departed), withheld=[*notes.withheld])


def _owners(parts: Parts, kinds: tuple[str, ...]) -> set[int]:
    """The combatants who have a part of these kinds."""
    return {int(name.split("/")[1]) for name in parts if name.startswith(kinds)}
