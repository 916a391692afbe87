// The ghost of a dare's maker, which runs their way again.

import { OFFSETS, squareOf } from "../play/maze.js";
import { facts } from "../view/facts.js";

/**
 * @param {import("../view/board.js").Board} board @param {import("../play/maze.js").Maze} maze
 * @param {Wire.Run} run @param {number} time @param {(row: number, col: number) => boolean} isLit
 */
export function drawGhost(board, maze, { name, steps, poses, pace }, time, isLit) {
  const gap = (/** @type {number} */ step) => Math.floor(steps[step] / 4);
  let [step, stamp] = [0, gap(0)];
  while (step + 1 < steps.length && stamp + gap(step + 1) <= time) stamp += gap(++step);
  const share = Math.max(0, Math.min(1, (time - stamp) / pace));
  if (share === 1 && step === steps.length - 1) return;
  // A burrow or a trap may land it elsewhere than on the square that it enters.
  const [way, from] = [steps[step] % 4, maze.position(squareOf(poses[step + Math.floor(share)]))];
  const [row, col] = from.map((place, axis) => place + OFFSETS[way][axis] * (share % 1));
  if (!isLit(row, col)) return;
  const [x, y] = board.point([row, col]);
  board.context.globalAlpha = 0.65;
  board.put(`mouse ${step % 2}`, [x, y], board.figureSize, facts.ghost_fur, (way * Math.PI) / 2);
  board.context.globalAlpha = 1;
  // A name beside our own mouse would pass for ours.
  if (step > 1) board.tag([x, y + board.figureSize * 0.75], name);
}
