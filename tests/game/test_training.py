import pytest

from delvekit.game import training


def abilities(play, character):
    return {n.id: n.value for n in play.view.sheet(character).numbers if n.group == "abilities"}


def test_a_new_character_spends_just_enough_for_the_class_and_keeps_the_rest(play):
    play.do("create", name="Dee", race="elf", class_id="priest")
    scores, dee = abilities(play, "c4"), play.view.party()[3]
    assert (scores["strength"], scores["wisdom"], scores["charisma"]) == (7, 13, 13)
    assert (dee.level, dee.soul, dee.bonus_points, dee.hp, dee.mp) == (1, 100, 4, 10, 10)
    assert play.view.items("c4") == ()


@pytest.mark.parametrize(
    ("race", "points", "code"),
    [
        ("human", {"strength": 3, "constitution": 2}, "not-qualified"),
        ("human", {"strength": 5, "constitution": 4}, "bad-points"),
        ("human", {"strength": 6, "constitution": 6, "wisdom": -4}, "bad-points"),
        ("human", {"strenth": 3}, "no-such-ability"),
        ("elf", None, "bad-points"),
        ("orc", None, "no-such-race"),
    ],
)
def test_creation_points_are_checked(play, race, points, code):
    refusal = play.refused("create", name="Dee", race=race, class_id="fighter", points=points)
    assert refusal.code == code


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "x" * 21, "a\x1b[31m", "a\u202eb", "bree"])
def test_a_name_must_be_readable_short_and_free(play, name):
    assert play.refused("rename", character="c1", name=name).code in ("bad-name", "name-taken")


@pytest.mark.parametrize("name", ["Zoë d'Arc", "<b>[red]{x}", "龍", "ASH"])
def test_any_other_name_stays_as_typed(play, name):
    play.do("rename", character="c1", name=f" {name}\n")
    assert play.view.party()[0].name == name


def test_only_the_reserve_can_be_deleted_and_an_id_is_never_reused(play):
    assert play.refused("delete", character="c3").code == "in-party"
    play.do("dismiss", character="c3")
    play.do("delete", character="c3")
    play.do("create", name="Cole", race="elf", class_id="priest")
    assert [member.id for member in play.view.party()] == ["c1", "c2", "c4"]
    assert play.view.reserve() == ()


def test_the_roster_has_a_limit(play, monkeypatch):
    monkeypatch.setattr(training, "MAX_CHARACTERS", 3)
    refusal = play.refused("create", name="Dee", race="elf", class_id="priest")
    assert refusal.message.endswith("the limit is 3.")


def test_level_n_needs_a_thousand_times_n_times_n_less_one_over_two(play):
    for needed in (1000, 3000, 6000, 10_000):
        play.ash.experience = needed - 1
        assert not play.view.party()[0].level_up_due
        assert play.refused("level-up", character="c1", class_id="fighter").code == "not-due"
        play.ash.experience = needed
        assert play.view.party()[0].level_up_due
        play.do("level-up", character="c1", class_id="fighter")
    assert play.view.party()[0].level == 5


def test_a_level_gives_a_bonus_point_a_soul_and_the_class_s_gains_but_does_not_heal(play):
    play.cole.experience = 1000
    play.cole.set_pool("soul", 90)
    play.do("level-up", character="c3", class_id="priest")
    cole = play.view.party()[2]
    assert (cole.bonus_points, cole.soul, cole.mp, cole.max_mp) == (5, 91, 10, 20)
    assert play.text == "Cole reaches level 2 as Priest (+10 max MP) and learns Smite."


def test_a_level_can_be_taken_in_any_class_with_thirteen_in_both_its_abilities(play):
    play.bree.experience = 1000
    play.do("assign", character="c2", ability="wisdom")
    play.do("assign", character="c2", ability="wisdom")
    assert play.refused("assign", character="c2", ability="wisdom").code == "no-points"
    assert play.refused("level-up", character="c2", class_id="priest").code == "not-qualified"
    play.bree.set_base("wisdom", 13)
    play.do("level-up", character="c2", class_id="priest")
    assert play.view.sheet("c2").classes == (("Thief", 1), ("Priest", 1))


def test_levels_and_abilities_stop_at_the_pack_s_limits(start):
    play = start({"campaign": {"levels": {"max_level": 1, "max_ability": 13}}})
    play.ash.experience = 10**6
    assert play.refused("level-up", character="c1", class_id="fighter").code == "max-level"
    assert play.refused("assign", character="c1", ability="strength").code == "ability-limit"
