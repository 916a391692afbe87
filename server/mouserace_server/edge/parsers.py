"""A websocket parser that connections take turns with, since between frames it holds nothing of theirs.

With one each, a parser has left the processor's cache by its player's next step, which makes it slow.
"""

from websockets.frames import Frame
from websockets.protocol import Protocol, Side

from mouserace.protocol.wire import MAX_COMMAND_BYTES


class Parsers:
    def __init__(self) -> None:
        self._spare: Protocol | None = None

    def lend(self) -> Protocol:
        parser, self._spare = self._spare, None
        return parser or Protocol(Side.SERVER, max_size=MAX_COMMAND_BYTES)

    def take_back(self, parser: Protocol) -> None:
        """Only one that is open, and that has given out every byte that it was fed."""
        if self._spare is None and type(parser) is Protocol:  # and not one that saw a handshake
            self._spare = parser
        else:
            discard(parser)


def discard(parser: Protocol) -> None:
    parser.parser.close()  # or a cycle keeps its buffers until the next full collection


def settled_by(frame: Frame) -> int:
    """How many bytes a client's frame took at the least. None count for a fragment, which leaves a trace."""
    size = len(frame.data)
    return size + (6 if size < 126 else 8 if size < 2**16 else 14) if frame.fin else 0
