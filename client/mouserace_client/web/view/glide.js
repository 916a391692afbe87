// A mouse between squares. It is drawn a little behind where the game has it.

const LONGEST_RUN = 4;
const TURN_RATE = 26;
const HOP_S = 0.35;

export class Glide {
  angle = Math.PI;
  travelled = 0;
  #facing = Math.PI;
  /** Rows and columns, each with a 1 if it is hopped to. @type {number[][]} */
  #ahead = [];
  /** @type {{from: number[], to: number[], share: number} | null} */
  #hop = null;

  /** @param {number[]} position */
  constructor([row, col]) {
    this.row = row;
    this.col = col;
  }

  get isStill() {
    return !this.#ahead.length;
  }

  /** From 0 on the ground to 1 at the top of a hop. */
  get height() {
    return Math.sin(Math.PI * (this.#hop?.share ?? 0));
  }

  /** Its row and column, or in a hop the nearer end. A lantern must not light what it flies over. */
  get footing() {
    return this.#hop ? this.#hop[this.#hop.share < 0.5 ? "from" : "to"] : [this.row, this.col];
  }

  /** @param {number[]} position @param {"never" | "if far" | "always"} hops */
  headFor([row, col], hops) {
    const [lastRow, lastCol] = this.#ahead[this.#ahead.length - 1] ?? [this.row, this.col];
    const gap = Math.abs(row - lastRow) + Math.abs(col - lastCol);
    const isFar = gap >= LONGEST_RUN;
    if ((isFar && hops === "never") || this.#ahead.length > 3 * LONGEST_RUN)
      [this.row, this.col, this.#ahead, this.#hop] = [row, col, [], null];
    else if (gap) this.#ahead.push([row, col, +(isFar || hops === "always")]);
  }

  /** Quicker the further behind it is. @param {number} seconds */
  #fly(seconds) {
    const hop = (this.#hop ??= { from: [this.row, this.col], to: this.#ahead[0], share: 0 });
    hop.share = Math.min(1, hop.share + (seconds / HOP_S) * Math.max(1, this.#ahead.length / 3));
    const eased = (1 - Math.cos(Math.PI * hop.share)) / 2;
    [this.row, this.col] = hop.from.map((from, axis) => from + (hop.to[axis] - from) * eased);
    if (hop.share < 1) return;
    this.#ahead.shift();
    this.#hop = null;
  }

  /** Quicker the further behind it is. @param {number} seconds @param {number} speed */
  advance(seconds, speed) {
    if (this.#ahead[0]?.[2]) return this.#fly(seconds);
    const gapTo = (/** @type {number[]} */ [row, col]) => Math.abs(row - this.row) + Math.abs(col - this.col);
    const behind = this.#ahead.length ? gapTo(this.#ahead[0]) + this.#ahead.length - 1 : 0;
    let distance = seconds * speed * Math.max(0.9, behind * 1.15 + 0.25);
    while (this.#ahead.length && !this.#ahead[0][2] && distance > 0) {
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
