// Fog as night: dark where we have not been, dim where we remember, and bright round our lantern.

import { facts } from "./facts.js";
import { newContext } from "./sprites.js";

const DIM = 150;

export class Night {
  /** @type {Set<number>} */
  #remembered = new Set();
  /** A pixel for each square in view. Stretching it blurs its edges. */
  #veil = newContext(1, 1);
  /** Our mouse's row and column. With none, all that we have been sent shows. @type {number[] | null} */
  lantern = null;

  /** @param {import("../play/maze.js").Bits | null} earlier What was known when we came back to a race. */
  constructor(earlier) {
    this.earlier = earlier;
  }

  /** Prediction is sent a little more than a lantern shows. @param {number} row @param {number} col */
  isLit(row, col) {
    return !this.lantern || Math.hypot(row - this.lantern[0], col - this.lantern[1]) <= facts.lantern;
  }

  /** @param {number} square */
  isRemembered(square) {
    return !this.lantern || this.#remembered.has(square) || !!this.earlier?.has(square);
  }

  /**
   * @param {CanvasRenderingContext2D} context @param {import("../play/maze.js").Maze} maze
   * @param {import("../play/maze.js").Bits} known @param {import("./ground.js").View} view
   */
  draw(context, maze, known, { size, left, top, width, height }) {
    const [firstRow, firstCol] = [Math.floor(-top / size) - 1, Math.floor(-left / size) - 1];
    const pixels = new ImageData(Math.ceil(width / size) + 3, Math.ceil(height / size) + 3);
    for (let y = 0, at = 0; y < pixels.height; y++) {
      for (let x = 0; x < pixels.width; x++, at += 4) {
        const row = Math.max(0, Math.min(maze.rows - 1, firstRow + y));
        const col = Math.max(0, Math.min(maze.cols - 1, firstCol + x));
        pixels.data.set(facts.night, at);
        pixels.data[at + 3] = this.#darkness(row, col, row * maze.cols + col, known);
      }
    }
    const { canvas } = this.#veil;
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) {
      Object.assign(canvas, { width: pixels.width, height: pixels.height });
    }
    this.#veil.putImageData(pixels, 0, 0);
    context.drawImage(
      canvas,
      left + firstCol * size,
      top + firstRow * size,
      pixels.width * size,
      pixels.height * size,
    );
  }

  /** @param {number} row @param {number} col @param {number} square @param {import("../play/maze.js").Bits} known */
  #darkness(row, col, square, known) {
    if (!this.lantern) return known.has(square) ? DIM / 2 : 255;
    const beyond = Math.hypot(row - this.lantern[0], col - this.lantern[1]) - facts.lantern;
    if (beyond < -0.3) this.#remembered.add(square);
    return Math.min(this.isRemembered(square) ? DIM : 255, (beyond + 1.4) * 130);
  }
}
