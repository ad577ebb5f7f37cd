"""What a character does with a turn, and with spells and items in camp."""

from collections.abc import Callable

from delvekit.combat import Fight, Resolver, Turn, decide, usable, why_not
from delvekit.dice import AverageRolls
from delvekit.errors import Refusal
from delvekit.game import commands, events, journey
from delvekit.game.plans import Deed, Offer, Play, refuse, require_able
from delvekit.game.state import State, belongings, pick, pick_item, tag
from delvekit.model import Action, Actor, Item


def weapon(actor: Actor) -> Action | None:
    """What the character attacks with: what they hold, or else their bare hands."""
    held = [action for item in actor.build.equipment.values() for action in item.type.actions]
    return next((each for each in (*held, *actor.actions) if _is_plain_attack(each)), None)


def _is_plain_attack(action: Action) -> bool:
    return action.hostile and action.free and not action.steals and _strikes(action)


def _strikes(action: Action) -> bool:
    return bool(action.damage or action.sequence)


def talents(state: State, actor: Actor) -> list[Action]:
    """The spells and abilities: all that they know besides attacking and defending."""
    plain = (
        weapon(actor),
        state.campaign.defend,
        *filter(_is_plain_attack, actor.creature.actions),
    )
    return [action for action in actor.actions if action not in plain]


def turn_of(state: State, actor: Actor) -> Turn:
    """The character's turn in the fight, or its like in camp, where there are no foes."""
    if state.battle:
        turn = state.battle.fight.turn
        if turn.actor is not actor:
            raise Refusal("not-their-turn", f"It is {turn.actor.name}'s turn, not {actor.name}'s.")
        return turn
    turn = Turn(Resolver(AverageRolls()), actor)
    turn.allies = state.living
    turn.fallen = [each for each in state.party if each.hp == 0]
    return turn


def fighter(state: State, id: str) -> Actor:
    """A member of the party, or a foe."""
    foes = state.battle.fight.foes if state.battle else []
    return pick("target", id, {tag(actor.id): actor for actor in (*state.party, *foes)})


def aim(state: State, actor: Actor, action: Action, id: str | None) -> Actor:
    """Whom an action is aimed at, once it is certain that it can be taken."""
    turn = turn_of(state, actor)
    _check_occasion(state, actor, action)
    refuse(why_not(actor, action))
    targets = turn.targets(action)
    if id is None:
        if not targets:
            raise Refusal("no-target", f"{action.name} has nobody to be aimed at.")
        if len(targets) > 1 and action.targets != 0:
            raise Refusal("needs-target", f"{action.name} needs a target.")
        return targets[0]
    target = fighter(state, id)
    if state.battle:
        refuse(state.battle.fight.why_not(action, target))
    elif target not in targets:
        raise Refusal("bad-target", f"{action.name} cannot be aimed at {target.name}.")
    return target


def _check_occasion(state: State, actor: Actor, action: Action) -> None:
    special = state.campaign.field.get(action.id)
    if state.battle:
        if special:
            raise Refusal("camp-only", f"{action.name} cannot be used in a fight.")
        return
    require_able(actor)
    if action.hostile or action.flee:
        raise Refusal("fight-only", f"{action.name} can only be used in a fight.")
    if special == "recall" and state.place == "city":
        raise Refusal("not-in-maze", "The party is already in the city.")


def _in_fight(state: State, move: Callable[[Fight], None], habit: tuple[str, str] | None) -> Deed:
    """Take a turn, and remember it if it is one that `Repeat` may take again."""
    battle = state.fighting
    who = tag(battle.fight.actor.id)

    def deed(play: Play) -> None:
        battle.habits.pop(who, None)
        if habit:
            battle.habits[who] = habit
        move(journey.join_fight(state, play))
        journey.fight_on(state, play)

    return deed


def _act(state: State, actor: Actor, action: Action, id: str | None, offer: Offer) -> Deed:
    offer.label = action.name
    target = aim(state, actor, action, id)
    offer.effect = "" if action.targets == 0 else f"On {target.name}"
    if state.battle is None:
        return _in_camp(state, actor, action, target, None)
    return _in_fight(state, lambda fight: fight.act(action, target), (action.id, tag(target.id)))


def _in_camp(state: State, actor: Actor, action: Action, target: Actor, item: Item | None) -> Deed:
    targets = turn_of(state, actor).spread(action, target)
    special = state.campaign.field.get(action.id)
    owned = [(owner, each) for owner in targets for each in belongings(owner)]
    unknown = [pair for pair in owned if special == "identify" and not pair[1].identified]
    cursed = [p for p in owned if special == "uncurse" and p[1].identified and p[1].cursed]
    if special in ("identify", "uncurse") and not (unknown or cursed):
        raise Refusal(f"nothing-to-{special}", f"There is nothing to {special}.")

    def deed(play: Play) -> None:
        if item is not None:
            actor.inventory.take(item)
        play.resolver.perform(actor, action, targets)
        for owner, each in unknown:
            each.identified = True
            play.about(owner, events.Identified, each.name, each.cursed, 0)
        for owner, each in cursed:
            each.cursed = False
            play.about(owner, events.Uncursed, each.name, 0)
        journey.take_stock(state, play)
        if special == "recall" and state.party:
            journey.come_home(state, play)

    return deed


def cast(state: State, command: commands.Cast, offer: Offer) -> Deed:
    actor = state.member(command.character)
    action = pick("action", command.action, {each.id: each for each in actor.actions})
    return _act(state, actor, action, command.target, offer)


def use(state: State, command: commands.Use, offer: Offer) -> Deed:
    actor = state.member(command.character)
    item = pick_item(belongings(actor), command.item)
    offer.label = item.name
    action = item.type.use
    if action is None or not item.identified:
        raise Refusal("not-usable", f"{item.name} cannot be used.")
    if item.wearer is not None:
        raise Refusal("equipped", f"Using {item.name} would spend it. Take it off first.")
    target = aim(state, actor, action, command.target)
    offer.effect = "" if action.targets == 0 else f"On {target.name}"
    if state.battle is None:
        return _in_camp(state, actor, action, target, item)
    return _in_fight(state, lambda fight: fight.use(item, target), None)


def attack(state: State, command: commands.Attack, offer: Offer) -> Deed:
    actor = state.fighting.fight.actor
    action = weapon(actor)
    if action is None:
        raise Refusal("no-weapon", f"{actor.name} has nothing to attack with.")
    return _act(state, actor, action, command.target, offer)


def defend(state: State, _: commands.Defend, offer: Offer) -> Deed:
    return _act(state, state.fighting.fight.actor, state.campaign.defend, None, offer)


def theft(actor: Actor, id: str | None) -> Action:
    """The way of stealing that a command means."""
    ways = {action.id: action for action in actor.actions if action.steals}
    if not ways:
        raise Refusal("cannot-steal", f"{actor.name} does not know how to steal.")
    return next(iter(ways.values())) if id is None else pick("action", id, ways)


def steal(state: State, command: commands.Steal, offer: Offer) -> Deed:
    actor = state.fighting.fight.actor
    return _act(state, actor, theft(actor, command.action), command.target, offer)


def _require_free(actor: Actor) -> None:
    if not actor.can_move:
        raise Refusal("cannot-move", f"{actor.name} is held, and cannot move.")


def swap(state: State, command: commands.Swap, offer: Offer) -> Deed:
    turn, other = state.fighting.fight.turn, fighter(state, command.target)
    offer.label, offer.effect = "Swap", f"With {other.name}, for this fight"
    if other is turn.actor or other not in turn.allies:
        raise Refusal("bad-target", f"{turn.actor.name} cannot change places with {other.name}.")
    _require_free(turn.actor)
    return _in_fight(state, lambda fight: fight.swap(other), None)


def flee(state: State, _: commands.Flee, offer: Offer) -> Deed:
    offer.label, offer.effect = "Flee", "The whole party gets away, or the turn is lost"
    _require_free(state.fighting.fight.actor)
    return _in_fight(state, lambda fight: fight.flee(True), None)


def auto(state: State, _: commands.Auto, offer: Offer) -> Deed:
    offer.label = "Fight on"
    return _in_fight(state, lambda fight: _by_tactic(state, fight), None)


def _by_tactic(state: State, fight: Fight) -> None:
    """As a monster would, except that nobody is left idle, or runs off without the others."""
    turn = fight.turn
    decide(turn)
    action = turn.action
    if action is None or action.flee or action.id in state.campaign.field:
        fight.act(state.campaign.defend, turn.actor)
    elif turn.confused:  # Acting will confuse them again, so any lawful target will do.
        fight.act(action, turn.targets(action)[0])
    else:
        fight.act(action, turn.target)


def repeat(state: State, _: commands.Repeat, offer: Offer) -> Deed:
    battle = state.fighting
    offer.label = "Repeat the last round"

    def deed(play: Play) -> None:
        fight = journey.join_fight(state, play)
        this_round = fight.round
        while state.battle is battle and fight.round == this_round:
            fight.act(*_habit(state, fight.turn))
            journey.fight_on(state, play)

    return deed


def _habit(state: State, turn: Turn) -> tuple[Action, Actor]:
    """What the character last did, if they still can; or else an attack, or else defence."""
    actor, defence = turn.actor, state.campaign.defend
    last, aimed = state.fighting.habits.get(tag(actor.id), ("", ""))
    again = next((each for each in (defence, *actor.actions) if each.id == last), None)
    for action in filter(None, (again, weapon(actor))):
        if usable(actor, action) and (targets := turn.targets(action)):
            return action, next((each for each in targets if tag(each.id) == aimed), targets[0])
    return defence, actor
