"""A living instance of a creature."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from delvekit.dice import Rolls, SeededRolls
from delvekit.dice.expression import divide
from delvekit.errors import DelvekitError, Refusal, unknown
from delvekit.model.action import Action
from delvekit.model.affected import Affected
from delvekit.model.build import Build
from delvekit.model.definitions import CharacterClass, Creature, Passive
from delvekit.model.effect import AppliedEffect, Duration, Effect
from delvekit.model.explain import explain
from delvekit.model.item import Inventory, Item, Purse
from delvekit.stats import Breakdown, RandomSet, Sheet, StatusBonus, Traits, World, slots
from delvekit.stats.gates import whole_words

PARTY: Final = 0
FOES: Final = 1


class Actor(Affected):
    """A creature in play. Get one from `Pack.spawn`."""

    __slots__ = (
        "actions",
        "belongings",
        "build",
        "character",
        "experience",
        "fled",
        "has_stolen",
        "nonlethal",
        "remains",
        "side",
        "spent",
        "tactic",
        "temporary_hp",
        "wallet",
    )

    def __init__(
        self, build: Build, sheet: Sheet, actions: list[Action], traits: Traits, world: World
    ) -> None:
        super().__init__(build.creature.ruleset, sheet, traits, world)
        self.build = build
        self.actions = actions  # shared between copies, so replaced and never altered
        self.tactic = build.creature.tactic
        self.side = PARTY
        self.character = False  # only characters have a soul to lose, and take permanent wounds
        self.remains = "dead"  # or "ashes", or "lost": what it is at 0 HP
        self.fled = False
        self.has_stolen = False  # in this fight, so that a thief knows when to run
        self.temporary_hp = 0
        self.nonlethal = 0
        self.experience = 0
        self.spent: dict[str, int] | None = None  # uses, by `Action.charges`
        self.belongings: Inventory | None = None
        self.wallet: Purse | None = None

    def copy(self) -> Actor:
        """A twin, for previews and trials: what happens to one does not touch the other."""
        twin = self.double()
        if self.watched:
            for applied in twin.effects:
                if applied.watch is not None:
                    applied.compile(self.ruleset.vocabulary)
            twin.settle()
        return twin

    def double(self, earlier: Actor | None = None) -> Actor:
        """A twin to compare it with or to take its place, which must not be in play beside it.

        One that will never be in play may share its unchanged effects with an `earlier` double.
        """
        twin = Actor(self.build, self.own_sheet, self.actions, self.traits, self.world)
        twin.id, twin.side, twin.seed, twin.tactic = self.id, self.side, self.seed, self.tactic
        twin.hp, twin.max_hp, twin.pools = self.hp, self.max_hp, self.pools
        twin.temporary_hp, twin.nonlethal = self.temporary_hp, self.nonlethal
        twin.character, twin.remains, twin.fled = self.character, self.remains, self.fled
        twin.experience, twin.effects_applied = self.experience, self.effects_applied
        twin.sheet, twin.restless, twin.has_stolen = self.sheet, self.restless, self.has_stolen
        twin.governed, twin.profile, twin.maxima = self.governed, self.profile, self.maxima
        if self.spent is not None:
            twin.spent = self.spent.copy()
        if self.belongings is not None:
            twin.belongings = Inventory(twin, [item.copy() for item in self.belongings.items])
        if self.wallet is not None:
            twin.wallet = Purse(self.wallet.gold)
        if self.effects:
            known = {} if earlier is None else {each.number: each for each in earlier.effects}
            twin.effects = [each.double(known.get(each.number)) for each in self.effects]
            twin.watched = self.watched
        return twin

    def is_like(self, twin: Actor) -> bool:
        """Whether nothing has parted it from its twin but damage, healing and time left on effects.

        It may say no of twins that were changed, and changed back.
        """
        if len(self.effects) != len(twin.effects):
            return False
        for place, applied in enumerate(self.effects):
            if not applied.is_like(twin.effects[place]):
                return False
        return self.effects_applied == twin.effects_applied and self.is_built_like(twin)

    def is_built_like(self, twin: Actor) -> bool:
        """`is_like`, whatever effects the two have."""
        return (
            self.build is twin.build
            and self.traits is twin.traits
            and self.id == twin.id
            and self.side == twin.side
            and self.seed == twin.seed
            and self.tactic == twin.tactic
            and self.character == twin.character
            and self.max_hp == twin.max_hp
            and self.pools == twin.pools
            and self.spent == twin.spent
            and self.experience == twin.experience
            and self.remains == twin.remains
            and self.fled == twin.fled
            and self.has_stolen == twin.has_stolen
            and self._possessions() == twin._possessions()
        )

    def _possessions(self) -> tuple[object, object]:
        items = self.belongings and [item.particulars() for item in self.belongings.items]
        return items, self.wallet and self.wallet.gold

    # What it is

    @property
    def name(self) -> str:
        return self.traits.name

    def rename(self, name: str) -> None:
        self.traits = self.traits.named(name)
        self.settle()

    @property
    def creature(self) -> Creature:
        return self.build.creature

    @property
    def standing(self) -> bool:
        """Still in the fight: not dead, knocked out by nonlethal damage, or fled."""
        return self.hp > self.nonlethal and not self.fled

    @property
    def life(self) -> str:
        """One of "alive", "dead", "ashes" and "lost"."""
        return "alive" if self.hp > 0 else self.remains

    @property
    def can_act(self) -> bool:
        return self.standing and self.read(slots.HELPLESS) <= 0

    @property
    def can_move(self) -> bool:
        return self.can_act and self.read(slots.ROOTED) <= 0

    def stat(self, name: str, against: Actor | None = None) -> int:
        """A stat's value, or a pool's current one."""
        if name in self.ruleset.vocabulary.pools:
            return self.pool(name)
        return self.explain(name, against).value

    def explain(self, stat: str, against: Actor | None = None) -> Breakdown:
        """Where a stat's value comes from, and which bonuses did not count and why."""
        return explain(self, stat, against)

    def action(self, id: str | None = None) -> Action:
        """One of its actions, by its id or else its name. By default, the first."""
        for action in self.actions:
            if id is None or action.id == id:
                return action
        for action in self.actions:
            if whole_words(action.name) == whole_words(id or ""):
                return action
        if id is None:
            raise DelvekitError(f"{self.name} has no action. Give it one under `actions`.")
        raise unknown(f"action of {self.name} called", id, [action.id for action in self.actions])

    def uses_left(self, action: Action) -> int | None:
        """None where there is no limit."""
        if not action.uses:
            return None
        spent = 0 if self.spent is None else self.spent.get(action.charges, 0)
        return max(0, action.uses - spent)

    def restore(self) -> None:
        """Fill every pool and give back every use."""
        self.nonlethal, self.spent = 0, None
        for _ in range(2):  # Being healed may itself raise a maximum.
            for pool in self.ruleset.vocabulary.pools:
                self.set_pool(pool, self.pool_maximum(pool))

    # Effects

    def apply(
        self,
        effect: str | Effect,
        *,
        rounds: int | None = None,
        source: Actor | None = None,
        rolls: Rolls | None = None,
    ) -> AppliedEffect | None:
        """Apply an effect, given as a label or by its id in the pack. None means it is immune."""
        if rounds is not None and rounds < 1:
            raise DelvekitError(f"An effect cannot last {rounds} rounds. Leave `rounds` out.")
        if isinstance(effect, str):
            known = self.ruleset.library.effects.get(effect)
            effect = known or self.ruleset.typed_effect(effect)
        duration = effect.duration if rounds is None else Duration("rounds", rounds)
        return self.receive(effect, duration, source, rolls)

    # Belongings

    @property
    def inventory(self) -> Inventory:
        if self.belongings is None:
            self.belongings = Inventory(self, [])
        return self.belongings

    @property
    def purse(self) -> Purse:
        if self.wallet is None:
            self.wallet = Purse()
        return self.wallet

    @property
    def equipment(self) -> dict[str, Item]:
        """What it wears, by slot."""
        worn = self.build.equipment
        if any(item.wearer is not self for item in worn.values()):
            # A twin shares what its original wears until someone asks for it.
            worn = {slot: item.copy() for slot, item in worn.items()}
            for item in worn.values():
                item.wearer = self
            self.build = replace(self.build, equipment=worn)
        return dict(worn)

    def suits(self, item: Item) -> bool:
        """Whether it is the kind of thing that this actor could equip."""
        wanted = item.type.classes
        return bool(item.type.slot) and (
            not wanted or any(c.id in wanted for c in self.build.levels)
        )

    def why_not_equip(self, item: Item) -> Refusal | None:
        if not self.suits(item):
            return Refusal("cannot-equip", f"{self.name} cannot equip {item.name}.")
        if item.wearer is not None:
            return Refusal("already-worn", f"{item.wearer.name} already wears that {item.name}.")
        worn = self.equipment.get(item.type.slot)
        return None if worn is None else self.why_not_unequip(worn, item in self.inventory.items)

    def why_not_unequip(self, item: Item, swapping: bool = False) -> Refusal | None:
        if item not in self.equipment.values():
            return Refusal("not-worn", f"{self.name} is not wearing {item.name}.")
        if item.cursed:
            return Refusal("cursed", f"{item.name} is cursed, and stays on until it is uncursed.")
        if not swapping and not self.inventory.can_add(item):
            return Refusal("inventory-full", f"{self.name} has no room for {item.name}.")
        return None

    def equip(self, item: Item) -> None:
        """Put an item on. What was in its slot goes into the inventory."""
        refusal = self.why_not_equip(item)
        if refusal is not None:
            raise refusal
        if item in self.inventory.items:
            self.inventory.take(item)
        worn = self.equipment.get(item.type.slot)
        if worn is not None:
            self._stow(worn)
        item.wearer = self
        self.rebuild(replace(self.build, equipment={**self.build.equipment, item.type.slot: item}))

    def unequip(self, item: Item) -> None:
        """Take an item off, into the inventory."""
        refusal = self.why_not_unequip(item)
        if refusal is not None:
            raise refusal
        self._stow(item)
        rest = {slot: worn for slot, worn in self.build.equipment.items() if worn is not item}
        self.rebuild(replace(self.build, equipment=rest))

    def _stow(self, item: Item) -> None:
        item.wearer = None
        self.inventory.items.append(item)

    # Growth

    def rebuild(self, build: Build | None = None) -> None:
        """Take on a changed build."""
        self.build = build or self.build
        self.own_sheet = self.build.sheet(self.traits, self.world)
        self.actions = self.build.actions()
        self.settle()

    def base(self, stat: str) -> int:
        """A stat before any bonus."""
        return int(self.trace(self.ruleset.vocabulary.place(stat)).base)

    def set_base(self, stat: str, value: int) -> None:
        self.ruleset.vocabulary.place(stat)
        self.rebuild(replace(self.build, bases={**self.build.bases, stat: value}))

    def level_up(self, taken: CharacterClass, rolls: Rolls | None = None) -> None:
        """Gain a level in a class."""
        levels = dict(self.build.levels)
        levels[taken] = levels.pop(taken, 0) + 1
        bases = {**self.build.bases, "level": self.base("level") + 1}
        self._grow(replace(self.build, levels=levels, bases=bases), rolls)

    def learn(self, passive: Passive, rolls: Rolls | None = None) -> None:
        """Gain a passive ability."""
        self._grow(replace(self.build, learnt=(*self.build.learnt, passive)), rolls)

    def _grow(self, build: Build, rolls: Rolls | None) -> None:
        rolls = rolls or SeededRolls(self.seed, -len(build.carriers()))
        self.rebuild(replace(build, rolled=build.roll_new(rolls)))

    def add_random_bonus(
        self, bonuses: RandomSet, rolls: Rolls, to: str | AppliedEffect = "creature"
    ) -> list[StatusBonus]:
        """Roll more bonuses onto itself, a "class:<id>", a "passive:<id>" or one of its effects."""
        if isinstance(to, str) and to not in self.build.carriers():
            raise unknown(f"part of {self.name} called", to, self.build.carriers())
        added = bonuses.roll(rolls)
        if isinstance(to, str):
            rolled = {**self.build.rolled, to: (*self.build.rolled.get(to, ()), *added)}
            self.rebuild(replace(self.build, rolled=rolled))
        else:
            to.rolled += tuple(added)
            self.revise(to)
        return added

    @property
    def permanent_wounds(self) -> int:
        return self.build.permanent_wounds

    def set_permanent_wounds(self, count: int) -> None:
        self.rebuild(replace(self.build, permanent_wounds=max(0, count)))

    def gain_experience(self, amount: int) -> int:
        """Gain experience, scaled by its Experience Factor, and return how much that was."""
        gained = divide(amount * self.read(slots.EXPERIENCE_FACTOR), 100)
        self.experience += gained
        return gained

    def __repr__(self) -> str:
        return f"<Actor {self.name} {self.hp}/{self.max_hp} HP>"
