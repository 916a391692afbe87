"""The pieces' rules and a breadth-first search, written again from their description and not for speed."""

from collections import defaultdict

MOVES = {"^": (-1, 0), ">": (0, 1), "v": (1, 0), "<": (0, -1)}
OPPOSITE = {"^": "v", "v": "^", "<": ">", ">": "<"}


def plain_search(maze):
    """The fewest steps home or -1, and whether there is a trap."""
    signs = maze.pieces or "." * maze.area
    grid = {maze.position(s): signs[s] for s in range(maze.area) if maze.is_floor(s)}
    homes = {maze.position(granary) for granary in maze.granaries}

    def enter(place, keys, way):
        near = place[0] + MOVES[way][0], place[1] + MOVES[way][1]
        if near not in grid or OPPOSITE[way] in (grid[place], grid[near]):
            return None
        return None if grid[near] in "ABC" and grid[near].lower() not in keys else near

    def after(place, keys, came):
        is_sliding = grid[place] == "~" and came and enter(place, keys, came)
        for way in [came] if is_sliding else MOVES:
            if near := enter(place, keys, way):
                sign = grid[near]
                if sign.isdigit():
                    near = next((other for other in grid if grid[other] == sign and other != near), near)
                yield near, keys | {sign} if sign in "abc" else keys, way if sign == "~" else None

    first = maze.position(maze.start), frozenset(), None
    steps, queue, before = {first: 0}, [first], defaultdict(list)
    for state in queue:
        for onward in () if state[0] in homes else after(*state):
            before[onward].append(state)
            if onward not in steps:
                steps[onward] = steps[state] + 1
                queue.append(onward)
    finished = [state for state in steps if state[0] in homes]
    safe, queue = set(finished), list(finished)
    for state in queue:
        queue += (new := set(before[state]) - safe)
        safe |= new
    return min(map(steps.get, finished), default=-1), len(safe) < len(steps)
