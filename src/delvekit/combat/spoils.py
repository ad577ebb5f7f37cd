"""What changes hands: stealing, experience and loot."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from delvekit.combat import events
from delvekit.combat.scene import Scene, who
from delvekit.dice import Rolls
from delvekit.model import Action, Actor, Item
from delvekit.stats import slots


def steal(scene: Scene, thief: Actor, target: Actor, action: Action) -> None:
    gold = action.steal == "gold"
    if not (target.purse.gold if gold else target.inventory.items):
        scene.emit(events.Stole(who(thief), who(target)))
        return
    place = slots.CURRENCY_STEAL_CHANCE if gold else slots.ITEM_STEAL_CHANCE
    chance = action.steal_chance + scene.read(thief, place, target, action.words)
    if not scene.chance(thief, "steal", chance, scene.traced):
        return
    thief.has_stolen = True
    if gold:
        amount = target.purse.gold
        if action.steal_gold is not None:
            amount = max(0, min(amount, action.steal_gold.roll(scene.rolls)))
        target.purse.gold -= amount
        thief.purse.gold += amount
        scene.emit(events.Stole(who(thief), who(target), gold=amount))
        return
    stack = target.inventory.items[scene.rolls.pick(len(target.inventory.items))]
    has_room = thief.inventory.can_add(stack.copy(1))
    if has_room:
        thief.inventory.add(target.inventory.take(stack))
    scene.emit(events.Stole(who(thief), who(target), item=stack.name if has_room else ""))


@dataclass
class Spoils:
    experience: list[tuple[Actor, int]]  # what each victor gained
    gold: int
    items: list[Item]


def claim(
    victors: Sequence[Actor], beaten: Sequence[Actor], rolls: Rolls, percent: int = 100
) -> Spoils:
    """Share the experience among the victors who live, and strip those who did not get away."""
    fallen = [actor for actor in beaten if not actor.standing and not actor.fled]
    living = [actor for actor in victors if actor.hp > 0 and not actor.fled]
    share = sum(actor.creature.experience for actor in fallen) * percent // 100
    share //= max(1, len(living))
    spoils = Spoils([(actor, actor.gain_experience(share)) for actor in living], 0, [])
    for actor in fallen:
        spoils.gold += actor.purse.gold
        spoils.items += actor.inventory.items
        actor.purse.gold, actor.inventory.items = 0, []
        dropped = [loot.item for loot in actor.creature.loot if rolls.chance(loot.chance)]
        spoils.items += [Item.make(kind, rolls) for kind in dropped]
    return spoils
