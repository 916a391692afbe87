"""The HTTP request that every connection begins with."""

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from mouserace_server.edge.pages import Pages

ROOMS_PATH = "/rooms/"

_THIS_MACHINE = ("127.0.0.1", "::1")


def path_of(request: Request) -> str:
    return request.path.partition("?")[0]


def response_to(request: Request, websocket: ServerProtocol, pages: Pages) -> Response:
    """The upgrade to a websocket for a room's path, and a page for any other."""
    if path_of(request).startswith(ROOMS_PATH):
        return websocket.accept(request)
    page = pages.get(path_of(request))
    response = websocket.reject(page.status, page.text)
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = page.content_type
    return response


def address_behind(request: Request, address: str) -> str:
    """The player's own, if a proxy on this machine gives it. A proxy anywhere else could be anybody."""
    forwarded = request.headers.get_all("X-Forwarded-For")
    return forwarded[-1].rpartition(",")[2].strip() if forwarded and address in _THIS_MACHINE else address
