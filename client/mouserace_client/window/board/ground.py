"""The maze as one rectangle and a shader, so that a frame costs the same whatever its size."""

from functools import cache, lru_cache

from pyglet import gl
from pyglet.graphics.shader import ShaderProgram
from pyglet.graphics.vertexarray import VertexArray
from pyglet.image import Texture

from mouserace.mazes.maze import FLOOR, Maze
from mouserace_client.window.art import hedges
from mouserace_client.window.board.camera import TILED_PIXELS, Camera
from mouserace_client.window.board.charts import HEAT
from mouserace_client.window.board.grid import Grid
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.canvas import Canvas
from mouserace_client.window.ui.quads import program
from mouserace_client.window.ui.textures import new_texture, upload_image

ON = 255

_VERTEX = """#version 330 core
uniform vec4 edges;
uniform vec2 window, origin;
out vec2 offset;  // pixels from the top left of the maze
void main() {
    vec2 pixel = mix(edges.xy, edges.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    offset = pixel - origin;
    gl_Position = vec4(pixel / window * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}"""
_FRAGMENT = """
uniform sampler2D floors, marks, light, hedges, stamps;
uniform vec2 squares;
uniform float size;
in vec2 offset;
out vec4 pixel;
void main() {
    vec2 spot = offset / size, square = floor(spot);
    bool inside = square == clamp(square, vec2(0.0), squares - 1.0);
    float mark = inside ? floor(textureLod(marks, (square + 0.5) / squares, 0.0).r * 255.0 + 0.5) : 0.0;
#if TILED
    // One blended read, a third across and a fifth down, weighs four squares as 8, 4, 2 and 1.
    vec2 shifted = (floor(offset) - floor(size / 2.0) + 0.5) / size, corner = floor(shifted);
    float meeting = textureLod(floors, (corner + 0.5 + vec2(1.0 / 3.0, 0.2)) / squares, 0.0).r * 15.0;
    vec2 tile = vec2(floor(meeting + 0.5), 0.0) + shifted - corner;
    vec3 colour = textureLod(hedges, tile / vec2(16.0, 1.0), 0.0).rgb;
    vec4 stamp = textureLod(stamps, (vec2(mark, 0.0) + spot - square) / vec2(STAMPS, 1.0), 0.0);
#else
    vec3 colour = mix(HEDGE, FLOOR, textureLod(floors, spot / squares, 0.0).r);
    colour = mix(colour, mix(HEDGE, FLOOR, 0.45), inside ? clamp(1.5 - size * 1.5, 0.0, 1.0) : 0.0);
    vec4 stamp = vec4(POND, 1.0) * float(mark > 0.0 && mark < PAWS);
    stamp += vec4(BARN, 1.0) * 0.5 * float(mark == CUT_OFF);
#endif
    vec3 cooling = clamp((mark - HEAT) / (255.0 - HEAT) * 3.0 - vec3(0.0, 1.0, 2.0), 0.0, 1.0);
    vec3 heat = BARN + mat3(WHEAT - BARN, WHITE - WHEAT, POND - WHITE) * cooling;
    float is_floor = smoothstep(0.35, 0.6, colour.r);
    vec3 heated = mix(colour, heat * colour.r, is_floor * 0.9);
    colour = mark < HEAT ? colour * (1.0 - stamp.a) + stamp.rgb : heated;
#if FOGGY
    vec2 nearest = clamp(spot, vec2(0.5), squares - 0.5);
    float lit = textureLod(light, nearest / squares, 0.0).r;
    colour = mix(mix(MIST, WHITE, min(lit * 3.0, 0.8)), colour, smoothstep(0.3, 1.0, lit));
#endif
    pixel = vec4(colour, 1.0);
}"""


class Ground:
    def __init__(self, maze: Maze, *, is_foggy: bool = False) -> None:
        self._squares = maze.cols, maze.rows
        self.floors = Grid(maze.rows, maze.cols, smooth=True)
        self.floors.set_all(maze.squares().replace(bytes([FLOOR]), bytes([ON])))
        self.marks = Grid(maze.rows, maze.cols)
        self.light = Grid(maze.rows, maze.cols, smooth=True) if is_foggy else None
        if self.light:
            self.light.set_all(hedges.clouds(maze.rows, maze.cols))

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        is_tiled = camera.pixels >= TILED_PIXELS
        shader = _shader(is_tiled, self.light is not None)
        textures = {"floors": self.floors.texture(), "marks": self.marks.texture()}
        if self.light:
            textures["light"] = self.light.texture()
        if is_tiled:
            textures["hedges"], textures["stamps"] = _tiles(int(camera.pixels))
        for unit, (name, texture) in enumerate(textures.items()):
            shader[name] = unit
            gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
            gl.glBindTexture(gl.GL_TEXTURE_2D, texture.id)
        shader["edges"] = canvas.in_pixels(camera.extent())
        shader["window"], shader["origin"] = canvas.pixels, camera.origin
        shader["squares"], shader["size"] = self._squares, camera.pixels
        gl.glDisable(gl.GL_BLEND)
        with shader, _no_vertices():
            gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)
        gl.glActiveTexture(gl.GL_TEXTURE0)


@cache
def _no_vertices() -> VertexArray:
    return VertexArray()


@cache
def _shader(is_tiled: bool, is_foggy: bool) -> ShaderProgram:
    numbers = {"HEAT": HEAT, "PAWS": hedges.PAWS, "CUT_OFF": hedges.CUT_OFF, "STAMPS": hedges.STAMPS}
    lines = ["#version 330 core", f"#define TILED {is_tiled:d}", f"#define FOGGY {is_foggy:d}"]
    lines += [f"#define {name} {number}.0" for name, number in numbers.items()]
    for name in ("HEDGE", "FLOOR", "BARN", "WHEAT", "POND", "MIST", "WHITE"):
        lines.append(f"#define {name} (vec3{getattr(theme, name)[:3]} / 255.0)")
    return program(_VERTEX, "\n".join(lines) + _FRAGMENT)


@lru_cache(maxsize=8)
def _tiles(side: int) -> tuple[Texture, Texture]:
    textures = []
    for image in (hedges.hedge_tiles(side), hedges.stamp_tiles(side)):
        textures.append(new_texture(*image.size))
        upload_image(textures[-1], 0, 0, image)
    return textures[0], textures[1]
