import re
import socket

import httpx
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from delvekit.web.access import MAX_REQUEST_BYTES
from delvekit.web.failures import answer_failures

SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
POLLING = "/_nicegui_ws/socket.io/?EIO=4&transport=polling"
PAGES = ["/", "/play", "/arena", "/table", "/lab", "/openapi.json"]
BROWSER = {"Accept": "text/html"}


@pytest.fixture(scope="module")
def sharing(start_server):
    return start_server("--share")


@pytest.fixture(params=["server", "sharing"])
def either(request):
    return request.getfixturevalue(request.param)


def bearer(server, role):
    return {"Authorization": f"Bearer {server.tokens[role]}"} if server.tokens else {}


def socket_status(server, headers, host="127.0.0.1"):
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        try:
            with connect(
                f"ws://{host}:{server.port}{SOCKET}", sock=line, additional_headers=headers
            ):
                return 101
        except InvalidStatus as refusal:
            return refusal.response.status_code


def routes(server):
    """Every method and path of the API, with "x" for each id."""
    paths = server.http.get("/openapi.json", headers=bearer(server, "gm")).json()["paths"]
    return [(method, re.sub("{.*?}", "x", path)) for path in paths for method in paths[path]]


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1:1234", "[::1]:8420", "LOCALHOST:80"])
def test_on_loopback_no_login_is_needed(server, host):
    assert server.http.get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["other.test", "localhost.other.test", "localhost:1@other.test"])
def test_a_foreign_host_is_refused_even_with_a_token(either, host):
    for path in ["/", "/openapi.json", POLLING]:
        answer = either.http.get(path, headers=bearer(either, "gm") | {"Host": host})
        assert (answer.status_code, answer.json()["code"]) == (403, "foreign-host")


@pytest.mark.parametrize("origin", ["http://other.test", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_is_refused_even_with_a_token(either, origin):
    headers = bearer(either, "gm") | {"Origin": origin}
    for method, path in [("GET", "/"), ("POST", "/api/v1/trackers"), ("GET", POLLING)]:
        answer = either.http.request(method, path, headers=headers)
        assert (answer.status_code, answer.json()["code"]) == (403, "foreign-origin")


def test_the_socket_refuses_a_foreign_host_or_origin(either):
    token = bearer(either, "gm")
    assert socket_status(either, token | {"Origin": either.url}) == 101
    assert socket_status(either, token | {"Origin": "http://other.test"}) == 403
    assert socket_status(either, token, host="other.test") == 403


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}])
def test_when_shared_every_page_route_and_socket_needs_a_token(sharing, headers):
    pages = [("get", path) for path in [*PAGES, "/player", "/nowhere", POLLING]]
    for method, path in pages + routes(sharing):
        assert sharing.http.request(method, path, headers=headers).status_code == 401, path
    assert socket_status(sharing, headers) == 403


def test_the_players_token_gives_the_player_view_alone(sharing):
    player = bearer(sharing, "player")
    pages = [("get", path) for path in [*PAGES[1:], "/player", "/player/%2e%2e/table"]]
    upload = ("post", "/_nicegui/client/x/upload/1")
    allowed = [
        path
        for method, path in [*pages, *routes(sharing), upload]
        if sharing.http.request(method, path, headers=player).status_code != 403
    ]
    assert allowed == ["/player", "/api/v1/player"]
    assert sharing.http.get("/", headers=player).headers["Location"] == "/player"


def test_a_link_moves_its_token_from_the_address_bar_to_a_cookie(sharing):
    with httpx.Client(headers=BROWSER, follow_redirects=True, trust_env=False) as browser:
        answer = browser.get(f"{sharing.url}/lab?token={sharing.tokens['gm']}&a=1")
        assert (answer.status_code, answer.url) == (200, f"{sharing.url}/lab?a=1")
        assert "HttpOnly" in answer.history[0].headers["Set-Cookie"]


def test_a_gm_who_opens_the_player_link_stays_the_gm(sharing):
    with httpx.Client(headers=BROWSER, follow_redirects=True, trust_env=False) as browser:
        browser.get(f"{sharing.url}/?token={sharing.tokens['gm']}")
        browser.get(f"{sharing.url}/player?token={sharing.tokens['player']}")
        assert browser.get(f"{sharing.url}/openapi.json").status_code == 200


@pytest.mark.parametrize("chunked", [False, True])
def test_a_request_past_the_size_limit_is_refused(server, chunked):
    body = b" " * (MAX_REQUEST_BYTES + 1)
    answer = server.http.post("/api/v1/label", content=iter([body]) if chunked else body)
    assert answer.status_code == 413
    assert answer.json()["message"].endswith("the limit is 1 MB.")


def test_a_missing_page_is_a_page_for_people_and_json_for_programs(server):
    assert "nothing at this address" in server.http.get("/nowhere", headers=BROWSER).text
    assert server.http.get("/api/v1/nowhere", headers=BROWSER).json()["code"] == "not-found"


def test_a_fault_in_delvekit_tells_the_client_nothing_of_its_cause():
    app = FastAPI()
    answer_failures(app)

    @app.get("/")
    def fail():
        raise KeyError("the hidden assassin")

    for headers in ({}, BROWSER):
        answer = TestClient(app, raise_server_exceptions=False).get("/", headers=headers)
        assert answer.status_code == 500
        assert "went wrong" in answer.text
        assert "assassin" not in answer.text
