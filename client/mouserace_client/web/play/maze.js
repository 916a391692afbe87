// A maze, and the step rule. A square is one number: row * cols + col.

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
  constructor({ rows, cols, bits, start, granaries }) {
    this.rows = rows;
    this.cols = cols;
    this.floor = new Bits(bits);
    this.start = start;
    this.granaries = granaries;
    /** @type {Set<number>} */
    this.holes = new Set();
    /** Goes up with every change, for whoever has drawn it. */
    this.revision = 0;
  }

  /** @param {number} square */
  position(square) {
    return [Math.floor(square / this.cols), square % this.cols];
  }

  /** Outside the maze is wall. @param {number} row @param {number} col */
  isFloor(row, col) {
    const square = row * this.cols + col;
    const isInside = row >= 0 && row < this.rows && col >= 0 && col < this.cols;
    return isInside && (this.floor.has(square) || this.holes.has(square));
  }

  /** Where a step leads, or null. @param {number} square @param {number} direction */
  step(square, direction) {
    const [row, col] = this.position(square);
    const [down, across] = OFFSETS[direction];
    return this.isFloor(row + down, col + across) ? square + down * this.cols + across : null;
  }

  /** @param {number} square */
  exits(square) {
    return DIRECTIONS.filter((direction) => this.step(square, direction) !== null);
  }

  /**
   * Where the passage leads, or null at a fork or a dead end. The open sides of a hall are no fork.
   * @param {number} square @param {number} heading
   */
  wayOn(square, heading) {
    const ways = this.exits(square).filter((way) => way !== back(heading));
    if (ways.length === 1) return ways[0];
    const behind = this.step(square, back(heading));
    const isHall = behind !== null && ways.every((way) => this.step(behind, way) !== null);
    return ways.includes(heading) && isHall ? heading : null;
  }
}
