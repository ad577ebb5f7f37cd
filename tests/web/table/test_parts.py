"""Parts of the table that need no browser."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest
from nicegui import Client, background_tasks, core, ui
from nicegui.page import page

from delvekit.packs import loads
from delvekit.tracker import Tracker
from delvekit.tracker.commands import Attack
from delvekit.web.access import Access
from delvekit.web.site import Site
from delvekit.web.table.desk import Desk
from delvekit.web.table.odds import OddsLine

ORC = {"name": "Orc", "max_hp": 9, "defence": 15, "attack": 4, "damage": "1d8"}


@pytest.fixture
def site(tmp_path):
    with closing(Site(loads('ruleset = "d20"'), tmp_path, Access(), "")) as site:
        yield site


def test_a_table_is_listed_by_the_name_that_was_typed_whether_open_or_not(site):
    names = ["Renée's D&D night", "Пятница"]
    ids = [site.new_tracker(name, None, 0).id for name in names]
    assert [site.tracker_name(id) for id in ids] == names
    site.close()
    assert [site.tracker_name(id) for id in ids] == names
    site.trackers.folder.path("torn").write_text("not a save " * 100)
    assert site.tracker_name("torn") == "torn"


def test_slow_odds_hold_up_no_command_and_only_the_latest_are_shown(site, monkeypatch):
    begun, commanded, odds = Event(), Event(), Tracker.odds

    def odds_after_a_command(tracker, command):
        begun.set()
        assert commanded.wait(60)
        return odds(tracker, command)

    async def play():
        monkeypatch.setattr(core, "loop", asyncio.get_running_loop())
        live = site.new_tracker("", None, 0)
        live.send({"type": "add", "creature": ORC, "count": 2})
        with Client(page("")) as client, ui.element() as main:
            desk = Desk(site, live, main)
            line = OddsLine(desk)
            desk.keep_drawn(lambda: line.ask(Attack(attacker=1, target=2)))
        await asyncio.to_thread(begun.wait, 60)
        live.send({"type": "apply-effect", "label": "ATK: 1", "combatants": [1]})
        await asyncio.sleep(0)  # The page is redrawn.
        commanded.set()
        while tasks := list(background_tasks.lazy_tasks_running.values()):
            await asyncio.wait(tasks)
        shown = [each.text for each in main.descendants() if isinstance(each, ui.label)]
        client.delete()
        return shown[0]

    monkeypatch.setattr(Tracker, "odds", odds_after_a_command)
    with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop running on this thread.
        assert pool.submit(asyncio.run, play()).result() == "to hit (11/20)"
