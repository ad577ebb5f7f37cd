"""Undo and redo. A step holds the other version of each part that its command changed."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from delvekit.tracker.board import Doubles
from delvekit.tracker.combatant import Parts

MAX_UNDO = 500

STEP = "step/"


@dataclass
class Step:
    number: int
    summary: str
    parts: Parts
    doubles: Doubles = field(default_factory=dict)  # saves rebuilding them

    def stored(self) -> Parts:
        return {f"{STEP}{self.number}": {"summary": self.summary, "parts": self.parts}}


@dataclass(frozen=True)
class History:
    done: tuple[Step, ...] = ()
    undone: tuple[Step, ...] = ()  # the next to redo is last

    @cached_property
    def numbers(self) -> set[int]:
        return {each.number for each in self.done + self.undone}

    def after(self, step: Step) -> "History":
        return History((*self.done, step)[-MAX_UNDO:])

    def changes(self, old: "History", step: Step | None) -> Parts:
        """What to store, where this follows from `old` by writing one step at most."""
        parts: Parts = {f"{STEP}{number}": None for number in old.numbers - self.numbers}
        parts["history"] = {"next_to_redo": self.undone[-1].number if self.undone else None}
        return parts | (step.stored() if step else {})

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        steps = [
            Step(int(name.removeprefix(STEP)), part["summary"], part["parts"])
            for name, part in parts.items()
            if name.startswith(STEP)
        ]
        steps.sort(key=lambda step: step.number)
        cut = parts.get("history", {}).get("next_to_redo")
        done = [step for step in steps if cut is None or step.number < cut]
        return cls(tuple(done), tuple(reversed(steps[len(done) :])))
