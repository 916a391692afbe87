// What is drawn over a maze that is being made: the grid, the trouble, cursors, doors and plots.

import { facts } from "../view/facts.js";
import { density, furOf, markOf } from "../view/sprites.js";
import { _ } from "../view/wording.js";

/** @typedef {import("../play/maze.js").Maze} Maze */
/** @typedef {import("../view/board.js").Board} Board */
/** @typedef {{corner: number, side: number}} Plot */

/** In points. Smaller squares have no grid. */
const GRID_FROM = 9;

/** @param {Board} board @param {Maze} maze */
export function drawGrid({ context, view: { size, left, top, width, height } }, { rows, cols }) {
  if (size < GRID_FROM * density()) return;
  context.fillStyle = `${facts.colours.straw}90`; // it shows on both hedge and floor
  const line = density();
  for (let col = Math.max(0, Math.ceil(-left / size)); col <= cols && left + col * size < width; col++)
    context.fillRect(left + col * size, top, line, rows * size);
  for (let row = Math.max(0, Math.ceil(-top / size)); row <= rows && top + row * size < height; row++)
    context.fillRect(left, top + row * size, cols * size, line);
}

/** Each stays within its square, where it can, so that it hides none that might be drawn on. @param {Board} board @param {Maze} maze @param {number[]} fur */
export function drawFigures(board, maze, fur) {
  const size = Math.max(board.view.size * 1.1, 14 * density());
  for (const [square, sign] of maze.pieces)
    if (maze.pieceAt(square).gives) board.put(`piece ${sign}`, board.point(maze.position(square)), size);
  maze.granaries.forEach((square, index, all) =>
    board.put(index === all.length - 1 ? "barn" : "wheat", board.point(maze.position(square)), size),
  );
  board.put("mouse face", board.point(maze.position(maze.start)), size, fur);
}

/** @param {Board} board @param {number[]} position @param {number} beat From 0 to 1, over and over. */
export function drawTrouble(board, position, beat) {
  const size = Math.max(board.view.size, 16 * density());
  const radius = size * (0.62 + 0.1 * Math.sin(2 * Math.PI * beat));
  board.disc(board.point(position), radius, facts.colours.white, size / 4);
  board.disc(board.point(position), radius, facts.colours.barn, size / 7);
}

/** @param {Board} board @param {number[]} position @param {Wire.SeatState} seat @param {boolean} isNamed */
export function drawCursor(board, position, seat, isNamed) {
  const [[x, y], size] = [board.point(position), Math.max(board.view.size, 10 * density())];
  if (!board.isInView([x, y])) return;
  board.disc([x, y], size * 0.55, facts.colours.ink, size / 6);
  board.disc([x, y], size * 0.55, `rgb(${furOf(seat)})`, size / 9);
  board.put(markOf(seat), [x + size * 0.45, y - size * 0.45], 14 * density());
  if (isNamed) board.tag([x, y + size * 0.6 + 8 * density()], seat.name);
}

/** Its left, top, width and height. @param {Board} board @param {Maze} maze @param {Plot} plot @returns {[number, number, number, number]} */
export function boxOf({ view: { size, left, top } }, maze, { corner, side }) {
  const [row, col] = maze.position(corner);
  return [left + col * size, top + row * size, side * size, side * size];
}

/** A seam around it, as on a quilt. @param {Board} board @param {Maze} maze @param {Plot} plot @param {string} colour */
export function drawSeam(board, maze, plot, colour) {
  const [{ context, view }, [x, y, side]] = [board, boxOf(board, maze, plot)];
  const margin = view.size / 4;
  context.save();
  context.setLineDash([6 * density(), 4 * density()]);
  Object.assign(context, { strokeStyle: colour, lineWidth: 2 * density() });
  context.strokeRect(x - margin, y - margin, side + 2 * margin, side + 2 * margin);
  context.restore();
}

/** On the hedge along its top. @param {Board} board @param {Maze} maze @param {Plot} plot @param {string[]} names */
export function drawMakers(board, maze, plot, names) {
  const [x, y, side] = boxOf(board, maze, plot);
  const text = names.length > 1 ? `${names[0].slice(0, 8)} +${names.length - 1}` : names[0]?.slice(0, 11);
  if (text)
    board.tag(
      [x + side / 2, y - board.view.size / 2 + 2 * density()],
      text,
      Math.max(1, side / 150 / density()),
    );
}

/** Fades all but our own plot, and marks its doors. @param {Board} board @param {Maze} maze @param {Wire.PlotState} plot @param {number[]} fur @param {number} beat */
export function drawOwnPlot(board, maze, plot, fur, beat) {
  const [{ context, view }, [x, y, side], { colours }] = [board, boxOf(board, maze, plot), facts];
  context.beginPath();
  context.rect(0, 0, view.width, view.height);
  context.rect(x - view.size, y - view.size, side + 2 * view.size, side + 2 * view.size);
  context.fillStyle = `${colours.cream}d8`;
  context.fill("evenodd");
  drawSeam(board, maze, plot, colours.cream);
  for (const door of [plot.way_in, plot.way_out]) {
    const [isIn, point] = [door === plot.way_in, board.point(maze.position(door))];
    const isSide = point[0] < x || point[0] > x + side;
    const inward = [x + side / 2 - point[0], y + side / 2 - point[1]].map(Math.sign);
    const [across, down] = inward.map((way, axis) => (isSide === !axis ? (isIn ? way : -way) : 0));
    board.disc(point, view.size * 0.56, colours.white);
    board.disc(point, view.size * 0.56, isIn ? colours.pond : colours.barn, view.size / 8);
    board.put(isIn ? "mouse face" : "tool try", point, view.size * 0.85, isIn ? fur : undefined);
    const far = view.size * ((isIn ? 0.6 : -0.9) + 0.3 * beat);
    const tip = [point[0] + across * far, point[1] + down * far];
    board.put("arrow", tip, view.size * 0.55, undefined, Math.atan2(across, -down));
    const scale = Math.max(1, view.size / 32 / density());
    const beside = view.size * 0.6 + (isSide ? 10 : 20) * scale * density();
    const label = isSide
      ? [point[0], point[1] + inward[1] * beside]
      : [point[0] + inward[0] * beside, point[1]];
    board.tag(label, isIn ? _("In") : _("Out"), scale);
  }
}
