"""What befalls the party in the maze: traps, treasure, fights, death and the way home."""

from collections import Counter

from delvekit.combat import Fight, Resolver, claim
from delvekit.game import events
from delvekit.game.plans import Play
from delvekit.game.services import PASSING, restock
from delvekit.game.state import Battle, Remains, State, tag
from delvekit.game.treasure import Haul, scaled
from delvekit.maze import Chest, happenings
from delvekit.model import Action, Actor, Item, muster
from delvekit.narration.secrets import veiled
from delvekit.stats import slots

_WAYS = ("ahead", "right", "behind", "left")


def battle_factor(state: State) -> int:
    """A percent of a floor's encounter rate. The bonuses of all who live add up."""
    bonus = sum(actor.read(slots.RANDOM_BATTLE_FACTOR) - 100 for actor in state.living)
    return max(0, 100 + bonus) * state.difficulty.encounters // 100


def notice(state: State) -> int:
    """The percent chance of spotting a secret door in passing."""
    chance = state.campaign.notice
    if isinstance(chance, int):
        return chance
    place = state.pack.ruleset.vocabulary.place(chance)
    return max((actor.read(place) for actor in state.party if actor.can_act), default=0)


def follow(state: State, play: Play, happened: list[happenings.Happening]) -> None:
    """Act on what the explorer reports, for as long as anyone is left alive to."""
    for happening in happened:
        if not state.party:
            return
        _befall(state, play, happening)


def _befall(state: State, play: Play, happening: happenings.Happening) -> None:
    match happening:
        case happenings.Moved():
            _arrive(state, play, happening)
        case happenings.Blocked(side, lock):
            play.tell(events.Blocked(str(side), lock.message if lock else ""))
        case happenings.Unlocked(key):
            play.tell(events.Unlocked(key))
        case happenings.SecretFound(direction):
            play.tell(events.SecretFound(_WAYS[(direction - state.explorer.facing) % 4]))
        case happenings.Message(text):
            play.tell(events.Message(text))
        case happenings.KeyFound(key):
            play.tell(events.KeyFound(key))
        case happenings.EntryFound(entry):
            play.tell(events.EntryFound(entry.name))
        case happenings.Spun():
            play.tell(events.Spun())
        case happenings.TrapSprung(trap):
            living = state.living
            spring(state, play, state.pack.actions[trap], living[play.rolls.pick(len(living))])
        case happenings.ChestOpened(chest):
            _empty(state, play, chest)
        case happenings.Encountered():
            _ambush(state, play, happening)
        case happenings.GoalReached() if not state.won:
            state.won = True
            play.tell(events.CampaignWon(state.campaign.ending))
        case happenings.LeftMaze():
            come_home(state, play)


def _arrive(state: State, play: Play, moved: happenings.Moved) -> None:
    state.ground.clear()
    play.tell(events.Moved(moved.by, str(moved.through)))
    floor = state.pack.floors.floors[moved.to.floor]
    if floor.id != state.floor:
        first_time = floor.id not in state.floors_seen
        state.floor = floor.id
        state.floors_seen += [floor.id] if first_time else []
        play.tell(events.FloorEntered(floor.name, floor.depth, floor.description * first_time))
    if moved.by == "step":
        pass_time(state, play)


def pass_time(state: State, play: Play) -> None:
    """One step. Every few make a round, so poison bites and spells run out on the march."""
    state.steps += 1
    resolver, a_round = play.resolver, state.steps % state.campaign.steps_per_round == 0
    for actor in state.living:
        if a_round:
            resolver.start_turn(actor)
            resolver.end_turn(actor)
        if actor.effects:
            resolver.step(actor)
    if a_round:
        take_stock(state, play)


def spring(state: State, play: Play, trap: Action, victim: Actor) -> None:
    """A trap catches its victim, and as many of those next in line as it has targets for."""
    living = state.living
    first = living.index(victim)
    play.tell(events.TrapSprung(trap.name))
    play.resolver.spring(trap, (living[first:] + living[:first])[: trap.targets or None])
    take_stock(state, play)


def _empty(state: State, play: Play, chest: Chest) -> None:
    items = [Item.make(state.pack.items[id], play.rolls) for id in chest.items]
    haul = Haul(scaled(state, chest.gold), items)
    if chest.loot:
        haul.roll(state, state.campaign.loot[chest.loot], play.rolls)
    haul.share_out(state, play)


def _ambush(state: State, play: Play, met: happenings.Encountered) -> None:
    encounter = state.pack.encounters[met.encounter]
    foes = muster(encounter.foes, play.rolls, state.world)
    for number, foe in enumerate(foes, 1):
        foe.id = -number  # Characters count up, so that an id never means two people.
        foe.purse.gold = scaled(state, foe.purse.gold)
        for passive in state.difficulty.foe_passives:
            foe.learn(passive, play.rolls)
            foe.restore()
    play.tell(events.FoesAppeared(tuple(Counter(foe.creature.name for foe in foes).items())))
    formations = (state.formation, encounter.foe_formation)
    fight = Fight(state.party, foes, play.rolls, formations=formations)
    state.battle = Battle(fight, met.loot, [foe.purse.gold for foe in foes])
    join_fight(state, play).start()
    fight_on(state, play)


def join_fight(state: State, play: Play) -> Fight:
    """The fight, rolling this command's dice and telling it what happens."""
    fight = state.fighting.fight
    fight.resolver.rolls, fight.resolver.log = play.rolls, play.log
    return fight


def fight_on(state: State, play: Play) -> None:
    """Play the foes' turns, until a character is to act or the fight is over."""
    fight = state.fighting.fight
    while not fight.winner and not fight.actor.character:
        fight.auto()
    _mourn(state, play)
    if fight.winner:
        _end_fight(state, play, state.fighting)


def _end_fight(state: State, play: Play, battle: Battle) -> None:
    state.battle, outcome = None, _outcome(state, battle.fight)
    play.tell(events.FightOver(outcome))
    if outcome == "won":
        _plunder(state, play, battle)
    for actor in state.party:
        actor.fled = actor.has_stolen = False
        play.resolver.end_effects(actor, ("rounds", "fight"))
    take_stock(state, play)
    if state.party:
        follow(state, play, state.explorer.win() if outcome == "won" else state.explorer.retreat())


def _outcome(state: State, fight: Fight) -> str:
    if fight.winner == "party":
        return "won"
    if any(actor.fled for actor in state.party):
        return "fled"
    return "draw" if any(actor.standing for actor in state.party) else "lost"


def _plunder(state: State, play: Play, battle: Battle) -> None:
    levels, foes = state.campaign.levels, battle.fight.foes
    were_due = [actor for actor in state.party if levels.is_due(actor)]
    for foe, gold in zip(foes, battle.purses, strict=True):
        foe.purse.gold = max(foe.purse.gold, gold)  # Or else picking its pocket would gain nothing.
    spoils = claim(state.party, foes, play.rolls, state.difficulty.experience)
    beaten = [foe for foe in foes if not foe.fled]
    if worth := sum(foe.creature.experience for foe in beaten):
        shares = tuple(
            events.Share(
                tag(actor.id), actor.name, gained, veiled(actor.explain("experience_factor"))
            )
            for actor, gained in spoils.experience
        )
        play.tell(events.ExperienceGained(worth, state.difficulty.experience, shares))
    for actor, _ in spoils.experience:
        if levels.is_due(actor) and actor not in were_due:
            play.about(actor, events.LevelUpDue)
    haul, tables = Haul(spoils.gold, spoils.items), state.campaign.loot
    for foe in beaten:
        for table in tables.values():
            if foe.creature.id in table.dropped_by:
                haul.roll(state, table, play.rolls)
    if battle.loot:
        haul.roll(state, tables[battle.loot], play.rolls)
    haul.share_out(state, play)


def _mourn(state: State, play: Play) -> None:
    for actor in play.alive:
        if actor.hp == 0:
            depth = state.pack.floors.floors[state.floor].depth if state.floor else 0
            play.about(actor, events.CharacterDied, depth, actor.pool("soul"))
    play.alive = state.living


def take_stock(state: State, play: Play) -> None:
    """After harm, with no foe left to press it: the stunned wake, and the dead are counted."""
    for actor in state.party:
        actor.nonlethal = 0
    _mourn(state, play)
    if state.explorer.place is not None and not state.living:
        _wipe(state, play)


def _wipe(state: State, play: Play) -> None:
    explorer = state.explorer
    explorer.retreat()  # So that the bodies can be reached without beating what killed them.
    assert explorer.place is not None
    bodies, state.party, state.carried = state.party + state.carried, [], []
    for actor in bodies:
        Resolver(play.rolls).end_effects(actor, PASSING)  # Nobody is left to be told.
    state.fallen.append(Remains(explorer.place, bodies))
    play.tell(events.PartyWiped(explorer.floor.name))
    _leave(state, play)


def come_home(state: State, play: Play) -> None:
    play.tell(events.ReturnedToCity())
    for actor in state.party:
        play.resolver.end_effects(actor, PASSING)
    if state.carried:
        play.tell(events.FallenBroughtHome(tuple(actor.name for actor in state.carried)))
        state.reserve, state.carried = state.reserve + state.carried, []
    _leave(state, play)


def _leave(state: State, play: Play) -> None:
    state.explorer.leave()
    state.floor = ""
    state.ground.clear()
    restock(state, play)
