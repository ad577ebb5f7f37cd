"""A turn as a tactic sees it: what may be done, and to whom."""

from __future__ import annotations

from delvekit.combat.damage import Blow
from delvekit.combat.resolver import Resolver, usable
from delvekit.combat.scene import Scene
from delvekit.dice import AverageRolls, Rolls
from delvekit.model import Action, Actor


class Turn:
    """What a tactic is given. It must not change the actors or the lists.

    `allies` (the actor too) and `foes` are those standing, and `fallen` the allies who are not.
    One `Turn` serves many turns: set its fields, and call `tactics.decide`.
    """

    def __init__(self, resolver: Resolver, actor: Actor) -> None:
        self.resolver = resolver
        self.actor = actor
        self.allies: list[Actor] = []
        self.foes: list[Actor] = []
        self.fallen: list[Actor] = []
        self.round = 1
        self.action: Action | None = None  # what was decided
        self.target = actor
        self.confused = False
        self._sketch: Blow | None = None

    @property
    def rolls(self) -> Rolls:
        """The fight's dice, for a tactic that chooses at random."""
        return self.resolver.rolls

    @property
    def actions(self) -> list[Action]:
        """The actions that the actor can pay for, and that have a target."""
        return [a for a in self.actor.actions if usable(self.actor, a) and self.targets(a)]

    def targets(self, action: Action) -> list[Actor]:
        """Whom an action may be aimed at."""
        if action.hostile:
            candidates = self.foes
        elif action.target == "self":
            candidates = [self.actor]
        elif action.target == "fallen":
            candidates = [ally for ally in self.fallen if ally.life in ("dead", "ashes")]
        elif action.heal is not None and self.fallen:
            candidates = self.allies + [a for a in self.fallen if a.hp > 0 and not a.fled]
        else:
            candidates = self.allies
        if action.gates:
            candidates = [each for each in candidates if action.allows(self.actor, each)]
        return candidates if self.resolver.field is None else self.in_reach(action, candidates)

    def in_reach(self, action: Action, actors: list[Actor]) -> list[Actor]:
        return [each for each in actors if self.resolver.reaches(self.actor, action, each)]

    def spread(self, action: Action, target: Actor) -> list[Actor]:
        """Everyone whom an action touches: its target, then those next to it in line."""
        field = self.resolver.field
        area = field.area(self.actor, action, target) if action.radius and field else None
        if area is not None:
            return area
        if action.targets == 1:
            return [target]
        line = self.targets(action)
        if target not in line:  # It is confused, and has turned on its own side.
            line = [each for each in self.allies if each is not self.actor]
        first = line.index(target) if target in line else 0
        line = line[first:] + line[:first]
        return line[: action.targets or len(line)]

    def count(self, side: list[Actor]) -> None:
        """Sort the actor's side into `allies` and `fallen`."""
        self.allies, self.fallen = [], []
        for each in side:
            if each.hp > each.nonlethal and not each.fled:
                self.allies.append(each)
            else:
                self.fallen.append(each)

    def choose(self, action: Action, target: Actor) -> None:
        self.action, self.target = action, target

    def sketch(self) -> Blow:
        """A blow in which every die comes up average, for sizing actions up."""
        if self._sketch is None:
            self._sketch = Blow(Scene(AverageRolls()))
        self._sketch.scene.field = self.resolver.field
        return self._sketch
