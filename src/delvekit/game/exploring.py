"""The commands of the maze."""

from delvekit.combat import Resolver
from delvekit.dice import enumerate_rolls
from delvekit.errors import Refusal
from delvekit.game import commands, events, journey
from delvekit.game.plans import Deed, Offer, Play, require_able, require_room
from delvekit.game.state import State, pick, pick_item
from delvekit.maze import GATE, happenings
from delvekit.model import Actor


def enter(state: State, command: commands.Enter, offer: Offer) -> Deed:
    known = {entry.id: entry for entry in state.explorer.entries}
    entry = pick("entry", GATE if command.entry is None else command.entry, known)
    floor = state.pack.floors.floors[entry.place.floor]
    offer.label, offer.effect = entry.name, f"Floor {floor.depth}: {floor.name}"
    if not any(actor.can_act for actor in state.party):
        raise Refusal("no-party", "There is nobody in the party who can walk.")

    def deed(play: Play) -> None:
        play.tell(events.EnteredMaze(entry.name))
        journey.follow(state, play, state.explorer.enter(entry.id))

    return deed


def move(state: State, command: commands.Move, offer: Offer) -> Deed:
    """A wall does not refuse it, since bumping into walls is how the dark is mapped."""
    offer.label = f"Step {command.way}"

    def deed(play: Play) -> None:
        factor, notice = journey.battle_factor(state), journey.notice(state)
        happened = state.explorer.step(command.way, play.rolls, battle_factor=factor, notice=notice)
        journey.follow(state, play, happened)

    return deed


def turn(state: State, command: commands.Turn, offer: Offer) -> Deed:
    offer.label = f"Turn {command.way}"
    return lambda _: state.explorer.turn(command.way)


def climb(state: State, _: commands.Climb, offer: Offer) -> Deed:
    explorer, maze = state.explorer, state.pack.floors
    if explorer.place not in maze.stairs or explorer.place is None:
        raise Refusal("no-stairs", "There are no stairs here.")
    end = maze.stairs[explorer.place]
    if end is None:
        offer.label = "Return to the city"
    else:
        down = maze.floors[end.floor].depth > explorer.floor.depth
        offer.label = "Climb down" if down else "Climb up"
    return lambda play: journey.follow(state, play, explorer.climb())


def search(state: State, _: commands.Search, offer: Offer) -> Deed:
    offer.label, offer.effect = "Search", "Finds any secret door here, but takes as long as a step"

    def deed(play: Play) -> None:
        happened = state.explorer.search(play.rolls, battle_factor=journey.battle_factor(state))
        if not any(isinstance(each, happenings.SecretFound) for each in happened):
            play.tell(events.Searched())
        journey.pass_time(state, play)
        journey.follow(state, play, happened)

    return deed


def _disarms(state: State, resolver: Resolver, actor: Actor) -> bool:
    return resolver.check(actor, state.campaign.disarm, challenge=state.explorer.floor.depth)


def disarm_chance(state: State, actor: Actor) -> float:
    outcomes = enumerate_rolls(lambda rolls: _disarms(state, Resolver(rolls), actor.copy()))
    return float(outcomes.get(True, 0))


def open_chest(state: State, command: commands.Open, offer: Offer) -> Deed:
    actor, chest = state.member(command.character), state.explorer.chest
    offer.label = f"Open: {actor.name}"
    if chest is None:
        raise Refusal("no-chest", "There is no chest to open here.")
    require_able(actor)
    offer.effect = f"{disarm_chance(state, actor):.0%} to disarm any trap"

    def deed(play: Play) -> None:
        if chest.trap:
            trap = state.pack.actions[chest.trap]
            if _disarms(state, play.resolver, actor):
                play.about(actor, events.TrapDisarmed, trap.name)
            else:
                journey.spring(state, play, trap, actor)
        if state.party:  # A chest that wipes the party keeps its treasure.
            play.about(actor, events.ChestOpened)
            journey.follow(state, play, state.explorer.open_chest())

    return deed


def take(state: State, command: commands.Take, offer: Offer) -> Deed:
    item = pick_item(state.ground, command.item)
    offer.label = f"Take {item.name}"
    actor = state.member(command.character)
    offer.effect = f"{actor.name} carries it"
    require_room(actor, item)

    def deed(play: Play) -> None:
        state.ground.remove(item)
        actor.inventory.add(item)
        play.about(actor, events.ItemFound, item.name)

    return deed


def fetch(state: State, _: commands.Fetch, offer: Offer) -> Deed:
    here = [remains for remains in state.fallen if remains.square == state.explorer.place]
    bodies = [actor for remains in here for actor in remains.bodies]
    names = tuple(actor.name for actor in bodies)
    offer.label, offer.effect = "Gather the fallen", ", ".join(names)
    if not here:
        raise Refusal("no-fallen", "Nobody has fallen here.")

    def deed(play: Play) -> None:
        state.fallen = [remains for remains in state.fallen if remains not in here]
        state.carried += bodies
        play.tell(events.FallenGathered(names))

    return deed
