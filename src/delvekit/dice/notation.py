"""Reading dice notation."""

import re
from typing import Final

from delvekit.dice.expression import Dice, Product, constant, divide
from delvekit.dice.scanner import MAX_LENGTH, Scanner
from delvekit.dice.term import Die, Term

MAX_DICE: Final = 1_000
MAX_SIDES: Final = 1_000_000
MAX_TOTAL: Final = 1_000_000_000
# Keeping, rerolling and exploding need each face's weight, so they allow less.
MAX_MODIFIED_DICE: Final = 100
MAX_MODIFIED_SIDES: Final = 100
MAX_EXPLODING_FACES: Final = 100

_NUMBER: Final = re.compile(r"[0-9]+")
_DICE: Final = re.compile(r"([0-9]*)\s*[dD]([0-9]+|%)")
_RANGE: Final = re.compile(r"([0-9]+)(\s*-\s*)([0-9]++)(?!\s*[dD])")
_KEEP: Final = re.compile(r"(kh|kl|k|dh|dl)([0-9]*)", re.IGNORECASE)
_REROLL: Final = re.compile(r"r([or]?)(<=|>=|<|>|=|)([0-9]+)", re.IGNORECASE)
_EXPLODE: Final = re.compile(r"!(?:(>=|>|=|)([0-9]+))?")


def parse_dice(text: str) -> Dice:
    """Read notation such as `2d6+3`, `2-10`, `d%`, `4d6kh3`, `1d6!` or `(1d8+2)*2`."""
    scanner = Scanner("dice", text)
    dice = _sum(scanner)
    scanner.finish()
    scanner.start = 0
    if _dice_in(dice) > MAX_DICE:
        raise scanner.over_limit("there are too many dice", MAX_DICE)
    if len(str(dice)) > MAX_LENGTH:  # It is stored as that text, and must be read back.
        raise scanner.over_limit("written out in full, it has too many characters", MAX_LENGTH)
    return dice


def _dice_in(dice: Dice) -> int:
    count = 0
    for _, part in dice.parts:
        if isinstance(part, Product):
            count += _dice_in(part.left) + _dice_in(part.right)
        elif isinstance(part, Term):
            count += part.count
    return count


def _bounded(scanner: Scanner, dice: Dice) -> Dice:
    if max(-dice.low, dice.high, abs(dice.bonus)) > MAX_TOTAL:
        raise scanner.over_limit("the total can be too large", MAX_TOTAL)
    return dice


def _sum(scanner: Scanner) -> Dice:
    if scanner.take("-"):
        total = _product(scanner, _factor(scanner)).negated()
    else:
        total = _product(scanner, _range(scanner, leading=True) or _factor(scanner))
    while sign := scanner.take("+-"):
        more = _product(scanner, _range(scanner, leading=False) or _factor(scanner))
        if sign == "-":
            more = more.negated()
        total = _bounded(scanner, Dice(total.parts + more.parts, total.bonus + more.bonus))
    return total


def _product(scanner: Scanner, left: Dice) -> Dice:
    while sign := scanner.take("*xX/"):
        right = _factor(scanner)
        divides = sign == "/"
        if divides and right.low <= 0 <= right.high:
            raise scanner.error("this could divide by zero")
        if left.parts or right.parts:
            left = Dice(((1, Product(left, "/" if divides else "*", right)),), 0)
        else:
            left = constant(divide(left.low, right.low) if divides else left.low * right.low)
        _bounded(scanner, left)
    return left


def _factor(scanner: Scanner) -> Dice:
    negative = False
    while sign := scanner.take("+-"):
        negative ^= sign == "-"
    if scanner.open_bracket():
        dice = _sum(scanner)
        scanner.close_bracket()
    elif found := scanner.match(_DICE):
        dice = Dice(((1, _term(scanner, found)),), 0)
    elif found := scanner.match(_NUMBER):
        dice = _bounded(scanner, constant(int(found[0])))
    else:
        raise scanner.expected("a number, dice such as 2d6, or a range such as 2-10")
    return dice.negated() if negative else dice


def _range(scanner: Scanner, *, leading: bool) -> Dice | None:
    """Read `2-10` as a range where it cannot sensibly be a subtraction.

    That is at the start of an expression or a bracket, or where the spacing sets it apart, as in
    `1d6 + 2-10`. So `1d6+2-3` and `10 - 2` subtract.
    """
    before = scanner.at
    found = scanner.match(_RANGE)
    if found:
        low, high, tight = int(found[1]), int(found[3]), found[2] == "-"
        if low <= high and (leading or (tight and found.start() > before)):
            _bounded(scanner, constant(high))
            return Dice(((1, Term(f"{low}-{high}", 1, Die(low, high), 1)),), 0)
        if leading and tight and not scanner.nesting and not scanner.text[scanner.at :].strip():
            raise scanner.error(
                f'a range runs from low to high. Write "{high}-{low}", '
                f'or "{low} - {high}" to subtract'
            )
    scanner.at = before
    return None


def _term(scanner: Scanner, dice: re.Match[str]) -> Term:
    count = int(dice[1] or 1)
    sides = 100 if dice[2] == "%" else int(dice[2])
    if not count or not sides:
        raise scanner.error("there must be at least one die, with at least one side")
    if count > MAX_DICE:
        raise scanner.over_limit("there are too many dice", MAX_DICE)
    if sides > MAX_SIDES:
        raise scanner.over_limit("the die has too many sides", MAX_SIDES)

    keep, highest, rerolled, once, explodes_from = 0, True, (1, 0), False, 0
    while True:
        if not keep and (found := scanner.match(_KEEP)):
            keep, highest = _keep(scanner, found, count)
        elif not rerolled[1] and (found := scanner.match(_REROLL)):
            rerolled, once = (
                _faces(scanner, found[2], int(found[3]), sides),
                found[1].lower() == "o",
            )
        elif not explodes_from and (found := scanner.match(_EXPLODE)):
            explodes_from = _explodes_from(scanner, found, sides)
        else:
            break
        if count > MAX_MODIFIED_DICE:
            raise scanner.over_limit("too many dice to keep, reroll or explode", MAX_MODIFIED_DICE)
        if sides > MAX_MODIFIED_SIDES:
            raise scanner.over_limit(
                "too many sides to keep, reroll or explode", MAX_MODIFIED_SIDES
            )

    text = f"{count}d{sides}"
    if rerolled[1]:
        first, last = rerolled
        text += "ro" if once else "r"
        text += str(first) if first == last else f"<={last}" if first == 1 else f">={first}"
    if explodes_from:
        text += "!" if explodes_from == sides else f"!>={explodes_from}"
    if 0 < keep < count:
        text += f"k{'h' if highest else 'l'}{keep}"
    return Term(text, count, Die(1, sides, rerolled, once, explodes_from), keep or count, highest)


def _keep(scanner: Scanner, found: re.Match[str], count: int) -> tuple[int, bool]:
    """How many dice a keep or a drop leaves, and whether they are the highest."""
    kind, n = found[1].lower(), int(found[2] or 1)
    keep = count - n if kind.startswith("d") else n
    if not 1 <= keep <= count:
        raise scanner.error(f'"{found[0]}" must leave from 1 to {count} of the dice')
    return keep, kind in ("k", "kh", "dl")


def _explodes_from(scanner: Scanner, found: re.Match[str], sides: int) -> int:
    """The lowest face that explodes."""
    first, last = _faces(scanner, found[1] or "", int(found[2] or sides), sides)
    if last < sides:
        raise scanner.error(f'only the top faces can explode. Write "!>={first}"')
    scanner.exploding_faces += last - first + 1
    if scanner.exploding_faces > MAX_EXPLODING_FACES:
        raise scanner.over_limit("too many faces explode", MAX_EXPLODING_FACES)
    return first


def _faces(scanner: Scanner, comparison: str, n: int, sides: int) -> tuple[int, int]:
    """The first and last of the faces that a comparison such as `<3` picks out."""
    spans = {"<": (1, n - 1), "<=": (1, n), ">": (n + 1, sides), ">=": (n, sides)}
    first, last = spans.get(comparison, (n, n))
    first, last = max(first, 1), min(last, sides)
    if first > last:
        raise scanner.error(f"no face of a d{sides} matches this")
    if last - first + 1 == sides:
        raise scanner.error(f"every face of a d{sides} matches this")
    return first, last
