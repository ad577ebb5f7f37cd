"""Breakdowns of stats that are asked for by name."""

from __future__ import annotations

from fractions import Fraction

from delvekit.errors import unknown
from delvekit.stats import Bearer, Breakdown, Line, Traits, slots


def explain(bearer: Bearer, stat: str, against: Bearer | None) -> Breakdown:
    vocabulary = bearer.sheet.vocabulary
    if stat in vocabulary.pools:
        return bearer.trace(vocabulary.pools[stat].maximum, against)
    place = vocabulary.places.get(stat, slots.MARKS)
    if place in slots.NAMING:
        raise unknown("stat", stat, vocabulary.values())
    if place == slots.DEFENCE_MODIFIER:
        return _defence_modifier(bearer, against)
    return bearer.trace(place, against, vocabulary.range_bits(place))


def _defence_modifier(bearer: Bearer, against: Bearer | None) -> Breakdown:
    """The target's race, type and size each have a modifier, and they multiply together."""
    stack = bearer.sheet.stacks[slots.DEFENCE_MODIFIER]
    attributes = stack.subjects(Traits("") if against is None else against.traits)
    each = [
        bearer.trace(slots.DEFENCE_MODIFIER, against, subject=attribute) for attribute in attributes
    ]
    if len(each) == 1:
        return each[0]
    total = Fraction(100)
    lines: list[Line] = []
    for attribute, part in zip(attributes, each, strict=True):
        total *= Fraction(part.value, 100)
        lines.append(Line(f"against {attribute}", "factor", Fraction(part.value, 100)))
    return Breakdown(
        "defence_modifier", int(total), Fraction(100), tuple(lines), inputs=tuple(each)
    )
