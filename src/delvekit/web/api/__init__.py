"""The HTTP API, for a game engine or a chat bot."""

from http import HTTPMethod
from typing import NoReturn

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request
from pydantic_core import from_json
from starlette.routing import compile_path

from delvekit.errors import DelvekitError
from delvekit.web.api import games, rules, simulations, trackers
from delvekit.web.failures import Failure

DESCRIPTION = (
    "Delvekit's rules, tracker and game over HTTP. Every error is JSON with a `code` and a "
    "`message`. A server that was started with `--share` needs the token of the GM's link on "
    "every request, as `Authorization: Bearer TOKEN`."
)


def mount(app: FastAPI) -> None:
    failures = {"model": Failure, "description": "Refused. Nothing has changed."}
    api = APIRouter(
        prefix="/api/v1",
        responses={"4XX": failures, 507: failures},
        dependencies=[Depends(_require_sound_json)],
    )
    for module in (rules, simulations, trackers, games):
        api.include_router(module.router)
    app.include_router(api)
    app.add_route("/api/{rest:path}", _no_such_route, list(HTTPMethod), include_in_schema=False)


async def _no_such_route(request: Request) -> NoReturn:
    """The pages are mounted at "/", and would take a wrong method for a wrong address."""
    for path, operations in request.app.openapi()["paths"].items():
        if compile_path(path)[0].match(request.scope["path"]):
            methods = [method.upper() for method in operations]
            message = f"This address takes {' or '.join(methods)}, not {request.method}."
            raise HTTPException(405, message, {"Allow": ", ".join(methods)})
    raise HTTPException(404)


async def _require_sound_json(request: Request) -> None:
    """Python's parser lets NaN and half a surrogate pair through, which no answer could hold."""
    if body := await request.body():
        try:
            from_json(body, allow_inf_nan=False)
        except ValueError as error:
            raise DelvekitError(f"The request is not JSON in UTF-8: {error}.") from None
        if "json" not in request.headers.get("content-type", ""):
            raise DelvekitError('Send the header "Content-Type: application/json".')
