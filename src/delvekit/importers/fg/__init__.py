"""Fantasy Grounds campaigns and modules, as a pack and a fight for the tracker to resume."""

import re
from collections.abc import Iterable
from pathlib import Path

from delvekit.errors import DelvekitError, LimitError
from delvekit.files import StrPath, read_bytes, slug
from delvekit.importers.fg.creatures import read_sheet
from delvekit.importers.fg.document import Record, read_roots
from delvekit.importers.fg.draft import OTHER_DAMAGE_TYPES, RULESET, Draft, Ids, vocabulary_with
from delvekit.importers.fg.effects import Found, find_effects, lint
from delvekit.importers.fg.fight import read_fight
from delvekit.importers.report import Imported
from delvekit.labels import Description, parse_label
from delvekit.packs.layers import Table
from delvekit.packs.writing import dumps
from delvekit.tracker.commands import MAX_PRESETS, ListedEffect, Resume, Sheet

__all__ = ["import_fg", "read_fg"]

MAX_CREATURES = 10_000


_CREATURE_LISTS = ("npc", "reference/npcdata", "reference/npcs")
_READ = {"npc", "effects", "combattracker", "library", "list", "lists"}  # The last three index.
_DAMAGE_FIELDS = re.compile(r"label|effect|desc|attacks|damage\w*")


def import_fg(path: StrPath) -> Imported:
    """Read a campaign's db.xml, a module's client.xml, or a .mod file."""
    return read_fg(read_bytes(path), str(path))


def read_fg(data: bytes, name: str) -> Imported:
    """As `import_fg`, from a file's bytes."""
    roots = read_roots(data, name)
    rules: Table = {"damage_types": {kind: {} for kind in _other_damage_types(roots)}}
    draft = Draft(vocabulary_with(rules))
    try:
        fights = [read_fight(root, draft) for root in roots]
    except LimitError as error:
        raise LimitError(f"{name}: {error}") from None
    fight_round, combatants = max(fights, key=lambda fight: len(fight[1]))
    found = list(dict.fromkeys(each for root in roots for each in find_effects(root, draft)))
    records = [record for root in roots for record in root.records(*_CREATURE_LISTS)]
    if len(records) > MAX_CREATURES:
        raise LimitError(f"{name} has {len(records)} creatures: the limit is {MAX_CREATURES}.")
    sheets = [read_sheet(record, draft) for record in records]
    if not (found or sheets or combatants):
        raise DelvekitError(f"{name} has no effects, creatures or fight to import.")
    for root in roots:
        _note_other_sections(root, draft)

    pack: Table = {"ruleset": RULESET, "rules": rules if rules["damage_types"] else None}
    pack |= {"effects": _effects(found, draft) or None, **_creatures(sheets, records)}
    stem = slug(Path(name).stem) or "fantasy-grounds"
    files = {f"{stem}.toml": dumps(pack, "Imported from Fantasy Grounds.")}
    if found or combatants:
        resume = Resume(
            presets=_presets(found, draft), round=fight_round, combatants=tuple(combatants)
        )
        files[f"{stem}-tracker.json"] = resume.model_dump_json(indent=2) + "\n"
    skipped = list(dict.fromkeys([*lint(draft), *draft.skipped]))
    return Imported(files, len(sheets), len(found), len(combatants), skipped=skipped)


def _other_damage_types(roots: Iterable[Record]) -> list[str]:
    fields = (each.element for root in roots for each in root.descendants())
    text = " ".join(field.text or "" for field in fields if _DAMAGE_FIELDS.fullmatch(field.tag))
    words = set(re.findall(r"[a-z]+", text.lower()))
    return [kind for kind in OTHER_DAMAGE_TYPES if kind in words]


def _note_other_sections(root: Record, draft: Draft) -> None:
    for section in dict.fromkeys(each.tag for each in root.element):
        unread = section not in _READ and section.isidentifier()
        if unread and (count := sum(1 for _ in root.records(section))):
            why = "Only creatures, and effects inside powers, are read from it."
            draft.skip(f"<{section}>, with {count} record{'s' * (count > 1)}", why)


def _effects(found: Iterable[Found], draft: Draft) -> Table:
    ids, effects = Ids(), {}
    for each in found:
        effect = each.effect
        name = each.power or parse_label(effect.label, draft.vocabulary).name
        effects[ids.take(name, "effect")] = {
            "name": each.power or None,
            "label": effect.label,
            **({"rounds": effect.duration} if effect.duration else {"until": "cured"}),
            "ends_on": None if effect.expiry == "never" else effect.expiry,
            "visible": False if effect.hidden else None,
        }
    return effects


def _presets(found: Iterable[Found], draft: Draft) -> tuple[ListedEffect, ...]:
    """The campaign's list has only labels, so a nameless one takes its power's name."""
    presets: dict[ListedEffect, None] = {}
    for each in found:
        effect, power = each.effect, each.power.replace(";", ",")
        label = parse_label(effect.label, draft.vocabulary)
        if power and not isinstance(label.components[0], Description):
            try:
                named = parse_label(f"{power}; {effect.label}", draft.vocabulary)
            except LimitError:
                named = label
            # A spell that is called "Stunned" or "HEAL" must not change what the label does.
            if isinstance(named.components[0], Description) and (
                len(named.warnings) == len(label.warnings)
            ):
                effect = effect.model_copy(update={"label": named.text})
        presets[effect] = None
    if len(presets) > MAX_PRESETS:
        why = f"They are in the pack, but for the tracker's list the limit is {MAX_PRESETS}."
        draft.skip(f"The last {len(presets) - MAX_PRESETS} effects", why)
    return tuple(presets)[:MAX_PRESETS]


def _creatures(sheets: Iterable[Sheet], records: Iterable[Record]) -> Table:
    creature_ids, action_ids = Ids(), Ids()
    creatures: Table = {}
    actions: Table = {}
    for sheet, record in zip(sheets, records, strict=True):
        id = creature_ids.take(sheet.name, "creature")
        own = {
            action_ids.take(f"{id} {weapon.name}", id): weapon.model_dump(exclude_defaults=True)
            for weapon in sheet.weapons
        }
        if sheet.multiattack:
            all_of_them = {"name": "Multiattack", "sequence": list(own)}
            own = {action_ids.take(f"{id} multiattack", id): all_of_them, **own}
        actions |= own
        stats = {"max_hp": sheet.max_hp, "armour_class": sheet.defence}
        stats |= dict.fromkeys(["melee_attack", "ranged_attack"], sheet.attack)
        fields = {"name", "race", "type", "size", "alignment", "primes", "labels"}
        creatures[id] = {
            **sheet.model_dump(include=fields, exclude_defaults=True),
            "experience": max(0, record.number("xp") or 0) or None,
            "actions": list(own) or None,
            "stats": stats | sheet.stats,
        }
    return {"creatures": creatures or None, "actions": actions or None}
