"""Choosing a table, or starting one."""

from datetime import UTC, datetime

from nicegui import ui

from delvekit.dice import fresh_seed
from delvekit.tracker.commands import MAX_NAME
from delvekit.web.site import Site
from delvekit.web.widgets import button, panel, refusals, text

_RULESETS = {"d20": "d20 against armour class", "percentile": "Percentile against parry or dodge"}


def lobby(site: Site) -> None:
    with ui.column(align_items="stretch").classes("w-full max-w-xl self-center mt-4"):
        text("The Table", "h1").classes("dk-title")
        ui.label(
            "A table holds a campaign's combatants, effects list and imports. "
            "It is saved after every move."
        ).classes("dk-muted")
        if ids := site.trackers.folder.ids():
            with panel("Carry on"):
                for id in ids:
                    with ui.link(target=f"/table/{id}").classes("dk-button justify-between"):
                        text(site.tracker_name(id)).classes("truncate")
                        when = datetime.fromtimestamp(site.trackers.folder.modified(id), UTC)
                        text(f"{when.astimezone():%d %b %Y, %H:%M}").classes("dk-muted")
        with panel("A new table"):
            _new_table(site)


def _new_table(site: Site) -> None:
    def start() -> None:
        with refusals():
            live = site.new_tracker(name.value or "Table", ruleset.value, fresh_seed())
            ui.navigate.to(f"/table/{live.id}")

    own = site.pack.ruleset.name
    bestiary = f"with the pack's {len(site.pack.creatures)} creatures"
    choices = {
        id: f"{words}, {bestiary if id == own else 'with creatures that you import or type in'}"
        for id, words in ({own: own} | _RULESETS).items()
    }
    name = ui.input("Name", placeholder="Friday night").props(f"maxlength={MAX_NAME}")
    name.on("keydown.enter", start)
    ruleset = ui.radio(choices, value=own).props("aria-label=Rules").classes("grid gap-2")
    button("Start the table", start, kind="primary")
