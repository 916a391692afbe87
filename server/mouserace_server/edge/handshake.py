"""The HTTP request that every connection begins with."""

from collections.abc import Sequence
from http import HTTPStatus

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from mouserace.protocol.message import JSON_SUBPROTOCOL
from mouserace_server.edge.pages import Pages

ROOMS_PATH = "/rooms/"

_THIS_MACHINE = ("127.0.0.1", "::1")


def path_of(request: Request) -> str:
    return request.path.partition("?")[0]


def subprotocol(websocket: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return Subprotocol(JSON_SUBPROTOCOL) if JSON_SUBPROTOCOL in offered else None


def response_to(request: Request, websocket: ServerProtocol, pages: Pages) -> Response:
    """The upgrade to a websocket for a room's path, and a page for any other."""
    host = ",".join(request.headers.get_all("Host"))
    if path_of(request).startswith(ROOMS_PATH):
        if all(pages.own_names.has_page(origin, host) for origin in request.headers.get_all("Origin")):
            return websocket.accept(request)
        return websocket.reject(HTTPStatus.FORBIDDEN, "Only this server's own page may connect.\n")
    takes_gzip = "gzip" in ",".join(request.headers.get_all("Accept-Encoding"))
    page = pages.get(path_of(request), host, takes_gzip=takes_gzip)
    response = websocket.reject(HTTPStatus.OK, "")
    response.status_code, response.reason_phrase, response.body = page.status, page.status.phrase, page.body
    del response.headers["Content-Type"], response.headers["Content-Length"]
    response.headers.update(page.headers | {"Content-Length": str(len(page.body))})
    return response


def address_behind(request: Request, address: str) -> str:
    """The player's own, if a proxy on this machine gives it. A proxy anywhere else could be anybody."""
    forwarded = request.headers.get_all("X-Forwarded-For")
    return forwarded[-1].rpartition(",")[2].strip() if forwarded and address in _THIS_MACHINE else address
