// Our own strokes and cursor: shown at once, and sent no more often than play/brush.py allows.
// They are shown on a copy of the maze, so one that the server turns down never gets into a race.

import { MILLISECOND, SECOND } from "../play/gait.js";
import { facts } from "../view/facts.js";
import { apply, copyOf } from "./strokes.js";

/** @typedef {import("../play/maze.js").Maze} Maze */

/** How long a stroke waits in case it is the first of two fingers. */
const SECOND_FINGER = 100 * MILLISECOND;
/** The answer to a ping can overtake a stroke's echo by this much. */
const ECHO_TIME = 500 * MILLISECOND;

export class Brush {
  /** @type {number | null} */
  cursor = null;
  /** Where we may draw, in Patchwork. @type {Wire.PlotState | undefined} */
  plot;
  #session;
  /** Strokes that the mirror may not have yet, oldest first. @type {{command: Wire.Paint | Wire.Place, shownUntil: number | null}[]} */
  #guesses = [];
  /** It differs after a reload, or the server would join two strokes into one undo. */
  #stroke = Date.now();
  /** What has been sent of that stroke. @type {Wire.Command[]} */
  #sent = [];
  #heldUntil = 0;
  #nextSend = 0;
  /** @type {number | null} */
  #sentCursor = null;
  /** @type {Maze | null} */
  #maze = null;
  /** @type {unknown[]} */
  #madeFor = [];

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** As it will be once the server has our strokes. */
  get maze() {
    const { maze, edition } = this.#session.player.mirror;
    if (maze && [maze, maze.revision].some((part, index) => part !== this.#madeFor[index])) {
      this.#madeFor = [maze, maze.revision];
      const copy = (this.#maze = copyOf(maze));
      let isEchoed = true;
      this.#guesses = this.#guesses.filter(({ command, shownUntil }) => {
        if (command.edition !== edition) return false;
        isEchoed = !apply(copy, command, this.plot).length && isEchoed && shownUntil !== null;
        return !isEchoed;
      });
    }
    return maze && this.#maze;
  }

  /** @param {number} now */
  begin(now) {
    this.flush();
    this.#stroke++;
    this.#sent = [];
    this.#heldUntil = now + SECOND_FINGER;
  }

  end() {
    this.#heldUntil = 0;
  }

  /** Returns whether it changed anything. @param {boolean} floor @param {string} piece @param {number[]} squares */
  paint(floor, piece, squares) {
    const { edition } = this.#session.player.mirror;
    /** @type {Wire.Paint} */
    const command = { type: "paint", edition, stroke: this.#stroke, floor, piece, squares };
    command.squares = this.#show(command);
    if (!command.squares.length) return false;
    const last = this.#guesses[this.#guesses.length - 1];
    if (last?.shownUntil === null && last.command.type === "paint" && last.command.piece === piece)
      last.command.squares.push(...command.squares);
    else this.#guesses.push({ command, shownUntil: null });
    return true;
  }

  /** It is sent when the finger lifts, so that dragging it tramples nothing. @param {Wire.Place["marker"]} marker @param {number} square */
  place(marker, square) {
    this.#drop(({ shownUntil }) => shownUntil === null);
    /** @type {Wire.Place} */
    const command = { type: "place", edition: this.#session.player.mirror.edition, marker, square };
    if (this.#show(command).length) this.#guesses.push({ command, shownUntil: null });
    this.#heldUntil = Infinity;
  }

  /** Takes back the stroke that is being made. */
  cancel() {
    this.#drop(({ shownUntil }) => shownUntil === null);
    this.end();
    if (this.#sent.length) this.undo();
  }

  undo() {
    this.flush();
    const sent = this.#sent.splice(0);
    this.#drop(({ command }) => sent.includes(command));
    this.#session.forgetDrawn((command) => sent.includes(command));
    if (this.#session.isUp) this.#session.send({ type: "undo" });
  }

  /** In each frame. @param {number} now */
  tend(now) {
    const session = this.#session;
    if (now >= Math.max(this.#nextSend, this.#heldUntil) && this.flush()) {
      const seats = Object.keys(session.state.seats).length;
      this.#nextSend = now + Math.max(facts.shortest_wait, (seats * SECOND) / facts.sends_per_second);
    }
    for (const guess of this.#guesses)
      if (session.isOnItsWay(guess.command)) guess.shownUntil = now + ECHO_TIME;
    this.#drop(({ shownUntil }) => shownUntil !== null && shownUntil < now);
  }

  /** Returns whether there was anything to send. */
  flush() {
    const unsent = this.#guesses.filter(({ shownUntil }) => shownUntil === null);
    for (const guess of unsent) {
      guess.shownUntil = 0;
      this.#sent.push(guess.command);
      this.#session.send(guess.command);
      // A paint moves the cursor too.
      if (guess.command.type === "paint") this.#sentCursor = guess.command.squares.slice(-1)[0];
    }
    if (this.cursor === this.#sentCursor) return unsent.length > 0;
    this.#session.send({ type: "point", square: (this.#sentCursor = this.cursor) });
    return true;
  }

  /** @param {Wire.Paint | Wire.Place} command */
  #show(command) {
    const { maze } = this;
    const changed = maze ? apply(maze, command, this.plot) : [];
    if (maze && changed.length) maze.revision++;
    return changed;
  }

  /** @param {(guess: {command: Wire.Command, shownUntil: number | null}) => boolean} isOver */
  #drop(isOver) {
    if (!this.#guesses.some(isOver)) return;
    this.#guesses = this.#guesses.filter((guess) => !isOver(guess));
    this.#madeFor = [];
  }
}
