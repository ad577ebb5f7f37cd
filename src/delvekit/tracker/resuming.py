"""Taking up an effects list and a fight that were kept elsewhere."""

from math import inf

from delvekit.errors import DelvekitError
from delvekit.model import Actor, spawn
from delvekit.narration.words import count
from delvekit.tracker import commands, effects
from delvekit.tracker.board import NAMELESS
from delvekit.tracker.combatant import Combatant
from delvekit.tracker.commands import ResumedEffect
from delvekit.tracker.order import Order
from delvekit.tracker.referee import Referee
from delvekit.tracker.sheets import creature_of


def resume(referee: Referee, command: commands.Resume) -> None:
    board = referee.board
    known = {(each.label, each.duration, each.hidden, each.expiry) for each in board.presets}
    fresh = [
        each
        for each in dict.fromkeys(command.presets)
        if (each.label, each.duration, each.hidden, each.expiry) not in known
    ]
    for each in fresh:
        board.pack.label(each.label)
    effects.add_presets(board, fresh)
    if command.combatants:
        referee.say(
            "fight", f"A fight of {count(len(command.combatants), 'combatant')} is taken up."
        )
        _fight(referee, command)
    if fresh or not command.combatants:
        referee.say("preset", f"The effects list gains {len(fresh)} and has {len(board.presets)}.")


def _fight(referee: Referee, command: commands.Resume) -> None:
    board = referee.board
    if sum(each.active for each in command.combatants) > 1:
        raise DelvekitError("It can be only one combatant's turn.")
    for id in list(board.combatants):
        board.dismiss(id)
    order = board.order = Order(round=command.round)
    first = board.notes.last_combatant
    actors: list[Actor] = []
    for each in command.combatants:
        actor = spawn(creature_of(each.sheet, board.pack), referee.rolls)
        actor.temporary_hp, actor.nonlethal = each.temporary_hp, each.nonlethal
        order.join(
            board.admit(Combatant(actor, each.faction, each.hidden, each.sheet)), each.initiative
        )
        actors.append(actor)
    board.notes.last_combatant += 1  # Targets who had already left share this id.
    board.notes.departed[str(board.notes.last_combatant)] = NAMELESS

    for actor, each in zip(actors, command.combatants, strict=True):
        for effect in each.effects:
            _effect(referee, actor, effect, actors, first)
        actor.set_pool("hp", actor.max_hp - each.wounds)
        if each.active:
            order.round, order.active = max(1, order.round), actor.id
            order.acted = set(order.ids[: order.ids.index(actor.id)])
    seen = [
        id for id in order.ids if id in {*order.acted, order.active} and not board.get(id).hidden
    ]
    board.notes.shown_round, board.notes.shown_turn = order.round, seen[-1] if seen else None


def _effect(
    referee: Referee, actor: Actor, given: ResumedEffect, actors: list[Actor], first: int
) -> None:
    effect = actor.ruleset.typed_effect(given.label)
    user = actors[given.source - 1] if given.source and given.source <= len(actors) else None
    targets = tuple(sorted({first + min(place, len(actors) + 1) for place in given.targets}))
    if twin := next((each for each in actor.effects if each.is_repeated_by(effect, targets)), None):
        referee.say("warning", f"{actor.name} has {effect.name} twice, and keeps one.")
        if _worth(twin.state, twin.left) >= _worth(given.state, given.duration):
            return
    lasting = effects.duration_of(given.duration)
    applied = actor.receive(effect, lasting, user, referee.rolls, 1, targets, "start")
    if applied is None:
        referee.say("warning", f"{actor.name} is immune to {effect.name}, so it is left out.")
    else:
        effects.configure(actor, applied, given.state, given.hidden, given.expiry)


def _worth(state: str, rounds: int) -> tuple[bool, float]:
    """Of two copies, one that is not off is kept, and then the one that lasts longer."""
    return state != "off", rounds or inf
