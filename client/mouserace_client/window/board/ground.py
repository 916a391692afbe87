"""The maze as one rectangle and a shader, so that a frame costs the same whatever its size."""

from functools import cache, lru_cache, partial
from itertools import product

from pyglet import gl
from pyglet.graphics.shader import ShaderProgram
from pyglet.graphics.vertexarray import VertexArray
from pyglet.image import Texture

from mouserace.mazes.maze import FLOOR, Maze
from mouserace.mazes.pieces import ICE
from mouserace.rules.settings import Scenery
from mouserace_client.background import Background
from mouserace_client.window.art import hedges
from mouserace_client.window.art.sceneries import PLACES
from mouserace_client.window.board.camera import TILED_PIXELS, Camera
from mouserace_client.window.board.charts import HEAT
from mouserace_client.window.board.grid import Grid
from mouserace_client.window.board.night import REMEMBERED, Night
from mouserace_client.window.board.pieces import TILES, Pieces, piece_tiles
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.canvas import Canvas
from mouserace_client.window.ui.quads import program
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.textures import new_texture, upload, upload_image

ON = 255
WARM_UP_EVERY_S = 0.15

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
uniform sampler2D floors, marks, light, hedges, stamps, pieces, piece_tiles;
uniform vec2 squares;
uniform float size;
uniform vec3 wall, ground, moonlight;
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
    vec4 tiled = textureLod(hedges, tile / vec2(16.0, 1.0), 0.0);
    vec3 colour = tiled.rgb;
    float is_floor = tiled.a;
    vec4 stamp = textureLod(stamps, (vec2(mark, 0.0) + spot - square) / vec2(STAMPS, 1.0), 0.0);
#else
    float is_floor = textureLod(floors, spot / squares, 0.0).r;
    vec3 colour = mix(wall, ground, is_floor);
    colour = mix(colour, mix(wall, ground, 0.45), inside ? clamp(1.5 - size * 1.5, 0.0, 1.0) : 0.0);
    vec4 stamp = vec4(POND, 1.0) * float(mark > 0.0 && mark < PAWS);
    stamp += vec4(BARN, 1.0) * 0.5 * float(mark == CUT_OFF);
#endif
#if PIECES
    float number = inside ? floor(textureLod(pieces, (square + 0.5) / squares, 0.0).r * 255.0 + 0.5) : 0.0;
    vec4 piece = textureLod(piece_tiles, (vec2(number, 0.0) + spot - square) / vec2(PIECE_TILES, 1.0), 0.0);
    if (number == ICE) {  // it fills its square, so hints show on it
        colour = colour * (1.0 - piece.a) + piece.rgb;
        piece *= mark < HEAT ? 0.0 : 0.4;
    }
#endif
    // Each colour is darker than the one before, and walls are darker still, so that it reads in greyscale.
    vec2 cooling = clamp((mark - HEAT) / (255.0 - HEAT) * 2.0 - vec2(0.0, 1.0), 0.0, 1.0);
    vec3 heat = WHITE + (WHEAT - WHITE) * cooling.x + (BARN - WHEAT) * cooling.y;
    colour = mark < HEAT ? colour * (1.0 - stamp.a) + stamp.rgb : mix(colour * 0.35, heat, is_floor);
#if PIECES
    colour = colour * (1.0 - piece.a) + piece.rgb;
#endif
#if FOGGY
    vec2 nearest = clamp(spot, vec2(0.5), squares - 0.5);
    float lit = textureLod(light, nearest / squares, 0.0).r * 255.0;
    float lantern = clamp((lit - REMEMBERED) / (255.0 - REMEMBERED), 0.0, 1.0);
    vec3 glow = mix(moonlight, vec3(1.03, 0.97, 0.82), lantern);
    colour = mix(NIGHT, colour * glow, smoothstep(0.35 * REMEMBERED, REMEMBERED, lit));
#endif
    pixel = vec4(colour, 1.0);
}"""


class Ground:
    def __init__(self, maze: Maze, *, is_foggy: bool = False) -> None:
        self._squares = maze.cols, maze.rows
        self.floors = Grid(maze.rows, maze.cols, smooth=True)
        self.floors.set_all(maze.squares().replace(bytes([FLOOR]), bytes([ON])))
        self.marks = Grid(maze.rows, maze.cols)
        self.pieces = Pieces(maze)
        self.night = Night(maze) if is_foggy else None
        self.scenery: Scenery = "hedge"
        self.has_lanterns = False
        """Without any, what is remembered is shown less dim."""

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        is_tiled, place = camera.pixels >= TILED_PIXELS, PLACES[self.scenery]
        shader = _shader(is_tiled, self.night is not None, self.pieces.grid is not None)
        textures = {"floors": self.floors.texture(), "marks": self.marks.texture()}
        if self.pieces.grid:
            textures["pieces"] = self.pieces.grid.texture()
            textures["piece_tiles"] = _piece_tiles(max(TILED_PIXELS, int(camera.pixels)))
        if self.night:
            textures["light"] = self.night.light.texture()
            shader["moonlight"] = (0.38, 0.42, 0.62) if self.has_lanterns else (0.68, 0.72, 0.9)
        if is_tiled:
            textures["hedges"], textures["stamps"] = _tiles(int(camera.pixels), self.scenery)
        else:
            shader["wall"], shader["ground"] = (
                [part / 255 for part in c[:3]] for c in (place.top, place.floor)
            )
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
def _shader(is_tiled: bool, is_foggy: bool, has_pieces: bool) -> ShaderProgram:
    numbers = {"HEAT": HEAT, "PAWS": hedges.PAWS, "CUT_OFF": hedges.CUT_OFF, "STAMPS": hedges.STAMPS}
    numbers |= {"REMEMBERED": REMEMBERED, "PIECE_TILES": len(TILES), "ICE": TILES[ICE, False]}
    lines = ["#version 330 core", f"#define TILED {is_tiled:d}", f"#define FOGGY {is_foggy:d}"]
    lines.append(f"#define PIECES {has_pieces:d}")
    lines += [f"#define {name} {number}.0" for name, number in numbers.items()]
    for name in ("BARN", "WHEAT", "POND", "NIGHT", "WHITE"):
        lines.append(f"#define {name} (vec3{getattr(theme, name)[:3]} / 255.0)")
    return program(_VERTEX, "\n".join(lines) + _FRAGMENT)


@lru_cache(maxsize=8)
def _tiles(side: int, scenery: Scenery) -> tuple[Texture, Texture]:
    walls, marks = hedges.hedge_tiles(side, scenery), hedges.stamp_tiles(side)
    textures = new_texture(*walls.size), new_texture(*marks.size)
    upload(textures[0], 0, 0, *walls.size, walls.tobytes())  # as it is, since its alpha is no opacity
    upload_image(textures[1], 0, 0, marks)
    return textures


@lru_cache(maxsize=4)
def _piece_tiles(side: int) -> Texture:
    tiles = piece_tiles(side)
    upload_image(texture := new_texture(*tiles.size), 0, 0, tiles)
    return texture


def warm_up(canvas: Canvas, background: Background) -> None:
    """Compiles the shaders one by one while the start screen is being read, so that no race waits."""
    for number, variant in enumerate(product((False, True), (False, True), (40, 8)), start=1):
        background.call_later(number * WARM_UP_EVERY_S, partial(_draw_a_sample, canvas, *variant))


def _draw_a_sample(canvas: Canvas, has_pieces: bool, is_foggy: bool, side: int) -> None:
    """A driver compiles a shader when it first draws with it. The next frame covers this."""
    camera = Camera(3, 3)
    camera.aim(Rect(0, 0, side / canvas.scale, side / canvas.scale), canvas.scale)
    maze = Maze.filled(3, 3, FLOOR, 0, (1,)).painted(pieces=[(2, ICE)] * has_pieces)
    Ground(maze, is_foggy=is_foggy).draw(canvas, camera)
    gl.glFlush()
