"""Attacks, damage, healing, saves and checks. The engine resolves each."""

from delvekit.combat import Resolver
from delvekit.combat.previews import insist
from delvekit.dice import parse_dice
from delvekit.errors import Refusal
from delvekit.files import plain
from delvekit.labels.spelling import find
from delvekit.model import Actor
from delvekit.stats import ABILITIES
from delvekit.tracker import commands
from delvekit.tracker.referee import Referee
from delvekit.tracker.sheets import damage_of


def attack(referee: Referee, command: commands.Attack) -> None:
    attacker = referee.board.touch(command.attacker).actor
    action = attacker.action(command.action)
    target = attacker if action.target == "self" else referee.board.touch(command.target).actor
    if not attacker.can_act:
        advice = "Switch off the effect that stops them." if attacker.standing else "They are down."
        raise Refusal("cannot-act", f"{attacker.name} cannot act. {advice}")
    insist(attacker, action, target)
    referee.resolver.perform(attacker, action, [target])
    referee.summary = f"{attacker.name} uses {action.name} on {target.name}."


def damage(referee: Referee, command: commands.Damage) -> None:
    target = referee.board.touch(command.target).actor
    referee.resolver.hurt(target, damage_of(command.damage, referee.board.pack), command.halved)
    referee.summary = f"{target.name} takes damage."


def heal(referee: Referee, command: commands.Heal) -> None:
    target = referee.board.touch(command.target).actor
    healer = None if command.source is None else referee.board.touch(command.source).actor
    referee.resolver.heal(target, parse_dice(plain(command.amount)), healer)


def check(referee: Referee, command: commands.Save | commands.Check) -> None:
    actor = referee.board.touch(command.combatant).actor
    against = opponent_in(command)
    other = None if against is None else referee.board.get(against).actor
    roll_check(referee.resolver, command, actor, other)


def opponent_in(command: commands.Save | commands.Check) -> int | None:
    return command.against if isinstance(command, commands.Save) else None


def roll_check(
    resolver: Resolver, command: commands.Save | commands.Check, actor: Actor, other: Actor | None
) -> bool:
    dc, rule = command.dc, actor.ruleset.checks
    if dc is None and command.prime is not None:
        dc = (rule.prime if command.prime else rule.other) + command.challenge
    return resolver.check(
        actor,
        find(command.ability, ABILITIES) or command.ability,
        save=isinstance(command, commands.Save),
        challenge=command.challenge,
        dc=dc,
        against=other,
    )
