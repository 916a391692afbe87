"""Which page of a room this window is on. The room's phase decides, unless the player has chosen."""

from typing import Literal

from mouserace.files.questions import NO_ANSWERS, missing_ends, settle, with_end
from mouserace.files.reading import Reading
from mouserace.protocol import commands
from mouserace.rules.settings import BETWEEN_RACES
from mouserace_client.play.player import Player

Page = Literal["lobby", "editor", "building", "race", "results", "shelf"]


class Pages:
    """`current` is what the router shows. The other methods are the player's choices."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._is_editing = False
        self.came_from_editor = False
        """The race that is up began while we were drawing, so it is a test of the drawing."""
        self._is_going_back = False
        self._left_results_of: int | None = None
        self._is_browsing = False
        self.came_for_the_shelf = False
        """From the start screen, which is then where Back leads."""
        self.unsettled: Reading | None = None
        """An opened maze whose ends the editor is asking for. The room gets it only once it has both."""

    @property
    def current(self) -> Page:
        mirror = self._player.mirror
        assert mirror.state
        if mirror.state.building:
            return "building"
        if mirror.state.phase not in BETWEEN_RACES:
            return "race"
        if self.unsettled:
            return "editor"
        if self._is_browsing:
            return "shelf"
        if mirror.state.phase == "results" and mirror.race_id != self._left_results_of:
            return "results"
        return "editor" if self._is_editing else "lobby"

    def open_shelf(self, *, came_for_it: bool = False) -> None:
        self._is_browsing, self.came_for_the_shelf = True, came_for_it

    def close_shelf(self) -> None:
        self._is_browsing = False

    def open_editor(self) -> None:
        self._is_editing = True
        self.ask_for_maze()

    def close_editor(self) -> None:
        self._is_editing = False

    def back_to_editor(self) -> None:
        """From a test run: now, or as soon as it is over."""
        self._is_going_back = True
        self.follow_state()

    def ask_for_ends(self, reading: Reading | None) -> None:
        """None cancels the question, and goes back to the page that was there."""
        self.unsettled = reading

    def place_end(self, position: tuple[int, int]) -> None:
        """Put the missing start or granary here, unless this is a wall or holds the other one."""
        reading = self.unsettled
        if not reading or not reading.is_floor(*position):
            return
        placed = with_end(reading, missing_ends(reading)[0], position)
        if not missing_ends(placed):
            self.unsettled, self._is_editing = None, True
            self.close_shelf()
            self.leave_results()
            self._player.send(commands.SetMaze(settle(placed, NO_ANSWERS)))
            self.ask_for_maze()
        elif len(missing_ends(placed)) < len(missing_ends(reading)):
            self.unsettled = placed

    def leave_results(self) -> None:
        """Go to the lobby in this window only. Other players may still be reading the results."""
        self._left_results_of, self.came_from_editor = self._player.mirror.race_id, False

    def ask_for_maze(self) -> None:
        """Ask to see the maze if the editor is open. A restarted server has forgotten that we did."""
        mirror = self._player.mirror
        if mirror.state and self.current == "editor" and "open_the_editor" not in mirror.you.may_not:
            self._player.send(commands.ShowMaze())

    def follow_state(self) -> None:
        state = self._player.mirror.state
        assert state
        if self._is_browsing and state.phase not in BETWEEN_RACES:  # so this is no test of a drawing
            self._is_browsing = self._is_editing = False
        if state.phase != "results":
            self._left_results_of = None
        if state.phase in BETWEEN_RACES:
            self.came_from_editor &= state.phase == "results"
            if self._is_going_back:
                self._is_going_back = False
                self.leave_results()
                self.open_editor()
        elif state.building:
            self._is_editing = self.came_from_editor = False
        elif state.race and self._is_editing:  # a start that is refused leaves the editors drawing
            self._is_editing, self.came_from_editor = False, state.cup.races == 1
