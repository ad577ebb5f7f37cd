"""The resolver, turn order, tactics and exact odds."""

from delvekit.combat import events
from delvekit.combat.events import Event
from delvekit.combat.field import Field
from delvekit.combat.fight import Fight, FightResult, lapse, verdict
from delvekit.combat.ledger import Ledger
from delvekit.combat.order import MAX_COMBATANTS, enlist, roll_initiative
from delvekit.combat.previews import AttackResult, Odds, attack, hit_chance, odds
from delvekit.combat.resolver import Resolver, cost, usable, why_not
from delvekit.combat.rows import front_row
from delvekit.combat.scene import which, who
from delvekit.combat.snapshot import dump_fight, load_fight
from delvekit.combat.spoils import Spoils, claim
from delvekit.combat.tactics import TACTICS, Tactic, confuse, decide
from delvekit.combat.turn import Turn

__all__ = [
    "MAX_COMBATANTS",
    "TACTICS",
    "AttackResult",
    "Event",
    "Field",
    "Fight",
    "FightResult",
    "Ledger",
    "Odds",
    "Resolver",
    "Spoils",
    "Tactic",
    "Turn",
    "attack",
    "claim",
    "confuse",
    "cost",
    "decide",
    "dump_fight",
    "enlist",
    "events",
    "front_row",
    "hit_chance",
    "lapse",
    "load_fight",
    "odds",
    "roll_initiative",
    "usable",
    "verdict",
    "which",
    "who",
    "why_not",
]
