"""Chances written out, for people and for scripts."""

from fractions import Fraction


def percent(chance: Fraction | float) -> str:
    """A chance from 0 to 1 as a percentage, which never rounds to impossible or certain."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    text = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)


def fraction(chance: Fraction) -> str:
    """A chance as "p/q", which is how JSON holds it."""
    return f"{chance.numerator}/{chance.denominator}"
