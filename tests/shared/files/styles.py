"""Random mazes, written and drawn in random styles as other people's programs would."""

import io
import json

from PIL import Image, ImageDraw, ImageOps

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
