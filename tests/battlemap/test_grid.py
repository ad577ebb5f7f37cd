import pytest

from delvekit import Refusal


def test_grid_move_range_decides_who_strikes_first(stage):
    def winner(cells):
        fight = stage("grid", "P......F", foes="knight", grid_move_range=cells)
        return fight.run().winner

    assert (winner(5), winner(6)) == ("foes", "party")


def test_every_second_diagonal_counts_double(stage):
    fight = stage("grid", "P.... ..... ..... ....F", grid_move_range=2)
    assert set(fight.reachable()) == {(1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2), (1, 2)}


def test_difficult_ground_costs_two_cells(stage):
    assert set(stage("grid", "P~~...F").reachable()) == {(1, 0), (2, 0), (3, 0)}


def test_a_foe_blocks_the_way(stage):
    assert set(stage("grid", "P.F...").reachable()) == {(1, 0)}


def test_a_friend_can_be_passed_but_not_stood_on(stage):
    fight = stage("grid", "PP..#F", "2 knight")
    fight.wait()
    assert set(fight.reachable()) == {(2, 0), (3, 0)}
    fight.move((3, 0))
    assert [fight.cell(knight) for knight in fight.party] == [(1, 0), (3, 0)]


def test_a_move_may_be_split_and_the_next_turn_has_a_whole_one(stage):
    fight = stage("grid", "P..........F")
    fight.move((2, 0))
    assert fight.moves_left == 3
    fight.move((5, 0))
    assert fight.reachable() == {}
    fight.wait()
    fight.auto()
    assert fight.moves_left == 5


@pytest.mark.parametrize(("label", "cells"), [("Slowed", 2), ("Grappled", 0)])
def test_conditions_shorten_a_move(stage, label, cells):
    fight = stage("grid", "P..........F")
    fight.party[0].apply(label)
    assert len(fight.reachable()) == cells


def test_a_move_goes_round_a_trap_if_it_can_and_over_it_if_it_must(stage):
    paths = stage("grid", "P^....F .......").reachable()
    assert (1, 0) not in paths[2, 0]
    assert (1, 0) in paths[5, 0]


def test_a_snare_stops_a_move_but_not_the_turn(stage):
    fight = stage("grid", "P.&...F")
    fight.move((4, 0))
    assert (fight.cell(fight.party[0]), fight.actor) == ((2, 0), fight.party[0])


def test_a_deadly_trap_passes_the_turn_on(stage):
    fight = stage("grid", "PP^...F", "2 knight", max_hp=7)
    fight.move((4, 0))
    assert fight.actor is fight.party[1]
    assert fight.actor_at((2, 0)) is None


def test_an_approach_moves_no_farther_than_it_must(stage):
    fight = stage("grid", "P....F", "pikeman")
    fight.approach(fight.actor.action(), fight.foes[0])
    assert (fight.cell(fight.actor), fight.moves_left) == ((3, 0), 2)


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (lambda f: f.move((7, 0)), "too-far"),
        (lambda f: f.move((9, 0)), "occupied"),
        (lambda f: f.move((8, 0)), "no-footing"),
        (lambda f: f.move((0, -1)), "off-map"),
        (lambda f: f.act(f.actor.action(), f.foes[0]), "out-of-reach"),
        (lambda f: f.approach(f.actor.action(), f.foes[0]), "out-of-reach"),
    ],
)
def test_an_impossible_command_is_refused_and_changes_nothing(stage, command, code):
    fight = stage("grid", "P......._F")
    with pytest.raises(Refusal) as refusal:
        command(fight)
    assert refusal.value.code == code
    assert (fight.actor, fight.cell(fight.actor), fight.moves_left) == (fight.party[0], (0, 0), 5)
