from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from delvekit.errors import Refusal


def test_turns_go_down_the_list_and_round_again(table):
    assert table.turns(5) == "ABCDA"
    assert table.view().round == 2


def test_initiative_is_rolled_or_typed_and_counts_init(table):
    table.put(4, "INIT: 5")
    rolled = table("roll-initiative", rolls=[1, 2, 8, 4])[-1]
    assert (rolled.text, rolled.details) == ("Dog has initiative 9.", ("4 rolled, +5 initiative",))
    table("set-initiative", combatant=1, initiative=2.5)
    order = [(each.name, each.initiative) for each in table.view().combatants]
    assert order == [("Dog", 9), ("Cur", 8), ("Ann", 2.5), ("Bob", 2)]


def test_a_newcomer_whose_place_has_gone_by_waits_for_the_next_round(table):
    table.turns(2)
    table("add", creature="goblin", name="Early", initiative=8)
    table("add", creature="goblin", name="Late", initiative=4)
    assert table.turns(6) == "CLDAEB"


def test_removing_the_active_combatant_starts_the_next_turn(table):
    table.turns(2)
    table("remove", combatant=2)
    assert table.active + table.turns(2) == "CDA"


def test_moving_gives_nobody_a_second_turn_and_takes_none_away(table):
    table.turns(2)
    table("move", combatant=1)
    table("move", combatant=4, before=2)
    assert table.turns(6) == "DCDBCA"


def test_a_delayed_turn_is_resumed_with_no_second_upkeep(table):
    table.put(1, "DMGO: 2")
    table.turns(1)
    table("delay", after=3)
    assert table.active + table.turns(3) == "BCAD"
    assert table[1].hp == 18
    assert table.turns(3) == "BCA"


def test_someone_can_leave_while_they_delay(table):
    table.turns(1)
    table("delay")
    table("remove", combatant=1)
    assert table.turns(3) == "CDB"


def test_the_last_to_act_cannot_delay(table):
    table.turns(4)
    with pytest.raises(Refusal, match="Nobody is left"):
        table("delay")


def test_dead_foes_are_passed_over_and_fallen_friends_are_not(table):
    table("edit", combatant=2, hp=0)
    table("edit", combatant=3, hp=0)
    assert table.turns(4) == "ABDA"


def test_turns_go_on_when_everyone_has_burnt_to_death(table):
    for id in range(1, 5):
        table("edit", combatant=id, faction="foe")
        table.put(id, "DMGO: 99 fire")
    table("next-round")
    table("next-round")
    table("next-round")
    assert table.view().round == 3


def test_ending_the_fight_forgets_initiative_and_keeps_wounds(table):
    table.turns(2)
    table("damage", target=1, damage="3")
    table("end-fight")
    assert (table.view().round, table.view().active) == (0, None)
    assert (table[1].initiative, table[1].hp) == (None, 17)


ID = st.integers(1, 6)
SHUFFLES = st.lists(
    st.one_of(
        st.just({"type": "next-turn"}),
        st.just({"type": "next-turn"}),
        st.just({"type": "roll-initiative"}),
        st.just({"type": "add", "creature": "goblin"}),
        st.fixed_dictionaries({"type": st.just("delay"), "after": st.none() | ID}),
        st.fixed_dictionaries({"type": st.just("remove"), "combatant": st.integers(2, 6)}),
        st.fixed_dictionaries({"type": st.just("move"), "combatant": ID, "before": st.none() | ID}),
        st.fixed_dictionaries(
            {"type": st.just("set-initiative"), "combatant": ID, "initiative": st.integers(0, 10)}
        ),
    ),
    min_size=5,
    max_size=25,
)


def shuffle(table, commands):
    """Send the commands that can be sent, and play on to the last turn of that round."""
    for command in commands:
        try:
            table.send(command)
        except Refusal:
            continue
    last = table.view().round
    table("next-round")
    return last


@given(commands=SHUFFLES)
def test_however_the_list_is_changed_everyone_has_one_turn_a_round(new_table, commands):
    table = new_table()
    for id in range(1, 5):
        table.put(id, "REGEN: 1")  # It leaves one line in the log for each turn that begins.
        table("edit", combatant=id, hp=1)
    table.turns(1)
    last = shuffle(table, commands)
    turns = Counter((e.round, e.text.split()[0]) for e in table.events() if e.kind == "healed")
    assert set(turns.values()) == {1}
    for each in table.view().combatants:
        if each.id <= 4:
            assert all(turns[n, each.name] == 1 for n in range(1, min(last, 9) + 1))


@given(commands=SHUFFLES, source=st.integers(1, 4), tick=st.sampled_from(["start", "end"]))
def test_an_effect_loses_one_round_a_round_even_if_its_source_leaves(
    new_table, commands, source, tick
):
    table = new_table()
    table.put(1, "Bless", duration=50, source=source, tick=tick)
    table.turns(1)
    shuffle(table, commands)
    table("add", creature="hero", initiative=99)  # Whose turn opens a round, before any source's.
    table("next-round")
    assert 50 - table[1].effects[0].duration == table.view().round - 1


@given(order=st.permutations([1, 2, 3, 4]), wait=st.integers(1, 4), delay=st.booleans())
def test_a_one_round_stun_costs_one_turn_whatever_the_order(new_table, order, wait, delay):
    table = new_table()
    table("roll-initiative", rolls=order)
    table.turns(wait)
    if table.active == "C":
        table("delay") if delay and wait < 4 else table.turns(1)
    table("attack", attacker=1, target=3, action="stun")
    lost = [table.turns(1) == "C" and "Stunned" in table[3].conditions for _ in range(12)]
    assert sum(lost) == 1


def test_next_round_runs_everyones_upkeep_and_announces_only_the_turn_that_it_stops_at(table):
    table.turns(1)
    table.put(3, "Burning; DMGO: 2 fire", duration=3, source=4)
    told = [event.text for event in table("next-round") if event.kind in ("turn", "round")]
    assert told == ["Round 2 begins.", "It is Ann's turn."]
    assert (table[3].hp, table[3].effects[0].duration) == (8, 2)
