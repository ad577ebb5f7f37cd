"""One attack, told in full, and its exact odds. Both go through the resolver."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from delvekit.combat import events
from delvekit.combat.events import Event
from delvekit.combat.field import Field
from delvekit.combat.hit import MISS, land
from delvekit.combat.resolver import Resolver, usable, why_not
from delvekit.combat.scene import Scene
from delvekit.combat.terms import Terms
from delvekit.dice import AverageRolls, GivenRolls, Rolls, enumerate_rolls, rolls_from
from delvekit.errors import DelvekitError, Refusal
from delvekit.model import Action, Actor


@dataclass(frozen=True)
class GainedEffect:
    name: str
    rounds: int | None  # None if it does not last in rounds


@dataclass(frozen=True)
class AttackResult:
    """What an action did to its target, over all of its strikes. `needs` is for the first."""

    needs: int | None  # None if it was automatic
    hit: bool
    wounds: dict[str, int]
    hp_lost: int
    effects: list[GainedEffect]
    events: list[Event]


@dataclass(frozen=True)
class Odds:
    """One strike. `hit` is the chance that it lands unblocked; `hp_lost` is not capped by HP.

    `fells` is the chance that it leaves the target dead or knocked out.
    """

    hit: Fraction
    hp_lost: dict[int, Fraction]
    fells: Fraction

    @property
    def mean(self) -> Fraction:
        """The HP that the strike is expected to cost."""
        return sum((lost * chance for lost, chance in self.hp_lost.items()), Fraction(0))


def attack(
    attacker: Actor,
    target: Actor,
    action: Action | str | None = None,
    *,
    seed: int | None = None,
    rolls: Rolls | Iterable[int] | None = None,
) -> AttackResult:
    """Carry out one action, by default the first. `rolls` may be a list, each as thrown."""
    chosen = _chosen(attacker, target, action)
    aimed = attacker if chosen.target == "self" else target
    insist(attacker, chosen, aimed)
    if attacker is not target and (attacker.id == target.id or not (attacker.id and target.id)):
        attacker.id = attacker.id or target.id + 1
        target.id = attacker.id + 1 if target.id in (0, attacker.id) else target.id
    if rolls is None or isinstance(rolls, Rolls):
        source = rolls_from(seed, rolls)
    else:
        given = list(rolls)
        # Try them on twins first, so that a list that is too short changes nothing.
        twin = attacker.copy()
        targets = [twin if aimed is attacker else aimed.copy()]
        Resolver(GivenRolls(given)).perform(twin, chosen, targets)
        source = GivenRolls(given)
    log: list[Event] = []
    Resolver(source, log).perform(attacker, chosen, [aimed])
    return summarise(log, aimed)


def insist(actor: Actor, action: Action, target: Actor) -> None:
    """Refuse an action that the rules do not allow."""
    if not actor.can_act:
        raise Refusal("cannot-act", f"{actor.name} cannot act.")
    if action.hostile and target.hp == 0:
        raise Refusal("bad-target", f"{target.name} is already dead.")
    insist_on_conditionals(actor, action, target)
    refusal = why_not(actor, action)
    if refusal is not None:
        raise refusal


def insist_on_conditionals(actor: Actor, action: Action, target: Actor) -> None:
    if not action.allows(actor, target):
        needs = " and ".join(gate.text for gate in action.gates)
        raise Refusal("bad-target", f'{action.name} needs "{needs}", which does not hold.')


def summarise(log: list[Event], target: Actor) -> AttackResult:
    """What a run of events did to one target."""
    strikes: list[bool] = []
    needs: list[int | None] = []
    wounds: dict[str, int] = defaultdict(int)
    effects: dict[str, GainedEffect] = {}
    lost = 0
    for event in log:
        match event:
            case events.ChanceRolled(what="block", passed=True) if event.actor.id == target.id:
                strikes[-1] = False
            case events.AttackRolled() if event.target.id == target.id:
                strikes.append(event.hit)
                needs.append(event.needs)
            case events.Wounded() if event.target.id == target.id:
                wounds[event.type] += event.wounds
            case events.Hurt(nonlethal=False) if event.target.id == target.id:
                lost += event.amount - event.absorbed
            case events.Healed() if event.target.id == target.id:
                lost -= event.gained if event.dice else event.amount  # Damage is not capped.
            case events.EffectApplied() if event.target.id == target.id:
                rounds = event.left if event.until == "rounds" else None
                effects[event.effect.name] = GainedEffect(event.effect.name, rounds)
    first = needs[0] if needs else None
    hit = any(strikes) or not strikes
    return AttackResult(first, hit, dict(wounds), lost, list(effects.values()), log)


def odds(
    attacker: Actor,
    target: Actor,
    action: Action | str | None = None,
    *,
    field: Field | None = None,
) -> Odds:
    """The exact odds of one strike, by running the resolver down every way that the dice can fall.

    Of a multiattack, that is its first strike. Nothing is changed or used up.
    """
    whole = _chosen(attacker, target, action)
    chosen = _first_strike(attacker, whole, target)
    stand_in = None if field is None else _Cover(field.cover(attacker, chosen, target))

    ready = attacker.copy()
    for paid in dict.fromkeys([whole, chosen]):
        if usable(ready, paid):  # Paying in HP may open a gate.
            Resolver(AverageRolls()).pay(ready, paid)

    def run(rolls: Rolls) -> tuple[bool, int, bool]:
        resolver = Resolver(rolls, None, stand_in)
        resolver.forecast = True
        twin = target.copy()
        return resolver.strike(ready.copy(), twin, chosen), resolver.hp_lost, not twin.standing

    hit = fells = Fraction(0)
    lost: dict[int, Fraction] = defaultdict(Fraction)
    for (landed, amount, down), chance in enumerate_rolls(run).items():
        hit += chance if landed else 0
        fells += chance if down else 0
        lost[amount] += chance
    return Odds(hit, dict(sorted(lost.items())), fells)


def hit_chance(
    attacker: Actor, target: Actor, action: Action, field: Field | None = None
) -> Fraction:
    """`odds(...).hit`, without the cost of the damage's odds."""
    first = _first_strike(attacker, action, target)
    outcomes = enumerate_rolls(
        lambda rolls: land(Scene(rolls, None, field), attacker, target, first, Terms())
    )
    return 1 - outcomes.get(MISS, Fraction(0))


def _chosen(attacker: Actor, target: Actor, action: Action | str | None) -> Action:
    if attacker.ruleset is not target.ruleset:
        raise DelvekitError(f"{target.name} comes from another pack. Spawn both from one.")
    return action if isinstance(action, Action) else attacker.action(action)


def _first_strike(actor: Actor, action: Action, target: Actor) -> Action:
    strikes = [step for step in action.sequence or (action,) if step.hostile]
    if not strikes:
        raise DelvekitError(f"{action.name} is not an attack, so it has no odds. Choose another.")
    taken = [step for step in strikes if step.allows(actor, target) and usable(actor, step)]
    return next((step for step in taken if step.damage), (taken or strikes)[0])


@dataclass(frozen=True)
class _Cover:
    """A field for twins, who have no place on the real one."""

    degree: int

    def can_reach(self, actor: Actor, action: Action, target: Actor) -> bool:
        return True

    def cover(self, actor: Actor, action: Action, target: Actor) -> int:
        return self.degree

    def area(self, actor: Actor, action: Action, target: Actor) -> list[Actor] | None:
        return None
