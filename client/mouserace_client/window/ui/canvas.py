"""Boxes, pictures and text, in layout units. This is the one place where units become pixels."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import pyglet
from PIL.Image import Image
from pyglet import gl
from pyglet.image.atlas import AllocatorException

from mouserace.text import plain, visible
from mouserace_client.window.ui import lettering, theme
from mouserace_client.window.ui.quads import Atlas, Quads
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import Colour

Align = Literal["left", "center", "right"]
Art = tuple[Callable[..., Image], *tuple[Hashable, ...]]
"""A function that draws a picture at a size in pixels, and its further arguments."""

LINE_HEIGHT = 1.35
_NO_PATCH = (0, 0, 0, 0)


class TextItem(NamedTuple):
    text: str
    size: int
    face: lettering.Face
    colour: Colour


def _face(size: int, bold: bool) -> lettering.Face:
    """Headings and large figures are set in the display face."""
    return "plain" if not bold else "display" if size >= theme.LARGE else "bold"


@dataclass
class Layer:
    """Its own drawing comes first, then its boxes and pictures in order, then its text."""

    drawing: Callable[[], None] | None = None
    clip: tuple[int, int, int, int] | None = None
    quads: list[float] = field(default_factory=list)
    texts: list[tuple[TextItem, int, int]] = field(default_factory=list)


class Labels:
    """Keeps one layer's labels from frame to frame, because laying one out is slow."""

    def __init__(self) -> None:
        self._batch = pyglet.graphics.Batch()
        self._shown: dict[TextItem, list[pyglet.text.Label]] = {}

    def draw(self, texts: list[tuple[TextItem, int, int]]) -> None:
        spare, self._shown = self._shown, {}
        for item, x, y in texts:
            label = spare[item].pop(0) if spare.get(item) else self._label(item, x, y)
            if (label.x, label.y) != (x, y):
                label.position = x, y, 0
            self._shown.setdefault(item, []).append(label)
        for labels in spare.values():
            for label in labels:
                label.delete()
        if texts:
            self._batch.draw()

    def _label(self, item: TextItem, x: int, y: int) -> pyglet.text.Label:
        family, is_bold = lettering.font_for(item.text, item.face)
        return pyglet.text.Label(
            item.text,
            x,
            y,
            font_name=family,
            font_size=item.size,
            weight="bold" if is_bold else "normal",
            color=item.colour,
            dpi=lettering.DPI,
            batch=self._batch,
        )


class Canvas:
    """Collects a frame's shapes and text in layers, and then renders them."""

    def __init__(self) -> None:
        self._labels: list[Labels] = []
        self.layers: list[Layer] = []
        self.pixels = (1, 1)
        self.scale = 1.0
        self.backdrop = theme.CREAM

    @cached_property
    def _quads(self) -> Quads:
        return Quads()

    @cached_property
    def _atlas(self) -> Atlas:
        return Atlas(2048)

    @property
    def whole(self) -> Rect:
        return Rect(0, 0, self.pixels[0] / self.scale, self.pixels[1] / self.scale)

    def compose(self, pixels: tuple[int, int], describe: Callable[[], None]) -> None:
        self.pixels = pixels
        # In steps, so that dragging the window's corner does not load a new set of fonts for each pixel.
        self.scale = max(8, int(20 * min(pixels[0] / theme.LEAST_WIDTH, pixels[1] / theme.LEAST_HEIGHT))) / 20
        self.layers = [Layer()]
        try:
            describe()
        except AllocatorException:
            self._atlas = Atlas(4096)
            self.layers = [Layer()]
            describe()

    def render(self) -> None:
        gl.glClearColor(*(part / 255 for part in self.backdrop))
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        self._labels += [Labels() for _ in self.layers[len(self._labels) :]]
        for layer, labels in zip(self.layers, self._labels, strict=False):
            if layer.clip:
                gl.glEnable(gl.GL_SCISSOR_TEST)
                gl.glScissor(*layer.clip)
            if layer.drawing:
                layer.drawing()
            if layer.quads:
                self._quads.draw(layer.quads, self._atlas, self.pixels)
            labels.draw(layer.texts)
            gl.glDisable(gl.GL_SCISSOR_TEST)

    def layer(self, clip: Rect | None = None, drawing: Callable[[], None] | None = None) -> None:
        """What follows lies over everything so far."""
        scissor = None
        if clip:
            left, top, right, bottom = self.in_pixels(clip)
            scissor = left, self.pixels[1] - bottom, max(0, right - left), max(0, bottom - top)
        self.layers.append(Layer(drawing, scissor))

    def in_pixels(self, rect: Rect) -> tuple[int, int, int, int]:
        """Left, top, right and bottom."""
        scale = self.scale
        return (
            round(rect.x * scale),
            round(rect.y * scale),
            round(rect.right * scale),
            round(rect.bottom * scale),
        )

    def box(
        self,
        rect: Rect,
        colour: Colour,
        radius: float = theme.RADIUS,
        *,
        outline: float = 0,
        blur: float = 0,
        angle: float = 0,
    ) -> None:
        left, top, right, bottom = self.in_pixels(rect)
        across, down = (right - left) / 2, (bottom - top) / 2
        if across > 0 and down > 0:
            shape = angle, min(radius * self.scale, across, down), outline * self.scale, 1 + blur * self.scale
            self.layers[-1].quads += (left + across, top + down, across, down, *shape, *colour, *_NO_PATCH)

    def disc(
        self, x: float, y: float, radius: float, colour: Colour, *, outline: float = 0, blur: float = 0
    ) -> None:
        scale = self.scale
        radius *= scale
        shape = 0, radius, outline * scale, 1 + blur * scale
        self.layers[-1].quads += (x * scale, y * scale, radius, radius, *shape, *colour, *_NO_PATCH)

    def picture(
        self,
        art: Art,
        x: float,
        y: float,
        size: float,
        *,
        angle: float = 0,
        zoom: float = 1,
        opacity: float = 1,
    ) -> None:
        """A square picture around a point. `zoom` stretches it, for animation, without drawing it anew."""
        side = max(2, round(size * self.scale))
        patch = self._atlas.patch((art, side), lambda: art[0](side, *art[1:]))
        half = side / 2
        x, y = round(x * self.scale - half) + half, round(y * self.scale - half) + half
        self.layers[-1].quads += (
            x,
            y,
            half * zoom,
            half * zoom,
            angle,
            0,
            0,
            0,
            255,
            255,
            255,
            255 * opacity,
            *patch,
        )

    def width_of(self, text: str, size: int = theme.BODY, *, bold: bool = False) -> float:
        return lettering.width_of(text, round(size * self.scale), _face(size, bold)) / self.scale

    def text(
        self,
        rect: Rect,
        text: str,
        size: int = theme.BODY,
        colour: Colour = theme.INK,
        *,
        bold: bool = False,
        align: Align = "left",
    ) -> float:
        """One line, centred from top to bottom and never wider than `rect`. Returns its width."""
        left, top, right, bottom = self.in_pixels(rect)
        text = visible(text if text.isprintable() else plain(text))
        face = _face(size, bold)
        text, pixels = lettering.fitted(text, round(size * self.scale), face, max(1, right - left + 1))
        width = lettering.width_of(text, pixels, face)
        x = {"left": left, "center": (left + right - width) // 2, "right": right - width}[align]
        baseline = round((top + bottom) / 2 + pixels * 0.36)
        if text:
            self.layers[-1].texts.append((TextItem(text, pixels, face, colour), x, self.pixels[1] - baseline))
        return width / self.scale

    def lines_of(self, text: str, width: float, size: int = theme.BODY) -> list[str]:
        return lettering.wrapped(text, round(size * self.scale), int(width * self.scale) - 1)

    def height_of(self, text: str, width: float, size: int = theme.BODY) -> float:
        return len(self.lines_of(text, width, size)) * size * LINE_HEIGHT

    def paragraph(
        self,
        area: Rect,
        text: str,
        size: int = theme.BODY,
        colour: Colour = theme.INK,
        *,
        align: Align = "left",
    ) -> None:
        """Wrapped text, cut from the top of `area`."""
        for line in self.lines_of(text, area.width, size):
            self.text(area.cut_top(size * LINE_HEIGHT, 0), line, size, colour, align=align)
        area.cut_top(0)
