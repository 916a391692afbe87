"""Where the granary lies if walls are ignored."""

from mouserace.mazes.maze import Direction, Maze

_UP, _RIGHT, _DOWN, _LEFT = Direction


def open_steps(maze: Maze, square: int, target: int) -> int:
    """How many steps apart two squares would be with no walls."""
    row, col = divmod(square, maze.cols)
    target_row, target_col = divmod(target, maze.cols)
    return abs(target_row - row) + abs(target_col - col)


def nearest_granary(maze: Maze, square: int) -> int:
    return min(maze.granaries, key=lambda granary: open_steps(maze, square, granary))


def toward(down: int, across: int) -> tuple[Direction, ...]:
    """The four directions, the straightest first, for a target that many rows down and columns across."""
    rows_nearer, rows_further = (_DOWN, _UP) if down >= 0 else (_UP, _DOWN)
    cols_nearer, cols_further = (_RIGHT, _LEFT) if across >= 0 else (_LEFT, _RIGHT)
    if abs(down) > abs(across):
        return rows_nearer, cols_nearer, cols_further, rows_further
    return cols_nearer, rows_nearer, rows_further, cols_further
