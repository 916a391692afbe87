// A mouse between squares. It is drawn a little behind where the game has it.

const LONGEST_RUN = 4;
const TURN_RATE = 26;

export class Glide {
  angle = Math.PI;
  travelled = 0;
  #facing = Math.PI;
  /** Rows and columns. @type {number[][]} */
  #ahead = [];

  /** @param {number[]} position */
  constructor([row, col]) {
    this.row = row;
    this.col = col;
  }

  /** @param {number[]} position */
  headFor([row, col]) {
    const [lastRow, lastCol] = this.#ahead[this.#ahead.length - 1] ?? [this.row, this.col];
    const gap = Math.abs(row - lastRow) + Math.abs(col - lastCol);
    if (gap >= LONGEST_RUN || this.#ahead.length > 3 * LONGEST_RUN)
      [this.row, this.col, this.#ahead] = [row, col, []];
    else if (gap) this.#ahead.push([row, col]);
  }

  /** Quicker the further behind it is. @param {number} seconds @param {number} speed */
  advance(seconds, speed) {
    const gapTo = (/** @type {number[]} */ [row, col]) => Math.abs(row - this.row) + Math.abs(col - this.col);
    const behind = this.#ahead.length ? gapTo(this.#ahead[0]) + this.#ahead.length - 1 : 0;
    let distance = seconds * speed * Math.max(0.9, behind * 1.15 + 0.25);
    while (this.#ahead.length && distance > 0) {
      const [[row, col], gap] = [this.#ahead[0], gapTo(this.#ahead[0])];
      this.#facing = Math.atan2(col - this.col, this.row - row);
      this.travelled += Math.min(gap, distance);
      if (gap <= distance) [this.row, this.col] = this.#ahead.splice(0, 1)[0];
      else
        [this.row, this.col] = [
          this.row + ((row - this.row) * distance) / gap,
          this.col + ((col - this.col) * distance) / gap,
        ];
      distance -= gap;
    }
    const turn = this.#facing - this.angle;
    this.angle += Math.atan2(Math.sin(turn), Math.cos(turn)) * Math.min(1, seconds * TURN_RATE);
  }
}
