"""Dice notation, sources of rolls, exact distributions, and formulas for derived stats."""

from delvekit.dice.chances import fraction, percent
from delvekit.dice.enumeration import enumerate_rolls
from delvekit.dice.expression import Dice, constant
from delvekit.dice.formula import Formula, parse_formula
from delvekit.dice.notation import parse_dice
from delvekit.dice.seeds import fresh_seed, rolls_from
from delvekit.dice.sources import MAX_SEED, AverageRolls, GivenRolls, SeededRolls, check_seed
from delvekit.dice.term import Rolls, Term

__all__ = [
    "MAX_SEED",
    "AverageRolls",
    "Dice",
    "Formula",
    "GivenRolls",
    "Rolls",
    "SeededRolls",
    "Term",
    "check_seed",
    "constant",
    "enumerate_rolls",
    "fraction",
    "fresh_seed",
    "parse_dice",
    "parse_formula",
    "percent",
    "rolls_from",
]
