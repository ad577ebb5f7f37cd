import pytest
from hypothesis import given
from hypothesis import strategies as st

from delvekit.city.inn import MAX_DAYS

GIANTS = {"creatures": {"hero": {"stats": {"max_hp": 100, "max_mp": 100}}}}


@pytest.mark.parametrize(
    ("room", "cost", "recover", "wounds"),
    [("economy", 1, 4, 0), ("merchant", 3, 10, 1), ("royal", 8, 24, 3)],
)
def test_each_room_has_its_daily_cost_recovery_and_wounds(start, room, cost, recover, wounds):
    play = start(GIANTS)
    play.ash.set_permanent_wounds(10)
    play.ash.set_pool("hp", 1)
    play.ash.set_pool("mp", 0)
    assert play.pays("rest", room=room, days=2) == cost * 3 * 2
    ash = play.view.party()[0]
    assert (ash.hp, ash.mp, ash.wounds) == (1 + 2 * recover, 2 * recover, 10 - 2 * wounds)
    assert play.view.status().day == 3


def test_a_day_treats_wounds_before_hp(play):
    play.ash.set_permanent_wounds(3)
    play.do("rest", room="royal", days=1)
    assert (play.ash.hp, play.ash.max_hp) == (20, 20)


def test_the_dead_are_charged_and_gain_nothing(play):
    play.bree.set_permanent_wounds(2)
    play.bree.set_pool("hp", 0)
    assert play.pays("rest", room="royal", days=1) == 24
    assert (play.bree.hp, play.bree.permanent_wounds) == (0, 2)


def test_the_reserve_neither_pays_nor_heals(play):
    play.do("dismiss", character="c1")
    play.ash.set_pool("hp", 1)
    assert play.pays("rest", room="economy", days=1) == 2
    assert play.ash.hp == 1


def test_the_inn_shows_the_days_and_gold_to_heal_in_each_room(play):
    play.ash.set_permanent_wounds(4)
    play.ash.set_pool("hp", 3)
    rooms = [(r.days, r.until_healed.price, r.heals_fully) for r in play.view.inn().rooms]
    assert rooms == [(4, 12, False), (4, 36, True), (2, 48, True)]


@given(
    room=st.sampled_from(["economy", "merchant", "royal"]),
    hp=st.integers(1, 10),
    mp=st.integers(0, 10),
    wounds=st.integers(0, 15),
)
def test_until_healed_is_the_fewest_single_days_that_do_any_good(start, room, hp, mp, wounds):
    def health(play):
        return play.cole.hp, play.cole.pool("mp"), play.cole.permanent_wounds

    at_once, by_day = start(), start()
    for play in (at_once, by_day):
        play.cole.set_permanent_wounds(wounds)
        play.cole.set_pool("hp", hp)
        play.cole.set_pool("mp", mp)
    days = -1
    before = None
    while health(by_day) != before:
        before, days = health(by_day), days + 1
        by_day.do("rest", room=room, days=1)
    if days:
        at_once.do("rest", room=room)
    else:
        assert at_once.refused("rest", room=room).code == "nothing-to-heal"
    assert (at_once.view.status().day - 1, health(at_once)) == (days, health(by_day))


def test_a_stay_that_is_too_dear_names_the_days_that_are_not(start):
    play = start({"campaign": {"gold": 50}})
    assert "it can afford 2 days" in play.refused("rest", room="royal", days=3).message


@pytest.mark.parametrize("days", [0, -1, MAX_DAYS + 1, 10**30])
def test_a_stay_of_no_days_or_too_many_is_refused(play, days):
    assert play.refused("rest", room="economy", days=days).code == "bad-days"


def test_a_mistyped_room_gets_the_nearest(play):
    assert 'Did you mean "royal"?' in play.refused("rest", room="royl").message


def test_rest_gives_back_limited_uses_but_neither_soul_nor_a_cure(play):
    play.do("cast", character="c3", action="bless")
    assert play.refused("cast", character="c3", action="bless").code == "no-uses"
    play.cole.set_pool("soul", 80)
    play.cole.apply("rash")
    assert play.pays("rest", room="economy") == 3
    assert play.quote("cast", character="c3", action="bless").allowed
    cole = play.view.party()[2]
    assert (cole.soul, [effect.id for effect in cole.effects]) == (80, ["rash"])


def test_a_party_holds_six_and_the_rest_wait_in_the_reserve(play):
    for name in "DEFG":
        play.do("create", name=name, race="human", class_id="fighter")
    assert (len(play.view.party()), [m.name for m in play.view.reserve()]) == (6, ["G"])
    assert play.refused("join", character="c7").code == "party-full"
    play.do("dismiss", character="c1")
    play.do("join", character="c7")
    assert (play.view.party()[-1].name, [m.name for m in play.view.reserve()]) == ("G", ["Ash"])


@pytest.mark.parametrize(
    ("formation", "fronts"),
    [
        ("offensive", [1, 2, 2, 3, 3, 4]),
        ("balanced", [1, 1, 2, 2, 3, 3]),
        ("defensive", [1, 1, 1, 1, 2, 2]),
    ],
)
def test_each_formation_has_its_front_row_for_parties_of_one_to_six(start, formation, fronts):
    play = start(ready_made=False)
    play.do("formation", formation=formation)
    for size, front in enumerate(fronts, 1):
        play.do("create", name=f"Number {size}", race="human", class_id="fighter")
        assert [m.row for m in play.view.party()] == [0] * front + [1] * (size - front)
