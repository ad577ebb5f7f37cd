from collections import Counter
from fractions import Fraction

import icepool
import pytest

EXTRAS = """
[actions.fireball]
automatic = true
damage = "fire 20d6"

[creatures.mage]
name = "[red]Mage[/] :smile:"
stats = { max_hp = 9 }
actions = ["fireball"]

[items.ring]
slot = "accessory"

[items.ring.random_bonuses]
range = "chance-selection"
bonuses = [
  { kind = "critical-chance", min = 1, max = 5, chance = 35 },
  { kind = "hit-chance", min = 2, max = 8, chance = 65 },
]

[items.stick]
"""


@pytest.fixture
def ask(delvekit, examples, tmp_path):
    """Run a command on the snake pack, with a mage and a ring layered over it."""
    extras = tmp_path / "extras.toml"
    extras.write_text(EXTRAS)
    return lambda *words: delvekit(*words, "--pack", examples / "snake.toml", "--pack", extras)


def test_roll_gives_the_same_total_for_the_same_seed(delvekit):
    first = delvekit("roll", "100d20", "--json").json
    again = delvekit("roll", "100d20", "--seed", first["seed"])
    assert again.out.startswith(f"100d20 = {first['total']}\n")


def test_roll_takes_dice_unquoted_and_negative(delvekit):
    assert delvekit("roll", "-1d4", "+", "2", "-1", "--json").json["dice"] == "-1d4+1"


def test_roll_shows_each_total_with_its_chance(delvekit):
    rows = [line.split()[:3] for line in delvekit("roll", "2d6").out.splitlines()]
    assert ["7", "16.7%", "58.3%"] in rows


@pytest.mark.parametrize("dice", ["d%", "20d6", "d6!", "d1000*1000", "d2*1000+d20"])
def test_a_wide_distribution_is_grouped_to_fit_a_screen_and_loses_nothing(delvekit, dice):
    shares = [
        w for line in delvekit("roll", dice).out.splitlines()[5:] for w in line.split() if "%" in w
    ][::2]
    assert len(shares) <= 24
    assert sum(float(share.strip("<%")) for share in shares) == pytest.approx(100, abs=1)


def test_dice_too_large_to_plot_are_still_rolled(delvekit):
    run = delvekit("roll", "1000d1000")
    assert (run.status, run.out.startswith("1000d1000 = ")) == (0, True)


def test_attack_answers_the_worked_example(ask):
    answer = ask("attack", "snake", "hero", "--rolls", "40,4,9", "--json").json
    assert {key: answer[key] for key in ("needs", "hit", "wounds", "hp_lost", "effects")} == {
        "needs": 40,
        "hit": True,
        "wounds": {"physical": 1, "poison": 3},
        "hp_lost": 1,
        "effects": [{"name": "Unconscious", "rounds": 3}],
    }


def test_attack_prints_its_steps(ask):
    out = ask("attack", "snake", "hero", "--rolls", "40, 4 9").out
    assert "Damage    Physical 1-6: rolled 4 - 3 armour = 1 wound.\n" in out
    assert "Hero is left with 19 of 20 HP, and Unconscious for 3 rounds.\n" in out


def test_rolls_left_over_after_a_miss_are_mentioned(ask):
    run = ask("attack", "snake", "hero", "--rolls", "41,4,9", "--json")
    assert (run.status, run.json["hit"]) == (0, False)
    assert "not needed: 4, 9" in run.err


def test_a_seed_supplies_the_rolls_that_were_not_given(ask):
    assert ask("attack", "snake", "hero", "--rolls", "0", "--seed", 1, "--json").json["hit"]


def test_labels_go_on_the_actor_and_the_target(ask):
    labels = ["--label", "ATK: 5", "--label", "ATK: 2", "--target-label", "AC: 1"]
    assert ask("attack", "snake", "hero", *labels, "--json").json["needs"] == 46
    assert ask("odds", "snake", "hero", *labels, "--json").json["hit"] == "47/101"


def test_a_mistyped_label_warns_without_spoiling_the_json(ask):
    run = ask("odds", "snake", "hero", "--label", "AKT: 5", "--json")
    assert run.json["hit"] == "41/101"
    assert "ATK" in run.err


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("attack snake hero --rolls 40,7,9", "Roll 2 is 7, but 1-6 shows 1 to 6"),
        ("attack snake hero --rolls 101", "shows 0 to 100"),
        ("attack snake hero --rolls 40,4", "roll 3 is needed"),
        ("attack snake hero --rolls 40,four", '"four" is not a roll'),
        ("attack snak hero", 'Did you mean "snake"'),
        ("odds snake hero --action bit", 'Did you mean "bite"'),
        ("explain hero pary", 'Did you mean "parry"'),
        ("explain hero parry --target-label Prone", "--against"),
        ("loot rng", 'Did you mean "ring"'),
        ("loot ring -n 100001", "the limit is 100,000"),
        ("fight --map cave", "--mode grid"),
        ("fight snake-pt", 'Did you mean "snake-pit"'),
        ("fight --party hero --foes 99999_snake", "the limit is"),
    ],
)
def test_a_bad_question_names_its_cause(ask, words, complaint):
    run = ask(*(word.replace("_", " ") for word in words.split()))
    assert (run.status, run.out) == (2, "")
    assert complaint in run.err


def test_odds_of_the_worked_example(ask):
    answer = ask("odds", "snake", "hero", "--json").json
    assert answer["hit"] == "41/101"
    assert answer["hp_lost"] == {"0": "161/202", "1": "41/606", "2": "41/606", "3": "41/606"}
    assert "40.6%" in ask("odds", "snake", "hero").out


def test_odds_of_a_fireball_agree_with_icepool_and_are_not_capped(ask):
    losses = ask("odds", "mage", "hero", "--json").json["hp_lost"]
    oracle = 20 @ icepool.d6
    assert {int(lost): Fraction(chance) for lost, chance in losses.items()} == dict(
        zip(oracle.outcomes(), oracle.probabilities(), strict=True)
    )


def test_explain_lists_what_counted_and_why_the_rest_did_not(ask):
    words = ["explain", "hero", "parry", "--label", "Shield; AC: 5 deflection"]
    words += ["--label", "Ring; AC: 2 deflection", "--label", "Charm; IFT: TYPE (animal); AC: 1"]
    answer = ask(*words, "--json").json
    assert answer["value"] == 30
    assert {line["source"]: line["why_not"] for line in answer["lines"]} == {
        "base": "",
        "Shield": "",
        "Ring": "it does not stack with Shield",
        "Charm": '"IFT: TYPE (animal)" does not hold',
    }
    assert "Hero's parry against Snake is 31." in ask(*words, "--against", "snake").out


def test_explain_takes_a_stat_as_people_write_it(ask):
    assert ask("explain", "hero", "Max HP", "--json").json["value"] == 20


def test_loot_rolls_each_instance_afresh_and_repeats_for_a_seed(ask):
    items = ask("loot", "ring", "-n", 1000, "--seed", 1, "--json").json
    kinds = Counter(bonus["kind"] for item in items for bonus in item["random_bonuses"])
    assert kinds.total() == 1000
    assert kinds["hit-chance"] == pytest.approx(650, abs=60)
    assert ask("loot", "ring", "-n", 5, "--seed", 1, "--json").json == items[:5]
    assert f"{kinds['hit-chance'] / 10}%" in ask("loot", "ring", "-n", 1000, "--seed", 1).out


def test_loot_says_when_there_is_nothing_to_roll(ask):
    assert "no random bonuses" in ask("loot", "stick").out


@pytest.mark.parametrize("mode", ["turns", "grid", "realtime"])
def test_a_fight_is_the_same_in_words_and_in_json(ask, mode):
    words = ["fight", "snake-pit", "--mode", mode, "--seed", 5]
    answer = ask(*words, "--json").json
    ending = answer["events"][-1]
    assert (ending["winner"], ending["rounds"]) == (answer["winner"], answer["rounds"])
    assert ending["text"] in ask(*words).out
    assert any(event["kind"] == "moved" for event in answer["events"]) == (mode != "turns")


def test_a_fight_can_write_out_its_sums(ask):
    assert "50 base + 15 melee attack" in ask("fight", "--steps", "--seed", 5).out


def test_fight_works_with_no_arguments(delvekit):
    assert delvekit("fight", "--json").json["winner"] in ("party", "foes", "draw")


@pytest.mark.parametrize(
    "words",
    ["attack mage hero", "odds mage hero", "explain mage level", "fight --party mage --foes hero"],
)
def test_a_name_is_never_read_as_markup(ask, words):
    assert "[red]Mage[/] :smile:" in ask(*words.split()).out


def test_control_characters_never_reach_the_terminal(ask):
    run = ask("explain", "hero", "parry", "--label", "\x1b[2JWard; AC: 1")
    assert "Ward" in run.out
    assert "\x1b" not in run.out + run.err


@pytest.mark.parametrize(
    "damage",
    ["slashing 1d4+2", "slashing nonlethal 1d4+2", "slashing 2, bludgeoning nonlethal 1d4"],
)
def test_a_knock_out_fells_as_a_death_does(delvekit, tmp_path, damage):
    (tmp_path / "sap.toml").write_text(f"""
        ruleset = "d20"
        actions.sap = {{ automatic = true, damage = "{damage}" }}
        creatures.thug = {{ stats = {{ max_hp = 5 }}, actions = ["sap"] }}
    """)
    out = delvekit("odds", "thug", "thug", "--pack", tmp_path / "sap.toml").out
    assert "Fells 50.0% from 5 HP" in " ".join(out.split())
