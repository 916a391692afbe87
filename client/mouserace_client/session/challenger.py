"""Somebody who takes a dare at the maker's keyboard, in the maker's seat."""

from mouserace.protocol import commands
from mouserace_client.session.local_player import LocalPlayer
from mouserace_client.session.pages import Pages


class Challenger:
    def __init__(self, player: LocalPlayer, pages: Pages) -> None:
        self._player = player
        self._pages = pages
        self._is_seated = self._has_raced = False

    def race_as(self, name: str) -> None:
        self._is_seated, self._has_raced = True, False
        self._player.send(commands.SetName(name))
        self._player.send(commands.Start("same"))

    def follow_state(self) -> None:
        """The seat gets its own name back once the challenger has left the results."""
        page = self._pages.current
        self._has_raced |= page == "race"
        if self._is_seated and self._has_raced and page not in ("race", "results"):
            self._is_seated = False
            self._player.send(commands.SetName(self._player.name))
