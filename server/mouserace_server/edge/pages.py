"""The plain HTTP pages that share the game's port."""

from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple

import msgspec
from prometheus_client import CONTENT_TYPE_LATEST

from mouserace.protocol.events import ServerListing
from mouserace.rules.clock import MILLISECOND
from mouserace_server.edge.clock import now
from mouserace_server.edge.guest_page import File
from mouserace_server.edge.limits import TokenBucket
from mouserace_server.edge.origins import OwnNames

_TEXT = "text/plain; charset=utf-8"
_POLICY = (
    "default-src 'none'; script-src 'self' {scripts}; style-src 'self' {styles}; "
    "img-src 'self'; font-src 'self'; "
    # Before version 15.4, Safari does not count a websocket as 'self'.
    "connect-src 'self' ws://{host} wss://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_STRANGE_NAME = (
    "Open this page by the address that the host's screen shows. "
    "To use this name, the host must start the server with --public-name.\n"
)


class Page(NamedTuple):
    status: HTTPStatus
    headers: dict[str, str]
    body: bytes


def _page(status: HTTPStatus, text: str, content_type: str = _TEXT) -> Page:
    return Page(status, {"Content-Type": content_type, "X-Content-Type-Options": "nosniff"}, text.encode())


class Pages:
    def __init__(
        self,
        metrics: Callable[[], str],
        listing: Callable[[], ServerListing],
        guest_page: dict[str, File],
        own_names: OwnNames,
    ) -> None:
        self.own_names = own_names
        self._guest_page = guest_page
        self._writers: dict[str, tuple[str, Callable[[], str]]] = {
            "/healthz": (_TEXT, lambda: "ok\n"),
            "/metrics": (CONTENT_TYPE_LATEST, metrics),
            "/rooms": ("application/json", lambda: msgspec.json.encode(listing()).decode()),
        }
        self._copies: dict[str, Page] = {}
        self._writing_time = TokenBucket(per_second=50 * MILLISECOND, most=50 * MILLISECOND)

    def is_download(self, path: str) -> bool:
        return path in self._guest_page

    def get(self, path: str, host: str, *, takes_gzip: bool) -> Page:
        if path in self._writers:
            return self._written(path)
        if path not in self._guest_page:
            return _page(HTTPStatus.NOT_FOUND, "This is a Mouserace server, and it has no such page.\n")
        file = self._guest_page[path]
        if path == "/" and not self.own_names.has_host(host):
            return _page(HTTPStatus.FORBIDDEN, _STRANGE_NAME)
        page = _page(HTTPStatus.OK, "", file.content_type)
        page.headers.update({"Cache-Control": file.cache_control, "Vary": "Accept-Encoding"})
        if path == "/":
            page.headers["Content-Security-Policy"] = _POLICY.format(
                host=host, scripts=file.inline_sources("script"), styles=file.inline_sources("style")
            )
        if takes_gzip:
            page.headers["Content-Encoding"] = "gzip"
        return page._replace(body=file.gzipped if takes_gzip else file.plain)

    def _written(self, path: str) -> Page:
        """A flood of requests is answered with recent copies, which leaves the time to the rooms."""
        began = now()
        if path not in self._copies or self._writing_time.spend(0, began) > 0:
            content_type, write = self._writers[path]
            self._copies[path] = _page(HTTPStatus.OK, write(), content_type)
            self._writing_time.spend(now() - began, now())
        return self._copies[path]
