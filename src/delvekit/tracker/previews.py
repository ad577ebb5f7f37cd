"""Looking ahead, always on copies."""

from collections.abc import Callable
from fractions import Fraction

from delvekit import combat
from delvekit.combat import Fight, Resolver
from delvekit.combat.previews import insist_on_conditionals
from delvekit.dice import Rolls, SeededRolls, enumerate_rolls, parse_dice
from delvekit.dice.term import Term
from delvekit.errors import Refusal
from delvekit.files import plain
from delvekit.model import Actor
from delvekit.tracker import commands, deeds
from delvekit.tracker.board import Board
from delvekit.tracker.sheets import damage_of


def odds(board: Board, command: commands.Attack) -> combat.Odds:
    attacker, target = board.get(command.attacker).actor, board.get(command.target).actor
    action = attacker.action(command.action)
    insist_on_conditionals(attacker, action, target)
    return combat.odds(attacker, target, action)


def chance(board: Board, command: commands.Save | commands.Check) -> Fraction:
    actor, against = board.get(command.combatant).actor, deeds.opponent_in(command)
    other = None if against is None else board.get(against).actor
    outcomes = enumerate_rolls(
        lambda rolls: deeds.roll_check(Resolver(rolls), command, actor.copy(), other)
    )
    return outcomes.get(True, Fraction(0))


def spread(board: Board, command: commands.Damage | commands.Heal) -> dict[int, Fraction]:
    if isinstance(command, commands.Damage):
        return dict(sorted(_after(board, command, lambda lost, _: lost).items()))
    target, dice = board.get(command.target).actor, parse_dice(plain(command.amount))
    healer = None if command.source is None else board.get(command.source).actor

    def run(rolls: Rolls) -> int:
        twin = target.copy()
        Resolver(rolls).heal(twin, dice, healer and healer.copy())
        return twin.hp - target.hp

    return dict(sorted(enumerate_rolls(run).items()))


def fells(board: Board, command: commands.Damage) -> Fraction:
    return _after(board, command, lambda _, twin: twin.standing).get(False, Fraction(0))


def _after(
    board: Board, command: commands.Damage, measure: Callable[[int, Actor], int]
) -> dict[int, Fraction]:
    """The chances of a measure of the HP that damage takes, and of the target that it leaves."""
    target, parts = board.get(command.target).actor, damage_of(command.damage, board.pack)

    def run(rolls: Rolls) -> int:
        resolver, twin = Resolver(rolls), target.copy()
        resolver.hurt(twin, parts, command.halved)
        return measure(resolver.hp_lost, twin)

    return enumerate_rolls(run)


class Prompter(Rolls):
    """Notes each roll that it is asked for, and gives the one that lets an attack go on."""

    def __init__(self, under: bool) -> None:
        self.asked: list[str] = []
        self._under = under

    def between(self, low: int, high: int) -> int:
        self.asked.append(f"1d{high}" if low == 1 else f"{low}-{high}")
        if (low, high) == (1, 100):  # A chance: no block, critical or counter.
            return high
        if len(self.asked) == 1:  # To hit. The very best roll might be a critical, with more dice.
            return low if self._under else high - 1
        return high

    def total(self, term: Term) -> int:
        self.asked.append(term.text)
        return term.low

    def pick(self, n: int) -> int:
        return 0


def freeze(board: Board, explain: bool) -> Callable[[int], Fight]:
    """Friends against foes, from this moment on, for any seed. Neutrals stay out of it."""
    order = board.order
    frozen = {each.actor.id: each.actor.copy() for each in board if each.faction != "neutral"}
    party = [id for id in frozen if board.get(id).faction == "friend"]
    foes = [id for id in frozen if board.get(id).faction == "foe"]
    if not party or not foes:
        raise Refusal("one-sided", "A fight needs at least one friend and one foe.")
    acted = [id for id in order.ids if id in order.acted]
    ids = [*acted, *filter(None, [order.active]), *order.waiting()]
    _retime(frozen, ids)
    round_now, ordered = order.round, bool(order.round or order.initiative)
    place = sum(id in frozen for id in acted) if order.round else len(frozen)

    def begin(seed: int) -> Fight:
        actors = {id: actor.copy() for id, actor in frozen.items()}
        sides = [actors[id] for id in party], [actors[id] for id in foes]
        fight = Fight(*sides, SeededRolls(seed), explain=explain)
        if ordered:
            fight.resume([actors[id] for id in ids if id in actors], round_now, place)
        return fight

    return begin


def _retime(actors: dict[int, Actor], ids: list[int]) -> None:
    """An effect whose source takes no part is timed by whoever goes next after it."""
    for actor in actors.values():
        for applied in actor.effects:
            if applied.clock != "bearer" and applied.source in ids and applied.source not in actors:
                place = ids.index(applied.source)
                applied.source = next(id for id in ids[place:] + ids if id in actors)
                applied.clock = "start"
