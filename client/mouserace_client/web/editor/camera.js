// Which part of a drawing is in view. It measures in the canvas's pixels.

import { density } from "../view/sprites.js";

/** The squares that can be brought into view. @typedef {{row: number, col: number, rows: number, cols: number}} Area */

/** In points. An area opens whole if its squares are at least the first size, and otherwise at the second. */
const [HITTABLE, ROOMY] = [24, 34];
const LARGEST = 96;
/** Sprites are kept for each size, so zooming goes by steps: this many to double the size. */
const STEPS = 10;

export class Camera {
  /** @type {Area} */
  #area = { row: 0, col: 0, rows: 1, cols: 1 };
  #canvas;
  /** The size at which all of the area last fitted. */
  #fitted = 0;
  #size = 1;
  /** The row and column in the middle of the canvas. */
  #centre = [0, 0];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /** It starts afresh if the area has changed, or if all of it showed on a canvas of another size. @param {Area} area @param {number[] | null} focus With none, all of it shows. */
  frame(area, focus) {
    const isSameArea = `${Object.values(area)}` === `${Object.values(this.#area)}`;
    if (isSameArea && (this.#fitting === this.#fitted || !this.showsAll)) return this.lookAt(this.#centre);
    this.#area = area;
    this.#size = !focus || this.#fitting >= HITTABLE * density() ? 0 : ROOMY * density();
    this.lookAt(focus ?? [0, 0]);
  }

  get showsAll() {
    return this.#size <= this.#fitted;
  }

  /** @returns {import("../view/ground.js").View} */
  get view() {
    const [{ width, height }, [row, col], fitting] = [this.#canvas, this.#centre, this.#fitting];
    const stepped = fitting * 2 ** (Math.round(Math.log2(this.#size / fitting) * STEPS) / STEPS);
    const size = stepped < 4 ? stepped : Math.floor(stepped);
    const [left, top] = [width / 2 - col * size, height / 2 - row * size].map(Math.round);
    return { size, width, height, left, top };
  }

  /** The row and column under a pixel, with their fractions. @param {number[]} pixel */
  positionAt([x, y]) {
    const { size, left, top } = this.view;
    return [(y - top) / size, (x - left) / size];
  }

  /** Or as near as the area allows. @param {number[]} position */
  lookAt(position) {
    const [{ row, col, rows, cols }, { width, height }] = [this.#area, this.#canvas];
    this.#fitted = this.#fitting;
    this.#size = Math.max(this.#fitting, Math.min(LARGEST * density(), this.#size));
    const { size } = this.view;
    /** @param {number} wanted @param {number} first @param {number} count @param {number} half */
    const within = (wanted, first, count, half) =>
      count <= 2 * half ? first + count / 2 : Math.max(first + half, Math.min(first + count - half, wanted));
    this.#centre = [
      within(position[0], row, rows, height / 2 / size),
      within(position[1], col, cols, width / 2 / size),
    ];
  }

  /** What was under one pixel comes to lie under the other. @param {number[]} from @param {number[]} to @param {number} zoom */
  move(from, to, zoom) {
    const { width, height } = this.#canvas;
    const offset = (/** @type {number[]} */ [x, y]) =>
      [y - height / 2, x - width / 2].map((far) => far / this.view.size);
    const held = offset(from).map((far, axis) => this.#centre[axis] + far);
    this.#size *= zoom;
    this.lookAt(this.#centre);
    this.lookAt(offset(to).map((far, axis) => held[axis] - far));
  }

  get #fitting() {
    const [{ rows, cols }, { width, height }] = [this.#area, this.#canvas];
    return Math.min(width / cols, height / rows, LARGEST * density());
  }
}
