"""Where a fight happens. Without a field, everyone can reach everyone."""

from __future__ import annotations

from typing import Protocol

from delvekit.model import Action, Actor


class Field(Protocol):
    def can_reach(self, actor: Actor, action: Action, target: Actor) -> bool: ...

    def cover(self, actor: Actor, action: Action, target: Actor) -> int:
        """The target's degree of cover, from 0."""

    def area(self, actor: Actor, action: Action, target: Actor) -> list[Actor] | None:
        """Everyone within the action's radius of its target, or None if there are no distances."""
