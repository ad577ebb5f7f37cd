"""Looking ahead, always on copies."""

from fractions import Fraction

from delvekit.combat import Fight, Resolver
from delvekit.dice import Rolls, SeededRolls, enumerate_rolls, parse_dice
from delvekit.dice.term import Term
from delvekit.errors import Refusal
from delvekit.files import plain
from delvekit.model import Actor
from delvekit.tracker import commands, deeds
from delvekit.tracker.board import Board
from delvekit.tracker.sheets import damage_of


def chance(board: Board, command: commands.Save | commands.Check) -> Fraction:
    actor, against = board.get(command.combatant).actor, deeds.opponent_in(command)
    other = None if against is None else board.get(against).actor
    outcomes = enumerate_rolls(
        lambda rolls: deeds.roll_check(Resolver(rolls), command, actor.copy(), other)
    )
    return outcomes.get(True, Fraction(0))


def spread(board: Board, command: commands.Damage | commands.Heal) -> dict[int, Fraction]:
    target = board.get(command.target).actor
    if isinstance(command, commands.Damage):
        parts, halved = damage_of(command.damage, board.pack), command.halved

        def run(rolls: Rolls) -> int:
            resolver = Resolver(rolls)
            resolver.hurt(target.copy(), parts, halved)
            return resolver.hp_lost

    else:
        dice = parse_dice(plain(command.amount))
        healer = None if command.source is None else board.get(command.source).actor

        def run(rolls: Rolls) -> int:
            twin = target.copy()
            Resolver(rolls).heal(twin, dice, healer and healer.copy())
            return twin.hp - target.hp

    return dict(sorted(enumerate_rolls(run).items()))


class Prompter(Rolls):
    """Notes each roll that it is asked for, and gives the one that lets an attack go on."""

    def __init__(self, under: bool) -> None:
        self.asked: list[str] = []
        self._under = under

    def between(self, low: int, high: int) -> int:
        self.asked.append(f"1d{high}" if low == 1 else f"{low}-{high}")
        if (low, high) == (1, 100):  # A chance: no block, critical or counter.
            return high
        return low if self._under and len(self.asked) == 1 else high

    def total(self, term: Term) -> int:
        self.asked.append(term.text)
        return term.low

    def pick(self, n: int) -> int:
        return 0


def fight(board: Board, seed: int, explain: bool) -> Fight:
    """Friends against foes, from this moment on. Neutrals stay out of it."""
    order = board.order
    actors = {each.actor.id: each.actor.copy() for each in board if each.faction != "neutral"}
    party = [actor for id, actor in actors.items() if board.get(id).faction == "friend"]
    foes = [actor for id, actor in actors.items() if board.get(id).faction == "foe"]
    if not party or not foes:
        raise Refusal("one-sided", "A fight needs at least one friend and one foe.")
    result = Fight(party, foes, SeededRolls(seed), explain=explain)

    acted = [id for id in order.ids if id in order.acted]
    ids = [*acted, *filter(None, [order.active]), *order.waiting()]
    _retime(actors, ids)
    if order.round or order.initiative:
        place = sum(id in actors for id in acted) if order.round else len(actors)
        result.resume([actors[id] for id in ids if id in actors], order.round, place)
    return result


def _retime(actors: dict[int, Actor], ids: list[int]) -> None:
    """An effect whose source takes no part is timed by whoever goes next after it."""
    for actor in actors.values():
        for applied in actor.effects:
            if applied.clock != "bearer" and applied.source in ids and applied.source not in actors:
                place = ids.index(applied.source)
                applied.source = next(id for id in ids[place:] + ids if id in actors)
                applied.clock = "start"
