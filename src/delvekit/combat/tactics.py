"""How an actor that nobody plays chooses what to do."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from delvekit.combat.turn import Turn
from delvekit.combat.worth import choose_best
from delvekit.errors import DelvekitError, unknown
from delvekit.model import Action, Actor
from delvekit.stats import slots

TACTICS: Final = ("best", "random", "weakest")

# A program's own tactic. None passes the turn.
Tactic = Callable[[Turn], tuple[Action, Actor] | None]


def decide(turn: Turn) -> None:
    """Set `turn.action` and `turn.target`, by the actor's tactic. No action passes the turn."""
    turn.action, turn.confused = None, False
    actor = turn.actor
    name, own = actor.tactic, actor.ruleset.tactics
    if own and name in own:
        _ask(turn, name, own[name])
    elif name == "random":
        _choose_at_random(turn)
    elif name == "best":
        choose_best(turn, False)
    elif name == "weakest":
        choose_best(turn, True)
    else:
        raise unknown("tactic", name, [*TACTICS, *own])
    if actor.sheet.may_be_confused:
        confuse(turn)


def confuse(turn: Turn) -> None:
    """Someone confused aims whatever was chosen at anyone else in reach."""
    turn.confused = False
    actor, action = turn.actor, turn.action
    if action is None or not actor.sheet.may_be_confused:
        return
    turn.resolver.involve(actor)
    if action.target in ("foe", "ally") and actor.read(slots.CONFUSED) > 0:
        others = turn.in_reach(action, [a for a in turn.allies + turn.foes if a is not actor])
        if others:
            turn.target = others[turn.rolls.pick(len(others))]
            turn.confused = True


def _choose_at_random(turn: Turn) -> None:
    """Any action that it can take, at any target that it can reach."""
    actions = turn.actor.actions
    if len(actions) == 1 and actions[0].free:
        action = actions[0]
    else:
        actions = turn.actions
        if not actions:
            return
        action = actions[turn.rolls.pick(len(actions))]
    targets = turn.targets(action)
    if targets:
        turn.action = action
        turn.target = targets[turn.resolver.rolls.pick(len(targets))]


def _ask(turn: Turn, name: str, tactic: Callable[[Turn], object]) -> None:
    choice = tactic(turn)
    if choice is None:
        return
    if not isinstance(choice, tuple) or len(choice) != 2:
        raise DelvekitError(f'The tactic "{name}" must return (action, target), or None to wait.')
    action, target = choice
    if action not in turn.actions or target not in turn.targets(action):
        raise DelvekitError(
            f'The tactic "{name}" made a choice that {turn.actor.name} cannot carry out. '
            "Choose from `turn.actions` and `turn.targets(action)`."
        )
    turn.choose(action, target)
