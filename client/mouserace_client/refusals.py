"""The server's refusals in words: what happened, and what to do next."""

from mouserace.problem import Problem, translatable
from mouserace.rules.refusals import Reason
from mouserace.text import plain

NONSENSE = translatable("The server sent something that makes no sense. Check that it runs Mouserace.")

WORDING = {
    Reason.MALFORMED: translatable("The server did not understand this game. Use the same version on both."),
    Reason.FLOOD: translatable("The server closed the link, because too much was sent too quickly."),
    Reason.UPDATE_CLIENT: translatable("The server has a newer version. Update Mouserace on this machine."),
    Reason.UPDATE_SERVER: translatable("The server has an older version. Ask the host to update Mouserace."),
    Reason.SERVER_PASSWORD: translatable("The server's password is missing or wrong. Ask the host for it."),
    Reason.ROOM_PASSWORD: translatable("The room's password is missing or wrong. Ask its owner for it."),
    Reason.TOO_MANY_GUESSES: translatable("Too many wrong passwords. Wait a few seconds, then try again."),
    Reason.SERVER_FULL: translatable("The server is full. Try again when somebody has left."),
    Reason.ROOM_FULL: translatable("The room is full. Try another room."),
    Reason.ROOM_LOCKED: translatable("The room is locked. Ask its owner to unlock it."),
    Reason.BAD_NAME: translatable("A name needs 1 to 24 characters, and a room's name 1 to 32."),
    Reason.NAME_TAKEN: translatable("Another room has that name. Choose a different one."),
    Reason.NAME_FIXED: translatable("The host chose your name, so it stays."),
    Reason.NAME_NOT_OFFERED: translatable(
        "This classroom takes only the game's own names. Pick one of those."
    ),
    Reason.ONE_SEAT: translatable("This classroom allows one player and one bot from each machine."),
    Reason.KICKED: translatable("The owner removed you from this room. You can join another."),
    Reason.REPLACED: translatable("Your seat has moved to another window."),
    Reason.SHUTTING_DOWN: translatable("The host has stopped the server."),
    Reason.ROOM_FAULT: translatable("The room failed and was closed. Join again for a fresh one."),
    Reason.WRONG_PHASE: translatable("That cannot be done just now."),
    Reason.NOT_OWNER: translatable("Only the room's owner can do that."),
    Reason.NOT_HOST: translatable("Only the server's host can do that."),
    Reason.NOT_RACING: translatable("You are not in this race. You will be in the next."),
    Reason.NO_SUCH_PLAYER: translatable("That player is not here now."),
    Reason.NO_RACERS: translatable("Everybody is watching. Join the race, or add a bot."),
    Reason.CLASSROOM: translatable("This is a classroom: chat and guests' bots are off, and the host leads."),
    Reason.IN_A_CUP: translatable("During a cup, only the room's owner changes the maze."),
    Reason.HINTS_OFF: translatable("The owner has turned hints off."),
    Reason.NOT_IN_FOG: translatable("Fog allows sniffing, but no full hints."),
    Reason.NO_MAZE: translatable("No maze is on show. Draw one, or keep the maze."),
    Reason.NO_ROUTE: translatable("This maze has no route to the granary. Clear a way in the editor."),
    Reason.MAZE_TOO_SMALL: translatable(
        "This maze has too little floor for that game. Clear more of it, or choose Race."
    ),
    Reason.NO_MICE: translatable("Everybody wants to be a cat. Add a bot, or let somebody be a mouse."),
    Reason.NO_ROOM_FOR_PIECES: translatable("Only a maze of up to 64 squares a side can have pieces."),
    Reason.BAD_SQUARE: translatable("That square is outside the maze."),
    Reason.NOTHING_TO_UNDO: translatable("You have nothing to undo."),
    Reason.NOTHING_TO_REDO: translatable("You have nothing to redo."),
    Reason.DRAWN_ON_SINCE: translatable("Others have drawn on this maze since, so it stays."),
    Reason.MAZE_TOO_LARGE: translatable(
        "The server has no room for a maze that large just now. Try a smaller."
    ),
    Reason.MAZE_FAILED: translatable("The server could not make the maze. Try again."),
    Reason.NOT_ON_SHELF: translatable("That maze is not on your shelf."),
    Reason.SHELF_FULL: translatable(
        "This maze does not fit on the host's shelf. Delete one of yours, or draw a smaller one."
    ),
    Reason.FINISH_IT_FIRST: translatable("Race through your own maze first. Then you can dare others."),
    Reason.NOT_STORED: translatable("The server could not store this race. Check its disk."),
}


class Rejection(Problem):
    code = ""


def rejection(code: str) -> Rejection:
    if code in WORDING:
        problem = Rejection(WORDING[Reason(code)])
    else:
        problem = Rejection(translatable("The server refused: {code}"), code=plain(code))
    problem.code = code
    return problem
