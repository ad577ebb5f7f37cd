"""A creature's record as a sheet."""

import re
from collections.abc import Iterator
from contextlib import suppress

from delvekit.dice import parse_dice
from delvekit.errors import DelvekitError
from delvekit.files import plain
from delvekit.importers.fg.attacks import Attacks
from delvekit.importers.fg.document import Record
from delvekit.importers.fg.draft import Draft
from delvekit.importers.fg.effects import read_label
from delvekit.labels.conditionals import ALIGNMENTS, INITIALS
from delvekit.packs.specs.actions import Ability
from delvekit.stats import ABILITIES
from delvekit.tracker.commands import MAX_NAME, MAX_NUMBER, Sheet

MAX_LABELS = 20
# Where armour class descends, 20 less it is the ascending one, and 20 less THAC0 is the attack.
_DESCENDING_FROM = 20
_UNARMOURED = 10
_HIT_DIE = 8
_PHYSICAL: tuple[Ability, ...] = ("strength", "dexterity", "constitution")
_MENTAL: tuple[Ability, ...] = ("intelligence", "wisdom", "charisma")

_DEFENCES = {
    "damageimmunities": "IMMUNE",
    "conditionimmunities": "IMMUNE",
    "damageresistances": "RESIST",
    "damagevulnerabilities": "VULN",
}
_PROSE_LISTS = {
    "traits": "traits",
    "reactions": "reactions",
    "bonusactions": "bonus actions",
    "legendaryactions": "legendary actions",
    "lairactions": "lair actions",
    "spells": "spells",
    "innatespells": "innate spells",
    "powers": "powers",
}
_PROSE_FIELDS = {
    "specialAttacks": "special attacks",
    "specialDefense": "special defences",
    "special": "special abilities",
    "magicresistance": "magic resistance",
    "savingthrows": "save bonuses",
}
_HIT_DICE = re.compile(
    r"(?P<count>\d{1,3})(?: ?\(? ?d(?P<sides>\d{1,3}))? ?"
    r"(?P<more>[-+] ?\d{1,4}(?:d\d{1,3})?)? ?\)?(?: ?\(.*\))?"
)


def read_sheet(record: Record, draft: Draft) -> Sheet:
    name = record.text("name")[:MAX_NAME].strip() or "Unnamed"
    level, usual_hp = _hit_dice(record.text("hd", "hitDice"))
    hp = record.number("hptotal", "hp/total") or record.number("hp") or usual_hp
    if not hp:
        given = record.text("hd", "hitDice")
        why = f'Its hit dice, "{given}", cannot be read' if given else "It has none"
        draft.skip(f"{name}: hit points", f"{why}, so it has 1.")
    stats = {ability: record.number(f"abilities/{ability}/score", ability) for ability in ABILITIES}
    stats["level"] = level or record.number("level")
    attacks = Attacks(record, name, level, draft)
    if attacks.untyped:
        kind = next(iter(draft.vocabulary.damage_types))
        draft.skip(f"{name}: damage type", f"Where none is given, it is {kind}.")
    _note_prose(record, name, draft)

    defence, thaco = record.number("ac", "defenses/ac/total"), record.number("thaco")
    if defence is None:
        draft.skip(f"{name}: armour class", f"It has none, so it is {_UNARMOURED}.")
        defence = _UNARMOURED
    elif thaco is not None:
        defence = _DESCENDING_FROM - defence
    labels = tuple(_labels(record, name, draft))
    if labels[MAX_LABELS:]:
        draft.skip(f"{name}: labels", f"It keeps its first ones: the limit is {MAX_LABELS}.")
    kind, _, race = record.text("type").lower().partition("(")
    return Sheet(
        name=name,
        max_hp=max(1, min(hp or 1, MAX_NUMBER)),
        defence=min(defence, MAX_NUMBER),
        attack=None if thaco is None else min(_DESCENDING_FROM - thaco, MAX_NUMBER),
        weapons=attacks.weapons,
        multiattack=attacks.together and len(attacks.weapons) > 1,
        primes=_primes(record.text("saves") if not record.has("saves/*") else ""),
        stats={stat: value for stat, value in stats.items() if value},
        labels=labels[:MAX_LABELS],
        race=(record.text("race") or race.rstrip(")")).lower()[:MAX_NAME],
        type=" ".join(re.findall(r"[^\W_]+", kind))[:MAX_NAME],
        size=_size(record.text("size"), draft),
        alignment=_alignment(record.text("alignment")),
    )


def _hit_dice(text: str) -> tuple[int, int]:
    """The level and the average HP of such as "6d8+6", "6 (d8 +1)" and "3+1". 0 is unknown."""
    text = plain(text).lower()
    if half := re.match(r"1/2(\+\d)?", text):
        return 1, _HIT_DIE // 4 + int(half[1] or 0)
    if found := _HIT_DICE.fullmatch(text):
        with suppress(DelvekitError):
            dice = parse_dice(f"{found['count']}d{found['sides'] or _HIT_DIE}{found['more'] or ''}")
            return int(found["count"]), max(1, int(dice.mean))
    return 0, 0


def _primes(saves: str) -> tuple[Ability, ...]:
    """Castles & Crusades writes "P" for the physical abilities, and "M" for the mental."""
    letters = re.findall(r"\b[PM]\b", saves.upper())
    return _PHYSICAL * ("P" in letters) + _MENTAL * ("M" in letters)


def _size(text: str, draft: Draft) -> str:
    word = re.match(r"[a-z]*", text.lower())
    start = word[0] if word else ""
    return next((size for size in draft.vocabulary.terms.sizes if start in (size, size[0])), "")


def _alignment(text: str) -> str:
    words = text.lower().partition("(")[0].strip().removeprefix("any ").removeprefix("true ")
    return INITIALS.get(words, words if words in ALIGNMENTS else "")


def _labels(record: Record, name: str, draft: Draft) -> Iterator[str]:
    for field, tag in _DEFENCES.items():
        for clause in re.split(r"[;.]", plain(record.text(field)).lower()):
            yield from _defence(tag, clause, name, draft)
    for effect in record.records("effectlist"):
        if label := read_label(effect.text("effect", "label"), name, draft):
            yield label


def _defence(tag: str, clause: str, name: str, draft: Draft) -> Iterator[str]:
    """Such as "fire, piercing and slashing from nonmagical weapons that aren't silvered"."""
    vocabulary = draft.vocabulary
    listed, _, proviso = clause.partition(" from ")
    words = [word for word in re.findall(r"\w+", listed) if word not in ("and", "damage")]
    known = {*vocabulary.damage_types, *(vocabulary.terms.conditions if tag == "IMMUNE" else ())}
    excepted = [f"!{word}" for word in ("magic", "silver", "adamantine") if word in proviso]
    # The proviso is about weapons, so it does not weaken an immunity to fire that comes before it.
    weapons = {word for word, kind in vocabulary.damage_types.items() if kind.physical and proviso}
    if always := [word for word in words if word in known - weapons]:
        yield f"{tag}: {', '.join(dict.fromkeys(always))}"
    if excepted and (partly := [word for word in words if word in weapons]):
        yield f"{tag}: {', '.join([*dict.fromkeys(partly), *excepted])}"
    if (proviso and not excepted) or set(words) - known:
        lost = clause.strip() if proviso else ", ".join(w for w in words if w not in known)
        draft.skip(f"{name}: {tag}", f'"{lost}" is not in the ruleset.')


def _note_prose(record: Record, name: str, draft: Draft) -> None:
    lists = [words for path, words in _PROSE_LISTS.items() if any(record.records(path))]
    nothing = ("", "nil", "none", "0")
    lists += [w for path, w in _PROSE_FIELDS.items() if record.text(path).lower() not in nothing]
    if lists:
        draft.skip(f"{name}: {', '.join(lists)}", "These are prose, for the GM to apply.")
