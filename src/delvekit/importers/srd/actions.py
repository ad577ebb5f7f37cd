"""A monster's actions: attacks, breaths and the like, and the multiattacks that join them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from delvekit.dice import parse_dice
from delvekit.files import slug
from delvekit.importers.srd.draft import Draft
from delvekit.importers.srd.outcomes import DAMAGE, SIZE, Outcome, damage_of, read_outcomes
from delvekit.importers.srd.prose import Prose, Sentence
from delvekit.importers.srd.records import Difficulty, Feature, Option, Usage
from delvekit.packs.layers import Table
from delvekit.stats import ABILITIES

FEET_IN_A_CELL = 5
# How many feet of each shape catch one more target, where there is no map to measure on.
FEET_A_TARGET = {"cone": 10, "line": 30, "radius": 5}
CREATURE_TYPES = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend"),
    *("giant", "humanoid", "monstrosity", "ooze", "plant", "swarm", "undead"),
)

_FEET = r"(\d{1,4})(?:/\d+)?[ -](?:ft\b\.?|feet|foot)"
_HEADING = re.compile(r"^((?:[A-Z][a-z]+ ){1,2}[A-Z][a-z]+)\. (.+)", re.MULTILINE)


@dataclass
class Made:
    """An action that a multiattack can name."""

    name: str
    id: str
    range: str


def add_actions(draft: Draft) -> list[str]:
    """Returns their ids. Multiattacks come last, so that the first action is a single strike."""
    made: list[Made] = []
    joined = [f for f in draft.monster.actions if f.actions or f.action_options]
    for feature in draft.monster.actions:
        if feature not in joined:
            for part in _parts(feature, draft):
                shared = f"{draft.id}-{slug(feature.name)}" if part is not feature else ""
                made += _add(part, shared, draft)
    ids = [each.id for each in made]
    return ids + [id for feature in joined for id in _multiattacks(feature, made, draft)]


def _parts(feature: Feature, draft: Draft) -> list[Feature]:
    """Breath weapons and roars hold several actions, each under a heading of its own."""
    headed = _HEADING.findall(feature.desc)
    if len(headed) < 2:
        return [feature]
    opening = feature.desc.partition("\n")[0]
    if "uses one of the following" not in opening:
        draft.skip(feature.name, f"Its parts can be used in any order, despite: {opening}")
    reach = re.search(rf"Each creature within {_FEET}", opening)
    prefix = f"{reach[0]} is a target. " if reach else ""
    return [Feature(name=name, desc=prefix + text, usage=feature.usage) for name, text in headed]


def _add(feature: Feature, shared: str, draft: Draft) -> list[Made]:
    prose = Prose(feature.desc)
    name = re.sub(r" \(.*\)$", "", feature.name)
    common = {"description": prose.text, **_usage(feature.usage), "shares_uses": shared}
    hit = next((i for i, each in enumerate(prose.sentences) if each.take(r"\bHit:")), None)
    if hit is not None or (feature.attack_bonus is not None and feature.damage):
        forms = list(_attacks(feature, name, prose, hit or 0, draft))
    else:
        forms = list(_others(feature, name, prose, draft))
    if not forms:
        draft.skip(feature.name, f"This action is left out: {prose.text}")
    elif left := prose.left_over(draft.monster.name):
        draft.skip(feature.name, f"The action is in, without all or part of: {left}")
    made = []
    for form in forms:
        if feature.usage and len(forms) > 1:
            common["shares_uses"] = shared or f"{draft.id}-{slug(name)}"
        id = draft.add(draft.actions, form["name"], form | common)
        made.append(Made(name, id, form.get("range", "")))
    return made


def _usage(usage: Usage | None) -> Table:
    if usage is None:
        return {}
    return {"recharge": usage.min_value} if usage.min_value else {"uses": usage.times}


def _attacks(feature: Feature, name: str, prose: Prose, hit: int, draft: Draft) -> Iterator[Table]:
    """One action for each way of making the attack: in melee, thrown, or with two hands."""
    head = prose.take(r"(Melee or Ranged|Melee|Ranged) (Weapon|Spell) Attack: ([-+]\d{1,3}) to hit")
    kind = head[1].lower() if head else "melee"
    reach, distance = prose.take(f"reach {_FEET}"), prose.take(f"range {_FEET}")
    when = _requirement(prose.sentences[0], prose.sentences[0].text.find("Hit:"))
    choices = _hit_damage(prose.sentences[hit], draft) or _listed_damage(feature.damage)
    sure, guarded = read_outcomes(prose, hit, hits=True)
    if not guarded and (listed := next((each for each in feature.damage if each.dc), None)):
        guarded = Outcome(_listed_save(listed.dc), [_listed_part(listed)])
    if not (any(choices.values()) or sure or guarded):
        return
    effects, follow_ups = _riders(sure, name, draft), []
    if guarded.damage:
        follow_up = _saved_against(guarded, f"{name} ({guarded.damage[0].split()[0]})", draft)
        follow_ups.append(draft.add(draft.actions, follow_up["name"], follow_up))
    elif guarded:
        effects += [rider | {"save": guarded.save} for rider in _riders(guarded, name, draft)]

    def form(note: str, range: str, damage: list[str]) -> Table:
        feet = reach if range == "melee" else distance
        tag = " magic" if head and head[2] == "Spell" else ""
        return {
            "name": f"{name} ({note})" if note else name,
            "range": range,
            "attack": int(head[3]) if head else feature.attack_bonus,
            "damage": ", ".join(part.replace(" ", f"{tag} ") for part in damage),
            "effects": effects,
            "on_hit": follow_ups,
            "distance": feet and _cells(feet[1]),
            "when": when,
        }

    thrown = choices.pop("thrown", choices[""])
    for note, damage in choices.items():
        yield form(note, kind.split()[0], damage)
    if kind == "melee or ranged":
        yield form("thrown", "ranged", thrown)


def _hit_damage(sentence: Sentence, draft: Draft) -> dict[str, list[str]]:
    """The damage of a hit, under "", and of each other choice, under a word for it."""
    first = sentence.take(rf"(?<=~~ ){DAMAGE}(?: in melee)?")
    if not first:
        return {}
    leads = {"": damage_of(first)}
    shielded = any("shield" in a.index for a in draft.monster.armor_class[0].armor)
    hands = rf"{DAMAGE} if (?:used|wielded) with two hands(?: to make a melee attack)?"
    if not shielded and (found := sentence.take(hands)):
        leads["two hands"] = damage_of(found)
    if found := sentence.take(rf"{DAMAGE} at range"):
        leads["thrown"] = damage_of(found)
    if found := sentence.take(rf"{DAMAGE} if the swarm has half of its hit points or fewer"):
        draft.labels.append(f"Thinned; IF: Bloodied; DMG: {int(found[1]) - int(first[1])}")
    saved = sentence.find("saving throw")
    extras, other_type = [], None
    while found := sentence.take(
        rf"plus {DAMAGE}(?: \(\w+'s choice\))?", 0, saved and saved.start()
    ):
        extras.append(damage_of(found))
        other_type = found if found[4] else other_type
    choices = {note: [lead, *extras] for note, lead in leads.items()}
    if other_type:
        swap = {damage_of(other_type): damage_of(other_type, 4)}
        choices[other_type[4]] = [swap.get(part, part) for part in choices[""]]
    return choices


def _listed_damage(listed: list[Option]) -> dict[str, list[str]]:
    """The same from the file's own fields, for an action whose prose gives no damage."""
    parts = [each.choice.options if each.choice else [each] for each in listed if not each.dc]
    usual = [_listed_part(options[0]) for options in parts]
    choices = {"": usual}
    for place, options in enumerate(parts):
        for part in map(_listed_part, options[1:]):
            choices[part] = [*usual[:place], part, *usual[place + 1 :]]
    return choices


def _listed_part(option: Option) -> str:
    kind = option.damage_type.index if option.damage_type else ""
    return f"{kind} {option.damage_dice.replace(' ', '')}"


def _listed_save(dc: Difficulty | None) -> Table | None:
    if dc is None:
        return None
    ability = next((name for name in ABILITIES if name[:3] == dc.dc_type.index), dc.dc_type.index)
    return {"ability": ability, "dc": dc.dc_value, "half": dc.success_type == "half" or None}


def _others(feature: Feature, name: str, prose: Prose, draft: Draft) -> Iterator[Table]:
    """Actions with no attack roll: those that allow a save, and healing."""
    if found := prose.take(r"target magically regains \d+ \(([-+d\d ]+)\) hit points"):
        prose.take("touches another creature")
        yield {"name": name, "range": "melee", "heal": found[1].replace(" ", "")}
        return
    _, guarded = read_outcomes(prose, 0, hits=False)
    if not guarded and feature.dc and "saving throw" not in prose.text:
        guarded = Outcome(_listed_save(feature.dc), _listed_damage(feature.damage)[""])
    if guarded:
        action = _saved_against(guarded, name, draft) | _area(prose)
        action["when"] = _requirement(prose.sentences[0]) or action["when"]
        # Those who save, or shake it off, are immune for the day: so it is worth one use.
        if not feature.usage and prose.take(r"If a \w+'s saving throw is successful.* immune .*"):
            action["uses"] = 1
        yield action


def _requirement(sentence: Sentence, end: int = -1) -> str:
    """The conditional for an action that only some can be the target of."""
    tests = []
    if found := sentence.take(rf"(?<=one ){SIZE}", 0, end if end > 0 else None):
        tests.append(f"SIZE (<= {found[1].lower()})")
    state = (
        r"(?<=one )(prone|frightened)|(grappled) by it"
        r"|(?<=creature )(?:that is )?(grappled|charmed) by"
    )
    if found := sentence.take(state, 0, end if end > 0 else None):
        tests.append(found[found.lastindex or 0].title())
    return f"IFT: {', '.join(tests)}" if tests else ""


def _area(prose: Prose) -> Table:
    width = r"(?: (?:that is|and) \d+ (?:ft\.|feet) wide)?"
    shape = (
        prose.take(rf"(?:exhales|spits)[\w ]*? an? {_FEET} (cone|line)(?: of [a-z ]+)?{width}")
        or prose.take(rf"(?:exhales|spits) [\w ]+ that is {_FEET} (long){width}")
        or prose.take(rf"{_FEET}[- ](radius)")
    )
    prose.take(r"in that (?:line|cone)")
    prose.take(r"and aware of it")
    near = prose.take(rf"(?:of the [\w' -]+? choice )?(?:that is )?within {_FEET}(?: of)?")
    if shape:
        caught = ceil(int(shape[1]) / FEET_A_TARGET.get(shape[2], FEET_A_TARGET["line"]))
        return {"targets": max(caught, 1), "distance": _cells(shape[1])}
    if not near:
        return {"range": "melee"}
    area: Table = {"distance": _cells(near[1])}
    if burst := prose.take(rf"Each creature within {_FEET} of (?:that point|the flash)"):
        area["targets"] = _cells(burst[1])
    elif re.search(r"\b(?:Each|Every|one or more) [\w -]*creatures?\b", prose.text):
        area["targets"] = "all" if int(near[1]) >= 30 else _cells(near[1])
    return area


def _cells(feet: str) -> int:
    return max(1, int(feet) // FEET_IN_A_CELL)


def _saved_against(outcome: Outcome, name: str, draft: Draft) -> Table:
    return {
        "name": name,
        "automatic": True,
        "save": outcome.save,
        "damage": ", ".join(outcome.damage),
        "effects": _riders(outcome, name, draft),
        "when": "",
    }


def _riders(outcome: Outcome, name: str, draft: Draft) -> list[Table]:
    when = outcome.when
    if outcome.spares:  # A gate cannot be negated, so it names all the other types.
        when = f"IFT: TYPE ({', '.join(t for t in CREATURE_TYPES if t not in outcome.spares)})"
        for race in set(outcome.spares).difference(CREATURE_TYPES):
            draft.skip(name, f"It also affects a target of the race {race}.")
    riders: list[Table] = [{"label": "Prone", "rounds": 1}] if outcome.prone else []
    if outcome.conditions:
        named = outcome.conditions[0].isalpha()
        label = "; ".join(outcome.conditions if named else [name, *outcome.conditions])
        suffix = outcome.conditions[0] if named else "effect"
        effect = draft.add(draft.effects, f"{name} {suffix}", {"label": label, **outcome.lasting})
        riders.append({"effect": effect})
    return [rider | {"when": when} if when else rider for rider in riders]


def _multiattacks(feature: Feature, made: list[Made], draft: Draft) -> Iterator[str]:
    choice = feature.action_options and feature.action_options.choice
    ways = [each.items or [each] for each in choice.options] if choice else [feature.actions]
    sequences: list[list[Table]] = []
    for way in ways:
        sequence = [found for step in way if (found := _step(step, feature, made, draft))]
        if sequence and sequence not in sequences:
            sequences.append(sequence)
    if re.search(r"\b[Ii]f (?!it can)", feature.desc):
        draft.skip(feature.name, f"Its conditions are taken to be met: {feature.desc}")
    for number, sequence in enumerate(sequences, 1):
        name = f"{feature.name} {number}" if len(sequences) > 1 else feature.name
        # It needs the reach of its shortest step.
        steps = [draft.actions[step["action"]] for step in sequence]
        near = min(steps, key=lambda step: (step.get("range") != "melee", step.get("distance", 1)))
        table: Table = {"name": name, "sequence": sequence}
        table |= {key: near.get(key) for key in ("range", "distance")}
        yield draft.add(
            draft.actions, name, table | _usage(feature.usage) | {"description": feature.desc}
        )


def _step(step: Option, feature: Feature, made: list[Made], draft: Draft) -> Table | None:
    def stem(name: str) -> str:
        return slug(name.partition("(")[0]).removesuffix("s")

    forms = [each for each in made if stem(each.name) == stem(step.action_name)]
    if not forms:
        draft.skip(feature.name, f'It goes without "{step.action_name}", which is left out.')
        return None
    form = next((each for each in forms if each.range == step.type), forms[0])
    times = _times(step, feature, draft)
    return {"action": form.id, "times": times if times > 1 else None}


def _times(step: Option, feature: Feature, draft: Draft) -> int:
    if isinstance(step.count, int):
        # The file gives the veteran two shortsword attacks where its prose gives one.
        once = f"make a {step.action_name} attack".lower() in feature.desc.lower()
        return 1 if once else step.count
    if re.fullmatch(r"\d+d\d+", step.count):
        times = ceil(parse_dice(step.count).mean)
    else:
        traits = " ".join(trait.desc for trait in draft.monster.special_abilities)
        words = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
        heads = re.search(rf"has ({'|'.join(words)}) heads", traits)
        times = words.index(heads[1]) + 1 if heads else 1
    draft.skip(feature.name, f'It always makes {times} attacks, in place of "{step.count}".')
    return times
