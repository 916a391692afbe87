"""Rounded boxes and pictures, any number of them in one draw call."""

import ctypes
from array import array
from collections.abc import Callable, Hashable

from PIL import ImageOps
from PIL.Image import Image
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.graphics.vertexarray import VertexArray
from pyglet.image.atlas import Allocator

from mouserace_client.window.ui.textures import new_texture, upload_image

FIELDS = 4
"""A quad is this many sets of four floats: its place, its shape, its colour and its part of the atlas."""

_VERTEX = """#version 330 core
layout(location = 0) in vec4 place;  // centre, half size
layout(location = 1) in vec4 shape;  // angle, corner radius, outline width, softness
layout(location = 2) in vec4 tint;
layout(location = 3) in vec4 patch_;
uniform vec2 window;
out vec2 spot, texel;
flat out vec4 box, colour;
flat out vec2 style;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    spot = (corner * 2.0 - 1.0) * (place.zw + shape.w);
    texel = patch_.xy + (spot / place.zw * 0.5 + 0.5) * patch_.zw;
    box = vec4(place.zw, shape.yz);
    style = vec2(shape.w, patch_.z);
    colour = vec4(tint.rgb * tint.a / 255.0, tint.a) / 255.0;
    float c = cos(shape.x), s = sin(shape.x);
    vec2 pixel = place.xy + mat2(c, s, -s, c) * spot;
    gl_Position = vec4(pixel / window * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}"""
_FRAGMENT = """#version 330 core
uniform sampler2D atlas;
in vec2 spot, texel;
flat in vec4 box, colour;
flat in vec2 style;
out vec4 pixel;
void main() {
    if (style.y > 0.0) {
        pixel = colour * textureLod(atlas, texel, 0.0);
    } else {
        vec2 beyond = abs(spot) - box.xy + box.z;
        float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - box.z;
        if (box.w > 0.0) outside = abs(outside + box.w * 0.5) - box.w * 0.5;
        pixel = colour * clamp(0.5 - outside / style.x, 0.0, 1.0);
    }
}"""

Patch = tuple[float, float, float, float]


def program(vertex: str, fragment: str) -> ShaderProgram:
    return ShaderProgram(Shader(vertex, "vertex"), Shader(fragment, "fragment"))


class Atlas:
    """Pictures by key, each drawn the first time that it is asked for."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.texture = new_texture(side, side, smooth=True)
        self._space = Allocator(side, side)
        self._patches: dict[Hashable, Patch] = {}

    def patch(self, key: Hashable, draw: Callable[[], Image]) -> Patch:
        """Raises AllocatorException when the atlas is full."""
        if key not in self._patches:
            image = draw()
            padded = ImageOps.expand(image.convert("RGBA"), 2)
            x, y = self._space.alloc(*padded.size)
            upload_image(self.texture, x, y, padded)
            self._patches[key] = (
                (x + 2) / self.side,
                (y + 2) / self.side,
                image.width / self.side,
                image.height / self.side,
            )
        return self._patches[key]


class Quads:
    def __init__(self) -> None:
        self._program = program(_VERTEX, _FRAGMENT)
        self._vertices = VertexArray()
        self._buffer = gl.GLuint()
        gl.glGenBuffers(1, self._buffer)
        with self._vertices:
            gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
            for field in range(FIELDS):
                gl.glEnableVertexAttribArray(field)
                gl.glVertexAttribPointer(
                    field, 4, gl.GL_FLOAT, False, FIELDS * 16, ctypes.c_void_p(field * 16)
                )
                gl.glVertexAttribDivisor(field, 1)

    def draw(self, numbers: list[float], atlas: Atlas, window: tuple[int, int]) -> None:
        data = array("f", numbers).tobytes()
        self._program["window"] = window
        with self._program, self._vertices:
            gl.glActiveTexture(gl.GL_TEXTURE0)
            gl.glBindTexture(gl.GL_TEXTURE_2D, atlas.texture.id)
            gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
            gl.glBufferData(gl.GL_ARRAY_BUFFER, len(data), data, gl.GL_STREAM_DRAW)
            gl.glEnable(gl.GL_BLEND)
            gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
            gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(numbers) // (4 * FIELDS))
