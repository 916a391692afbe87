// From swipes to steps. A swipe sends the mouse running that way, round bends, until a choice.

import { back, squareOf } from "./maze.js";

export class Swiping {
  facing = 2;
  /** Which way the mouse is running, or null while it stands. @type {number | null} */
  #heading = null;
  /** A swipe that has yet to be taken. @type {{direction: number, at: number, isReversal: boolean} | null} */
  #turn = null;

  /** @param {number} direction @param {number} time */
  swipe(direction, time) {
    this.facing = direction;
    this.#turn = { direction, at: time, isReversal: this.#heading === back(direction) };
  }

  stop() {
    this.#heading = this.#turn = null;
  }

  /** @param {import("./maze.js").Maze} maze @param {number} pose @param {number} earliest @param {number} time */
  nextStep(maze, pose, earliest, time) {
    const stamp = Math.max(earliest, this.#heading === null ? (this.#turn?.at ?? 0) : 0);
    if (stamp > time) return null; // swiped after time was up
    this.#heading = this.#choose(maze, pose);
    if (this.#heading === null) return null;
    this.facing = this.#turn?.direction ?? this.#heading;
    return [this.#heading, stamp];
  }

  /** A swipe that came early waits for an opening. @param {import("./maze.js").Maze} maze @param {number} pose */
  #choose(maze, pose) {
    const [turn, exits] = [this.#turn, maze.exits(pose)];
    // Out of a burrow, no way is straight on and none is back.
    const heading = maze.pieceAt(squareOf(pose)).has_twin ? null : this.#heading;
    const onward = heading === null ? null : maze.wayOn(pose, heading);
    if (!turn) return onward;
    // Straight on is kept for the next fork, and a bend must not make an early swipe into a way back.
    const isForLater = onward === heading && turn.direction === heading;
    const isBackwards = heading === back(turn.direction) && !turn.isReversal;
    if (exits.includes(turn.direction) && !isForLater && !isBackwards) {
      this.#turn = null;
      return turn.direction;
    }
    // It runs past a fork to find the opening, but never onto a piece that it could not come back from.
    const mayRunOn = heading !== null && exits.includes(heading) && !maze.isOneWay(pose, heading);
    const way = onward ?? (mayRunOn ? heading : null);
    if (way === null) this.#turn = null;
    return way;
  }
}
