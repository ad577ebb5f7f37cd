"""What an actor can do with a turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from delvekit.dice import Dice
from delvekit.model.effect import Duration, Effect, Save
from delvekit.stats import MELEE, RANGED, Gate, Vocabulary
from delvekit.stats.vocabulary import UNTYPED

if TYPE_CHECKING:
    from delvekit.model.actor import Actor


class DamagePart:
    """Damage of one type, with any tags: `slashing magic 1d8+2`."""

    def __init__(self, vocabulary: Vocabulary, words: Iterable[str], dice: Dice | None) -> None:
        words = list(words)
        self.dice = dice
        self.bits = vocabulary.damage_bits(words)
        kind = vocabulary.damage_type(vocabulary.bits(words))
        self.type = kind.name if kind else words[0] if words else UNTYPED
        self.resistance = vocabulary.place(kind.resistance) if kind and kind.resistance else -1


@dataclass(eq=False)
class WoundResolution:
    """What every `per` wounds of one type do, in place of costing HP. Any of these may be given.

    To lower a stat, name an effect that does so and stacks: it gains a stack for every `per`.
    """

    per: int = 1
    effect: Effect | None = None
    duration: Duration | None = None  # for every `per`, unless it stacks; None: the effect's own
    drain: str = ""  # a pool
    amount: int = 1  # of that pool
    permanent_wounds: int = 0
    function: Callable[[Actor, Actor, int], object] | None = None  # (attacker, target, times)


@dataclass(eq=False)
class Rider:
    """An effect that an action applies when it lands."""

    effect: Effect
    chance: int = 100
    duration: Duration | None = None  # None: the effect's own
    save: Save | None = None
    on_user: bool = False
    gates: tuple[Gate, ...] = ()  # IF asks about the user, IFT about the target


@dataclass(eq=False, kw_only=True, slots=True)
class Action:
    id: str
    name: str
    description: str = ""

    target: str = "foe"  # or "ally", "self" or "fallen"; only a foe has to be hit
    targets: int = 1  # 0: all of them
    gates: tuple[Gate, ...] = ()  # who it may be used on: IF asks about the user, IFT the target
    range: str = "melee"  # or "ranged"
    automatic: bool = False
    attack: int = 0  # added to the attack stat
    save: Save | None = None  # guards the damage and the effects
    strikes: int = 1
    sequence: tuple[Action, ...] = ()  # a multiattack: these, in order, in place of its own strikes
    on_hit: tuple[Action, ...] = ()  # land on the same target with no roll but their own save

    damage: tuple[DamagePart, ...] = ()
    wounds: dict[str, WoundResolution] = field(default_factory=dict)  # by damage type
    effects: tuple[Rider, ...] = ()
    use_attack_effects: bool = False
    use_defence_effects: bool = False

    heal: Dice | None = None
    restore: dict[str, Dice] = field(default_factory=dict)  # other pools
    cures: tuple[str, ...] = ()  # cure classes
    removes: tuple[str, ...] = ()  # effects' ids
    revive: bool = False
    steal: str = ""  # or "gold" or "item"
    steal_chance: int = 0  # added to the thief's stat
    steal_gold: Dice | None = None  # None: all of it
    flee: bool = False

    cost: dict[str, int] = field(default_factory=dict)  # by pool
    uses: int = 0  # 0: no limit
    recharge: int = 0  # once used, it returns when a d6 at the turn's start shows this or more
    shares_uses: str = ""  # actions that name the same thing here spend the same uses

    reach: int = 0  # rows; 0: 1 for melee, 3 for ranged
    distance: int = 0  # cells on a map; 0: the default for its range
    radius: int = 0  # cells around its target on a map
    cooldown: int = 100  # in real time, as a percent of its user's

    # Worked out once, for the attack loop.
    words: int = field(init=False, default=0)
    hostile: bool = field(init=False, default=True)
    charges: str = field(init=False, default="")
    free: bool = field(init=False, default=True)
    tends: bool = field(init=False, default=False)
    simple: bool = field(init=False, default=True)
    halved_by_save: bool = field(init=False, default=False)
    single: bool = field(init=False, default=True)
    steals: bool = field(init=False, default=False)

    def allows(self, user: Actor, target: Actor) -> bool:
        return not self.gates or all(gate.holds(user, target) for gate in self.gates)

    def __post_init__(self) -> None:
        self.words = MELEE if self.range == "melee" else RANGED
        self.hostile = self.target == "foe"
        self.reach = self.reach or (1 if self.range == "melee" else 3)
        self.uses = self.uses or (1 if self.recharge else 0)
        self.charges = self.shares_uses or self.id
        self.free = not (self.cost or self.uses)
        self.tends = bool(
            self.heal is not None or self.restore or self.cures or self.removes or self.revive
        )
        self.steals = bool(self.steal)
        self.single = self.targets == 1 and not self.radius
        self.halved_by_save = self.save is not None and self.save.halves
        once = self.single and self.strikes == 1 and not self.sequence
        self.simple = once and self.hostile and not self.flee
