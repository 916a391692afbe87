"""Random mazes, written and drawn in random styles as other people's programs would."""

import io
import json

from PIL import Image, ImageChops, ImageDraw, ImageOps

from mouserace.mazes.generate import carve
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe

WHITE = (255, 255, 255)


def walled_maze(rng, ends, *, most_cells=20, is_irregular=False):
    """`ends` is "marks" for two cells, "gaps" for two gaps in the outer wall, or "mixed" for one of each."""
    height, width = rng.randint(3, most_cells), rng.randint(3, most_cells)
    algorithm = rng.choice(["depth-first", "prim", "kruskal", "wilson", "division"])
    recipe = Recipe(2 * height - 1, 2 * width - 1, algorithm, "corner", loops=rng.choice([0, 0, 10]))
    inner, rows, cols = carve(recipe, rng.random).squares(), 2 * height + 1, 2 * width + 1
    squares = bytearray(rows * cols)
    for row in range(rows - 2):
        squares[(row + 1) * cols + 1 : (row + 2) * cols - 1] = inner[
            row * (cols - 2) : (row + 1) * (cols - 2)
        ]
    for _ in range(height * width // 8 * is_irregular):
        squares[rng.randrange(1, rows - 1) * cols + rng.randrange(1, cols - 1)] = 1
    row, col = rng.randrange(1, rows, 2), rng.randrange(1, cols, 2)
    top, left = col, row * cols
    right, bottom = rng.randrange(1, rows, 2) * cols + cols - 1, (rows - 1) * cols + rng.randrange(1, cols, 2)
    cells = [r * cols + c for r in range(1, rows, 2) for c in range(1, cols, 2)]
    start, granary = {
        "marks": rng.sample(cells, 2),
        "gaps": rng.choice([(top, bottom), (top, bottom), (left, right), (top, right), (left, bottom)]),
        "mixed": (rng.randrange(1, rows - 2, 2) * cols + col, bottom),
    }[ends]
    squares[start] = squares[granary] = 1
    return Maze.from_squares(rows, cols, squares, start, [granary])


def tokens(maze, wall, floor, marks):
    cells = [floor if square else wall for square in maze.squares()]
    for square, mark in zip((maze.start, *maze.granaries), marks, strict=False):
        cells[square] = mark
    return [cells[left : left + maze.cols] for left in range(0, maze.area, maze.cols)]


def random_text(rng):
    """A maze and a file of it."""
    ends = rng.choice(["marks", "gaps", "mixed"])
    layout = rng.choice(["", "", " ", " ", ",", ", ", ";", "\t", "json", "python", "strings", "drawing"])
    maze = walled_maze(rng, ends, is_irregular=layout != "drawing" and rng.random() < 0.3)
    wall, floor = rng.choice([(rng.choice("#X*%█"), rng.choice(" .-"))] * 2 + [("1", "0"), ("0", "1")])
    marks = rng.choice("SAPsap") + rng.choice("GEBFgebf")
    rows = tokens(maze, wall, floor, marks[: {"marks": 2, "mixed": 1, "gaps": 0}[ends]])
    values = [[int(token) if token.isdigit() else token for token in row] for row in rows]
    if layout == "json":
        value = rng.choice([values, {"name": "Level 1", "maze": values}])
        return maze, json.dumps(value, indent=rng.choice([None, 2])).encode()
    if layout in ("python", "strings"):
        items = values if layout == "python" else ["".join(row) for row in rows]
        lines = ["maze = [", *(f"    {item!r}," for item in items), "]"]
    elif layout == "drawing":
        lines = _drawing(rows, wall, floor, rng)
    else:
        lines = [layout.join(row) for row in rows]
    if rng.random() < 0.3:
        lines = [line.rstrip(" ") for line in lines]
    if rng.random() < 0.2:
        lines = ["  " + line for line in lines]
    size = f"{maze.rows} {maze.cols}", f"{maze.cols} {maze.rows}"
    above = rng.choice([[], [], [], ["My maze", ""], ["# level 2"], size[:1], size[1:]])
    below = rng.choice([[], [""], [""], ["", "Made with love, in 2024", ""]])
    return maze, rng.choice(["\n", "\r\n"]).join([*above, *lines, *below]).encode()


def _drawing(rows, wall, floor, rng):
    inside = rng.randint(1, 4)
    fit = rng.choice([str.center, str.ljust, str.rjust])

    def piece(row, col, token):
        if col % 2 == 0:
            return "+" if row % 2 == 0 else {wall: "|", floor: " "}.get(token, token)
        return "-" * inside if token == wall else fit(token.replace(floor, " "), inside)

    return ["".join(piece(r, c, token) for c, token in enumerate(row)) for r, row in enumerate(rows)]


def underscores(maze, rng):
    rows, inside, post = tokens(maze, "#", " ", ""), rng.randint(1, 3), rng.choice(" _.")

    def line(cells, under):
        uprights = ["|" if square == "#" else post for square in cells[::2]]
        levels = [square.replace("#", "_") * inside for square in under[1::2]]
        return "".join(map(str.__add__, uprights, [*levels, ""], strict=False)).rstrip()

    return [line(" " * maze.cols, rows[0]), *map(line, rows[1::2], rows[2::2], strict=False)]


def box_lines(maze, rng):
    boxes = rng.choice([" ╵╶└╷│┌├╴┘─┴┐┤┬┼", " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"])
    across, down = rng.choice([(0, 0), (1, 0), (2, 0), (1, 1), (3, 1), (4, 2)])

    def is_wall(row, col):
        return 0 <= row < maze.rows and 0 <= col < maze.cols and not maze.is_floor(row * maze.cols + col)

    def piece(row, col):
        near = (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)
        arms = sum(is_wall(*square) << bit for bit, square in enumerate(near))
        return boxes[arms * is_wall(row, col)] * (across if col % 2 else 1)

    lines = ["".join(piece(row, col) for col in range(maze.cols)).rstrip() for row in range(maze.rows)]
    return [line for row, line in enumerate(lines) for _ in range(down if row % 2 else 1)]


def drawn(maze, wall=2, corridor=14, *, ink=(0, 0, 0), paper=WHITE, marks=(), grid=None):
    """Walls and posts are `wall` pixels thick. `marks` are the colours of the start and the granary."""

    def edge(index):
        return index // 2 * (wall + corridor) + index % 2 * wall

    def box(square, inset=0):
        row, col = maze.position(square)
        return edge(col) + inset, edge(row) + inset, edge(col + 1) - 1 - inset, edge(row + 1) - 1 - inset

    picture = Image.new("RGB", (edge(maze.cols), edge(maze.rows)), paper)
    pen = ImageDraw.Draw(picture)
    for square in range(maze.area):
        if grid or not maze.is_floor(square):
            pen.rectangle(box(square), paper if maze.is_floor(square) else ink, grid)
    for square, colour in zip((maze.start, *maze.granaries), marks, strict=False):
        if corridor % 2:
            pen.rectangle(box(square), colour)
        else:
            pen.ellipse(box(square, corridor // 6), colour)
    return picture


def on_a_page(picture, rng):
    """As in a screenshot: under a dark bar, beside a button and over a caption."""
    page = Image.new("RGB", (picture.width + 260, picture.height + 170), rng.choice([WHITE, (240, 240, 244)]))
    pen = ImageDraw.Draw(page)
    pen.rectangle((0, 0, page.width, 40), (32, 44, 70))
    pen.text((12, 10), "Maze generator", WHITE, font_size=18)
    pen.rectangle((20, 80, 130, 112), (40, 160, 70))
    pen.text((20, 130), "Width: 20\nHeight: 20", "black", font_size=14)
    pen.text((190, picture.height + 110), "Copyright somebody. Print it and enjoy", "black", font_size=13)
    page.paste(picture, (190, 80))
    return page


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def random_picture(rng):
    """A maze and a file of it."""
    ends, is_thin = rng.choice(["marks", "gaps", "gaps", "mixed"]), rng.random() < 0.6
    maze = walled_maze(rng, ends, is_irregular=not is_thin and rng.random() < 0.4)
    corridor = rng.randint(8, 30) if is_thin else rng.randint(5, 18)
    greens, reds = [(0, 200, 0), (0, 128, 0), (46, 204, 113)], [(255, 0, 0), (200, 30, 30), (231, 76, 60)]
    paper = rng.choice([WHITE, WHITE, (250, 244, 225)])
    picture = drawn(
        maze,
        rng.randint(1, corridor // 3) if is_thin else corridor,
        corridor,
        ink=rng.choice([(0, 0, 0), (0, 0, 0), (60, 60, 60), (125, 125, 130), (20, 30, 110)]),
        paper=paper,
        marks=(rng.choice(greens), rng.choice(reds))[: {"marks": 2, "mixed": 1, "gaps": 0}[ends]],
        grid=(215, 215, 215) if not is_thin and corridor > 11 and rng.random() < 0.3 else None,
    )
    picture = ImageOps.expand(picture, tuple(rng.choice([0, 3, 25]) for _ in range(4)), paper)
    if rng.random() < 0.25:
        picture = on_a_page(picture, rng)
    if rng.random() < 0.5:
        scale, smoothing = rng.uniform(0.7, 1.8), rng.choice(["BILINEAR", "BICUBIC", "LANCZOS"])
        picture = picture.resize([round(side * scale) for side in picture.size], Image.Resampling[smoothing])
    kind = rng.choice(["PNG", "PNG", "JPEG", "JPEG", "GIF", "BMP", "WEBP"])
    return maze, saved(picture, kind, quality=rng.randint(60, 95), compress_level=1, method=0)


def cropped(maze, left, top, right, bottom, start, granary):
    """Less so many squares on each side. The ends are a row and a column of what is left."""
    rows = [row[left : maze.cols - right] for row in tokens(maze, 0, 1, "")[top : maze.rows - bottom]]
    for row, col in start, granary:
        rows[row][col] = 1
    squares, cols = bytes(square for row in rows for square in row), len(rows[0])
    start, granary = (row % len(rows) * cols + col % cols for row, col in (start, granary))
    return Maze.from_squares(len(rows), cols, squares, start, [granary])


def _maze_of(rng, ends):
    while min((maze := walled_maze(rng, ends, most_cells=14)).rows, maze.cols) < 11:
        pass
    return maze


def open_side(rng):
    maze = cropped(_maze_of(rng, "marks"), 0, 0, 1, 0, (0, 1), (-1, rng.choice([3, 5, 7])))
    size = rng.choice([1, 1, 1, 4])
    return maze, drawn(maze, size, size)


def slightly_enlarged(rng):
    maze, factor = _maze_of(rng, "gaps"), rng.uniform(1.1, 2.5)
    picture = ImageOps.expand(drawn(maze, 1, 1), rng.choice([0, 0, 3]), WHITE)
    return maze, picture.resize([round(side * factor) for side in picture.size], rng.choice([0, 0, 2, 3]))


def no_outer_wall(rng):
    maze, size = cropped(_maze_of(rng, "marks"), 1, 1, 1, 1, (0, 0), (-1, -1)), rng.randint(8, 30)
    if rng.random() < 0.5:  # a field of obstacles
        squares = bytes([1, 1, 1, *(rng.random() < 0.78 for _ in range(maze.area - 4)), 1])
        maze = Maze.from_squares(maze.rows, maze.cols, squares, 0, [maze.area - 1])
    lines = rng.choice([None, None, (200, 200, 200), (120, 120, 120)]) if size > 14 else None
    picture = drawn(maze, size, size, marks=("green", "red"), grid=lines)
    picture = ImageOps.expand(picture, rng.choice([0, 0, size // 16]), "black")  # a plot's frame
    return maze, ImageOps.expand(picture, rng.choice([0, 0, size, 33]), WHITE)


def many_gaps(rng):
    maze, size = _maze_of(rng, "marks"), rng.randint(6, 24)
    maze = maze.painted(floor=[1, 5, 3 * maze.cols, 7 * maze.cols, 4 * maze.cols - 1, maze.area - 4])
    picture = drawn(maze, rng.choice([size, 2]), size + 6, marks=("green", "red"))
    return maze, ImageOps.expand(picture, rng.choice([0, 20]), WHITE)


def worksheet(rng):
    """With arrows, words or letters at the gaps."""
    maze, corridor = _maze_of(rng, "marks"), rng.randint(16, 40)
    maze = cropped(maze, 0, 0, 0, 0, (0, rng.choice([1, 5])), (-1, rng.choice([3, -2])))
    wall = rng.choice([1, 2, 3, 5, corridor])
    picture = ImageOps.expand(drawn(maze, wall, corridor), 90, WHITE)
    pen, kind, ink = ImageDraw.Draw(picture), rng.randrange(4), rng.choice(["black", "black", "blue"])
    pen.text((90, 5), "Help the mouse!   Name: ________", "black", font_size=18)
    for square, word, outward in (maze.start, "START", -1), (*maze.granaries, "END", 1):
        x = 90 + square % maze.cols // 2 * (wall + corridor) + wall + corridor / 2
        y, size = 90 + wall / 2 if outward < 0 else picture.height - 90 - wall / 2, corridor * 0.3
        if kind == 0:
            at = x, y - outward * (wall + corridor) / 2 * rng.randrange(2)
            pen.text(at, word[0], ink, anchor="mm", font_size=corridor * rng.uniform(0.5, 0.9))
            continue
        y += rng.uniform(-1, 1) * size
        pen.polygon([(x - size, y - size), (x + size, y - size), (x, y + size)], ink)
        pen.line((x, y - size * kind, x, y), ink, 3)
        pen.text((x, y + outward * (wall / 2 + corridor)), word, ink, anchor="mm", font_size=14)
    return maze, picture


def coloured_walls(rng):
    ends = rng.choice(["gaps", "gaps", "marks"])
    maze, corridor = _maze_of(rng, ends), rng.randint(12, 30)
    wall = rng.choice([2, 3, 4, corridor])
    inks = ["black", "blue", "orange", "purple", "teal", "deepskyblue", *["red", "lime"] * (ends == "gaps")]
    marks = ("green", "red") * (ends == "marks")
    picture, *others = (drawn(maze, wall, corridor, ink=ink, marks=marks) for ink in rng.sample(inks, 3))
    for other in others:
        left, top = (
            rng.randrange(side * 2 // 3) // (wall + corridor) * (wall + corridor) for side in other.size
        )
        box = left, top, other.width - rng.choice([0, wall]), other.height - rng.choice([0, wall])
        picture.paste(other.crop(box), box)
    return maze, ImageOps.expand(picture, rng.choice([0, 20]), WHITE)


def grid_lines(rng):
    maze, corridor, wall = (
        _maze_of(rng, rng.choice(["gaps", "marks"])),
        rng.randint(16, 40),
        rng.randint(2, 7),
    )
    walls = drawn(maze, wall, corridor, marks=("green", "red") * (maze.start % 2 == 0))
    paper, grey = Image.new("RGB", walls.size, WHITE), (rng.choice([100, 128, 160, 192, 220]),) * 3
    pen, width = ImageDraw.Draw(paper), rng.choice([1, 1, 2])
    for at in range(wall // 2, max(paper.size), wall + corridor):
        pen.line((at, 0, at, paper.height), grey, width)
        pen.line((0, at, paper.width, at), grey, width)
    return maze, ImageOps.expand(ImageChops.darker(walls, paper), rng.choice([0, 20]), WHITE)


AWKWARD = open_side, slightly_enlarged, no_outer_wall, many_gaps, worksheet, coloured_walls, grid_lines


def awkward_picture(draw, rng):
    """A maze and a file of it, perhaps scaled and compressed."""
    maze, picture = draw(rng)
    if picture.width < 6 * maze.cols:
        return maze, saved(picture)
    if rng.random() < 0.4:
        scale = rng.uniform(0.8, 1.6)
        picture = picture.resize([round(side * scale) for side in picture.size], Image.Resampling.BICUBIC)
    return maze, saved(
        picture, rng.choice(["PNG", "PNG", "JPEG"]), quality=rng.randint(70, 95), compress_level=1
    )
