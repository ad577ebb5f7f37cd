"""The Arena: any encounter, fought on a map. Nothing here is ever saved."""

from typing import Annotated

from fastapi import Query
from nicegui import ui

from delvekit.errors import DelvekitError
from delvekit.web.arena.billing import Billing
from delvekit.web.arena.lobby import Lobby
from delvekit.web.arena.stage import Stage, add_styles
from delvekit.web.failures import wording
from delvekit.web.site import Site
from delvekit.web.widgets import frame


def mount(site: Site) -> None:
    @ui.page("/arena")
    def lobby(billing: Annotated[Billing, Query()]) -> None:
        add_styles()
        with frame("Arena"):
            Lobby(site, billing)

    @ui.page("/arena/fight")
    def fight(billing: Annotated[Billing, Query()]) -> None:
        add_styles()
        with frame("Arena"):
            try:
                bout = billing.stage(site)
            except DelvekitError as error:
                ui.label(wording(error)).classes("dk-bad").props("role=alert")
                ui.link("Choose another fight", "/arena")
            else:
                Stage(bout, billing)
