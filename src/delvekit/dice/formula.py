"""Formulas for derived stats, such as `10 + 2 * level + mod(constitution)`. Parsed, never run."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Final, final

from delvekit.dice.scanner import Scanner
from delvekit.errors import DelvekitError, LimitError, suggest

_NUMBER: Final = re.compile(r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+")
_NAME: Final = re.compile(r"[^\W\d]\w*")
_DICE: Final = re.compile(r"[0-9]+[dD][0-9%]")

_RANGE: Final = re.compile(r"([0-9]+)-([0-9]+)\s*$")

_OF_ONE: Final = ("abs", "ceil", "floor", "mod")
_OF_SEVERAL: Final = ("max", "min")

# A step is a number, a stat's name, or an operation with how many values it takes off the stack.
_Step = Fraction | str | tuple[str, int]


MAX_VALUE: Final = 10**15


@final
class Formula:
    """Exact arithmetic over stats. `names` lists the stats that it reads, in the order written."""

    def __init__(self, text: str, steps: list[_Step]) -> None:
        self._text = text
        self._steps = steps
        self.names = tuple(dict.fromkeys([step for step in steps if isinstance(step, str)]))

    def evaluate(self, value_of: Callable[[str], int], modifier: Callable[[int], int]) -> Fraction:
        """Its value, unrounded, given each stat's value and the table of ability modifiers."""
        stack: list[Fraction] = []
        for step in self._steps:
            if isinstance(step, Fraction):
                stack.append(step)
            elif isinstance(step, str):
                stack.append(Fraction(value_of(step)))
            else:
                operation, count = step
                values = stack[-count:]
                if operation == "/" and not values[1]:
                    raise DelvekitError(
                        f'The formula "{self}" divides by zero. Guard the divisor with max(1, ...).'
                    )
                stack[-count:] = [_apply(operation, values, modifier)]
        if abs(stack[0]) > MAX_VALUE:
            raise LimitError(f'The formula "{self}" comes to too much; the limit is {MAX_VALUE:,}.')
        return stack[0]

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Formula({self._text!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self._steps == other._steps

    def __hash__(self) -> int:
        return hash(tuple(self._steps))


_OPERATIONS: Final[dict[str, Callable[[list[Fraction]], Fraction]]] = {
    "+": lambda v: v[0] + v[1],
    "-": lambda v: v[0] - v[1],
    "*": lambda v: v[0] * v[1],
    "/": lambda v: v[0] / v[1],
    "negate": lambda v: -v[0],
    "abs": lambda v: abs(v[0]),
    "ceil": lambda v: Fraction(math.ceil(v[0])),
    "floor": lambda v: Fraction(math.floor(v[0])),
    "max": max,
    "min": min,
}


def _apply(operation: str, values: list[Fraction], modifier: Callable[[int], int]) -> Fraction:
    if operation == "mod":
        return Fraction(modifier(math.trunc(values[0])))
    return _OPERATIONS[operation](values)


def parse_formula(text: str) -> Formula:
    """Read numbers, stat names, `+ - * /`, brackets, and abs, ceil, floor, max, min and mod."""
    scanner = Scanner("formula", text)
    found = _RANGE.match(scanner.text.lstrip())
    if found and int(found[1]) < int(found[2]):
        raise scanner.error("a formula cannot roll a range. Use a fixed number, such as its middle")
    steps: list[_Step] = []
    _sum(scanner, steps)
    scanner.finish()
    return Formula(" ".join(scanner.text.split()), steps)


def _sum(scanner: Scanner, steps: list[_Step]) -> None:
    _product(scanner, steps)
    while sign := scanner.take("+-"):
        _product(scanner, steps)
        steps.append((sign, 2))


def _product(scanner: Scanner, steps: list[_Step]) -> None:
    _factor(scanner, steps)
    while sign := scanner.take("*/"):
        _factor(scanner, steps)
        steps.append((sign, 2))


def _factor(scanner: Scanner, steps: list[_Step]) -> None:
    negative = False
    while sign := scanner.take("+-"):
        negative ^= sign == "-"
    if scanner.open_bracket():
        _sum(scanner, steps)
        scanner.close_bracket()
    elif scanner.match(_DICE):
        raise scanner.error("a formula cannot roll dice. Use a fixed number, such as their average")
    elif found := scanner.match(_NUMBER):
        steps.append(Fraction(found[0]))
    elif found := scanner.match(_NAME):
        if scanner.open_bracket():
            _call(scanner, found, steps)
        else:
            steps.append(found[0])
    else:
        raise scanner.expected("a number, a stat or a bracket")
    if negative:
        steps.append(("negate", 1))


def _call(scanner: Scanner, name: re.Match[str], steps: list[_Step]) -> None:
    function = name[0].lower()
    if function not in _OF_ONE + _OF_SEVERAL:
        scanner.start = name.start()
        fix = suggest(function, _OF_ONE + _OF_SEVERAL)
        raise DelvekitError(f"""{scanner.error(f'there is no function "{name[0]}"')} {fix}""")
    count = 1
    _sum(scanner, steps)
    while scanner.take(","):
        count += 1
        _sum(scanner, steps)
    scanner.close_bracket()
    if (count == 1) != (function in _OF_ONE):
        scanner.start = name.start()
        wanted = "one value" if function in _OF_ONE else "two values or more"
        raise scanner.error(f"{function} takes {wanted}")
    steps.append((function, count))
