// Where and when a mouse may step, as in rules/movement.py. Times are microseconds.

import { atRest, squareOf } from "./maze.js";

/** @typedef {import("./maze.js").Maze} Maze */

export const MILLISECOND = 1000;
export const SECOND = 1000 * MILLISECOND;
export const MAX_AHEAD = 100 * MILLISECOND;
export const MAX_DELAY = 5 * SECOND;
export const STAND_EVERY = 200 * MILLISECOND;

/** @param {Wire.Gait} gait @param {number} time */
export const paceAt = (gait, time) =>
  gait.spell_pace && time < gait.spell_ends ? gait.spell_pace : gait.pace;

/** @param {Wire.Gait} gait @param {number} stamp */
export const freeAfter = (gait, stamp) => Math.max(gait.wait, stamp + paceAt(gait, stamp));

/** @param {Wire.Gait} gait @param {Maze} maze @param {number} pose */
export const isHome = (gait, maze, pose) => gait.door === "finish" && maze.granaries.includes(squareOf(pose));

/** @param {Wire.Gait} gait @param {Maze} maze @param {number} pose @param {number} direction */
export function move(gait, maze, pose, direction) {
  const onward = maze.step(pose, direction);
  if (gait.door !== "shut" || onward === null) return onward;
  if (maze.granaries.includes(squareOf(onward))) return null;
  return maze.granaries.includes(maze.beside(squareOf(onward), direction) ?? -1) ? atRest(onward) : onward;
}
