"""Between fights: mending the party with what it knows and carries."""

from collections.abc import Iterator

from delvekit.bot.seat import Seat
from delvekit.game import commands
from delvekit.game.views import ActionView, Member

WORTH_A_SPELL = 0.7  # of a character's HP
WORTH_A_POTION = 0.4

_Remedy = tuple[ActionView, commands.Cast | commands.Use]


def mend(seat: Seat) -> None:
    while any(_treat(seat, patient) for patient in seat.party):
        pass


def cure(seat: Seat, patient: Member) -> bool:
    """Remove one lasting affliction by a spell or an item, if anyone can."""
    needed = {effect.cure for effect in patient.effects if effect.lasts == "until cured"}
    return bool(needed) and any(
        needed.intersection(action.cures) and seat.attempt(command)
        for action, command in _remedies(seat, patient)
    )


def recall(seat: Seat) -> bool:
    """Go home by a spell or an item, if anyone can."""
    return any(
        action.field == "recall" and seat.attempt(command)
        for action, command in _remedies(seat, None)
    )


def _treat(seat: Seat, patient: Member) -> bool:
    """True if the patient is the better for it, which is what keeps `mend` from looping."""
    if patient.life != "alive":
        return False
    share = patient.hp / patient.max_hp
    if not cure(seat, patient) and share < WORTH_A_SPELL:
        missing = patient.max_hp - patient.hp
        healing = [
            (action, command)
            for action, command in _remedies(seat, patient)
            if action.healing and (isinstance(command, commands.Cast) or share < WORTH_A_POTION)
        ]
        healing.sort(key=lambda remedy: _waste(remedy, missing))
        any(seat.attempt(command) for _, command in healing)
    now = next(member for member in seat.party if member.id == patient.id)
    return now.hp > patient.hp or len(now.effects) < len(patient.effects)


def _waste(remedy: _Remedy, missing: int) -> tuple[bool, float]:
    action, command = remedy
    return isinstance(command, commands.Use), action.mp / min(action.healing, missing)


def _remedies(seat: Seat, patient: Member | None) -> Iterator[_Remedy]:
    """Everything that could be cast or used, spells first."""

    def aim(action: ActionView) -> str | None:
        return patient.id if patient and action.aim == "ally" and not action.many else None

    for member in seat.living:
        for action in seat.actions(member):
            if action.aim != "foe":
                yield (
                    action,
                    commands.Cast(character=member.id, action=action.id, target=aim(action)),
                )
    for member in seat.living:
        for item in seat.items(member):
            if (use := item.use) and use.aim != "foe":
                yield use, commands.Use(character=member.id, item=item.index, target=aim(use))
