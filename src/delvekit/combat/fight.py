"""A fight in turns: run whole, or stepped by whoever plays it."""

from __future__ import annotations

from collections.abc import Sequence

from delvekit.combat import events as told
from delvekit.combat.events import Event
from delvekit.combat.ledger import Ledger
from delvekit.combat.order import enlist, roll_initiative
from delvekit.combat.resolver import Resolver, why_not
from delvekit.combat.rows import Rows
from delvekit.combat.scene import who
from delvekit.combat.tactics import confuse, decide
from delvekit.combat.turn import Turn
from delvekit.dice import Rolls
from delvekit.errors import Refusal
from delvekit.model import FOES, PARTY, Action, Actor, Item


class FightResult:
    """How a fight ended. `winner` is "party", "foes" or "draw"; `attacks` counts every strike."""

    def __init__(
        self,
        winner: str,
        rounds: int,
        attacks: int,
        party: list[Actor],
        foes: list[Actor],
        events: list[Event],
    ) -> None:
        self.winner = winner
        self.rounds = rounds
        self.attacks = attacks
        self.party = party
        self.foes = foes
        self.events = events

    def __repr__(self) -> str:
        return f"<FightResult {self.winner} after {self.rounds} rounds>"


def verdict(party_standing: bool, foes_standing: bool) -> str:
    """The winner of a fight that is over."""
    if party_standing == foes_standing:
        return "draw"
    return "party" if party_standing else "foes"


def lapse(actors: list[Actor]) -> None:
    """End the effects that last until the fight does. That goes without saying."""
    for actor in actors:
        for applied in actor.effects:
            if applied.until == "fight":
                actor.remove(applied)


class Fight:
    """Call `run`, or else `start` and then one command for each turn until there is a `winner`.

    Each command is for `actor`. It ends that turn and plays on to the next who can act, or raises
    `Refusal` and changes nothing.
    """

    def __init__(
        self,
        party: Sequence[Actor],
        foes: Sequence[Actor],
        rolls: Rolls,
        *,
        formations: tuple[str, str] = ("", ""),
        explain: bool = True,
        ledger: Ledger | None = None,
    ) -> None:
        """Without `explain` there are no events, which is many times faster."""
        self.party = list(party)
        self.foes = list(foes)
        self.order = enlist(self.party, self.foes)
        self.ruleset = self.order[0].ruleset
        self.formations = formations
        self.rows = Rows(self.ruleset, formations) if formations[0] or formations[1] else None
        self.events: list[Event] = []
        self.resolver = Resolver(rolls, self.events if explain else None, self.rows, ledger)
        self.round = 0
        self.place = -1  # in `order`, of whoever has the turn
        self.winner = ""
        self._size = len(self.order)
        self._turns = [Turn(self.resolver, self.party[0]), Turn(self.resolver, self.foes[0])]
        self._turn = self._turns[PARTY]
        self._lone = [self.party[0]]  # reused, so that a turn allocates nothing
        self._gm_timed = False

    def start(self) -> None:
        """Roll initiative, and play on to the first who can act."""
        if self.round > 0 or self.winner:
            return
        for actor in self.order:
            actor.fled = actor.has_stolen = False
        self.resume(roll_initiative(self.resolver, self.order), 0, len(self.order))

    def resume(self, order: Sequence[Actor], round_number: int, place: int) -> None:
        """Carry on from the begun turn of `order[place]`. Past the end, a round begins."""
        self.order, self.round, self.place = list(order), round_number, place
        for actor in self.order:
            for applied in actor.effects:
                self._gm_timed = self._gm_timed or applied.clock != "bearer"
        self._size = len(self.order)
        self._turns[PARTY].round = self._turns[FOES].round = round_number
        if self._count():
            return
        if place >= len(self.order):
            self._play_on(None)
        elif not self.order[place].can_act:
            self._play_on(self.order[place])

    def run(self) -> FightResult:
        """Let the tactics play every turn that is left."""
        begun = self.round > 0
        self.start()
        if begun and not self._count():
            self._turn = self.turn
        while not self.winner:
            decide(self._turn)
            self._carry_out(self._turn)
        attacks = self.resolver.attacks
        return FightResult(self.winner, self.round, attacks, self.party, self.foes, self.events)

    # What can be seen

    @property
    def actor(self) -> Actor:
        """Whose turn it is."""
        return self.turn.actor

    @property
    def turn(self) -> Turn:
        """The present turn, with its legal actions and targets."""
        self.start()
        if self._count():
            raise Refusal("fight-over", "The fight is over.")
        actor = self.order[self.place]
        self._turn = self._turns[actor.side]
        self._turn.actor = actor
        return self._turn

    def row(self, actor: Actor) -> int:
        """0 in front, 1 behind."""
        return 0 if self.rows is None else self.rows.row(actor)

    def why_not(self, action: Action, target: Actor) -> Refusal | None:
        turn = self.turn
        if target not in turn.targets(action):
            far = target.standing and not self.resolver.reaches(turn.actor, action, target)
            if far:
                return Refusal("out-of-reach", f"{action.name} does not reach {target.name}.")
            return Refusal("bad-target", f"{action.name} cannot be aimed at {target.name}.")
        return why_not(turn.actor, action)

    # Commands

    def auto(self) -> None:
        """Let the actor's tactic play this turn."""
        decide(self.turn)
        self._carry_out(self._turn)

    def act(self, action: Action, target: Actor) -> None:
        """Take an action. Whether the actor knows it is the caller's affair."""
        refusal = self.why_not(action, target)
        if refusal is not None:
            raise refusal
        self._turn.choose(action, target)
        confuse(self._turn)
        self._carry_out(self._turn)

    def use(self, item: Item, target: Actor) -> None:
        """Spend one of an item that the actor carries."""
        action = item.type.use
        if action is None:
            raise Refusal("not-usable", f"{item.name} cannot be used.")
        refusal = self.why_not(action, target)
        if refusal is not None:
            raise refusal
        self.actor.inventory.take(item)
        self.act(action, target)

    def wait(self) -> None:
        self.turn.action = None
        self._carry_out(self._turn)

    def swap(self, other: Actor) -> None:
        """Change places in the rows with an ally."""
        actor = self.actor
        if other is actor or other not in self._turn.allies:
            raise Refusal("bad-target", f"{actor.name} cannot change places with {other.name}.")
        self._must_move(actor)
        side = self.party if actor.side == PARTY else self.foes
        mine, theirs = side.index(actor), side.index(other)
        side[mine], side[theirs] = other, actor
        self.resolver.emit(told.Swapped(who(actor), who(other)))
        self.resolver.upheaval = True
        self._play_on(actor)

    def flee(self, together: bool = False) -> None:
        """Try to escape, alone or with the whole side."""
        actor = self.actor
        self._must_move(actor)
        self.resolver.flee(actor, self._turn.allies if together else [actor])
        self._play_on(actor)

    def call_off(self) -> None:
        """End it now as a draw, as when the sides cannot reach each other."""
        if not self.winner:
            self._end("draw")

    def _must_move(self, actor: Actor) -> None:
        if not actor.can_move:
            raise Refusal("cannot-move", f"{actor.name} is held, and cannot move.")

    # The course of the fight

    def _carry_out(self, turn: Turn) -> None:
        """Do what the turn has decided on, and play on."""
        action = turn.action
        if action is not None:
            if action.single:
                targets = self._lone
                targets[0] = turn.target
            else:
                targets = turn.spread(action, turn.target)
            self.resolver.perform(turn.actor, action, targets, turn.foes, turn.confused)
        elif self.resolver.log is not None:
            self.resolver.emit(told.Waited(who(turn.actor)))
        self._play_on(turn.actor)

    def _play_on(self, actor: Actor | None) -> None:
        """End this actor's turn, and go on to the next who can act, or to the end."""
        resolver = self.resolver
        while not (resolver.upheaval and self._count()):
            if actor is not None and (actor.effects or self._gm_timed):
                if actor.hp > 0:
                    resolver.end_turn(actor)
                if self._gm_timed:
                    resolver.pass_turn(self.order, actor.id, "end")
                if resolver.upheaval and self._count():
                    return
            self.place += 1
            if self.place >= self._size and not self._next_round():
                return
            actor = self.order[self.place]
            if self._gm_timed:
                resolver.pass_turn(self.order, actor.id, "start")
            if actor.hp == 0 or actor.fled:
                continue
            if resolver.start_turn(actor):
                turn = self._turn = self._turns[actor.side]
                turn.actor = actor
                if resolver.upheaval:  # Its upkeep may have roused it.
                    self._count()
                return

    def _next_round(self) -> bool:
        if self.round >= self.ruleset.max_rounds:
            self._end("draw")
            return False
        self.round = self._turns[PARTY].round = self._turns[FOES].round = self.round + 1
        self.place = 0
        if self.resolver.log is not None:
            self.resolver.emit(told.RoundBegan(self.round))
        return True

    def _count(self) -> bool:
        """See who stands. The fight is over, and this true, once a side has nobody who does."""
        self.resolver.upheaval = False
        party, foes = self._turns[PARTY], self._turns[FOES]
        party.count(self.party)
        foes.count(self.foes)
        party.foes, foes.foes = foes.allies, party.allies
        if self.rows is not None:
            self.rows.form([party.allies, foes.allies])
        if not (self.winner or (party.allies and foes.allies)):
            self._end(verdict(bool(party.allies), bool(foes.allies)))
        return bool(self.winner)

    def _end(self, winner: str) -> None:
        self.winner = winner
        lapse(self.order)
        if self.resolver.log is not None:
            self.resolver.emit(told.FightEnded(winner, self.round))
