"""Write an RPG's rules once, as data; play them, run them and balance them on one engine.

The names in `__all__` are the public API. Everything under the subpackages is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from delvekit.combat import AttackResult, Event, Fight, FightResult, Odds, Turn, attack, odds
    from delvekit.dice import GivenRolls, Rolls, SeededRolls, parse_dice
    from delvekit.errors import DelvekitError, LimitError, PackError, Refusal
    from delvekit.model import Actor, Item
    from delvekit.packs import Pack, load, loads
    from delvekit.stats import Breakdown, World

# Each name is imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "combat": "AttackResult Event Fight FightResult Odds Turn attack odds",
    "dice": "GivenRolls Rolls SeededRolls parse_dice",
    "errors": "DelvekitError LimitError PackError Refusal",
    "model": "Actor Item",
    "packs": "Pack load loads",
    "stats": "Breakdown World",
}

__all__ = [
    "Actor",
    "AttackResult",
    "Breakdown",
    "DelvekitError",
    "Event",
    "Fight",
    "FightResult",
    "GivenRolls",
    "Item",
    "LimitError",
    "Odds",
    "Pack",
    "PackError",
    "Refusal",
    "Rolls",
    "SeededRolls",
    "Turn",
    "World",
    "attack",
    "load",
    "loads",
    "odds",
    "parse_dice",
]


def __dir__() -> list[str]:
    return list(__all__)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names.split():
                value = globals()[name] = getattr(import_module(f"delvekit.{home}"), name)
                return value
        raise AttributeError(f"module 'delvekit' has no attribute {name!r}")
