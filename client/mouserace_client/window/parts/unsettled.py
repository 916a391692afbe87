"""Showing a maze whose file has left its ends, or its walls, to the player."""

from functools import partial

from mouserace.files.questions import missing_ends
from mouserace.files.reading import Reading
from mouserace_client.language import _
from mouserace_client.window.art import farm, mice
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.board.ground import Ground
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.canvas import Art
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui

_LEAST_FIGURE = 30
_MOUSE: Art = (mice.mouse_face, theme.fur(1))
_BARN: Art = (farm.barn,)


class Sketch:
    """Like a board, but with only the ends that are known, and a ring at each likely place."""

    def __init__(self, reading: Reading) -> None:
        self.squares = reading.squares
        self.maze = reading.sketch()
        self.camera = Camera(reading.rows, reading.cols)
        self._ground = Ground(self.maze)

    def draw(self, ui: Ui, area: Rect, ends: Reading) -> None:
        """Leaves the canvas clipped to `area`."""
        camera, position = self.camera, self.maze.position
        camera.aim(area, ui.scale)
        ui.layer(drawing=partial(self._ground.draw, ui, camera))
        ui.layer(area)
        size = max(_LEAST_FIGURE, camera.size * 0.95)
        for square in ends.doubts:
            ui.disc(*camera.point(*position(square)), size * 0.4, theme.POND, outline=3)
        for art, squares in (_BARN, ends.granaries), (_MOUSE, ends.starts):
            for square in squares:
                ui.picture(art, *camera.point(*position(square)), size)


def describe_question(ui: Ui, area: Rect, reading: Reading) -> None:
    if missing_ends(reading)[0] == "start":
        art, question = _MOUSE, _("Where does the mouse start?")
    else:
        art, question = _BARN, _("Where is the granary?")
    ui.box(area, theme.WHEAT, 14)
    inside = area.inset(2 * UNIT, UNIT)
    ui.picture(art, *inside.cut_left(inside.height, 2 * UNIT).centre, inside.height)
    ui.text(inside.cut_top(inside.height * 0.58, 0), question, theme.LARGE, bold=True)
    ui.text(
        inside, _("The file does not say. Click a floor square, or use the arrows and Space."), theme.SMALL
    )
