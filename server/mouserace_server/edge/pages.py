"""The plain HTTP pages that share the game's port."""

from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple

import msgspec
from prometheus_client import CONTENT_TYPE_LATEST

from mouserace.protocol.events import ServerListing
from mouserace.rules.clock import MILLISECOND
from mouserace_server.edge.clock import now
from mouserace_server.edge.token_bucket import TokenBucket

_TEXT = "text/plain; charset=utf-8"


class Page(NamedTuple):
    status: HTTPStatus
    content_type: str
    text: str


class Pages:
    def __init__(self, metrics: Callable[[], str], listing: Callable[[], ServerListing]) -> None:
        self._writers: dict[str, tuple[str, Callable[[], str]]] = {
            "/healthz": (_TEXT, lambda: "ok\n"),
            "/metrics": (CONTENT_TYPE_LATEST, metrics),
            "/rooms": ("application/json", lambda: msgspec.json.encode(listing()).decode()),
        }
        self._copies: dict[str, Page] = {}
        self._writing_time = TokenBucket(per_second=50 * MILLISECOND, most=50 * MILLISECOND)

    def get(self, path: str) -> Page:
        """A flood of requests is answered with recent copies, which leaves the time to the rooms."""
        if path not in self._writers:
            return Page(HTTPStatus.NOT_FOUND, _TEXT, "This is a Mouserace server. Join it from the game.\n")
        began = now()
        if path not in self._copies or self._writing_time.spend(0, began) > 0:
            content_type, write = self._writers[path]
            self._copies[path] = Page(HTTPStatus.OK, content_type, write())
            self._writing_time.spend(now() - began, now())
        return self._copies[path]
