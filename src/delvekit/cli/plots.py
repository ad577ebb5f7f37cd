"""Distributions drawn in the terminal."""

from collections.abc import Mapping
from fractions import Fraction

from rich.table import Table

from delvekit.cli.output import bar, table
from delvekit.dice import percent

MAX_ROWS = 24
_THIN_TAIL = 0.005


def histogram(heading: str, chances: Mapping[int, Fraction], marked: int | None = None) -> Table:
    """Each value's chance as a bar, with neighbours grouped where there are too many to show."""
    groups = _grouped({value: float(chances[value]) for value in sorted(chances)})
    shares = [sum((chances[value] for value in group), Fraction()) for group in groups]
    tallest = max(shares)
    result = table(f">{heading}", ">Chance", ">At least", "")
    at_least = sum(shares, Fraction())
    for group, share in zip(groups, shares, strict=True):
        here = marked in group
        result.add_row(
            str(group[0]) if len(group) == 1 else f"{group[0]} to {group[-1]}",
            percent(share),
            percent(at_least),
            bar(float(share / tallest), style="yellow" if here else "cyan"),
            style="bold yellow" if here else "",
        )
        at_least -= share
    return result


def _grouped(chances: dict[int, float]) -> list[list[int]]:
    """Runs of equal width, but for each thin tail, and for a 0 that stands apart (a miss)."""
    values = list(chances)
    if len(values) <= MAX_ROWS:
        return [[value] for value in values]
    apart = [values.pop(0)] if values[0] == 0 and chances[0] > chances[values[1]] else []
    start = _tail_length([chances[value] for value in values])
    end = len(values) - _tail_length([chances[value] for value in reversed(values)])
    if start >= end:
        start, end = 0, len(values)
    width = (values[end - 1] - values[start]) // (MAX_ROWS - 3) + 1
    middle: dict[int, list[int]] = {}
    for value in values[start:end]:
        middle.setdefault((value - values[start]) // width, []).append(value)
    return [group for group in (apart, values[:start], *middle.values(), values[end:]) if group]


def _tail_length(chances: list[float]) -> int:
    total = 0.0
    for length, chance in enumerate(chances):
        total += chance
        if total > _THIN_TAIL:
            return length
    return len(chances)
