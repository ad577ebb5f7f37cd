"""Effects: in lists, inside powers, and on combatants."""

from collections.abc import Iterator
from dataclasses import dataclass

from delvekit.errors import DelvekitError
from delvekit.importers.fg.document import Record
from delvekit.importers.fg.draft import Draft
from delvekit.importers.report import Skipped
from delvekit.labels import parse_label
from delvekit.tracker.commands import MAX_NUMBER, Expiry, ListedEffect

_ROUNDS_IN = {"minute": 10, "hour": 600, "day": 14_400}
_EXPIRIES: dict[str, Expiry] = {"action": "action", "roll": "roll", "single": "roll"}


@dataclass(frozen=True)
class Found:
    power: str  # the name of the spell or power that applies it, if any
    effect: ListedEffect


def find_effects(root: Record, draft: Draft) -> Iterator[Found]:
    for record in root.records("effects", "reference/effects"):
        if effect := read_effect(record, "the effects list", draft):
            yield Found("", effect)
    for power in root.descendants():
        for action in power.records("actions"):
            if action.text("type") == "effect":
                name = power.text("name")
                if effect := read_effect(action, name or "a power", draft):
                    yield Found(name, effect)


def read_effect(record: Record, where: str, draft: Draft) -> ListedEffect | None:
    label = read_label(record.text("label", "effect"), where, draft)
    if label is None:
        return None
    unit = _ROUNDS_IN.get(record.text("durunit", "unit"), 1)
    rounds = (record.number("duration", "durmod") or 0) * unit
    if record.text("durdice", "durstat") or record.number("durmult"):
        lasts = f"{rounds} rounds" if rounds > 0 else "until it is removed"
        draft.skip(f'The duration of "{label}" in {where}', f"It varies; here it lasts {lasts}.")
    if record.text("apply") == "single":
        why = "It ends whole after one roll, and not one modifier at a time."
        draft.skip(f'The expiry of "{label}" in {where}', why)
    return ListedEffect(
        label=label,
        duration=max(0, min(rounds, MAX_NUMBER)),
        hidden=bool(record.number("isgmonly")),
        expiry=_EXPIRIES.get(record.text("apply"), "never"),
    )


def read_label(label: str, where: str, draft: Draft) -> str | None:
    """The label, which is noted for linting, unless it cannot be used at all."""
    try:
        canonical = parse_label(label, draft.vocabulary).canonical
    except DelvekitError as error:
        draft.skip(f"An effect in {where}", str(error))
        return None
    if not canonical:
        draft.skip(f"An effect in {where}", "It has no label.")
        return None
    draft.labels.setdefault(label, []).append(where)
    return label


def lint(draft: Draft) -> Iterator[Skipped]:
    """Each label that needs a fix, once."""
    for text, places in draft.labels.items():
        more = f" and {len(set(places)) - 1} more" if len(set(places)) > 1 else ""
        for warning in parse_label(text, draft.vocabulary).warnings:
            fix = "" if warning.fix is None else f' The fixed label is "{warning.fix}".'
            yield Skipped(f'Label "{text}" in {places[0]}{more}', warning.message + fix)
