// How pieces answer our mouse: each with a movement and a sound.

import { PIECES } from "../generated/pieces.js";
import { localTime } from "../play/clock.js";
import { SECOND } from "../play/gait.js";
import { DIRECTIONS, OFFSETS, keysOf, squareOf } from "../play/maze.js";
import { facts } from "./facts.js";
import { play } from "./sound.js";
import { density } from "./sprites.js";

/** @typedef {import("../play/maze.js").Maze} Maze */
/** @typedef {import("./board.js").Board} Board */
/** @typedef {"rise" | "burst" | "shake" | "shoot"} Movement */

const STIR_TIME = SECOND / 2;
/** In points. */
const BUBBLE = 30;
/** @type {Record<string, Movement>} */
const MOVEMENTS = { key: "rise", gate: "burst", arrow: "shoot", ice: "burst", burrow: "burst" };

/** The pictures of the keys with these bits. @param {number} keys */
export const keyPictures = (keys) =>
  Object.keys(PIECES).flatMap((sign) => (PIECES[sign].gives & keys ? [`piece ${sign}`] : []));

export class Stirs {
  /** @type {{square: number, movement: Movement, at: number}[]} */
  #stirs = [];
  /** The shut gates that our mouse stands at. @type {number[]} */
  #gates = [];

  /** Our mouse has stepped. @param {Maze} maze @param {number} before @param {number} pose */
  arrive(maze, before, pose) {
    const square = squareOf(pose);
    const { kind, gives, slides } = maze.pieceAt(square);
    if (!(kind in MOVEMENTS) || gives & keysOf(before)) return;
    if (!(slides && maze.pieceAt(squareOf(before)).slides)) play(kind);
    for (const each of new Set([square, maze.twin(square)])) this.#stir(each, MOVEMENTS[kind]);
  }

  /** Our mouse is pushed this way. A gate or an arrow that bars it says so. @param {Maze} maze @param {number} pose @param {number} direction */
  push(maze, pose, direction) {
    const [square, near] = [squareOf(pose), maze.beside(squareOf(pose), direction)];
    if (near === null) return;
    const { needs, bars } = maze.pieceAt(near);
    if (maze.pieceAt(square).bars === direction) this.#stir(square, "shake");
    else if (needs & ~keysOf(pose) || bars === direction) this.#stir(near, "shake");
    else return;
    play("locked");
  }

  /** In each frame, with the pose in which our mouse stands still, if it does. @param {Maze} maze @param {number | null} pose */
  stand(maze, pose) {
    const before = this.#gates;
    this.#gates = [];
    if (pose === null) return;
    for (const direction of DIRECTIONS) {
      const near = maze.beside(squareOf(pose), direction);
      if (near === null || !(maze.pieceAt(near).needs & ~keysOf(pose))) continue;
      this.#gates.push(near);
      if (!before.includes(near)) this.push(maze, pose, direction);
    }
  }

  /** @param {number} square @param {Movement} movement */
  #stir(square, movement) {
    this.#stirs.push({ square, movement, at: localTime() });
  }

  /** @param {Board} board @param {Maze} maze @param {number} now */
  draw(board, maze, now) {
    this.#stirs = this.#stirs.filter(({ at }) => now - at < STIR_TIME);
    for (const { square, movement, at } of this.#stirs) {
      const [[x, y], size] = [board.point(maze.position(square)), board.figureSize];
      const [name, share] = [`piece ${maze.pieces.get(square)}`, Math.max(0, now - at) / STIR_TIME];
      const [down, across] = OFFSETS[maze.pieceAt(square).bars ?? 0].map((offset) => offset * size * share);
      board.context.globalAlpha = 1 - share ** 2;
      if (movement === "rise") board.put(name, [x, y - 2 * size * share], size, undefined, 0, 1 + share);
      else if (movement === "burst") board.put(name, [x, y], size, undefined, 0, 0.7 + share);
      else if (movement === "shoot") board.put(name, [x - across, y - down], size);
      else board.put(name, [x, y], size, undefined, Math.sin(share * 25) * 0.3 * (1 - share));
    }
    board.context.globalAlpha = 1;
  }

  /** A bubble with the key that a gate wants, clear of our mouse. @param {Board} board @param {Maze} maze @param {number} row Our mouse's. */
  drawWants(board, maze, row) {
    for (const square of this.#gates) {
      const [position, size, { ink, white }] = [maze.position(square), BUBBLE * density(), facts.colours];
      const [x, y] = board.point(position);
      const lift = size + 0.75 * board.figureSize;
      const isBelow = position[0] > row ? y + lift + size < board.view.height : y - lift - size < 0;
      const spot = [Math.max(size, Math.min(board.view.width - size, x)), isBelow ? y + lift : y - lift];
      for (const [share, radius] of [
        [0.42, 0.14],
        [1, 0.85],
      ]) {
        const centre = [x + (spot[0] - x) * share, y + (spot[1] - y) * share];
        board.disc(centre, size * radius, white);
        board.disc(centre, size * radius, ink, size / 14);
      }
      board.put(keyPictures(maze.pieceAt(square).needs)[0], spot, size * 1.15);
    }
  }
}
