"""Where a fight happens. Without a field, everyone can reach everyone."""

from __future__ import annotations

from typing import Protocol

from delvekit.model import Action, Actor, AppliedEffect


class Field(Protocol):
    def can_reach(self, actor: Actor, action: Action, target: Actor) -> bool: ...

    def cover(self, actor: Actor, action: Action, target: Actor) -> int:
        """The target's degree of cover, from 0."""

    def applied(self, actor: Actor, effect: AppliedEffect) -> None:
        """Told of each effect that is applied or repeated, for fields that keep their own time."""
