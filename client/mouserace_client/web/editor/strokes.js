// What a stroke does to a maze, as in mazes/strokes.py, and in a plot as in room/building.py.

import { NO_PIECE, PIECES } from "../generated/pieces.js";
import { Maze } from "../play/maze.js";
import { facts } from "../view/facts.js";

const WALL = "#";
/** In a hand, it may point any way. */
const ANY_ARROW = ">";

/** @param {string} kind */
export const signsOf = (kind) => Object.keys(PIECES).filter((sign) => PIECES[sign].kind === kind);

/** @param {Maze} maze */
export function copyOf(maze) {
  const copy = new Maze({ ...maze, bits: "", pieces: "" });
  return Object.assign(copy, { floor: maze.floor.copy(), pieces: new Map(maze.pieces) });
}

/** How many more of a piece may be placed. @param {Maze} maze @param {Wire.PlotState | undefined} plot @param {string} sign */
export function piecesLeft(maze, plot, sign) {
  const asDealt = (/** @type {string} */ each) => (PIECES[each].kind === "arrow" ? ANY_ARROW : each);
  const count = (/** @type {string[]} */ signs) =>
    signs.filter((each) => asDealt(each) === asDealt(sign)).length;
  const placed = [...maze.pieces].filter(([square]) => !plot || maze.isInPlot(plot, square));
  const most = PIECES[sign].has_twin ? 2 : PIECES[sign].kind === "cheese" ? facts.most_cheeses : Infinity;
  return (plot ? count([...plot.hand]) : most) - count(placed.map(([, each]) => each));
}

/**
 * Makes a stroke on the maze, and returns the squares that it changed.
 * @param {Maze} maze @param {Wire.Paint | Wire.Place} stroke @param {Wire.PlotState} [plot]
 */
export function apply(maze, stroke, plot) {
  const isFree = (/** @type {number} */ square) => square !== maze.start && !maze.granaries.includes(square);
  if (stroke.type === "place") {
    if (!isFree(stroke.square)) return [];
    Object.assign(
      maze,
      stroke.marker === "start" ? { start: stroke.square } : { granaries: [stroke.square] },
    );
    put(maze, stroke.square, NO_PIECE);
    return [stroke.square];
  }
  return stroke.squares.filter((square) => {
    if (!isFree(square) || (plot && !maze.isInPlot(plot, square))) return false;
    const old = maze.floor.has(square) ? (maze.pieces.get(square) ?? NO_PIECE) : WALL;
    const wanted = contentAfter(maze, stroke, plot, square, old);
    put(maze, square, wanted);
    return wanted !== old;
  });
}

/** @param {Maze} maze @param {Wire.Paint} stroke @param {Wire.PlotState | undefined} plot @param {number} square @param {string} old */
function contentAfter(maze, { floor, piece }, plot, square, old) {
  if (!floor) return WALL;
  if (!piece) return old === WALL ? NO_PIECE : old;
  if (piece === NO_PIECE) return old === WALL ? WALL : NO_PIECE;
  const { kind, has_twin } = PIECES[piece];
  if (old === piece || (has_twin && PIECES[old]?.has_twin)) return old;
  if (kind === "arrow" && maze.pieceAt(square).kind === kind) return piece;
  if (!has_twin) return piecesLeft(maze, plot, piece) > 0 ? piece : old;
  const withLeft = (/** @type {number} */ count) =>
    signsOf(kind).find((sign) => piecesLeft(maze, plot, sign) === count);
  return withLeft(1) ?? withLeft(2) ?? old;
}

/** @param {Maze} maze @param {number} square @param {string} content */
function put(maze, square, content) {
  maze.floor.set([square], content !== WALL);
  if (PIECES[content]?.kind) maze.pieces.set(square, content);
  else maze.pieces.delete(square);
}

/** The squares after `from`, up to `to`. Each shares a side with the last, so a mouse can walk them. @param {number[]} from @param {number[]} to */
export function lineOfSquares([row, col], [toRow, toCol]) {
  const [rows, cols] = [Math.abs(toRow - row), Math.abs(toCol - col)];
  const line = [];
  for (let down = 0, across = 0; down < rows || across < cols;) {
    if ((down + 0.5) * cols < (across + 0.5) * rows) down++;
    else across++;
    line.push([row + down * Math.sign(toRow - row), col + across * Math.sign(toCol - col)]);
  }
  return line;
}
