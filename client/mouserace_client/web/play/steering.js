// From held keys, or the on-screen pad, to steps. play/steering.py gives the reason for each rule.

import { MILLISECOND } from "./gait.js";
import { back } from "./maze.js";

/** @typedef {import("./maze.js").Maze} Maze */
/** @typedef {{direction: number, pressedAt: number, hasStepped: boolean}} Key */

const TAP = 175 * MILLISECOND;
const ROLL = 100 * MILLISECOND;
const BACKLOG = 500 * MILLISECOND;

export class Steering {
  facing = 2;
  /** Latest first. @type {Key[]} */
  #held = [];
  /** @type {Key[]} */
  #taps = [];
  #heading = -1;
  #nextStepAt = 0;
  #hasJustStepped = false;
  #isRunning = false;
  #idleUntil = 0;

  /** @param {number} pace @param {boolean} hasAid */
  constructor(pace, hasAid) {
    this.pace = pace;
    this.hasAid = hasAid;
  }

  /** @param {number} direction @param {number} time @param {boolean} mayMove */
  press(direction, time, mayMove) {
    this.release(direction);
    const key = { direction, pressedAt: time, hasStepped: false };
    this.facing = direction;
    this.#held.unshift(key);
    if (mayMove && this.#taps.length < Math.max(2, Math.floor(BACKLOG / this.pace))) this.#taps.push(key);
    this.#idleUntil = Math.min(this.#idleUntil, time);
  }

  /** @param {number} direction */
  release(direction) {
    this.#held = this.#held.filter((key) => key.direction !== direction);
  }

  /** @param {Maze} maze @param {number} pose @param {number} earliest @param {number} time */
  nextStep(maze, pose, earliest, time) {
    if (this.#hasJustStepped) this.#nextStepAt = earliest;
    this.#hasJustStepped = false;
    const due = Math.max(earliest, this.#idleUntil);
    if (due > time) return null;
    const choice = this.#byTaps(maze.exits(pose)) ?? this.#byHeldKeys(maze, pose, due);
    if (!choice) {
      this.#idleUntil = time;
      return null;
    }
    const { direction, key } = choice;
    const stamp = Math.max(due, key.pressedAt);
    const heldFrom = key.pressedAt + Math.min(TAP, Math.floor((this.pace * 3) / 2));
    const isFirstStep = direction === key.direction && !key.hasStepped;
    if (time < (isFirstStep || this.#isRunning ? stamp : Math.max(stamp, heldFrom))) return null;
    if (isFirstStep) {
      key.hasStepped = true;
      this.#taps = this.#taps.filter((tap) => tap !== key);
    }
    this.#isRunning = !isFirstStep || (this.#held.includes(key) && stamp >= heldFrom);
    this.#heading = direction;
    this.#hasJustStepped = true;
    this.facing = this.#held.length && !this.hasAid ? this.#held[0].direction : direction;
    return [direction, stamp];
  }

  /** @param {number[]} exits */
  #byTaps(exits) {
    while (this.#taps.length) {
      const turn = this.#taps[0];
      if (exits.includes(turn.direction)) return { direction: turn.direction, key: turn };
      const isOverruled = this.#taps.some((later) => later.direction !== turn.direction);
      const isInStride = turn.pressedAt <= this.#nextStepAt + ROLL;
      if (exits.includes(this.#heading) && this.#held.length && isInStride && !isOverruled) {
        return { direction: this.#heading, key: this.#held[this.#held.length - 1] };
      }
      turn.hasStepped = true;
      this.#taps.shift();
    }
    return null;
  }

  /** @param {Maze} maze @param {number} pose @param {number} due */
  #byHeldKeys(maze, pose, due) {
    const exits = maze.exits(pose);
    const overruled = new Set();
    for (const key of this.#held) {
      const isOpen = exits.includes(key.direction) && !overruled.has(key.direction);
      if (isOpen && !(this.hasAid && key.hasStepped)) return { direction: key.direction, key };
      overruled.add(back(key.direction));
    }
    if (this.hasAid && this.#held.length && this.#heading >= 0 && due === this.#nextStepAt) {
      const way = maze.wayOn(pose, this.#heading);
      if (way !== null) return { direction: way, key: this.#held[this.#held.length - 1] };
      this.#held = [];
    }
    return null;
  }
}
