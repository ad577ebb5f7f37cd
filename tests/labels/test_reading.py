import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from delvekit.errors import DelvekitError, LimitError
from delvekit.labels import MAX_LABEL_LENGTH, complete, parse_gates, parse_label


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("ATK:2", "ATK: 2"),
        ("ATK :2", "ATK: 2"),
        ("ATK: + 2", "ATK: 2"),
        ("ATK: 0", "ATK: 0"),
        ("DMG: d6", "DMG: 1d6"),
        ("DMG: 1d6 + 2 fire", "DMG: 1d6+2 fire"),
        ("DMG: 1D6, Fire", "DMG: 1d6 fire"),
        ("DMG: 1d6fire", "DMG: 1d6 fire"),
        ("ATK: 2 Melee morale", "ATK: 2 melee, morale"),
        ("ATK: 2 morale,MELEE", "ATK: 2 melee, morale"),
        ("DMG: 1d6 cold iron magic", "DMG: 1d6 cold iron, magic"),
        ("DMG: 1d6 cold, Cold-Iron", "DMG: 1d6 cold, cold iron"),
        ("AC: 2 dodge", "AC: 2 dodge"),
        ("ATK: \u20132", "ATK: -2"),
        ("ATK:\u00a0\u22121d4", "ATK: -1d4"),
        ("A\u200bTK: \u2e3a2", "ATK: -2"),
        ("ATK: [\u2013INT]", "ATK: [-INT]"),
        ("DMG: 1d6 [STR] + 2 - [hwis] fire", "DMG: 1d6+2 [STR] [-HWIS] fire"),
        ("RESIST: fire 5", "RESIST: 5 fire"),
        ("RESIST: ALL ! cold iron", "RESIST: all, !cold iron"),
        ("IMMUNE: Prone poison", "IMMUNE: poison, prone"),
        ("COVER2;; PRONE ;", "COVER2; Prone"),
        ("IF:wounded,prone;ATK:1", "IF: Wounded, Prone; ATK: 1"),
        ("IFT: size(>=Large); AC: 4", "IFT: SIZE (>= large); AC: 4"),
        ("IFT: ALIGN (CE, good); AC: 4", "IFT: ALIGN (chaotic evil, good); AC: 4"),
        ("IFT:specific type(Orc,Imp); AC: 4", "IFT: Specific Type (Orc, Imp); AC: 4"),
    ],
)
def test_a_label_is_read_as_it_was_meant_with_no_warning(read, typed, canonical):
    assert (read(typed).canonical, read(typed).warnings) == (canonical, ())


@pytest.mark.parametrize(
    "text",
    [
        *("Bless", "(C)", "Strength of the Bear", "Primed: Cold", "AI Hacking", "Dread", "Heal"),
        *("Hunter's Mark", "Poisoned", "Slow", "If only", "B.E.C. Field: Reactive", "Dead Man"),
    ],
)
def test_a_description_draws_no_warning(read, text):
    label = read(text)
    assert ([part.kind for part in label.components], label.warnings) == (["description"], ())


@pytest.mark.parametrize("text", ["Resist Fire; RESIST: fire", "Entangle; Entangled"])
def test_a_name_may_resemble_what_its_label_does(read, text):
    assert read(text).warnings == ()


@pytest.mark.parametrize(
    ("typed", "flagged", "fix"),
    [
        ("atk: 2", "atk", "ATK: 2"),
        ("AKT: 2", "AKT", "ATK: 2"),
        ("Attack: 2", "Attack", "ATK: 2"),
        ("ATK 2", "ATK 2", "ATK: 2"),
        ("ATK2", "ATK2", "ATK: 2"),
        ("ATK = 2", "ATK = 2", "ATK: 2"),
        ("Hardy; RESIST poison", "RESIST poison", "Hardy; RESIST: poison"),
        ("resist poison", "resist poison", "RESIST: poison"),
        ("+2 AC", "+2 AC", "AC: +2"),
        ("ATK: 2 moral", "moral", "ATK: 2 morale"),
        ("\u200b ATK:\u00a0 2 moral", "moral", "\u200b ATK:\u00a0 2 morale"),
        ("SAVE: 2 dex", "dex", "SAVE: 2 dexterity"),
        ("AC: 1d4", "1d4", "AC: 2"),
        ("ATK: [STRENGTH]", "[STRENGTH]", "ATK: [STR]"),
        ("ATK: 1 luck, morale", ", morale", "ATK: 1 luck"),
        ("IMMUNE: 5 fire", "5", "IMMUNE:  fire"),
        ("RESIST: 5 fire, 10 cold", ", 10", "RESIST: 5 fire; RESIST: 10 cold"),
        ("Bless, ATK: 1", ", ATK", "Bless; ATK: 1"),
        ("ATK: 1 AC: 2", " AC", "ATK: 1; AC: 2"),
        ("Bless/ATK: 1", "/ATK", "Bless; ATK: 1"),
        ('"ATK: 1; Bless"', '"ATK', 'ATK: 1; Bless"'),
        ("COVER", "COVER", "COVER1"),
        ("Burn; DMGO: -1d4 fire", "-", "Burn; DMGO: 1d4 fire"),
        ("Binded", "Binded", "Blinded"),
        ("Paralysed", "Paralysed", "Paralyzed"),
        ("Prone, Stunned", "Prone, Stunned", "Prone; Stunned"),
        ("Invisible (C)", "Invisible (C)", "Invisible; (C)"),
        ("IF: pron; ATK: 2", "pron", "IF: Prone; ATK: 2"),
        ("IF Prone; ATK: 2", "IF Prone", "IF: Prone; ATK: 2"),
        ("if: Prone; ATK: 2", "if", "IF: Prone; ATK: 2"),
        ("IFT: undead; ATK: 2", "undead", "IFT: TYPE (undead); ATK: 2"),
        ("IFT: TYPE (undaed); ATK: 2", "undaed", "IFT: TYPE (undead); ATK: 2"),
        ("IFT: TYPE (undead; ATK: 2", "TYPE (undead", "IFT: TYPE (undead); ATK: 2"),
        ("Rage; ATK: 2; IF: Wounded", "ATK: 2; IF: Wounded", "Rage; IF: Wounded; ATK: 2"),
    ],
)
def test_a_mistake_is_pointed_at_and_its_fix_works(read, typed, flagged, fix):
    [warning] = read(typed).warnings
    assert (typed[warning.start : warning.end], warning.fix) == (flagged, fix)
    assert read(fix).warnings == ()


def test_a_mistyped_gate_is_said_to_let_everything_through(read):
    [warning] = read("ift: Prone; ATK: 2").warnings
    assert "what follows always applies" in warning.message


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("ADVATK", "The nearest tag is ATK"),
        ("MOVE: 5", "MOVE is no tag"),
        ("CRIT 19", "CRIT is no tag"),
        ("Bless (ATK: 1)", "only at the start"),
        ("ATK", "no value"),
        ("ATK: melee", "no value"),
        ("RESIST:", "names nothing"),
        ("ATK: 2.5", "cannot be read"),
        ("DMG: 5000d6", "the limit is"),
        ("DMG: 1d6 force", "not one of its descriptors"),
        ("DMG: 1d6 !fire", "cannot be excepted"),
        ("IF: !Prone; AC: 1", "cannot be negated"),
        ("IF:; AC: 1", "tests nothing"),
        ("IF: Prone", "Nothing follows"),
        ("IFT: Prone; REGEN: 2", "no other actor"),
        ("IFT: Prone; CHECK: 2", "no other actor"),
    ],
)
def test_a_mistake_with_no_certain_fix_is_explained(read, typed, said):
    [warning] = read(typed).warnings
    assert said in warning.message
    assert warning.fix is None


def test_a_ruleset_knows_only_its_own_damage_types(d20, percentile):
    assert parse_label("RESIST: cold", percentile.ruleset.vocabulary).warnings
    assert parse_label("RESIST: magical", d20.ruleset.vocabulary).warnings


def test_a_label_is_named_by_its_leading_description(read):
    assert read("Bless; ATK:1").name == "Bless"
    assert read("ATK:1; Bless").name == "ATK: 1; Bless"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Bless", "Only a description: it changes nothing."),
        ("DMG: 1d6 fire melee", "+1d6 fire damage (melee only)."),
        ("RESIST: all !magic", "Takes half damage unless it is magic."),
        ("VULN: 5 fire cold", "Takes 5 more cold or fire damage."),
        ("IMMUNE: poison prone", "Takes no poison damage and cannot be prone."),
        ("REGEN: [HLVL]", "Regains (half the user's level) HP as each turn starts."),
        (
            "DMG: 1; IF: Prone; IFT: SIZE (>= large); DMG: 2",
            "+1 damage. If the bearer is prone and the other actor is large or larger: +2 damage.",
        ),
        ("IF: pron; AC: 1", '"AC: 1" never applies, since "IF: pron" cannot be read.'),
    ],
)
def test_a_label_says_what_it_does(read, text, meaning):
    assert read(text).describe() == meaning


@pytest.mark.parametrize("text", ["x" * (MAX_LABEL_LENGTH + 1), "AC:1;" * 200])
def test_a_label_is_refused_only_for_length(read, text):
    with pytest.raises(LimitError, match="the limit is 1000"):
        read(text)


PIECES = st.sampled_from(
    [
        *("ATK", "DMG", "AC", "IMMUNE", "RESIST", "COVER1", "IF", "IFT", "atk", ":", ": ", "; "),
        *", ()[]!-+\u2013\u00a0\u200b",
        *("2", "10", "d6", "1d4", "[STR]", "[-HLVL]", "fire", "cold", "iron", "all", "melee"),
        *("morale", "Prone", "pron", "Wounded", "TYPE", "SIZE", "CUSTOM", "Specific Type", ">="),
        *("large", "undead", "Bless", "ATK: ", "DMG: ", "RESIST: ", "IFT: "),
    ]
)
TEXTS = st.lists(PIECES | st.text(max_size=2), max_size=14).map("".join) | st.text(max_size=40)


@settings(max_examples=400)
@given(text=TEXTS)
def test_any_text_is_read_and_its_canonical_form_reads_back_as_itself(read, text):
    label = read(text)
    again = read(label.canonical)
    assert (again.canonical, again.components) == (label.canonical, label.components)
    assert len(again.bonuses()) == len(label.bonuses())
    assert label.describe()
    assert all(0 <= warning.start < warning.end <= len(text) for warning in label.warnings)
    assert label.warnings or not any(part.kind == "broken" for part in label.components)


@given(text=TEXTS, cursor=st.integers(-1, 50))
def test_a_completion_puts_its_word_before_its_cursor(vocabulary, text, cursor):
    for each in complete(text, cursor, vocabulary):
        assert each.word in each.text[: each.cursor]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Bless; at|", "Bless; ATK: |"),
        ("a|k: 2", "ATK|: 2"),
        ("pro|; AC: 1", "Prone|; AC: 1"),
        ("ATK: 2 mor|", "ATK: 2 morale|"),
        ("DMG: 1d6 cold i|", "DMG: 1d6 cold iron|"),
        ("RESIST: all, !sil|", "RESIST: all, !silver|"),
        ("DMG: [-HW|", "DMG: [-HWIS]|"),
        ("IFT: spec|", "IFT: Specific Type (|"),
        ("IFT: Wounded, TYPE (giant, und|)", "IFT: Wounded, TYPE (giant, undead|)"),
        ("IFT: SIZE (>= la|", "IFT: SIZE (>= large|"),
    ],
)
def test_the_word_at_the_cursor_is_completed(vocabulary, typed, first):
    offers = complete(typed.replace("|", ""), typed.index("|"), vocabulary)
    shown = [f"{each.text[: each.cursor]}|{each.text[each.cursor :]}" for each in offers]
    assert first in shown


def test_only_a_tags_own_descriptors_are_offered(vocabulary):
    words = {each.word for each in complete("ATK: 2 ", 7, vocabulary)}
    assert {"melee", "morale"} <= words
    assert "fire" not in words


def test_a_templates_condition_needs_no_if(vocabulary):
    gates = parse_gates("wounded, Prone; IFT: TYPE (undead)", vocabulary)
    assert [gate.text for gate in gates] == ["IF: Wounded", "IF: Prone", "IFT: TYPE (undead)"]


@pytest.mark.parametrize("text", ["pron", "", "ATK: 2", "IFT:", "IF"])
def test_a_templates_bad_condition_is_an_error(vocabulary, text):
    with pytest.raises(DelvekitError, match=r"\w"):
        parse_gates(text, vocabulary)
