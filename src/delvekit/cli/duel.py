"""Setting two creatures face to face, for `attack`, `odds` and `explain`."""

from delvekit.cli.output import warn
from delvekit.dice import SeededRolls
from delvekit.model import Actor
from delvekit.narration import apply_labels
from delvekit.packs import Pack


def call_up(pack: Pack, creature: str, labels: list[str] | None, seed: int, place: int) -> Actor:
    """An actor under the given labels. Its random bonuses do not disturb the attack's own dice."""
    rolls = SeededRolls(seed, place)
    actor = pack.spawn(creature, rolls=rolls)
    actor.id = place
    warn(apply_labels(actor, labels or (), rolls))
    return actor


def face_off(
    pack: Pack,
    creatures: tuple[str, str],
    labels: tuple[list[str] | None, list[str] | None],
    seed: int,
) -> tuple[Actor, Actor]:
    """The actor and the target, numbered if they share a name."""
    actor = call_up(pack, creatures[0], labels[0], seed, 1)
    target = call_up(pack, creatures[1], labels[1], seed, 2)
    if actor.name == target.name:
        for each in (actor, target):
            each.rename(f"{each.name} {each.id}")
    return actor, target
