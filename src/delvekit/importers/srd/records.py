"""The parts of a 5e-database monster that are read. Its other keys are of no use in a fight."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from delvekit.files import plain

MAX_PROSE = 10_000

Text = Annotated[
    str,
    Field(max_length=MAX_PROSE),
    AfterValidator(lambda text: plain(text).encode(errors="replace").decode().strip()),
]


class Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Reference(Record):
    index: Text


class Difficulty(Record):
    dc_type: Reference
    dc_value: int
    success_type: str = "none"


class Option(Record):
    """Damage, a step of a multiattack, a group of steps, or a choice among any of those."""

    damage_type: Reference | None = None
    damage_dice: Text = ""
    dc: Difficulty | None = None
    action_name: Text = ""
    count: int | Text = Field(1, union_mode="left_to_right")
    type: str = ""
    items: list["Option"] = []
    choice: "Choice | None" = Field(None, alias="from")


class Choice(Record):
    options: Annotated[list[Option], Field(min_length=1)]


class Usage(Record):
    type: str
    times: int = 1
    min_value: int = 0


class Feature(Record):
    """An action, a trait, a reaction or a legendary action."""

    name: Text
    desc: Text = ""
    attack_bonus: int | None = None
    damage: list[Option] = []
    dc: Difficulty | None = None
    usage: Usage | None = None
    actions: list[Option] = []
    action_options: Option | None = None


class Armour(Record):
    value: int
    armor: list[Reference] = []


class Proficiency(Record):
    value: int
    proficiency: Reference


def _armours(value: Any) -> Any:
    return value if isinstance(value, list) else [{"value": value}]  # As older files have it.


class Monster(Record):
    index: Text = ""
    name: Text
    desc: Text = ""
    size: Text = ""
    type: Text = ""
    subtype: Text | None = None
    alignment: Text = ""
    armor_class: Annotated[list[Armour], BeforeValidator(_armours), Field(min_length=1)]
    hit_points: int
    hit_dice: Text = ""
    speed: dict[str, Any] = {}
    strength: int = 10
    dexterity: int = 10
    constitution: int = 10
    intelligence: int = 10
    wisdom: int = 10
    charisma: int = 10
    proficiencies: list[Proficiency] = []
    damage_vulnerabilities: list[Text] = []
    damage_resistances: list[Text] = []
    damage_immunities: list[Text] = []
    condition_immunities: list[Reference] = []
    xp: int = 0
    actions: list[Feature] = []
    special_abilities: list[Feature] = []
    reactions: list[Feature] = []
    legendary_actions: list[Feature] = []
