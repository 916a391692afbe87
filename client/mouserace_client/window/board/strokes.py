"""The squares that a drag passes over."""

Position = tuple[int, int]


def line_between(start: Position, end: Position) -> list[Position]:
    """With no diagonal steps, so that a mouse can walk it and cannot slip through it."""
    (row, col), down, across = start, end[0] - start[0], end[1] - start[1]
    line, rows_done, cols_done = [start], 0, 0
    while (row, col) != end:
        if (2 * rows_done + 1) * abs(across) < (2 * cols_done + 1) * abs(down):
            row, rows_done = row + (1 if down > 0 else -1), rows_done + 1
        else:
            col, cols_done = col + (1 if across > 0 else -1), cols_done + 1
        line.append((row, col))
    return line
