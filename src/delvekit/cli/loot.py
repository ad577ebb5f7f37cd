"""`delvekit loot`."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from typer import Argument, Option

from delvekit.cli import options
from delvekit.cli.output import bar, console, print_json, styled, table
from delvekit.dice import SeededRolls, percent
from delvekit.errors import LimitError
from delvekit.model import Item
from delvekit.narration import bonus_text
from delvekit.narration.words import bonus_amount, bonus_subject, count
from delvekit.stats import StatusBonus

MAX_INSTANCES = 100_000
_LISTED = 10


def command(
    item: Annotated[str, Argument(metavar="ITEM", help="An item of the pack.")],
    n: Annotated[int, Option("-n", metavar="N", help="How many instances to roll.")] = _LISTED,
    packs: options.Packs = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Roll instances of an item, and show how their random bonuses fall."""
    if not 1 <= n <= MAX_INSTANCES:
        raise LimitError(f"-n is {n}, but it starts at 1 and the limit is {MAX_INSTANCES:,}.")
    pack, seed = options.load_packs(packs), options.choose_seed(seed)
    items = [pack.item(item, rolls=SeededRolls(seed, index)) for index in range(n)]
    if as_json:
        print_json([_data(each) for each in items])
        return
    name = items[0].name
    if items[0].type.carrier.random is None:
        console.print(styled((name, "bold"), " has no random bonuses, so every one is alike."))
        return
    console.print(styled((name, "bold"), f": {count(n, 'instance')}\n"))
    for place, each in enumerate(items[:_LISTED], 1):
        bonuses = ", ".join(map(bonus_text, each.random_bonuses)) or "no random bonus"
        console.print(styled((f"{place:>4}  ", "dim"), bonuses))
    if n > _LISTED:
        console.print(f"      and {n - _LISTED:,} more", style="dim")
    if n > 1:
        _print_distribution(items)
    console.print(f"\nSame dice again: --seed {seed}", style="dim")


def _data(item: Item) -> dict[str, object]:
    return {"item": item.id, "random_bonuses": [bonus.to_data() for bonus in item.random_bonuses]}


def _print_distribution(items: list[Item]) -> None:
    rolled: dict[tuple[str, str, bool], list[StatusBonus]] = defaultdict(list)
    holders: Counter[tuple[str, str, bool]] = Counter()
    for item in items:
        keys = [(bonus_subject(b), b.kind, b.multiply) for b in item.random_bonuses]
        holders.update(dict.fromkeys(keys, 1))
        for key, bonus in zip(keys, item.random_bonuses, strict=True):
            rolled[key].append(bonus)
    result = table("Bonus", ">Least", ">Mean", ">Most", ">Have it", "")
    for key, held in holders.most_common():
        bonuses, share = sorted(rolled[key], key=lambda bonus: bonus.amount), held / len(items)
        mean = round(sum((bonus.amount for bonus in bonuses), Fraction()) / len(bonuses), 2)
        amounts = bonuses[0], replace(bonuses[0], amount=mean), bonuses[-1]
        result.add_row(key[0], *map(bonus_amount, amounts), percent(share), bar(share, 20))
    if bare := sum(not item.random_bonuses for item in items) / len(items):
        result.add_row("none", "", "", "", percent(bare), bar(bare, 20), style="dim")
    console.print()
    console.print(result)
