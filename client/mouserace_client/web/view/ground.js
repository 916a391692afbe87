// The maze's floor, walls and pieces. They are painted a little beyond the view, and copied from there each frame.

import { facts } from "./facts.js";
import { density, loadImage, newContext, sprite } from "./sprites.js";

/** @typedef {import("../play/maze.js").Maze} Maze */
/** What shows: the pixels of a square, and the pixel at which the first square begins. @typedef {{size: number, left: number, top: number, width: number, height: number}} View */

const MARGIN = 4;
/** Under this many pixels to a square, hedges are plain colour. */
const TILED_PIXELS = 4;
/** In points. On smaller squares a piece overlaps the hedges, so that its shape can be made out. */
const LEAST_PIECE = 19;

/** @type {Map<string, HTMLImageElement | null>} */
const tiles = new Map();

/** Null until they have arrived. @param {string} scenery @param {() => void} onLoad */
function tilesOf(scenery, onLoad) {
  if (!tiles.has(scenery)) {
    tiles.set(scenery, null);
    const take = (/** @type {HTMLImageElement} */ image) => {
      tiles.set(scenery, image);
      onLoad();
    };
    loadImage(`${scenery}.webp`).then(take, () => tiles.delete(scenery));
  }
  return tiles.get(scenery) ?? null;
}

export class Ground {
  #context = newContext(1, 1, { alpha: false });
  /** @type {unknown[]} */
  #paintedFor = [];
  #row = 0;
  #col = 0;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.#context.canvas.addEventListener("contextrestored", () => {
      this.#paintedFor = [];
      redraw();
    });
  }

  /** @param {CanvasRenderingContext2D} context @param {Maze} maze @param {string} scenery @param {View} view @param {number | null} keys */
  draw(context, maze, scenery, view, keys) {
    const { size, left, top, width, height } = view;
    const image = tilesOf(scenery, this.redraw);
    const [row, col] = [-top / size, -left / size];
    const wanted = [maze, maze.revision, scenery, image, size, width, height, keys];
    const hasStrayed =
      Math.max(Math.abs(row - this.#row - MARGIN), Math.abs(col - this.#col - MARGIN)) > MARGIN - 1;
    if (hasStrayed || wanted.some((part, index) => part !== this.#paintedFor[index])) {
      this.#paintedFor = wanted;
      [this.#row, this.#col] = [Math.floor(row) - MARGIN, Math.floor(col) - MARGIN];
      const { canvas } = this.#context;
      const [wide, high] = [width, height].map((side) => Math.ceil(side + (2 * MARGIN + 1) * size));
      if (canvas.width !== wide || canvas.height !== high)
        Object.assign(canvas, { width: wide, height: high });
      if (image && size >= TILED_PIXELS) this.#tile(maze, image, size);
      else this.#fill(maze, scenery, size);
      this.#putPieces(maze, keys, size);
    }
    context.drawImage(
      this.#context.canvas,
      Math.round(left + this.#col * size),
      Math.round(top + this.#row * size),
    );
  }

  /** As a mouse with these keys sees them, if a round is on. @param {Maze} maze @param {number | null} held @param {number} size */
  #putPieces(maze, held, size) {
    const keys = held ?? 0;
    const larger = Math.max(size, Math.min(1.4 * size, LEAST_PIECE * density()));
    for (const [square, sign] of maze.pieces) {
      const { kind, gives, needs, slides } = maze.pieceAt(square);
      if (gives & ~keys) continue; // a key that is still to be had moves
      if (kind === "cheese" && held !== null) continue; // its spot would be taken for the cheese itself
      const [[row, col], side] = [maze.position(square), Math.ceil(slides ? size : larger)];
      const [x, y] = [col - this.#col, row - this.#row].map((at) => Math.round((at + 0.5) * size - side / 2));
      this.#context.drawImage(sprite(`${(gives | needs) & keys ? "unlocked" : "piece"} ${sign}`, side), x, y);
    }
  }

  /** Each tile reaches from the centre of one square to the centres of three more. @param {Maze} maze @param {HTMLImageElement} image @param {number} size */
  #tile(maze, image, size) {
    const context = this.#context;
    const sized = newContext(16 * size, size, { alpha: false });
    for (let tile = 0; tile < 16; tile++) {
      const spare = image.width / 16 - image.height;
      sized.drawImage(
        image,
        (tile * image.width) / 16 + spare / 2,
        0,
        image.height,
        image.height,
        tile * size,
        0,
        size,
        size,
      );
    }
    for (let y = -(size >> 1), row = this.#row; y < context.canvas.height; y += size, row++) {
      for (let x = -(size >> 1), col = this.#col; x < context.canvas.width; x += size, col++) {
        const upper = 8 * +maze.isFloor(row - 1, col - 1) + 4 * +maze.isFloor(row - 1, col);
        const tile = upper + 2 * +maze.isFloor(row, col - 1) + +maze.isFloor(row, col);
        context.drawImage(sized.canvas, tile * size, 0, size, size, x, y, size, size);
      }
    }
  }

  /** @param {Maze} maze @param {string} scenery @param {number} size */
  #fill(maze, scenery, size) {
    const { width, height } = this.#context.canvas;
    const pixels = new ImageData(width, height);
    const { floor, wall } = facts.sceneries[scenery];
    const colours = new Uint32Array(new Uint8Array([...wall, 255, ...floor, 255]).buffer);
    const words = new Uint32Array(pixels.data.buffer);
    for (let y = 0, at = 0; y < height; y++) {
      const row = this.#row + Math.floor(y / size);
      for (let x = 0; x < width; x++)
        words[at++] = colours[+maze.isFloor(row, this.#col + Math.floor(x / size))];
    }
    this.#context.putImageData(pixels, 0, 0);
  }
}
