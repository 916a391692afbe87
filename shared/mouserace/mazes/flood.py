"""Breadth-first search from the granaries, for any maze. What a loop would slow down is spelt out."""

from mouserace.mazes.maze import Maze


def flood(maze: Maze, squares: bytes, depths: memoryview) -> None:
    """Fills in the depth of every square that has a route.

    Where the flood rises or falls into open floor it need not look sideways, because its neighbours in the
    row before are on their way there too.
    """
    cols, is_open = maze.cols, _open_floor(maze, squares)
    # A list of bools is the quickest to test. The extra row of wall lies below the maze and, wrapping, above.
    dry = memoryview(squares + bytes(cols)).cast("?").tolist()
    front = list(maze.granaries)
    for square in front:
        dry[square] = False
    rising: list[int] = []
    falling: list[int] = []
    depth = 0

    def carry_on(wave: list[int], hop: int, depth: int, reached: list[int]) -> list[int]:
        onward: list[int] = []
        for square in wave:
            depths[square] = depth
            if dry[near := square + hop]:
                dry[near] = False
                (onward if is_open[near] else reached).append(near)
        return onward

    while front or rising or falling:
        reached: list[int] = []
        if rising or falling:
            rising, falling = carry_on(rising, -cols, depth, reached), carry_on(falling, cols, depth, reached)
        for square in front:
            depths[square] = depth
            if dry[near := square - cols]:
                dry[near] = False
                (rising if is_open[near] else reached).append(near)
            if dry[near := square + cols]:
                dry[near] = False
                (falling if is_open[near] else reached).append(near)
            if dry[near := square - 1] and square % cols:
                dry[near] = False
                reached.append(near)
            if dry[near := square + 1] and near % cols:
                dry[near] = False
                reached.append(near)
        front = reached
        depth += 1


def _open_floor(maze: Maze, squares: bytes) -> bytes:
    """For each square, whether there is floor at all four of its corners."""
    floor, row = int.from_bytes(squares), 8 * maze.cols
    flanked = floor << 8 & floor >> 8
    return (flanked << row & flanked >> row).to_bytes(maze.area)
