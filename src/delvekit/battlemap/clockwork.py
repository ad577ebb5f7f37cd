"""The fixed step of real time: effects run down, and then each actor who is due moves or acts."""

from __future__ import annotations

from typing import Final

from delvekit.battlemap.board import Token
from delvekit.battlemap.fight import MapFight
from delvekit.battlemap.footwork import (
    ELBOW_ROOM,
    call_next,
    quarry,
    step_along,
    step_aside,
    step_back,
)
from delvekit.battlemap.map import STRAIGHT, BattleMap, span
from delvekit.battlemap.runner import (
    CLOSING,
    ENGAGED,
    GAITS,
    IDLE,
    MOMENTS,
    RUN,
    SENT,
    SHOOTING,
    SPRINT,
    TICKS_A_ROUND,
    WALK,
    Order,
    Runner,
)
from delvekit.combat import (
    MAX_COMBATANTS,
    Event,
    Ledger,
    Resolver,
    Turn,
    confuse,
    decide,
    lapse,
    roll_initiative,
    usable,
    verdict,
)
from delvekit.combat import events as told
from delvekit.dice import Rolls
from delvekit.model import Action, Actor
from delvekit.stats import slots

GLANCE: Final = 5  # ticks between the looks that an actor standing still takes about it
QUEUED_GLANCE: Final = 30  # the same in a queue, where it is woken if the cell ahead comes free
FRESH_ROUTES: Final = 10  # ticks for which routes are kept, and longer on a vast map
TARGETS_WEIGHED: Final = 12  # A tactic is shown only this many of the nearest in sight.
RECOVERY: Final = 3  # stamina that a round without sprinting gives back
QUICKEST_STEP: Final = MOMENTS // 10


class Clockwork(MapFight):
    def __init__(
        self,
        party: list[Actor],
        foes: list[Actor],
        rolls: Rolls,
        map: BattleMap | None,
        explain: bool,
        ledger: Ledger | None,
    ) -> None:
        events: list[Event] = []
        resolver = Resolver(rolls, events if explain else None, None, ledger)
        for actor in party + foes:
            actor.fled = actor.has_stolen = False
        super().__init__(party, foes, map, resolver, events)
        self.tick = 0
        self.round = 0
        self.winner = ""
        self._runners = [Runner(token) for token in self.board.tokens]
        self._by_initiative: list[Runner] = []
        self._fallen: list[list[Actor]] = [[], []]
        for actor in party + foes:
            if not actor.standing:
                self._fallen[actor.side].append(actor)
        self._leaders = [party[0], foes[0]]  # of each side, one who stands
        self._route_life = max(FRESH_ROUTES, len(self.map.cells) // 4000)
        vocabulary = self.ruleset.vocabulary
        self._speeds = [vocabulary.place(f"{gait}_speed") for gait in GAITS]
        self._cooldown = vocabulary.place("cooldown")

    def step(self) -> None:
        """Play 1/20 of a second."""
        if self.tick == 0:
            self._begin()
        if self.tick % TICKS_A_ROUND == 0:
            self._begin_round()
        if self.winner:
            return
        if self.tick % self._route_life == 0:
            self.routes.refresh()
        tick = self.tick = self.tick + 1
        # All clocks run before anybody acts, so an effect's length owes nothing to initiative.
        for runner in self._by_initiative:
            actor = runner.actor
            if actor.effects or runner.heartbeat == tick or actor.standing != runner.token.present:
                self._age(runner)
                if self.winner:
                    return
        for runner in self._by_initiative:
            while runner.wakes <= tick and runner.token.present:
                self._wake(runner)
                if self.winner:
                    return

    def _runner(self, actor: Actor) -> Runner:
        return self._runners[self.board.token(actor).number]

    # The course of the fight

    def _begin(self) -> None:
        order = roll_initiative(self.resolver, self.party + self.foes)
        for place, actor in enumerate(order):
            runner = self._runner(actor)
            runner.heartbeat = 1 + place * TICKS_A_ROUND // len(order)
            self._by_initiative.append(runner)
        self._judge()

    def _begin_round(self) -> None:
        if self.winner:
            return
        ordered = any(runner.order is not None and runner.token.present for runner in self._runners)
        if self.round >= self.ruleset.max_rounds or (self._stalemate() and not ordered):
            self._end("draw")
            return
        for runner in self._by_initiative:
            self._tell_of_steps(runner)
        self.round += 1
        self.resolver.emit(told.RoundBegan(self.round))

    def _review(self, token: Token) -> None:
        """Take note if an actor has fallen, fled or risen."""
        if token.present == token.actor.standing:
            return
        runner = self._runners[token.number]
        self.board.update(token)
        if token.present:
            self._fallen[token.side].remove(token.actor)
            runner.origin, runner.trail = token.cell, [token.cell]
        else:
            self._fallen[token.side].append(token.actor)
            runner.order, token.moving = None, False
            call_next(self.board, self._runners, token.cell, self.tick + 1)

    def _judge(self) -> None:
        party, foes = self.board.standing
        if not (party and foes) and not self.winner:
            self._end(verdict(party > 0, foes > 0))

    def _end(self, winner: str) -> None:
        self.winner = winner
        lapse(self.party + self.foes)
        self.resolver.emit(told.FightEnded(winner, self.round))

    def _age(self, runner: Runner) -> None:
        """Each effect counts its own rounds from when it took hold; upkeep keeps the bearer's."""
        actor, resolver = runner.actor, self.resolver
        if runner.heartbeat == self.tick:
            runner.heartbeat += TICKS_A_ROUND
            if actor.hp > 0 and not actor.fled:
                resolver.start_turn(actor)
                self._catch_breath(runner)
            runner.armed = False
        for applied in actor.effects.copy():
            applied.counting = False
            applied.elapsed += 1
            if applied.elapsed >= TICKS_A_ROUND:
                applied.elapsed = 0
                if not (applied.until == "rounds" and resolver.wear(actor, applied)):
                    resolver.shake_off(actor, applied)
        self._review(runner.token)
        self._judge()

    def _catch_breath(self, runner: Runner) -> None:
        if runner.rested and runner.winded:
            regained = min(runner.winded, RECOVERY)
            runner.winded -= regained
            runner.actor.set_pool("stamina", runner.actor.pool("stamina") + regained)
        runner.rested = True

    # What an actor does

    def _wake(self, runner: Runner) -> None:
        token = runner.token
        if token.moving and not self._arrive(runner):
            return
        runner.wants, runner.urge = 0, IDLE
        if not runner.actor.can_act:
            runner.wakes = self.tick + 1
            self._tell_of_steps(runner)
            return
        order = runner.order
        if order is None:
            self._follow_tactic(runner)
        elif order.target is None:
            self._keep_post(runner, order)
        else:
            self._pursue(runner, order, order.target)
        runner.jostled = False
        if not token.moving and runner.order is order:
            queued = runner.wants and runner.order is None
            runner.wakes = self.tick + (QUEUED_GLANCE if queued else GLANCE)
            if self.tick < runner.ready < runner.wakes:
                runner.wakes = runner.ready
            self._tell_of_steps(runner)

    def _follow_tactic(self, runner: Runner) -> None:
        token, actor, board = runner.token, runner.actor, self.board
        alone = self._act_freely(runner)
        weapon = self._weapon(runner)
        if weapon is None or self.winner or not actor.can_move:
            return
        distance = board.distance(actor, weapon)
        foe = runner.quarry = None if alone else quarry(board, runner, distance)
        if weapon.range == "melee":
            runner.urge = CLOSING if foe is None else ENGAGED
            if foe is None:
                self._travel(runner, 0, self._charging_gait(runner))
            elif runner.jostled:
                self._take_step(runner, step_aside(board, token, foe, distance), RUN)
            return
        runner.urge = SHOOTING
        if foe is None or (runner.jostled and not board.near(token.cell, foe.side, ELBOW_ROOM + 2)):
            self._travel(runner, 0, RUN)
        else:  # It keeps its bow on them, and so can only walk.
            self._take_step(runner, step_back(board, token, distance), WALK)

    def _charging_gait(self, runner: Runner) -> int:
        """It sprints the last stretch, unless it needs its stamina to fight."""
        token, actor = runner.token, runner.actor
        stamina = actor.pool("stamina")
        if (
            self.routes.toward(token).cost(token.cell) <= span(stamina)
            and actor.read(self._speeds[SPRINT]) > actor.read(self._speeds[RUN])
            and not any("stamina" in action.cost for action in actor.actions)
        ):
            return SPRINT
        return RUN

    def _keep_post(self, runner: Runner, order: Order) -> None:
        token = runner.token
        if token.cell == order.post:
            order.arrived = True
        else:
            runner.urge = IDLE if order.arrived else SENT
            self._travel(runner, order.post, order.gait)
        if not token.moving:
            self._act_freely(runner)
            if token.cell == order.post and self.board.near(token.cell, 1 - token.side, 1):
                runner.urge = ENGAGED

    def _pursue(self, runner: Runner, order: Order, target: Token) -> None:
        actor, action = runner.actor, order.action
        if action is None or not (order.once or usable(actor, action)):
            action = self.weapon(actor, target.actor)
        if action is None or not usable(actor, action) or not self._suits(actor, action, target):
            runner.order = order.then
        elif not self.board.can_reach(actor, action, target.actor):
            runner.urge = SENT
            self._travel(runner, target.cell, order.gait)
            if not runner.token.moving and not order.once:
                self._act_freely(runner)  # Whoever bars its way will do for now.
        else:
            runner.urge = ENGAGED if action.range == "melee" else SHOOTING
            if runner.ready <= self.tick:
                turn = self._look(runner)
                turn.choose(action, target.actor)
                confuse(turn)
                if order.once:
                    runner.order = order.then
                self._perform(runner, turn, action)

    def _suits(self, actor: Actor, action: Action, target: Token) -> bool:
        """Whether an action could be aimed at a target, were it near enough."""
        turn, other = self._turn, target.actor
        friendly = target.side == actor.side
        turn.actor = actor
        turn.foes = [other] if other.standing and not friendly else []
        turn.allies = [other] if other.standing and friendly else []
        turn.fallen = [other] if friendly and not other.standing else []
        self.resolver.field = None
        suits = other in turn.targets(action)
        self.resolver.field = self.board
        return suits

    def _weapon(self, runner: Runner) -> Action | None:
        if not runner.armed:
            side = 1 - runner.token.side
            if not self._leaders[side].standing:
                actors = self.foes if side else self.party
                self._leaders[side] = next((a for a in actors if a.standing), actors[0])
            runner.weapon, runner.armed = self.weapon(runner.actor, self._leaders[side]), True
        return runner.weapon

    # Acting

    def _act_freely(self, runner: Runner) -> bool:
        """Act if it is time, as its tactic likes. True if it looked, and saw no foe in range."""
        if runner.ready > self.tick:
            return False
        turn = self._look(runner)
        decide(turn)
        if turn.action is not None:
            self._perform(runner, turn, turn.action)
        return not turn.foes

    def _look(self, runner: Runner) -> Turn:
        """A turn that holds only those whom the actor could touch, however large the battle."""
        turn, board, actor, token = self._turn, self.board, runner.actor, runner.token
        far, friendly, most = 0, 0, TARGETS_WEIGHED
        for action in actor.actions:
            if action.hostile:
                far = max(far, board.distance(actor, action))
            elif action.target != "self":
                friendly = max(friendly, board.distance(actor, action))
            most = max(most, action.targets or MAX_COMBATANTS)
        if actor.read(slots.CONFUSED) > 0 or actor.tactic in self.ruleset.tactics:
            far = friendly = max(far, friendly)
        turn.actor, turn.round, turn.fallen = actor, self.round, self._fallen[token.side]
        turn.foes = [each.actor for each in board.in_sight(token.cell, 1 - token.side, far, most)]
        turn.allies = [actor]
        if friendly:
            allies = board.in_sight(token.cell, token.side, friendly, most)
            turn.allies = [each.actor for each in allies]
        return turn

    def _perform(self, runner: Runner, turn: Turn, action: Action) -> None:
        actor, resolver, board = runner.actor, self.resolver, self.board
        targets = turn.spread(action, turn.target)
        self._tell_of_steps(runner)
        for target in targets:
            self._tell_of_steps(self._runner(target))
        resolver.perform(actor, action, targets, turn.foes, turn.confused)
        wait = TICKS_A_ROUND * actor.read(self._cooldown) * action.cooldown
        runner.ready = self.tick + max(1, (wait + 5000) // 10_000)
        runner.armed = runner.armed and action.free
        if resolver.upheaval:
            resolver.upheaval = False
            for each in [actor, *targets, *turn.foes]:
                self._review(board.token(each))
            self._judge()

    # Moving

    def _travel(self, runner: Runner, goal: int, gait: int) -> None:
        if runner.actor.can_move:
            flow = self.routes.toward(runner.token, goal)
            self._take_step(runner, step_along(self.board, self._runners, runner, flow), gait)

    def _take_step(self, runner: Runner, cell: int, gait: int) -> None:
        token, actor = runner.token, runner.actor
        if gait == SPRINT and actor.pool("stamina") < 1:
            gait = RUN
        while gait > WALK and actor.read(self._speeds[gait]) <= 0:
            gait -= 1
        speed = actor.read(self._speeds[gait])
        if not cell or speed <= 0:
            return
        if gait == SPRINT:
            actor.set_pool("stamina", actor.pool("stamina") - 1)
            runner.winded, runner.rested = runner.winded + 1, False
        # A step that follows another begins where that one ended, though it fell between ticks.
        now = self.tick * MOMENTS
        start = max(now - MOMENTS, runner.arrives)
        effort = self.map.between(token.cell, cell) * self.map.toll[cell]
        end = start + max(QUICKEST_STEP, effort * TICKS_A_ROUND * MOMENTS // (STRAIGHT * speed))
        other = self.board.occupant[cell]
        if other is not None:
            self._set_off(self._runners[other.number], token.cell, WALK, start, end)
        self._set_off(runner, cell, gait, start, end)
        self.board.move(token, cell)
        call_next(self.board, self._runners, runner.origin, self.tick + 1)

    def _set_off(self, runner: Runner, cell: int, gait: int, start: int, end: int) -> None:
        if gait != runner.gait:
            self._tell_of_steps(runner)
        runner.origin, runner.gait, runner.token.moving = runner.token.cell, gait, True
        runner.departed, runner.arrives, runner.wakes = start, end, -(-end // MOMENTS)
        runner.wants = 0
        runner.trail.append(cell)

    def _arrive(self, runner: Runner) -> bool:
        """False if a trap has felled it."""
        token = runner.token
        token.moving = False
        if token.cell in self.map.traps:
            self._tell_of_steps(runner)
            self._spring_trap(token)
            self._review(token)
            self._judge()
        return token.present

    def _tell_of_steps(self, runner: Runner) -> None:
        """One event tells of a whole dash, so that the log is not all footsteps."""
        if len(runner.trail) > 1:
            self._report_move(runner.token, runner.trail, GAITS[runner.gait])
            runner.trail = [runner.trail[-1]]
