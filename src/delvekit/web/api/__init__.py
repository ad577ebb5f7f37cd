"""The HTTP API, for a game engine or a chat bot."""

from fastapi import APIRouter, FastAPI

from delvekit.web.api import games, rules, trackers
from delvekit.web.failures import Failure

DESCRIPTION = (
    "Delvekit's rules, tracker and game over HTTP. Every error is JSON with a `code` and a "
    "`message`. A server that was started with `--share` needs the token of the GM's link on "
    "every request, as `Authorization: Bearer TOKEN`."
)


def mount(app: FastAPI) -> None:
    failures = {"model": Failure, "description": "Refused. Nothing has changed."}
    api = APIRouter(prefix="/api/v1", responses={"4XX": failures, 507: failures})
    for module in (rules, trackers, games):
        api.include_router(module.router)
    app.include_router(api)
