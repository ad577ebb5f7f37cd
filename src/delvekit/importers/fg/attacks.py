"""A creature's attacks, which each ruleset writes in its own way."""

import re
from collections.abc import Iterator

from delvekit.dice import parse_dice
from delvekit.errors import DelvekitError
from delvekit.files import plain
from delvekit.importers.fg.document import Record
from delvekit.importers.fg.draft import Draft
from delvekit.tracker.commands import MAX_NAME, Weapon

MAX_WEAPONS = 20
_ANY_WEAPON = "1d6"

_DICE = r"\d{0,4}d\d{1,4}(?: ?[-+] ?\d{1,4}(?![\dd]))?"
_AMOUNT = rf"{_DICE}|\d{{1,4}}-\d{{1,4}}|\d{{1,4}}"
# Castles & Crusades: "2 claw +6 (1d6+1), bite +6 (1d8)".
_LISTED = re.compile(
    r"(?:(?P<strikes>\d{1,2}) )?(?P<name>[^\W\d][^()]*?)(?: (?P<attack>[-+]\d{1,3}))?"
    r"(?: (?P<range>melee|ranged))? ?\((?P<damage>[^()]*)\)",
    re.IGNORECASE,
)
# Fifth edition: "Melee Weapon Attack: +4 to hit, ... Hit: 5 (1d6 + 2) piercing damage."
_PROSE = re.compile(
    r"(?P<range>melee|ranged)[a-z ]{0,30}attack:? ?(?P<attack>[-+] ?\d{1,3}) to hit.{0,200}?"
    r"hit: ?(?P<hit>[^.]*)",
    re.IGNORECASE,
)
_PROSE_PART = re.compile(
    rf"(?:^|plus |and )(?:\d+ ?\(({_DICE})\)|({_AMOUNT}))(?: (\w+))? damage", re.IGNORECASE
)
# AD&D: "1-6/1-6/2-12 or by weapon", "1-4 (x6)/2-12".
_ROUTINE_PART = re.compile(rf"({_AMOUNT})(?: ?\(({_DICE})\))?(?: ?\(?x(\d{{1,2}})\)?)?(.*)")


class Attacks:
    """`weapons` are all that could be read, and `together` says that one turn uses them all."""

    def __init__(self, record: Record, name: str, level: int, draft: Draft) -> None:
        self._name, self._draft = name, draft
        self.untyped = False
        if listed := plain(record.text("attacks", "atk"))[:2000]:
            weapons, self.together = list(self._listed(listed, level)), " or " not in listed
        elif record.has("thaco") and record.text("damage"):
            routine = list(self._routine(record))
            weapons, self.together = routine or list(self._carried(record)), bool(routine)
        else:
            weapons, self.together = list(self._prose(record)), False
        if weapons[MAX_WEAPONS:]:
            self._skip(f"It keeps its first attacks: the limit is {MAX_WEAPONS}.")
        self.weapons = tuple(weapons[:MAX_WEAPONS])

    def _listed(self, text: str, level: int) -> Iterator[Weapon]:
        for part in re.split(r"(?:[,;]| and | or )(?![^(]*\))", text):
            found = _LISTED.fullmatch(part.strip())
            amount = found and re.fullmatch(rf"({_AMOUNT})(.*)", found["damage"].strip())
            damage = amount and self._damage(amount[1], amount[2])
            if found and amount and damage:
                if set(re.findall(r"\w+", amount[2].lower())) - set(damage.split()):
                    self._skip(f'"{part.strip()}" deals only {damage}.')
                # With no bonus written, a monster's attack bonus is its hit dice.
                attack = int(found["attack"] or level)
                yield _weapon(found["name"], damage, found["range"], attack, found["strikes"])
            elif part.strip():
                self._skip(f'"{part.strip()}" has no damage dice, so it is left out.')

    def _routine(self, record: Record) -> Iterator[Weapon]:
        text = plain(record.text("damage"))[:2000]
        usual, *alternatives = re.split(r",? or |, ", text)
        kinds = [each.text("damagelist/*/type") for each in record.records("weaponlist")]
        whole, kept = not alternatives, False
        # One damage for several attacks is the damage of each.
        count = record.text("numberattacks")
        strikes = count if "/" not in usual and re.fullmatch("[0-9]{1,2}", count) else None
        for place, part in enumerate(usual.split("/")):
            found = _ROUTINE_PART.fullmatch(part.strip())
            kind = "".join(kinds[place : place + 1])
            damage = found and self._damage(found[2] or found[1], kind)
            whole = whole and bool(found and damage and not found[4])
            if found and damage:
                kept = True
                yield _weapon(f"Attack {place + 1}", damage, "melee", 0, found[3] or strikes)
        if kept and not whole:
            self._skip(f'Of "{text}", only the first dice of each attack are kept.')

    def _carried(self, record: Record) -> Iterator[Weapon]:
        """The weapons of a creature whose damage is only words, such as "By weapon"."""
        text, listed = record.text("damage"), []
        for weapon in record.records("weaponlist"):
            found = re.match(rf"({_AMOUNT})(.*)", weapon.text("damagelist/*/damageasstring"))
            if damage := found and self._damage(found[1], found[2]):
                listed.append(_weapon(weapon.text("name") or "Attack", damage, "melee", 0, None))
        if listed:
            self._skip(f'"{text}" cannot be read, so its list of weapons is used.')
            yield from listed
        elif "weapon" in text.lower():
            self._skip(f'"{text}" names no weapon, so it deals {_ANY_WEAPON}.')
            yield _weapon("Weapon", self._damage(_ANY_WEAPON, ""), "melee", 0, None)
        elif text.lower() != "nil":
            self._skip(f'"{text}" cannot be read, so it has no attack.')

    def _prose(self, record: Record) -> Iterator[Weapon]:
        left_out = []
        for action in record.records("actions"):
            name = action.text("name").rstrip(".") or "Attack"
            found = _PROSE.search(plain(action.text("desc")))
            parts = _PROSE_PART.findall(found["hit"]) if found else []
            damage = [self._damage(dice or flat, kind) for dice, flat, kind in parts[:5]]
            if found and damage and all(damage):
                attack = int(found["attack"].replace(" ", ""))
                yield _weapon(name, ", ".join(damage), found["range"], attack, None)
                if len(action.text("desc")) > found.end() + 1:
                    left_out.append(f"the rest of {name}")
            else:
                left_out.append(name)
        if left_out:
            self._skip(f"Only plain attacks are read, and not: {'; '.join(left_out)}.")

    def _damage(self, amount: str, words: str) -> str:
        """Damage as a pack writes it, or nothing if the dice are impossible."""
        try:
            dice = parse_dice(amount)
        except DelvekitError:
            return ""
        vocabulary = self._draft.vocabulary
        known = [w for w in vocabulary.damage_words if re.search(rf"\b{w}\b", words.lower())]
        if "cold iron" in known:
            known.remove("cold")
        if not vocabulary.damage_types.keys() & known:
            self.untyped = True
            known.insert(0, next(iter(vocabulary.damage_types)))
        return " ".join([*known, str(dice)])

    def _skip(self, why: str) -> None:
        self._draft.skip(f"{self._name}: attacks", why)


def _weapon(name: str, damage: str, reach: str | None, attack: int, strikes: str | None) -> Weapon:
    return Weapon(
        name=(name[0].upper() + name[1:])[:MAX_NAME],
        damage=damage,
        range="ranged" if (reach or "").lower() == "ranged" else "melee",
        attack=attack,
        strikes=max(1, int(strikes or 1)),
    )
