"""Deleting games and tables."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from delvekit.errors import Refusal
from delvekit.packs import loads
from delvekit.saves.store import SaveError
from delvekit.saves.tracker import SavedTracker
from delvekit.web.access import Access
from delvekit.web.site import Site

ORC = {"type": "add", "creature": {"name": "Orc", "max_hp": 9}}
NAME = "<b>Friday</b> night"


@pytest.fixture
def site(tmp_path):
    with closing(Site(loads('ruleset = "d20"'), tmp_path, Access(), "")) as site:
        yield site


def delete(site, id):
    site.delete_tracker(id, site.trackers.folder.modified(id))


def test_a_deleted_save_leaves_no_file_and_takes_no_more_commands(site, tmp_path):
    doomed, kept = site.new_tracker("doomed", None, 0), site.new_tracker("kept", None, 0)
    doomed.send(ORC)
    delete(site, "doomed")
    assert not list(tmp_path.glob("*doomed*"))
    assert site.player_view().combatants == ()
    for again in (lambda: doomed.send(ORC), lambda: delete(site, "doomed")):
        with pytest.raises(SaveError) as caught:
            again()
        assert caught.value.code == "save-missing"
    assert kept.send(ORC).last


def test_a_save_that_another_delvekit_has_open_is_not_deleted(site):
    with SavedTracker.create(site.trackers.folder.path("held"), site.pack):
        with pytest.raises(SaveError, match="open in another Delvekit"):
            delete(site, "held")
        assert site.trackers.folder.ids() == ["held"]


def test_a_save_that_cannot_be_read_can_be_deleted(site, tmp_path):
    site.trackers.folder.path("torn").write_text("not a save " * 100)
    delete(site, "torn")
    assert not list(tmp_path.iterdir())


def test_a_save_that_has_changed_since_the_question_is_not_deleted(site):
    live = site.new_tracker("", None, 0)
    with pytest.raises(Refusal, match="has changed"):
        site.delete_tracker(live.id, site.trackers.folder.modified(live.id) - 1)
    assert live.send(ORC).last


@pytest.fixture(scope="module")
def sharing(start_server):
    return start_server("--share")


def make(server, kind, **settings):
    token = {"token": server.tokens["gm"]}
    return server.http.post(f"/api/v1/{kind}", json=settings, params=token).json()


def click(page, name):
    page.get_by_role("button", name=name).click()


def test_a_table_is_deleted_once_confirmed_and_open_in_no_tab(sharing, new_page, visit):
    id, token = make(sharing, "trackers", name=NAME)["id"], f"?token={sharing.tokens['gm']}"
    other = visit(new_page(), f"{sharing.url}/table/{id}{token}")
    page = visit(new_page(), f"{sharing.url}/table{token}")
    question = page.get_by_role("dialog")

    def answer(words):
        click(page, f"Delete {NAME}")
        expect(question).to_contain_text(NAME)
        click(question, words)
        expect(question).to_have_count(0)

    answer("Delete")
    expect(page.get_by_role("alert")).to_contain_text("open in another tab")
    visit(other, f"{sharing.url}/")
    answer("Keep it")
    assert list(sharing.saves.glob("tracker-*"))
    answer("Delete")
    expect(page.get_by_role("link", name=NAME)).to_have_count(0)
    assert not list(sharing.saves.glob("tracker-*"))


def test_a_game_is_deleted_once_confirmed_and_open_in_no_tab(sharing, new_page, visit):
    game, token = make(sharing, "games", ready_made=True), f"?token={sharing.tokens['gm']}"
    party = ", ".join(member["name"] for member in game["view"]["party"])
    other = visit(new_page(), f"{sharing.url}/play/{game['id']}{token}")
    page = visit(new_page(), f"{sharing.url}/play{token}")
    click(page, "Load a game")

    def answer(key):
        click(page, f"Delete {party}")
        expect(page.get_by_role("button", name="Keep it")).to_be_focused()
        expect(page.locator(".pl-title-menu")).to_contain_text(f"Delete this game?{party}")
        page.keyboard.press(key)
        expect(page.get_by_role("button", name="Keep it")).to_have_count(0)

    answer("y")
    expect(page.get_by_role("alert")).to_contain_text("open in another tab")
    visit(other, f"{sharing.url}/")
    answer("Enter")
    assert list(sharing.saves.glob("game-*"))
    answer("y")
    expect(page.get_by_role("button", name="Load a game")).to_be_disabled()
    assert not list(sharing.saves.glob("game-*"))


@pytest.mark.parametrize("page_with_saves", ["/play", "/table"])
def test_a_players_link_reaches_no_list_of_saves(sharing, page_with_saves):
    answer = sharing.http.get(page_with_saves, params={"token": sharing.tokens["player"]})
    assert (answer.status_code, answer.json()["code"]) == (403, "gm-only")
