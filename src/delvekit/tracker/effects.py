"""Effects as a GM applies and adjusts them, and the campaign's list of them."""

from collections.abc import Iterable
from dataclasses import replace

from delvekit.combat import afflictions
from delvekit.errors import DelvekitError, LimitError, Refusal
from delvekit.labels import Label
from delvekit.model import Actor, AppliedEffect, Duration
from delvekit.tracker import commands
from delvekit.tracker.board import Board
from delvekit.tracker.combatant import Combatant
from delvekit.tracker.commands import MAX_EFFECTS, MAX_PRESETS, Expiry, ListedEffect, Targets
from delvekit.tracker.log import topic
from delvekit.tracker.referee import Referee
from delvekit.tracker.roster import settings
from delvekit.tracker.views import Preset


def apply(referee: Referee, command: commands.ApplyEffect) -> None:
    board = referee.board
    if command.preset is None and command.label is None:
        raise DelvekitError("Give a label, or a preset from the campaign's list.")
    usual = Preset(0, "") if command.preset is None else _preset(board, command.preset)
    fields = {"label", "duration", "hidden", "expiry"}
    chosen = replace(usual, **command.model_dump(include=fields, exclude_none=True))
    effect, user = board.pack.ruleset.typed_effect(chosen.label), _source(board, command.source)
    [label] = effect.carrier.labels
    bearers: Iterable[int | None] = dict.fromkeys(command.combatants) or [None]
    for id in bearers:
        bearer = board.touch(id)
        actor, before = bearer.actor, bearer.actor.effects.copy()
        targets = _targets(board, bearer, command.targets)
        lasting = duration_of(chosen.duration)
        filled = effect.filled(user or actor)  # First, so that its reading uses nothing up.
        referee.resolver.involve(actor)
        applied = actor.receive(filled, lasting, user, referee.rolls, 1, targets, command.tick)
        if len(actor.effects) > MAX_EFFECTS:
            raise LimitError(f"{actor.name} has too many effects: the limit is {MAX_EFFECTS}.")
        if applied is not None:
            hidden = chosen.hidden
            if applied in before:
                if command.hidden is None:  # A refresh reveals a secret only if it is told to.
                    hidden = hidden or not applied.visible
                referee.withhold(topic(actor.id, applied.number), hidden)
            configure(actor, applied, "on", hidden, chosen.expiry)
        if label.canonical:
            afflictions.report(referee.resolver, actor, effect, applied, before)
        else:
            referee.say("effect", f"{actor.name} has a blank effect.")
        referee.resolver.use_up(True)
    _warn(referee, label, targeted=bool(command.targets))


def duration_of(rounds: int) -> Duration:
    return Duration("rounds", rounds) if rounds else Duration("cured")


def configure(
    actor: Actor, applied: AppliedEffect, state: str, hidden: bool, expiry: Expiry
) -> None:
    wanted = (state, not hidden, "" if expiry == "never" else expiry)
    if wanted != (applied.state, applied.visible, applied.ends_on):
        applied.state, applied.visible, applied.ends_on = wanted
        actor.revise(applied)


def edit(referee: Referee, command: commands.EditEffect) -> None:
    board = referee.board
    bearer = board.touch(command.combatant)
    actor = bearer.actor
    applied = _applied(actor, command.effect)
    name = applied.name or "The blank effect"
    changes = command.model_dump(exclude={"type", "combatant", "effect"}, exclude_none=True)
    if not changes:
        raise Refusal("no-change", "Say what to change about the effect.")
    if changes.keys() & {"label", "duration"}:
        _must_be_loose(applied)

    if command.source is not None:
        user = _source(board, command.source)
        applied.source, changes["source"] = (user.id, user.name) if user else (0, "nobody")
    if command.targets is not None:
        applied.targets = _targets(board, bearer, command.targets)
        changes["targets"] = " and ".join(map(board.name, applied.targets)) or "everyone"
        if command.label is None:
            _must_be_alone(actor, applied)
    if command.duration is not None:
        lasting = duration_of(command.duration)
        applied.until, applied.left = lasting.kind, lasting.amount
    if command.hidden is not None:
        applied.visible = not command.hidden
        referee.withhold(topic(actor.id, applied.number), command.hidden)
    if command.expiry is not None:
        applied.ends_on = "" if command.expiry == "never" else command.expiry
    applied.state = command.state or applied.state
    applied.clock = command.tick or applied.clock
    actor.revise(applied)

    referee.say("effect", f"{name} on {actor.name}: {settings(changes)}.")
    label = applied.effect.label
    if command.label is not None:
        label = board.pack.label(command.label)
        _relabel(referee, actor, applied, label)
    if label is not None and (command.label or command.targets):
        _warn(referee, label, targeted=bool(applied.targets))


def _relabel(referee: Referee, actor: Actor, old: AppliedEffect, label: Label) -> None:
    """Apply it afresh in the old one's place, so that immunity and ability tags are seen to."""
    source = referee.board.combatants.get(old.source)
    before = actor.effects.copy()
    actor.effects.remove(old)
    hp, pools = actor.hp, actor.pools
    actor.settle()
    effect, lasting = old.effect.with_label(label), Duration(old.until, old.left)
    user = None if source is None else source.actor
    effect = effect.filled(user or actor)
    referee.resolver.involve(actor)
    new = actor.receive(effect, lasting, user, referee.rolls, old.stacks, old.targets, old.clock)
    if new is None:
        raise Refusal("immune", f"{actor.name} is immune to {label.name}.")
    if new in before:
        raise Refusal("repeat", f"{actor.name} already has {label.name}.")
    new.number, new.source, new.counting = old.number, old.source, old.counting
    new.state, new.visible, new.ends_on = old.state, old.visible, old.ends_on
    actor.effects.remove(new)
    ahead = [e for e in actor.effects if e.number < old.number and e.until != "equipped"]
    actor.effects.insert(len(ahead), new)
    new.compile(actor.ruleset.vocabulary)
    actor.put_back(hp, pools)  # A maximum that dipped in between costs nothing.
    referee.resolver.use_up(True)


def remove(referee: Referee, command: commands.RemoveEffect) -> None:
    actor = referee.board.touch(command.combatant).actor
    applied = _applied(actor, command.effect)
    _must_be_loose(applied)
    if applied.name:
        referee.resolver.end_effect(actor, applied, "removed")
    else:
        actor.remove(applied)
        referee.say("effect", f"A blank effect is removed from {actor.name}.")


def _applied(actor: Actor, number: int) -> AppliedEffect:
    for applied in actor.effects:
        if applied.number == number:
            return applied
    raise Refusal("no-effect", f"{actor.name} has no effect {number}. It may have ended.")


def _must_be_loose(applied: AppliedEffect) -> None:
    if applied.until == "equipped":
        raise Refusal("auto-effect", f"{applied.name} is built in. Switch it off instead.")


def _must_be_alone(actor: Actor, applied: AppliedEffect) -> None:
    for other in actor.effects:
        if other is not applied and other.is_repeated_by(applied.effect, applied.targets):
            raise Refusal("repeat", f"{actor.name} already has {applied.name} with those targets.")


def _source(board: Board, source: int | str) -> Actor | None:
    if isinstance(source, int):
        return board.get(source).actor
    return None if source == "none" or board.order.active is None else board.get(None).actor


def _targets(board: Board, bearer: Combatant, targets: Targets) -> tuple[int, ...]:
    if not isinstance(targets, str):
        for id in targets:
            if str(id) not in board.notes.departed:
                board.get(id)
        return tuple(sorted(set(targets)))
    if targets == "allies":
        found = [each for each in board if each.faction == bearer.faction and each is not bearer]
    else:
        found = [each for each in board if each.faction not in (bearer.faction, "neutral")]
    if not found:  # No targets at all would mean everyone.
        raise Refusal("no-targets", f"{bearer.actor.name} has no {targets} in the fight.")
    return tuple(sorted(each.actor.id for each in found))


def _warn(referee: Referee, label: Label, *, targeted: bool = False) -> None:
    referee.warn_of(label)
    if targeted and label.canonical and not any(bonus.targetable for bonus in label.bonuses()):
        referee.say(
            "warning", f"Nothing in {label.name} can be targeted, so it counts against all."
        )


def save_preset(referee: Referee, command: commands.SavePreset) -> None:
    board = referee.board
    label = board.pack.label(command.label)
    if command.preset is None:
        add_presets(board, [command])
    else:
        old = _preset(board, command.preset)
        new = Preset(old.id, command.label, command.duration, command.hidden, command.expiry)
        board.presets = tuple(new if each is old else each for each in board.presets)
    referee.say("preset", f"{label.name or 'A blank effect'} is saved in the effects list.")
    _warn(referee, label)


def add_presets(board: Board, effects: list[ListedEffect]) -> None:
    if len(board.presets) + len(effects) > MAX_PRESETS:
        raise LimitError(f"The effects list would be too long: the limit is {MAX_PRESETS}.")
    numbered = enumerate(effects, board.notes.last_preset + 1)
    board.presets += tuple(
        Preset(id, e.label, e.duration, e.hidden, e.expiry) for id, e in numbered
    )
    board.notes.last_preset += len(effects)


def remove_preset(referee: Referee, command: commands.RemovePreset) -> None:
    board = referee.board
    old = _preset(board, command.preset)
    board.presets = tuple(each for each in board.presets if each is not old)
    referee.say("preset", f"{old.label or 'A blank effect'} is taken out of the effects list.")


def _preset(board: Board, id: int) -> Preset:
    for preset in board.presets:
        if preset.id == id:
            return preset
    raise Refusal("no-preset", f"The effects list has no entry {id}.")
