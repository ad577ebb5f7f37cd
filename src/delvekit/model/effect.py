"""Effects: what they are, and one as it lies on a bearer."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Final

from delvekit.labels import Label
from delvekit.model.carrier import Carrier
from delvekit.stats import (
    ABILITIES,
    Bearer,
    Bonus,
    Grant,
    StatusBonus,
    Vocabulary,
    immune_to_effect,
    slots,
)
from delvekit.stats.gates import Gate, Targets, Watch

# From the shortest-lived to the longest.
DURATIONS: Final = ("rounds", "steps", "fight", "maze", "cured", "equipped")
MAX_STACKS: Final = 1000
REMEMBERED_VARIANTS: Final = 128


@dataclass(frozen=True)
class Duration:
    """One of DURATIONS. Only rounds and steps have an amount. "cured" never runs out."""

    kind: str
    amount: int = 0


@dataclass(eq=False)
class Save:
    """Rolled against `dc` if there is one, and otherwise as the ruleset says, with `challenge`."""

    ability: str
    challenge: int | None = None  # None: the attacker's level
    dc: int | None = None
    halves: bool = False  # success halves the damage, where it would otherwise stop it


class Effect:
    """Shared by all who bear it, so never altered once it is in play."""

    def __init__(
        self,
        id: str,
        carrier: Carrier,
        *,
        duration: Duration | None = None,
        repeat: str = "refresh",
        max_stacks: int = MAX_STACKS,
        ends_on: str = "",
        save_ends: Save | None = None,
        cure: str = "",
        visible: bool = True,
        description: str = "",
    ) -> None:
        """The carrier's source is the effect's name, and it holds one label at most.

        `save_ends` is rolled as each of the bearer's turns ends. `cure` is its cure class.
        """
        self.id = id
        self.name = carrier.source
        self.carrier = carrier
        self.label: Label | None = carrier.labels[0] if carrier.labels else None
        self.duration = duration or Duration("fight")
        self.repeat = repeat  # "refresh", "extend", "stack" or "ignore"
        self.max_stacks = max_stacks
        self.ends_on = ends_on  # "hit", "roll" or "action", if anything
        self.save_ends = save_ends
        self.cure = cure
        self.visible = visible
        self.description = description
        self.variants: dict[object, Grant] = {}  # shared by applications that turn out alike
        self._filled: dict[object, Effect] = {}
        self.relabelled = False  # its label is not the one that the pack gives it
        self.immunity = immune_to_effect(id)
        self.conditions = tuple(
            dict.fromkeys(name for bonus in carrier.grant.bonuses for name in bonus.conditions)
        )
        # Every application of a plain effect is alike, so they all share one grant.
        self.plain = bool(id) and not (carrier.personal or carrier.random or ends_on or not visible)

    @staticmethod
    def of(label: Label) -> Effect:
        """An effect that is only a label, as a GM types it. It never runs out by itself."""
        return Effect("", Carrier(label.name, labels=[label]), duration=Duration("cured"))

    def filled(self, user: Bearer) -> Effect:
        """The same effect, with its label's ability tags filled in from its user."""
        if self.label is None or not self.label.personal:
            return self
        key = (user.level(), *[user.modifier(ability) for ability in ABILITIES])
        if key not in self._filled:
            if len(self._filled) >= REMEMBERED_VARIANTS:
                self._filled.clear()
            self._filled[key] = self.with_label(self.label.filled(user))
        return self._filled[key]

    def with_label(self, label: Label) -> Effect:
        """The same effect under another label."""
        name = self.name if self.id else label.name
        effect = Effect(
            self.id,
            Carrier(name, self.carrier.bonuses, [label], self.carrier.random),
            duration=self.duration,
            repeat=self.repeat,
            max_stacks=self.max_stacks,
            ends_on=self.ends_on,
            save_ends=self.save_ends,
            cure=self.cure,
            visible=self.visible,
            description=self.description,
        )
        effect.relabelled, effect.plain = True, False
        return effect


class AppliedEffect:
    """An effect on a bearer. After changing a field, call the bearer's `revise`."""

    def __init__(self, effect: Effect, number: int, duration: Duration) -> None:
        self.effect = effect
        self.number = number  # unique among its bearer's effects
        self.until = duration.kind
        self.left = duration.amount
        # A round is lost as the "bearer"'s turn ends, or at the "start" or "end" of the source's.
        self.clock = "bearer"
        self.counting = False  # it was there when the bearer's present turn began
        self.elapsed = 0  # in real time, the steps that have passed of its present round
        self.source = 0  # an actor's id; 0 is nobody
        self.targets: tuple[int, ...] = ()
        self.state = "on"  # or "skip" or "off"
        self.visible = effect.visible
        self.ends_on = effect.ends_on
        self.stacks = 1
        self.rolled: tuple[StatusBonus, ...] = ()
        self.stripped: tuple[str, ...] = ()  # conditions that the bearer was immune to
        self.watch: Watch | None = None
        self.grant = effect.carrier.grant

    @property
    def name(self) -> str:
        return self.effect.name

    @property
    def rounds(self) -> int | None:
        """The rounds left, or None if it does not last in rounds."""
        return self.left if self.until == "rounds" else None

    def is_repeated_by(self, effect: Effect, targets: tuple[int, ...]) -> bool:
        """The same id, or else the same canonical label and targets."""
        if effect.id and self.effect.id:
            return effect.id == self.effect.id
        old, new = self.effect.label, effect.label
        if old is None or new is None or not new.canonical:
            return False
        return old.canonical == new.canonical and set(self.targets) == set(targets)

    def compile(self, vocabulary: Vocabulary) -> None:
        """Give it a grant that reflects its fields."""
        watched = self.state == "skip" or (
            self.state == "on" and self.ends_on in ("roll", "action")
        )
        self.watch = Watch(self.state == "skip") if watched else None
        if watched:  # A watch is its bearer's alone.
            self.grant = self._personal_grant(vocabulary)
            return
        variants = self.effect.variants
        in_the_open = self.effect.id and self.visible and self.state == "on" and not self.targets
        particulars = None if in_the_open else (self.number, self.visible, self.state, self.targets)
        key = (self.rolled, self.stripped, self.stacks, particulars)
        grant = variants.get(key)
        if grant is None:
            if len(variants) >= REMEMBERED_VARIANTS:
                variants.clear()
            grant = variants[key] = (
                Grant(self.name, self._bonuses(vocabulary))
                if in_the_open
                else self._personal_grant(vocabulary)
            )
        self.grant = grant

    def _personal_grant(self, vocabulary: Vocabulary) -> Grant:
        bonuses = [self._bind(bonus) for bonus in self._bonuses(vocabulary)]
        return Grant(self.name, bonuses, shared=False)

    def _bonuses(self, vocabulary: Vocabulary) -> list[Bonus]:
        carrier = self.effect.carrier
        bonuses = [
            bonus
            for bonus in [*carrier.grant.bonuses, *carrier.rolled(self.rolled, vocabulary)]
            if not any(name in self.stripped for name in bonus.conditions)
        ]
        stacking = [bonus for bonus in bonuses if bonus.stat not in slots.NAMING]
        return bonuses + stacking * (self.stacks - 1)

    def _bind(self, bonus: Bonus) -> Bonus:
        gates: list[Gate] = list(bonus.gates)
        if self.state == "off":
            gates.insert(0, Gate("Off", "off"))
        if self.targets and bonus.targetable:
            gates.append(Targets(self.targets))
        if self.watch is not None:
            if bonus.stat not in (slots.MARKS, slots.AUTO_EFFECTS):
                gates.append(self.watch)
            elif self.state == "skip":  # Asking about a mark does not use the effect up.
                gates.append(Gate("Skip", "skip"))
        return replace(bonus, gates=tuple(gates), effect=self.number, secret=not self.visible)

    def double(self, earlier: AppliedEffect | None = None) -> AppliedEffect:
        """A twin that shares its watch, until either is compiled again.

        An `earlier` twin is returned if it differs at most in the time that it has left.
        """
        if earlier is not None and earlier.grant is self.grant and self.is_like(earlier):
            return earlier
        twin = AppliedEffect(self.effect, self.number, self.effect.duration)
        twin.until, twin.left, twin.clock = self.until, self.left, self.clock
        twin.counting, twin.source, twin.targets = self.counting, self.source, self.targets
        twin.state, twin.visible, twin.ends_on = self.state, self.visible, self.ends_on
        twin.stacks, twin.rolled, twin.stripped = self.stacks, self.rolled, self.stripped
        twin.grant, twin.watch, twin.elapsed = self.grant, self.watch, self.elapsed
        return twin

    def is_like(self, twin: AppliedEffect) -> bool:
        """Whether nothing that is stored of the two differs, but the time that they have left."""
        return (
            self.effect is twin.effect
            and self.number == twin.number
            and self.until == twin.until
            and self.clock == twin.clock
            and self.counting == twin.counting
            and self.source == twin.source
            and self.targets == twin.targets
            and self.state == twin.state
            and self.visible == twin.visible
            and self.ends_on == twin.ends_on
            and self.stacks == twin.stacks
            and self.rolled == twin.rolled
            and self.stripped == twin.stripped
        )
