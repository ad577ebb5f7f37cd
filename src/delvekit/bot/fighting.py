"""A turn in a fight. The characters' own tactic does the thinking; the bot holds the purse."""

from delvekit.bot.seat import Seat
from delvekit.game import commands
from delvekit.game.views import Member

ROUT = 0.35  # of the party's HP
CRITICAL = 0.3  # of one character's HP
SPARE_MP = 0.6
EASY_ROUNDS = 2.0
HITS = 2 / 3  # of attacks


def take_turn(seat: Seat, *, limping: bool) -> None:
    """A party that is `limping` home runs from any fight that is not nearly won."""
    fight = seat.view.fight()
    actor = next(member for member in seat.party if member.id == fight.turn)
    foes = [foe for foe in fight.foes if foe.row is not None]
    foe_hp = sum(foe.hp for foe in foes)
    nearly_won = foe_hp * 2 < sum(member.hp for member in seat.party)
    if (limping or seat.health < ROUT) and not nearly_won and seat.attempt(commands.Flee()):
        return
    if _give_potion(seat, actor):
        return
    if _can_coast(seat, actor, foe_hp):
        for foe in sorted(foes, key=lambda foe: foe.hp):
            if seat.attempt(commands.Attack(target=foe.id)):
                return
    seat.do(commands.Auto())


def _give_potion(seat: Seat, actor: Member) -> bool:
    patient = min(seat.living, key=lambda member: member.hp / member.max_hp)
    if patient.hp > CRITICAL * patient.max_hp:
        return False
    potions = [(item.use.healing, item.index) for item in seat.items(actor) if item.use]
    healing, index = max(potions, default=(0, 0))
    # One that mends less than the next blow takes is a wasted turn.
    return healing * 5 >= patient.max_hp and seat.attempt(
        commands.Use(character=actor.id, item=index, target=patient.id)
    )


def _can_coast(seat: Seat, actor: Member, foe_hp: int) -> bool:
    """Whether weapons alone will do, so that MP can be kept for a fight that needs it."""
    if actor.mp > SPARE_MP * actor.max_mp or any(m.hp * 2 <= m.max_hp for m in seat.living):
        return False
    a_round = HITS * sum(
        item.attack.damage + member.level / 2
        for member in seat.living
        for item in seat.items(member)
        if item.equipped and item.attack
    )
    return foe_hp < EASY_ROUNDS * a_round
