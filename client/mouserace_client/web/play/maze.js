// A maze and the step rule, as in mazes/maze.py. A square is one number: row * cols + col.
// So is a pose: a square, the keys held and the way that the mouse is sliding.

import { KEYS_AT, KEY_BITS, NO_PIECE, PIECES, SLIDE_AT, SQUARE_BITS } from "../generated/pieces.js";

/** The change of row and column for each direction: up, right, down, left. */
export const OFFSETS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];
export const DIRECTIONS = [0, 1, 2, 3];

/** @param {number} direction */
export const back = (direction) => (direction + 2) % 4;

/** @param {number} pose */
export const squareOf = (pose) => pose & SQUARE_BITS;

/** @param {number} pose */
export const keysOf = (pose) => (pose & KEY_BITS) >> KEYS_AT;

/** The direction that the next step must take, or null. @param {number} pose */
export const slideOf = (pose) => (pose >> SLIDE_AT ? (pose >> SLIDE_AT) - 1 : null);

/** @param {number} pose */
export const atRest = (pose) => pose & (SQUARE_BITS | KEY_BITS);

/** A bit for each square, highest first. */
export class Bits {
  /** @param {string} base64 */
  constructor(base64) {
    const text = atob(base64);
    this.bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) this.bytes[index] = text.charCodeAt(index);
  }

  copy() {
    return Object.assign(new Bits(""), { bytes: this.bytes.slice() });
  }

  /** @param {number} square */
  has(square) {
    return (this.bytes[square >> 3] & (128 >> (square & 7))) !== 0;
  }

  /** @param {Iterable<number>} squares @param {boolean} isOn */
  set(squares, isOn) {
    for (const square of squares) {
      const bit = 128 >> (square & 7);
      this.bytes[square >> 3] = isOn ? this.bytes[square >> 3] | bit : this.bytes[square >> 3] & ~bit;
    }
  }
}

export class Maze {
  /** @param {Wire.Maze} sent */
  constructor({ rows, cols, bits, start, granaries, pieces = "" }) {
    this.rows = rows;
    this.cols = cols;
    this.floor = new Bits(bits);
    this.start = start;
    this.granaries = granaries;
    /** The sign of each piece, by its square. */
    this.pieces = new Map([...[...pieces].entries()].filter(([, sign]) => sign !== NO_PIECE));
    /** @type {Set<number>} */
    this.holes = new Set();
    /** Goes up with every change, for whoever has drawn it. */
    this.revision = 0;
  }

  /** @param {number} square */
  position(square) {
    return [Math.floor(square / this.cols), square % this.cols];
  }

  /** @param {Wire.PlotState} plot @param {number} square */
  isInPlot({ corner, side }, square) {
    const from = this.position(corner);
    return this.position(square).every((along, axis) => along >= from[axis] && along < from[axis] + side);
  }

  /** Outside the maze is wall. @param {number} row @param {number} col */
  isFloor(row, col) {
    const square = row * this.cols + col;
    const isInside = row >= 0 && row < this.rows && col >= 0 && col < this.cols;
    return isInside && (this.floor.has(square) || this.holes.has(square));
  }

  /** @param {number} square */
  pieceAt(square) {
    return PIECES[this.pieces.get(square) ?? NO_PIECE];
  }

  /** Where a step onto a square lands: there, unless it is one of two burrows. @param {number} square */
  twin(square) {
    if (!this.pieceAt(square).has_twin) return square;
    for (const [other, sign] of this.pieces)
      if (other !== square && sign === this.pieces.get(square)) return other;
    return square;
  }

  /** The next square that way, if it is floor. @param {number} square @param {number} direction */
  beside(square, direction) {
    const [row, col] = this.position(square);
    const [down, across] = OFFSETS[direction];
    return this.isFloor(row + down, col + across) ? square + down * this.cols + across : null;
  }

  /** The pose that a step leads to, or null. @param {number} pose @param {number} direction */
  step(pose, direction) {
    if ((slideOf(pose) ?? direction) !== direction) return null;
    const keys = keysOf(pose);
    const square = this.#entered(squareOf(pose), keys, direction);
    if (square === null) return null;
    const { slides, gives } = this.pieceAt(square);
    const slide = slides && this.#entered(square, keys, direction) !== null ? direction + 1 : 0;
    return this.twin(square) | ((keys | gives) << KEYS_AT) | (slide << SLIDE_AT);
  }

  /** @param {number} square @param {number} keys @param {number} direction */
  #entered(square, keys, direction) {
    const near = this.beside(square, direction);
    if (near === null) return null;
    const { bars, needs } = this.pieceAt(near);
    return direction === this.pieceAt(square).bars || direction === bars || needs & ~keys ? null : near;
  }

  /** @param {number} pose */
  exits(pose) {
    return DIRECTIONS.filter((direction) => this.step(pose, direction) !== null);
  }

  /** Whether a step back would not undo this step. @param {number} pose @param {number} direction */
  isOneWay(pose, direction) {
    return this.pieceAt(this.beside(squareOf(pose), direction) ?? -1).is_one_way;
  }

  /**
   * Where the passage leads, or null at a dead end or a choice. The open sides of a hall are no choice.
   * A mouse also stops on a key or a burrow, and before a step that it could not simply take back.
   * @param {number} pose @param {number} heading
   */
  wayOn(pose, heading) {
    const [exits, piece] = [this.exits(pose), this.pieceAt(squareOf(pose))];
    if (piece.gives || piece.has_twin) return null;
    const ways = exits.filter((way) => way !== back(heading));
    const behind = this.step(pose, back(heading));
    const isHall = behind !== null && ways.every((way) => this.step(behind, way) !== null);
    if (ways.length !== 1 && !(isHall && ways.includes(heading))) return null;
    const way = ways.length === 1 ? ways[0] : heading;
    return exits.length > 1 && this.isOneWay(pose, way) ? null : way;
  }

  /**
   * What is left of a hint for a mouse that may have run along it. A way can come back over a square after
   * fetching a key, and it lists a burrow and then its twin.
   * @param {number[]} way @param {number} pose
   */
  restOf(way, pose) {
    for (let index = 0; index < way.length; index++) {
      if (this.pieceAt(way[index]).gives & ~keysOf(pose)) break;
      if (this.twin(way[index]) === way[index + 1]) index++;
      if (way[index] === squareOf(pose)) return way.slice(index + 1);
    }
    return way;
  }
}
