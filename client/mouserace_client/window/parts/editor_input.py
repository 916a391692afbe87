"""How the pointer, keys and a gamepad move the editor's cursor and camera, and use its tool."""

from collections.abc import Callable
from functools import partial

from pyglet.window import mouse

from mouserace.mazes.maze import Direction
from mouserace_client.play.actions import PlayerAction, Steer
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.parts.drawing import tool_name
from mouserace_client.window.parts.tools import Tools
from mouserace_client.window.parts.unsettled import Sketch
from mouserace_client.window.ui.controls import Control, Controls
from mouserace_client.window.ui.rect import Rect


class EditorInput:
    def __init__(self, tools: Tools, controls: Controls, shown: Callable[[], Board | Sketch | None]) -> None:
        self._tools = tools
        self._controls = controls
        self._shown = shown
        self._pointer = -1.0, -1.0
        """Where the pointer was when the cursor last followed it."""
        self._is_panning = self._is_button_down = False

    def control(self, area: Rect, camera: Camera) -> Control:
        def scroll(notches: float) -> None:
            camera.zoom(notches, self._controls.pointer)

        return Control(area, "maze", drag=partial(self._drag, camera), scroll=scroll)

    def act(self, action: PlayerAction, now: int) -> bool:
        """While a control has the focus, directions and the button are for the controls."""
        controls = self._controls
        if isinstance(action, Steer):
            if action.is_held and controls.focused():
                return False
            self._tools.hold(action, now)
            if action.is_held:
                self._step(action.direction)
        elif action.button == "confirm":
            return self.press() or controls.key("Enter")
        elif action.button == "release":
            self.release()
        elif action.button == "sniff":  # a gamepad's way to the tools, and back
            usable = [control for control in controls.all if control.takes_focus]
            chosen = [control for control in usable if control.label == tool_name(self._tools.tool)]
            controls.focus_on(None if controls.focused() else next(iter(chosen + usable), None))
        else:
            return False
        return True

    def press(self) -> bool:
        """False if the button is for a control that has the focus."""
        if self._controls.focused():
            return False
        if self._tools.cursor:
            self._is_button_down = True
            self._tools.use_at(self._tools.cursor)
        return True

    def release(self) -> None:
        self._is_button_down = False
        self._tools.end_stroke()

    def choose(self, tool: str) -> None:
        self._tools.choose(tool)
        self._controls.focus_on(None)  # so that the directions and the button draw again

    def zoom(self, way: int) -> None:
        if shown := self._shown():
            cursor = self._tools.cursor
            shown.camera.zoom(2 * way, shown.camera.point(*cursor) if cursor else None)

    def update(self, now: int) -> None:
        controls, shown = self._controls, self._shown()
        if not (controls.pressed or self._is_button_down):
            self._tools.end_stroke()
            self._is_panning = False
            if shown and controls.pointer != self._pointer:
                self._pointer = controls.pointer
                is_inside = shown.camera.area.contains(*self._pointer)
                self._tools.cursor = shown.camera.square_at(*self._pointer) if is_inside else None
        if (direction := self._tools.repeat(now)) is not None:
            self._step(direction)

    def _step(self, direction: Direction) -> None:
        if shown := self._shown():
            self._pointer, first = self._controls.pointer, shown.maze.position(shown.maze.start)
            self._tools.step(direction, first)
            shown.camera.bring_into_view(*self._tools.cursor or first)

    def _drag(self, camera: Camera, x: float, y: float, button: int) -> None:
        area = camera.area
        if button != mouse.LEFT or self._tools.tool == "move":
            if self._is_panning:
                camera.pan(x - self._pointer[0], y - self._pointer[1])
            self._is_panning = True
        else:
            self._tools.use_at(
                camera.square_at(max(area.x, min(area.right, x)), max(area.y, min(area.bottom, y)))
            )
        self._pointer = x, y
