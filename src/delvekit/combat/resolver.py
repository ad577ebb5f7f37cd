"""The one resolver. Play, the tracker, maps, exact odds and simulation all call it."""

from __future__ import annotations

from delvekit.combat import afflictions, events, health, timing
from delvekit.combat.checks import check, saves
from delvekit.combat.damage import Blow
from delvekit.combat.events import Event
from delvekit.combat.field import Field
from delvekit.combat.forecast import foresee_blow, foresee_landing
from delvekit.combat.hit import CRITICAL, MISS, land
from delvekit.combat.ledger import Ledger
from delvekit.combat.scene import Scene, who
from delvekit.combat.shares import Share, reckon, reckon_follow_up, resisted
from delvekit.combat.spoils import steal
from delvekit.combat.terms import Terms, terms
from delvekit.dice import Dice, Rolls
from delvekit.dice.expression import divide
from delvekit.errors import Refusal
from delvekit.model import Action, Actor, AppliedEffect, DamagePart, Duration, Effect, spawn
from delvekit.stats import MELEE, slots


def why_not(actor: Actor, action: Action) -> Refusal | None:
    """What keeps an actor from paying for an action, if anything does."""
    if action.uses and not actor.uses_left(action):
        return Refusal("no-uses", f"{actor.name} has no use of {action.name} left.")
    pool = _short_of(actor, action)
    if not pool:
        return None
    price = f"{action.name} costs {cost(actor, action, pool)} {pool.upper()}"
    return Refusal("cannot-pay", f"{price}, and {actor.name} has {actor.pool(pool)}.")


def usable(actor: Actor, action: Action) -> bool:
    """`why_not(actor, action) is None`, without wording the refusal."""
    return action.free or not (actor.uses_left(action) == 0 or _short_of(actor, action))


def _short_of(actor: Actor, action: Action) -> str:
    for pool in action.cost:
        # Nobody pays with their last HP.
        if actor.pool(pool) < cost(actor, action, pool) + (1 if pool == "hp" else 0):
            return pool
    return ""


def cost(actor: Actor, action: Action, pool: str) -> int:
    """What an action takes from a pool, after the change modifier."""
    loss = actor.read(actor.ruleset.vocabulary.pools[pool].loss)
    return divide(action.cost.get(pool, 0) * loss, 100)


class Resolver(Scene):
    def __init__(
        self,
        rolls: Rolls,
        log: list[Event] | None = None,
        field: Field | None = None,
        ledger: Ledger | None = None,
    ) -> None:
        super().__init__(rolls, log, field, ledger)
        self.blow = Blow(self)
        self.forecast = False  # only the target's losses matter, and they are not capped by its HP

    # Actions

    def perform(
        self,
        actor: Actor,
        action: Action,
        targets: list[Actor],
        others: list[Actor] | None = None,
        confused: bool = False,
    ) -> None:
        """Pay for an action and carry it out. The caller has seen to `why_not` and to reach.

        When a lone target falls between strikes, the rest go to the first of `others` in reach.
        """
        if actor.watched:
            self.involve(actor)
        if self.log is not None:
            aimed = tuple(who(target) for target in targets)
            name, hostile = action.name, action.hostile
            self.emit(events.Acted(who(actor), action.id, name, aimed, hostile, False, confused))
        if not action.free:
            self.pay(actor, action)
        if action.simple and len(targets) == 1 and targets[0].hp > 0:
            self.strike(actor, targets[0], action)
        elif action.flee:
            self.flee(actor, [actor])
        elif action.sequence:
            for step in action.sequence:
                self._step(actor, step, targets, others)
        else:
            self._strike_all(actor, action, targets, others)
        if self.watched:
            self.use_up(True)

    def _step(
        self, actor: Actor, step: Action, targets: list[Actor], others: list[Actor] | None
    ) -> None:
        """One action of a multiattack, which is passed over if it cannot be taken."""
        if not step.hostile:
            targets = [actor]
        elif step.targets != 1 and others is not None:
            more = [o for o in others if o not in targets and self.reaches(actor, step, o)]
            targets = [each for each in targets + more if each.standing]
            targets = targets[: step.targets or len(targets)]
        if step.gates:
            targets = [target for target in targets if step.allows(actor, target)]
        if targets and actor.can_act and usable(actor, step):
            self.pay(actor, step)
            self._strike_all(actor, step, targets, others)

    def pay(self, actor: Actor, action: Action) -> None:
        for pool, amount in action.cost.items():
            health.change(self, actor, pool, -amount, "cost", None)
        if action.uses:
            spent = actor.spent = actor.spent or {}
            spent[action.charges] = spent.get(action.charges, 0) + 1

    def _strike_all(
        self, actor: Actor, action: Action, targets: list[Actor], others: list[Actor] | None
    ) -> None:
        for aimed in targets:
            target: Actor | None = aimed
            for _ in range(action.strikes):
                if not action.hostile:
                    self._aid(actor, aimed, action)
                    continue
                if target is not None and not target.standing:
                    if others is not None and len(targets) == 1:
                        target = self._next_target(actor, action, others)
                    elif target.hp == 0 or target.fled:
                        target = None
                if target is not None and actor.can_act:
                    self.strike(actor, target, action)

    def _next_target(self, actor: Actor, action: Action, others: list[Actor]) -> Actor | None:
        for other in others:
            if (
                other.standing
                and self.reaches(actor, action, other)
                and action.allows(actor, other)
            ):
                return other
        return None

    def reaches(self, actor: Actor, action: Action, target: Actor) -> bool:
        return self.field is None or self.field.can_reach(actor, action, target)

    def strike(self, attacker: Actor, target: Actor, action: Action, counter: bool = False) -> bool:
        """One strike, from the to-hit roll to the counter. True if it landed."""
        self.attacks += 1
        if target.watched or attacker.watched:
            self.involve(attacker)
            self.involve(target)
        known = terms(attacker, action, target, self.log is not None)
        if self.forecast:
            outcome = foresee_landing(self, attacker, target, action)
        else:
            outcome = land(self, attacker, target, action, known)
        landed = outcome != MISS
        if self.ledger is not None:
            self.ledger.strike(attacker, landed)
        if landed:
            self._hit(attacker, target, action, known, outcome == CRITICAL)
            if self.forecast:
                return True
            if action.use_defence_effects:
                afflictions.pass_on(self, target, slots.DEFENCE_EFFECTS, attacker, action.words)
            if action.steals and attacker.hp > 0:
                steal(self, attacker, target, action)
        if target.sheet.may_counter and action.words == MELEE and not (counter or self.forecast):
            self._counter(target, attacker)
        return landed

    def _hit(
        self, attacker: Actor, target: Actor, action: Action, known: Terms, critical: bool
    ) -> None:
        saved = action.save is not None and saves(self, target, action.save, attacker)
        if not saved or action.halved_by_save:
            shares = known.shares
            if shares is None:
                shares = known.shares = reckon(self, attacker, target, action)
            self._impact(attacker, target, action, shares, critical, saved, True)
        if action.on_hit:
            self._follow_through(attacker, target, action)
        if critical and target.character:
            health.wound_permanently(self, target, target.ruleset.mortality.wounds_per_critical)

    def _follow_through(self, attacker: Actor, target: Actor, action: Action) -> None:
        for follow_up in action.on_hit:
            if (target.hp > 0 or self.forecast) and follow_up.allows(attacker, target):
                self._follow_up(attacker, target, follow_up)

    def _follow_up(self, user: Actor, target: Actor, action: Action) -> None:
        """What needs no to-hit roll of its own, and gains no damage bonus."""
        saved = action.save is not None and saves(self, target, action.save, user)
        if not saved or action.halved_by_save:
            shares = reckon_follow_up(self, user, target, action)
            self._impact(user, target, action, shares, False, saved, False)

    def _impact(
        self,
        attacker: Actor,
        target: Actor,
        action: Action,
        shares: list[Share],
        critical: bool,
        saved: bool,
        wakes: bool,
    ) -> None:
        blow = self.blow
        if self.forecast:
            foresee_blow(blow, shares, target, critical, saved)
        else:
            blow.roll(shares, attacker, target, action.name, critical, saved)
        health.suffer(self, target, blow.lethal, blow.nonlethal, attacker, True)
        if self.watched:
            self.use_up(False)
        if wakes and target.effects:
            self._wake(target)
        if blow.resolutions:
            for rule, type, wounds in blow.resolutions:
                afflictions.resolve_wounds(self, attacker, target, rule, type, wounds)
        if saved:
            return
        if action.tends:
            self._tend(attacker, target, action)
        for rider in action.effects:
            afflictions.ride(self, attacker, target, rider)
        if action.use_attack_effects:
            afflictions.pass_on(self, attacker, slots.ATTACK_EFFECTS, target, action.words)

    def _aid(self, user: Actor, target: Actor, action: Action) -> None:
        """An action on a friend, which needs no roll."""
        self.involve(target)
        self._follow_up(user, target, action)
        if action.use_defence_effects and target is not user:
            afflictions.pass_on(self, target, slots.DEFENCE_EFFECTS, user, action.words)

    def _tend(self, user: Actor, target: Actor, action: Action) -> None:
        if action.revive:
            health.revive(self, target)
        if target.hp == 0 and (target.character or action.hostile):
            return
        if action.heal is not None:
            health.heal(self, user, target, action.heal)
        for pool, dice in action.restore.items():
            health.change(self, target, pool, dice.roll(self.rolls), "restore", user)
        afflictions.cure(self, target, action.cures, action.removes)

    def _wake(self, target: Actor) -> None:
        """End what ends on being hit."""
        for applied in target.effects:
            if applied.ends_on == "hit" and applied.state != "off":
                self.end_effect(target, applied, "hit")

    def _counter(self, actor: Actor, attacker: Actor) -> None:
        """With its first free melee attack, once. A counter never provokes another."""
        if not (actor.can_act and attacker.standing):
            return
        for action in actor.actions:
            plain = action.free and action.hostile and bool(action.damage) and not action.sequence
            plain = plain and action.words == MELEE and action.allows(actor, attacker)
            if plain and self.reaches(actor, action, attacker):
                if self.stat_chance(actor, "counter", slots.COUNTER_CHANCE, attacker, MELEE):
                    aimed = (who(attacker),)
                    self.emit(events.Acted(who(actor), action.id, action.name, aimed, counter=True))
                    self.strike(actor, attacker, action, True)
                return

    def spring(self, trap: Action, targets: list[Actor]) -> None:
        """A trap, or anything else with no user. It hits automatically."""
        nobody = spawn(targets[0].ruleset.nobody(trap.name), self.rolls) if targets else None
        for target in targets:
            if nobody is not None and target.hp > 0:
                self.involve(target)
                self.emit(events.AttackRolled(who(nobody), who(target), trap.name, hit=True))
                for _ in range(trap.strikes):
                    self._hit(nobody, target, trap, Terms(), False)
        self.use_up(True)

    def flee(self, actor: Actor, with_it: list[Actor]) -> bool:
        """One try at escape, which takes these actors out of the fight."""
        self.involve(actor)
        chance = actor.ruleset.escape_base + self.read(actor, slots.ESCAPE_CHANCE, None, 0)
        breakdown = self.traced
        held = self.read(actor, slots.ROOTED, None, 0) > 0
        escaped = self.chance(actor, "escape", 0 if held else chance, breakdown)
        if escaped:
            self.upheaval = True
            for each in with_it:
                each.fled = True
                self.emit(events.Fled(who(each)))
        self.use_up(True)
        return escaped

    # What a GM or a game does directly

    def hurt(self, target: Actor, parts: tuple[DamagePart, ...], halved: bool = False) -> None:
        """Damage with no attacker, resisted as usual."""
        self.involve(target)
        shares = [resisted(self, None, target, part, 0, []) for part in parts]
        self.blow.roll(shares, None, target, "", False, halved)
        health.suffer(self, target, self.blow.lethal, self.blow.nonlethal, None, True)
        self._wake(target)
        self.use_up(True)

    def heal(self, target: Actor, dice: Dice, healer: Actor | None = None) -> None:
        self.involve(target)
        self.involve(healer or target)
        health.heal(self, healer, target, dice)
        self.use_up(True)

    def revive(self, target: Actor) -> bool:
        return health.revive(self, target)

    def apply(
        self,
        target: Actor,
        effect: Effect,
        duration: Duration | None = None,
        user: Actor | None = None,
    ) -> AppliedEffect | None:
        applied = afflictions.afflict(self, target, effect, duration, user)
        self.use_up(True)
        return applied

    def check(
        self,
        actor: Actor,
        ability: str,
        *,
        save: bool = False,
        challenge: int = 0,
        dc: int | None = None,
        against: Actor | None = None,
    ) -> bool:
        """An ability check, or a save."""
        self.involve(actor)
        passed = check(self, actor, ability, save, challenge, dc, against)
        self.use_up(True)
        return passed

    def initiative(self, actor: Actor) -> int:
        if actor.watched:
            self.involve(actor)
        roll = actor.ruleset.initiative.roll(self.rolls)
        total = roll + self.read(actor, slots.INITIATIVE, None, 0)
        if self.traced is not None and self.log is not None:
            self.emit(events.InitiativeRolled(who(actor), roll, total, self.traced))
        if self.watched:
            self.use_up(True)
        return total

    # Time

    def start_turn(self, actor: Actor) -> bool:
        """Upkeep. True if the actor may then act. Either way, call `end_turn`."""
        if self.ledger is not None:
            self.ledger.turn(actor)
        for applied in actor.effects:
            applied.counting = True
        if actor.sheet.has_upkeep or actor.spent:
            self.upkeep(actor)
        if actor.hp <= actor.nonlethal or actor.fled:
            return False
        if not actor.sheet.may_be_helpless:
            return True
        if self.read(actor, slots.HELPLESS, None, 0) <= 0:
            return True
        if self.traced is not None:
            self.emit(events.TurnLost(who(actor), self.traced))
        return False

    def upkeep(self, actor: Actor) -> None:
        """Ongoing damage, regeneration and recharge, with no change to any duration."""
        if actor.sheet.has_upkeep:
            if actor.watched:
                self.involve(actor)
            timing.ongoing(self, self.blow, actor)
            if self.watched:
                self.use_up(True)
        if actor.spent and actor.hp > 0:
            timing.recharge(self, actor, actor.spent)

    def end_turn(self, actor: Actor) -> None:
        """Effects that a rule applied lose a round, if they were there when the turn began."""
        if actor.watched and actor.sheet.may_be_helpless:
            self._use_up_helplessness(actor)
        for applied in actor.effects:
            if applied.counting:
                applied.counting = False
                by_turns = applied.until == "rounds" and applied.clock == "bearer"
                ended = by_turns and timing.wear(self, actor, applied)
                if not ended and applied.effect.save_ends is not None:
                    timing.shake_off(self, actor, applied)

    def _use_up_helplessness(self, actor: Actor) -> None:
        """What stops a turn, or would have but for a Skip, is used when that turn is over."""
        self.involve(actor)
        actor.read(slots.HELPLESS)
        for applied in actor.effects:
            if applied.watch is not None and not applied.counting:
                applied.watch.used = False
        self.use_up(True)

    def wear(self, actor: Actor, applied: AppliedEffect) -> bool:
        """Take a round or a step off one effect. True if that ended it."""
        return timing.wear(self, actor, applied)

    def shake_off(self, actor: Actor, applied: AppliedEffect) -> None:
        timing.shake_off(self, actor, applied)

    def pass_turn(self, actors: list[Actor], whose: int, clock: str) -> None:
        """The "start" or "end" of the turn of the actor with this id, for the GM's effects."""
        timing.pass_turn(self, actors, whose, clock)

    def step(self, actor: Actor) -> None:
        """One step of a journey wears the effects that last in steps."""
        for applied in [each for each in actor.effects if each.until == "steps"]:
            timing.wear(self, actor, applied)

    def end_effects(self, actor: Actor, durations: tuple[str, ...]) -> None:
        """End every effect with one of these kinds of duration."""
        for applied in [each for each in actor.effects if each.until in durations]:
            self.end_effect(actor, applied, "expired")
