"""The parts of the board that need no OpenGL."""

from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.maze import FLOOR, Direction, Maze
from mouserace.mazes.pieces import FAMILIES, square_of
from mouserace.mazes.recipe import Recipe
from mouserace_client.window.art.hedges import CUT_OFF, PAWS
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.board.charts import HEAT, chart
from mouserace_client.window.board.glide import Glide
from mouserace_client.window.board.markings import Markings
from mouserace_client.window.parts.tools import line_between
from mouserace_client.window.ui.rect import Rect

positions = st.tuples(st.integers(-30, 30), st.integers(-30, 30))
AREA = Rect(100, 10, 700, 600)


class Marks(bytearray):
    def set_all(self, values):
        self[:] = values

    def set_each(self, squares, value):
        for square in squares:
            self[square] = value


class SlowWorker:
    def compute(self, work, done, failed, **_):
        self.finish = lambda: done(work())


def drawn_route(maze, marks, square):
    """Follows the marks from `square` for as long as they lead on."""
    route = [square]
    while marks[route[-1]] < PAWS:
        ways = [maze.step(route[-1], way) for way in Direction if marks[route[-1]] >> way & 1]
        onward = [way for way in ways if way not in route[-2:]]
        if not onward:
            break
        (next_square,) = onward
        route.append(next_square)
    return route


@given(
    st.integers(0, 999),
    st.sampled_from([0, 20, 100]),
    st.sampled_from(["shortest", "any_path"]),
    st.integers(0, 9),
)
def test_a_hint_stays_right_as_the_mouse_wanders(seed, loops, hint, delay):
    maze, random, worker = generate(Recipe(11, 13, loops=loops, seed=seed)), Random(seed), SlowWorker()
    marks, depths, square = Marks(maze.area), DepthMap(maze), maze.start
    markings = Markings(marks, maze, worker)
    markings.show((maze, hint), square)
    for steps in range(60):
        if steps == delay:
            worker.finish()
        if square in maze.granaries:
            break
        if steps >= delay:
            route = drawn_route(maze, marks, square)
            assert route[-1] in maze.granaries
            assert set(route) == {marked for marked, mark in enumerate(marks) if 0 < mark < PAWS}
            assert hint == "any_path" or len(route) - 1 == depths.steps_from(square)
        origin, square = square, maze.step(square, random.choice(maze.exits(square)))
        markings.leave_print(origin, square)
        markings.keep_up_with(square)


@settings(max_examples=15)
@given(st.integers(0, 99), st.sampled_from(["shortest", "any_path", "heat"]))
def test_among_pieces_a_hint_follows_the_mouse_and_its_keys(seed, hint):
    maze, random, worker = generate(Recipe(13, 13, seed=seed, pieces=FAMILIES)), Random(seed), SlowWorker()
    marks, depths, pose = Marks(maze.area), DepthMap(maze), maze.start
    markings = Markings(marks, maze, worker)
    markings.show((maze, hint), pose)
    worker.finish()
    while depths.steps_from(pose) > 1:
        pose = maze.step(pose, random.choice([*maze.exits(pose), *[depths.downhill(pose)] * 4]))
        markings.keep_up_with(pose)
        if hint == "any_path":
            assert marks[square_of(pose)] and marks[maze.granaries[0]]
        else:
            assert marks == chart(maze, hint, pose, depths).marks


def test_with_no_route_the_floor_that_is_cut_off_is_shaded():
    maze = Maze.filled(1, 5, FLOOR, 0, (4,)).painted(wall=[2])
    assert list(chart(maze, "shortest", maze.start).marks) == [CUT_OFF, CUT_OFF, 0, 0, 0]


def test_the_heat_map_cools_with_every_step_from_the_granary():
    marks = chart(Maze.filled(1, 9, FLOOR, 8, (0,)), "heat", 8).marks
    assert marks[0] == HEAT
    assert all(near < far for near, far in pairwise(marks))


@given(positions, positions)
def test_a_drag_paints_a_line_that_a_mouse_can_walk(start, end):
    line = line_between(start, end)
    assert (line[0], line[-1]) == (start, end)
    assert all(abs(r - next_r) + abs(c - next_c) == 1 for (r, c), (next_r, next_c) in pairwise(line))
    assert len(set(line)) == len(line)


@given(st.integers(5, 2048), st.integers(5, 2048), st.sampled_from([0.8, 1.1, 2.25]), st.data())
def test_the_camera_keeps_a_mouse_in_view_and_clicks_land_on_its_square(rows, cols, scale, data):
    row, col = data.draw(st.integers(0, rows - 1)), data.draw(st.integers(0, cols - 1))
    camera = Camera(rows, cols)
    camera.aim(AREA, scale, [(row, col)])
    assert camera.pixels >= 11
    assert AREA.contains(*camera.point(row, col))
    assert camera.position_at(*camera.point(row, col)) == pytest.approx((row + 0.5, col + 0.5))


def test_the_camera_holds_two_mice_however_far_apart():
    camera, mice = Camera(2048, 2048), [(3, 2000), (1500, 40)]
    camera.aim(AREA, 1, mice)
    assert all(AREA.contains(*camera.point(*mouse)) for mouse in mice)


def test_zooming_keeps_the_square_under_the_pointer():
    camera = Camera(500, 500)
    camera.aim(AREA, 1)
    camera.zoom(6)
    before = camera.position_at(300, 200)
    camera.zoom(5, (300, 200))
    assert camera.position_at(300, 200) == pytest.approx(before, abs=0.5)


def test_a_gliding_mouse_moves_in_the_next_frame_and_rounds_corners_without_cutting_them():
    glide = Glide(0, 0)
    glide.head_for(0, 1)
    glide.head_for(1, 1)
    seen = []
    while glide.is_moving:
        glide.advance(1 / 60, speed=8)
        seen.append((glide.row, glide.col))
    assert seen[0][1] > 0
    assert all(row == 0 or col == 1 for row, col in seen)
    assert seen[-1] == (1, 1)


def test_a_mouse_runs_into_a_burrow_and_pops_up_at_its_twin_however_near():
    maze = Maze.filled(1, 6, FLOOR, 0, (5,)).painted(wall=[2], pieces=[(1, "1"), (3, "1")])
    glide, seen = Glide(0, 0), []
    glide.go_to(maze, 3)
    while glide.is_moving:
        glide.advance(1 / 60, speed=8)
        seen.append(glide.col)
    assert (max(seen[:-1]) <= 1, seen[-1], glide.leap.col) == (True, 3, 1)
