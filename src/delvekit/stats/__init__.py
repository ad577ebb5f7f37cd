"""Stats, the bonuses that change them, and the breakdowns that explain them."""

from delvekit.stats import gates, slots
from delvekit.stats.bearer import Bearer, Traits, World
from delvekit.stats.bonus import (
    UNIT,
    Bonus,
    Grant,
    custom,
    immune_to_condition,
    immune_to_effect,
    mark,
)
from delvekit.stats.breakdown import Breakdown, Line
from delvekit.stats.gates import Gate
from delvekit.stats.random_bonuses import RandomBonus, RandomSet
from delvekit.stats.sheet import Sheet
from delvekit.stats.status import KINDS, StatusBonus
from delvekit.stats.vocabulary import (
    ABILITIES,
    MELEE,
    RANGED,
    Condition,
    DamageType,
    Stat,
    Tag,
    Vocabulary,
)

__all__ = [
    "ABILITIES",
    "KINDS",
    "MELEE",
    "RANGED",
    "UNIT",
    "Bearer",
    "Bonus",
    "Breakdown",
    "Condition",
    "DamageType",
    "Gate",
    "Grant",
    "Line",
    "RandomBonus",
    "RandomSet",
    "Sheet",
    "Stat",
    "StatusBonus",
    "Tag",
    "Traits",
    "Vocabulary",
    "World",
    "custom",
    "gates",
    "immune_to_condition",
    "immune_to_effect",
    "mark",
    "slots",
]
