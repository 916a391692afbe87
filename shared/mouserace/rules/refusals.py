"""Why the server says no. A refusal travels as a code, and the client words it."""

from enum import StrEnum, auto


class Reason(StrEnum):
    MALFORMED = auto()
    FLOOD = auto()
    UPDATE_CLIENT = auto()
    UPDATE_SERVER = auto()
    SERVER_PASSWORD = auto()
    ROOM_PASSWORD = auto()
    TOO_MANY_GUESSES = auto()
    SERVER_FULL = auto()
    ROOM_FULL = auto()
    ROOM_LOCKED = auto()
    BAD_NAME = auto()
    NAME_TAKEN = auto()
    NAME_FIXED = auto()
    NAME_NOT_OFFERED = auto()
    ONE_SEAT = auto()
    KICKED = auto()
    REPLACED = auto()
    SHUTTING_DOWN = auto()
    ROOM_FAULT = auto()
    WRONG_PHASE = auto()
    NOT_OWNER = auto()
    NOT_HOST = auto()
    NOT_RACING = auto()
    NO_SUCH_PLAYER = auto()
    NO_RACERS = auto()
    CLASSROOM = auto()
    IN_A_CUP = auto()
    HINTS_OFF = auto()
    NOT_IN_FOG = auto()
    NO_MAZE = auto()
    NO_ROUTE = auto()
    MAZE_TOO_SMALL = auto()
    NO_MICE = auto()
    BAD_SQUARE = auto()
    NO_ROOM_FOR_PIECES = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    DRAWN_ON_SINCE = auto()
    MAZE_TOO_LARGE = auto()
    MAZE_FAILED = auto()
    NOT_STORED = auto()
    NOT_ON_SHELF = auto()
    SHELF_FULL = auto()
    FINISH_IT_FIRST = auto()


class Refusal(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
