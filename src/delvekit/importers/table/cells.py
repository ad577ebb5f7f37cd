"""What a header or a cell means, as people and their spreadsheets write them."""

import re
from fractions import Fraction

from delvekit.errors import DelvekitError, LimitError
from delvekit.files import plain, slug
from delvekit.importers.table.sheets import NAME_HEADERS
from delvekit.packs.builders.actions import MAX_DAMAGE_LENGTH, split_damage
from delvekit.stats import ABILITIES

_ALIASES = {ability[:3]: ability for ability in ABILITIES} | {
    "hp": "max_hp",
    "hit_points": "max_hp",
    "mp": "max_mp",
    "ac": "armour_class",
    "armor": "armour",
    "armor_class": "armour_class",
    "xp": "experience",
    "label": "labels",
    "dmg": "damage",
}

_MONTH = r"(?:j[aä]n|f[eé][bv]|m[aä]r|a[pbv]r|ma[iy]|ju[nli]|au?[goô]|se[pt]|o[ck]t|nov|d[eéi][cz])"
_DATE = re.compile(
    rf"""\d{{1,4}}([-/.])\ ?\d{{1,2}}\1\ ?\d{{1,4}}(?:[\ T][\d:]+)?  # 2025-02-10, 2/10/25
       | \d{{1,2}}[/.]\d{{1,2}}\.?                                  # 2/10, 10.02.
       | \d{{1,2}}[-/.\ ]+{_MONTH}[^\W\d]*\.?(?:[-/.\ ]+\d{{2,4}})?  # 10-Feb
       | {_MONTH}[^\W\d]*[-/.\ ]+\d{{1,4}}(?:,?\ \d{{4}})?           # Feb-10
       | 0\d-\d\d | \d\d-0\d                                        # 02-10
       | [34]\d[,.\ ]?\d{{3}}(?:[.,]0+)?                            # 45698, days since 1900
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FAILED = re.compile(r"#(?:N/A|[A-Z/0]+[!?]|#+)|Err:\d+")
_AVERAGED = re.compile(r"(\d{1,9}) ?\((\d*[dD]\d[-+\d ]*)\)")  # 7 (2d6), as in a stat block
_WHOLE = re.compile(r"([-+]?\d{1,18})(?:[.,](?:0{1,2}|0{4,}))?")
_PARTS = re.compile(r"[;\n]|(?<!\d),|,(?!\d+\s*(?:[,;\n]|$))")  # but not a decimal comma
_EXPONENT = re.compile(r"[-+]?\d(?:[.,]\d{1,15})?[eE]\+?\d{1,2}")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,.' ])\d{3}(\1\d{3}){0,4}(?P<cents>(?!\1)[.,]00?)?")


def column_key(header: str, known: set[str]) -> str:
    """The key that a header stands for: "Max HP", "MaxHP" and "hp" are all max_hp."""
    if slug(header) in NAME_HEADERS:
        return "name"
    key = slug(header).replace("-", "_")
    glued = {name.replace("_", ""): name for name in known}
    return glued.get(key.replace("_", "")) or _ALIASES.get(key, key)


def check_worked_out(text: str) -> None:
    """Refuse what a spreadsheet shows in place of a value, such as #REF!."""
    if _FAILED.fullmatch(text):
        raise DelvekitError(f'"{text}" is a spreadsheet\'s error. Mend the cell, and save again.')


def whole(text: str, decimal_point: bool) -> int:
    """A whole number, perhaps as 12.0, "12,00", 1 200, 15% or 7 (2d6)."""
    text = re.sub(r"(?<=^[-+]) | ?%$", "", plain(text))
    if found := _WHOLE.fullmatch(text) or _AVERAGED.fullmatch(text):
        return int(found[1])
    if _EXPONENT.fullmatch(text) and (exact := Fraction(text.replace(",", "."))).denominator == 1:
        return int(exact)
    if found := _GROUPED.fullmatch(text):
        number = int(re.sub(r"[,.' ]", "", text.removesuffix(found["cents"] or "")))
        if found[1] in "' " or found[2] or found["cents"] or (found[1] == "," and decimal_point):
            return number
        raise DelvekitError(
            f'"{text}" may be {number} or {number / 1000:g}. Write it with no separator.'
        )
    raise DelvekitError(f'"{text}" is not a whole number.')


def dice(text: str) -> str:
    """Dice, unless a spreadsheet has made a date of them, as it does of the range 2-10."""
    if _DATE.fullmatch(text := plain(text)):
        raise DelvekitError(
            f'"{text}" looks like a date, which is what a spreadsheet makes of a range such as '
            "2-10. Format the column as text and type the range again."
        )
    if re.fullmatch(r"-\d+", text):
        raise DelvekitError(
            f'"{text}" is below 0, which is what a spreadsheet makes of =2-10. Format the column '
            "as text and type the range again."
        )
    if re.fullmatch(r"\d+[.,]\d*[1-9]\d*", text[:50]):
        raise DelvekitError(f'"{text}" is not a whole number. For a range, write such as 2-10.')
    return _AVERAGED.sub(r"\2", re.sub(r"^(\d+)[.,]0+$", r"\1", text))


def damage(text: str, usual_type: str) -> str:
    """Damage in which each part has a type."""
    if len(text) > MAX_DAMAGE_LENGTH:
        raise LimitError(f"This damage is too long: the limit is {MAX_DAMAGE_LENGTH} characters.")
    parts = []
    for part in filter(None, map(str.strip, _PARTS.split(dice(text)))):
        words, amount = split_damage(" ".join(dice(part).split()))
        parts.append(f"{words or usual_type} {dice(amount)}".strip())
    return ", ".join(parts)


def flag(text: str) -> bool:
    if text.lower() not in ("yes", "true", "x", "1", "no", "false", "0"):
        raise DelvekitError(f'"{text}" is neither yes nor no.')
    return text.lower() in ("yes", "true", "x", "1")


def ids(text: str) -> list[str]:
    return [each.strip() for each in re.split("[,;|\n]", plain(text)) if each.strip()]


def labels(text: str) -> list[str]:
    """One on each line of the cell, or between bars: a label has commas and semicolons itself."""
    return [" ".join(each.split()) for each in re.split("[|\n]", text) if each.strip()]
