// A maze on a canvas, with a camera, and the means to draw on its squares.

import { facts } from "./facts.js";
import { Ground } from "./ground.js";
import { density, newContext, sprite } from "./sprites.js";

/** @typedef {import("../play/maze.js").Maze} Maze */

/** The hedge around the maze, in squares. */
export const FRAME = 0.6;
/** In points. With smaller squares than this, the camera follows at the larger size. */
const [LEGIBLE, FOLLOWING] = [11, 24];
const LEAST_FIGURE = 24;

export class Board {
  context = newContext(1, 1, { alpha: false });
  /** @type {import("./ground.js").View} */
  view = { size: 1, left: 0, top: 0, width: 1, height: 1 };
  showsAll = true;
  #ground;

  /** @param {() => void} redraw Called when the canvas has been resized or wiped, or a picture has arrived. */
  constructor(redraw) {
    this.#ground = new Ground(redraw);
    this.canvas.addEventListener("contextrestored", redraw);
    new ResizeObserver(([{ contentRect }]) => {
      this.canvas.width = Math.max(1, Math.round(contentRect.width * density()));
      this.canvas.height = Math.max(1, Math.round(contentRect.height * density()));
      redraw();
    }).observe(this.canvas);
  }

  get canvas() {
    return this.context.canvas;
  }

  /** A mouse's length, in pixels. */
  get figureSize() {
    return Math.round(Math.max(LEAST_FIGURE * density(), this.view.size * 1.5));
  }

  /** @param {Maze} maze @param {string} scenery @param {number[] | null} followed A row and a column. @param {number | null} keys */
  drawGround(maze, scenery, followed, keys = null) {
    const { width, height } = this.canvas;
    const fitting = Math.min(
      width / (maze.cols + 2 * FRAME),
      height / (maze.rows + 2 * FRAME),
      64 * density(),
    );
    this.showsAll = !followed || fitting >= LEGIBLE * density();
    const wanted = this.showsAll ? fitting : FOLLOWING * density();
    const size = wanted < 4 ? wanted : Math.floor(wanted);
    /** @param {number} pixels @param {number} squares @param {number} centre */
    const begin = (pixels, squares, centre) => {
      if ((squares + 2 * FRAME) * size <= pixels) return Math.round((pixels - squares * size) / 2);
      const centred = pixels / 2 - (centre + 0.5) * size;
      return Math.round(Math.max(pixels - (squares + FRAME) * size, Math.min(FRAME * size, centred)));
    };
    const [row, col] = followed ?? [0, 0];
    const [left, top] = [begin(width, maze.cols, col), begin(height, maze.rows, row)];
    this.drawView(maze, scenery, { size, width, height, left, top }, keys);
  }

  /** @param {Maze} maze @param {string} scenery @param {import("./ground.js").View} view @param {number | null} keys */
  drawView(maze, scenery, view, keys = null) {
    this.view = view;
    this.#ground.draw(this.context, maze, scenery, view, keys);
  }

  /** Covers what lies beyond the maze's frame. @param {Maze} maze @param {string} backdrop */
  drawSurround(maze, backdrop) {
    const {
      context,
      view: { size, left, top, width, height },
    } = this;
    const rim = Math.max(4, Math.round(FRAME * size));
    const [right, bottom] = [left + maze.cols * size + rim, top + maze.rows * size + rim];
    context.fillStyle = backdrop;
    if (top > rim) context.fillRect(0, 0, width, top - rim);
    if (left > rim) context.fillRect(0, 0, left - rim, height);
    if (bottom < height) context.fillRect(0, bottom, width, height - bottom);
    if (right < width) context.fillRect(right, 0, width - right, height);
  }

  /** @param {Maze} maze */
  drawGranaries(maze) {
    for (const square of maze.granaries) {
      const isMain = square === maze.granaries[maze.granaries.length - 1];
      this.put(
        isMain ? "barn" : "wheat",
        this.point(maze.position(square)),
        this.figureSize * (isMain ? 1.1 : 0.7),
      );
    }
  }

  /** Those that a mouse with these keys has yet to fetch. @param {Maze} maze @param {(square: number) => boolean} isSeen */
  drawKeys(maze, isSeen, keys = 0, bob = 0) {
    for (const [square, sign] of maze.pieces) {
      if (!(maze.pieceAt(square).gives & ~keys && isSeen(square))) continue;
      const [x, y] = this.point(maze.position(square));
      this.disc([x, y], this.figureSize * 0.5, `${facts.colours.white}c0`);
      this.put(`piece ${sign}`, [x, y - this.figureSize * bob], this.figureSize * 0.9);
    }
  }

  /** The pixel at the centre of a square. @param {number[]} position */
  point([row, col]) {
    const { size, left, top } = this.view;
    return [left + (col + 0.5) * size, top + (row + 0.5) * size];
  }

  /** @param {number[]} point */
  isInView([x, y], margin = this.view.size) {
    return x > -margin && y > -margin && x < this.view.width + margin && y < this.view.height + margin;
  }

  /**
   * A picture is kept for each size, so one that grows or shrinks goes by `scale`.
   * @param {string} name @param {number[]} point @param {number} size @param {number[]} [fur]
   */
  put(name, [x, y], size, fur, angle = 0, scale = 1) {
    const [{ context }, side] = [this, Math.max(2, Math.round(size))];
    if (!this.isInView([x, y], side)) return;
    const image = sprite(name, side, fur);
    if (Math.abs(angle) < 0.02 && scale === 1)
      return context.drawImage(image, Math.round(x - side / 2), Math.round(y - side / 2));
    const [cos, sin] = [Math.cos(angle) * scale, Math.sin(angle) * scale];
    context.setTransform(cos, sin, -sin, cos, x, y);
    context.drawImage(image, -side / 2, -side / 2);
    context.resetTransform();
  }

  /** @param {number[]} point @param {number} radius @param {string} colour @param {number} [ring] Its width. */
  disc([x, y], radius, colour, ring) {
    const { context } = this;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fillStyle = context.strokeStyle = colour;
    context.lineWidth = ring ?? 1;
    if (ring) context.stroke();
    else context.fill();
  }

  /** @param {number[]} point @param {string} text */
  tag([x, y], text, scale = 1) {
    const [{ context }, height] = [this, 15 * scale * density()];
    context.font = `bold ${11 * scale * density()}px system-ui, sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    const width = Math.min(6 * height, context.measureText(text).width);
    context.fillStyle = `${facts.colours.ink}b8`;
    context.fillRect(x - width / 2 - height / 4, y - height / 2, width + height / 2, height);
    context.fillStyle = facts.colours.white;
    context.fillText(text, x, y, width);
  }
}
