"""The columns of a table, besides one for each stat. Import and export share them."""

from typing import Any

from delvekit.stats.status import PLAIN_KINDS

# Each key of a creature or an item that fits in a cell, with what the cell holds.
CREATURE = {
    **dict.fromkeys(("race", "type", "size", "alignment", "class", "tactic"), "word"),
    **dict.fromkeys(("actions", "passives", "equipment", "inventory", "primes"), "ids"),
    "experience": "whole",
    "gold": "dice",
    "labels": "labels",
    "picture": "text",
    "description": "text",
}
ITEM = {
    "slot": "word",
    "price": "whole",
    "cursed": "flag",
    **dict.fromkeys(("actions", "classes"), "ids"),
    "labels": "labels",
    "unidentified_name": "text",
    "description": "text",
}
BY_SECTION = {"creatures": CREATURE, "items": ITEM}
# `damage` and `range` are those of the row's first action.
COMMON = ("kind", "id", "name", "damage", "range")


def stat_of(bonus: dict[str, Any]) -> str | None:
    """The stat in whose column an item's bonus goes, if a whole number there says all of it."""
    if bonus.keys() - {"kind", "stat", "amount"} or bonus["amount"] % 1:
        return None
    return bonus.get("stat") if bonus["kind"] == "status-value" else PLAIN_KINDS.get(bonus["kind"])


def attack_id(section: str, id: str) -> str:
    """The id of the action that is made for a row with `damage` and no `actions`."""
    return f"{id}-attack" if section == "creatures" else f"{id}-strike"
