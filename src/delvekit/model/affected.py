"""The fast-changing half of an actor: its pools and its effects."""

from __future__ import annotations

from typing import Final

from delvekit.dice import Rolls, SeededRolls
from delvekit.errors import unknown
from delvekit.model.effect import DURATIONS, AppliedEffect, Duration, Effect
from delvekit.model.ruleset import Ruleset
from delvekit.stats import Bearer, Grant, Sheet, Traits, World, immune_to_condition, slots
from delvekit.stats.sheet import Profile

WHILE_EQUIPPED: Final = Duration("equipped")
SETTLING_PASSES: Final = 4
UNTIL_THE_FIGHT_ENDS: Final = Duration("fight")


class Affected(Bearer):
    __slots__ = (
        "effects",
        "effects_applied",
        "governed",
        "maxima",
        "own_sheet",
        "pools",
        "profile",
        "restless",
        "ruleset",
        "seed",
        "watched",
    )

    def __init__(self, ruleset: Ruleset, sheet: Sheet, traits: Traits, world: World) -> None:
        super().__init__(sheet, traits, world)
        self.ruleset = ruleset
        self.own_sheet = sheet  # without effects
        self.effects: list[AppliedEffect] = []
        self.effects_applied = 0
        self.seed = 0  # for what must be rolled when nobody has passed any rolls
        self.pools: tuple[int, ...] = ()  # as in `ruleset.pools`
        self.watched = False  # some effect is skipped, or ends on use
        self.governed = True  # it may have auto effects
        self.profile: Profile | None = None
        self.maxima: object = None  # what its pools were last clamped to
        self.restless = False  # its maximums or auto effects may change with its HP

    def pool(self, name: str) -> int:
        """A pool's current value."""
        return self.hp if name == "hp" else self.pools[self._pool_place(name)]

    def pool_maximum(self, name: str) -> int:
        if name == "hp":
            return self.max_hp
        return max(0, self.read(self.ruleset.pools[self._pool_place(name)].maximum))

    def set_pool(self, name: str, value: int) -> None:
        """Set a pool, within 0 and its maximum."""
        value = max(0, min(value, self.pool_maximum(name)))
        if name == "hp":
            self.hp = value
        else:
            place = self._pool_place(name)
            self.pools = (*self.pools[:place], value, *self.pools[place + 1 :])
        if self.restless:
            self.settle()

    def put_back(self, hp: int, pools: tuple[int, ...]) -> None:
        """Give every pool an earlier value, as far as its present maximum allows."""
        self.hp, self.pools, self.maxima = hp, pools, None
        self.settle()

    def _pool_place(self, name: str) -> int:
        if name not in self.ruleset.pool_places:
            raise unknown("pool", name, self.ruleset.vocabulary.pools)
        return self.ruleset.pool_places[name]

    def receive(
        self,
        effect: Effect,
        duration: Duration,
        user: Bearer | None,
        rolls: Rolls | None,
        stacks: int = 1,
        targets: tuple[int, ...] = (),
        clock: str = "bearer",
    ) -> AppliedEffect | None:
        """Take on an effect, or a repeat of one. None means that it is immune."""
        marks = self.marks(user) if self.sheet.has_immunities else self.sheet.sure_marks
        if self.watched:
            self._call_on_immunity(effect.immunity, user)
        if effect.immunity in marks:
            return None
        if duration.kind == "equipped":  # Only an auto effect has something to be equipped by.
            duration = UNTIL_THE_FIGHT_ENDS
        applied: AppliedEffect | None = None
        if not effect.plain:
            effect = effect.filled(user or self)
        for present in self.effects:
            if present.is_repeated_by(effect, targets):
                applied = present
                break
        if applied is not None:
            self._repeat(applied, effect, duration, stacks, clock)
        else:
            for condition in effect.conditions if self.watched else ():
                self._call_on_immunity(immune_to_condition(condition), user)
            applied = self._new(effect, duration, marks, rolls)
            if applied is None:
                return None
            applied.stacks = min(stacks, effect.max_stacks) if effect.repeat == "stack" else 1
            applied.targets, applied.clock = targets, clock
            if targets or applied.stacks > 1:
                applied.compile(self.ruleset.vocabulary)
            self.effects.append(applied)
            self.settle()
        if effect.repeat != "ignore" or applied.source == 0:
            applied.source = 0 if user is None else user.id
        return applied

    def _call_on_immunity(self, immunity: str, user: Bearer | None) -> None:
        """Note the use of an effect that gives it, where that is skipped or ends on use."""
        watches = {each.number: each.watch for each in self.effects if each.watch is not None}
        givers = [
            bonus.effect
            for bonus in self.sheet.stacks[slots.MARKS].bonuses
            if bonus.subject == immunity
            and all(gate.cause == "skip" or gate.holds(self, user) for gate in bonus.gates)
        ]
        if any(number not in watches for number in givers):
            return  # It is immune in any case.
        active = [number for number in givers if not watches[number].skipping]
        for number in active[:1] if active else givers:  # One is enough to keep it out.
            watches[number].used = True

    def _new(
        self, effect: Effect, duration: Duration, marks: set[str], rolls: Rolls | None
    ) -> AppliedEffect | None:
        applied = AppliedEffect(effect, self.effects_applied + 1, duration)
        if effect.conditions:
            applied.stripped = tuple(
                c for c in effect.conditions if immune_to_condition(c) in marks
            )
        if not effect.plain or applied.stripped:
            applied.rolled = effect.carrier.roll(rolls or SeededRolls(self.seed, applied.number))
            applied.compile(self.ruleset.vocabulary)
            if applied.stripped and not _does_anything(applied.grant):
                return None
        self.effects_applied += 1
        return applied

    def _repeat(
        self, applied: AppliedEffect, effect: Effect, duration: Duration, stacks: int, clock: str
    ) -> None:
        if effect.repeat == "ignore" or applied.until == "equipped":
            return
        if effect.repeat == "extend" and duration.kind == applied.until:
            applied.left += duration.amount
        elif clock != "bearer" or _outlasts(duration, applied):
            # What a GM types is meant; a rule never cuts an effect short.
            applied.until, applied.left, applied.clock = duration.kind, duration.amount, clock
            applied.counting, applied.elapsed = False, 0
        if effect.repeat == "stack" or applied.effect is not effect:
            if effect.repeat == "stack":
                applied.stacks = min(applied.stacks + stacks, effect.max_stacks)
            applied.effect = effect  # Its ability tags may have been filled in from someone else.
            self.revise(applied)

    def revise(self, applied: AppliedEffect) -> None:
        """Take account of a change to an applied effect's fields."""
        applied.compile(self.ruleset.vocabulary)
        self.settle()

    def remove(self, applied: AppliedEffect) -> None:
        """End an effect. An auto effect comes straight back."""
        if applied in self.effects:
            # A new list, since whoever ends it may be going through the old one.
            self.effects = self.effects.copy()
            self.effects.remove(applied)
            self.settle()

    def settle(self) -> None:
        """Bring the sheet, the auto effects and the pools up to date with everything else."""
        passes, before = 0, -1
        # Auto effects may follow health, and health may follow them. A pack that sets the two
        # against each other is not followed for ever.
        while self.max_hp != before and passes < SETTLING_PASSES:
            passes, before = passes + 1, self.max_hp
            self._resheet()
            if self.sheet.governs_effects or self.governed:
                self._govern_effects()
            maxima = self.sheet.maxima
            if maxima is None or maxima != self.maxima or self.hp > self.max_hp:
                self._clamp_pools()
        self.profile = self.sheet.profile(self.traits, self.world)

    def _clamp_pools(self) -> None:
        """A falling maximum clamps its pool and never kills; a rising one does not heal."""
        sheet = self.sheet
        unused = [e.watch for e in self.effects if e.watch is not None and not e.watch.used]
        self.max_hp = max(1, self.read(slots.MAX_HP))
        self.hp = min(self.hp, self.max_hp)
        tops = [max(0, self.read(pool.maximum)) for pool in self.ruleset.pools]
        for watch in unused:  # Keeping a maximum up is no use of an effect.
            watch.used = False
        self.pools = tuple([min(pair) for pair in zip(self.pools, tops, strict=True)])
        steady = (
            all(sheet.stacks[pool.maximum].steady for pool in sheet.vocabulary.pools.values())
            and sheet.stacks[slots.AUTO_EFFECTS].ungated
            and not (sheet.governs_effects and sheet.gated_marks)
        )
        self.restless = not steady
        self.maxima = sheet.maxima = [self.max_hp, *tops] if steady else None

    def _resheet(self) -> None:
        sheet = self.own_sheet
        personal: list[Grant] | None = None
        self.watched = False
        # In one order, so that the same effects lead to the same remembered sheet.
        for applied in sorted(self.effects, key=_name) if len(self.effects) > 1 else self.effects:
            if applied.grant.shared:
                sheet = sheet.plus(applied.grant)
            else:
                personal = personal or []
                personal.append(applied.grant)
                self.watched = self.watched or applied.watch is not None
        self.sheet = sheet if personal is None else sheet.plus_personal(personal, self.sheet)

    def _govern_effects(self) -> None:
        """Add auto effects and strip removed ones, from scratch, so that none keeps itself on."""
        kept = {each.effect.id: each for each in self.effects if each.until == "equipped"}
        others = [each for each in self.effects if each.until != "equipped"]
        banned: set[str] = set()
        while True:
            self.effects = [each for each in others if each.effect.id not in banned]
            self._resheet()
            while self._add_auto_effect(kept, banned):
                self._resheet()
            marks = self.marks()
            removed = {each.effect.id for each in self.effects if each.effect.immunity in marks}
            if not removed:
                self.governed = self.sheet.governs_effects
                return
            banned |= removed

    def _add_auto_effect(self, kept: dict[str, AppliedEffect], banned: set[str]) -> bool:
        present = {applied.effect.id for applied in self.effects}
        marks = self.marks()
        for id in sorted({bonus.subject for bonus in self.listed(slots.AUTO_EFFECTS)}):
            effect = self.ruleset.library.effects[id]
            if id in present or id in banned or effect.immunity in marks:
                continue
            applied = kept.get(id) or self._new(effect.filled(self), WHILE_EQUIPPED, marks, None)
            if applied is not None:
                kept[id] = applied
                self.effects.append(applied)
                return True
        return False


def _name(applied: AppliedEffect) -> str:
    return applied.effect.name


def _outlasts(duration: Duration, applied: AppliedEffect) -> bool:
    if duration.kind == applied.until:
        return duration.amount >= applied.left - (1 if applied.counting else 0)
    return DURATIONS.index(duration.kind) > DURATIONS.index(applied.until)


def _does_anything(grant: Grant) -> bool:
    return any(not bonus.subject.startswith("custom:") for bonus in grant.bonuses)
