"""What the shelf screen lists: the server's mazes, or this machine's drafts."""

from collections.abc import Callable
from functools import partial

from mouserace.files.formats import read_maze
from mouserace.mazes.maze import Maze
from mouserace.protocol import commands
from mouserace.protocol.shelf import CARDS_A_PAGE, Card, MazeNotes
from mouserace_client import wording
from mouserace_client.background import Background
from mouserace_client.home.drafts import Draft, discard_draft, drafts
from mouserace_client.session.session import Session


class ServerShelf:
    def __init__(self, session: Session, *, is_deleted: bool) -> None:
        self._session = session
        self._is_deleted = is_deleted
        self.page = 0

    @property
    def cards(self) -> list[Card] | None:
        """None until they have come."""
        browsed = self._session.mirror.browsed
        return browsed.cards if browsed and browsed.deleted == self._is_deleted else None

    @property
    def pages(self) -> int:
        return browsed.pages if (browsed := self._session.mirror.browsed) else 1

    def turn_to(self, page: int) -> None:
        self.page = page
        self._session.send(commands.Browse(page, self._is_deleted))

    def delete(self, card: Card, is_deleted: bool = True) -> None:
        self._session.send(commands.DeleteMaze(card.id, is_deleted))
        self.turn_to(self.page if is_deleted or self._is_deleted else 0)


class DraftShelf:
    """A deleted draft is only hidden until `close`, so that it can be brought back."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self.drafts: dict[str, Draft] | None = None
        self._mazes: dict[str, Maze | None] = {}
        self._deleted: set[str] = set()
        self.page = 0

    @property
    def cards(self) -> list[Card] | None:
        return None if self.drafts is None else list(map(self._card, self._on_page()))

    @property
    def pages(self) -> int:
        return max(1, -(-len((self.drafts or {}).keys() - self._deleted) // CARDS_A_PAGE))

    def turn_to(self, page: int) -> None:
        self.page = min(page, self.pages - 1)
        if self.drafts is None:
            self._background.in_order(drafts, self._take_drafts)
        for draft in self._on_page():
            if draft.name not in self._mazes:
                self._mazes[draft.name] = None
                self._read(draft, partial(self._mazes.__setitem__, draft.name))

    def delete(self, card: Card, is_deleted: bool = True) -> None:
        (self._deleted.add if is_deleted else self._deleted.discard)(card.id)
        self.turn_to(self.page)

    def close(self) -> None:
        for name in self._deleted:
            self._background.in_order(partial(discard_draft, name))

    def _read(self, draft: Draft, done: Callable[[Maze], object]) -> None:
        # One that is damaged has no picture, and its earlier versions may still open.
        self._background.in_order(partial(read_maze, draft.versions[0].path), done, lambda problem: None)

    def _take_drafts(self, found: list[Draft]) -> None:
        self.drafts = {draft.name: draft for draft in found}
        self.turn_to(0)

    def _on_page(self) -> list[Draft]:
        kept = [draft for name, draft in (self.drafts or {}).items() if name not in self._deleted]
        return kept[self.page * CARDS_A_PAGE :][:CARDS_A_PAGE]

    def _card(self, draft: Draft) -> Card:
        maze, notes = self._mazes.get(draft.name), MazeNotes(wording.date(draft.versions[0].written_at))
        rows, cols = (maze.rows, maze.cols) if maze else (0, 0)
        return Card(draft.name, notes, rows, cols, maze, is_yours=True, best=None, dare=None)
