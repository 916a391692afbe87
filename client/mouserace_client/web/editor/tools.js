// The tools: which one is in hand, their buttons, and what a finger does with each.

import { NO_PIECE, PIECES } from "../generated/pieces.js";
import { button, el, having, named } from "../view/dom.js";
import { words } from "../view/facts.js";
import { tell } from "../view/overlays.js";
import { picture } from "../view/sprites.js";
import { _ } from "../view/wording.js";
import { piecesLeft, signsOf } from "./strokes.js";

/** @typedef {import("../play/maze.js").Maze} Maze */

export const PLAIN_TOOLS = ["dig", "hedge", "eraser"];
/** Each is a kind of piece. */
export const STAMPS = ["key", "gate", "arrow", "ice", "burrow", "cheese", "basket"];
const ARROWS = signsOf("arrow");

/** @param {string} name */
const icon = (name) => picture(PIECES[name]?.kind && name !== "*" ? `piece ${name}` : `tool ${name}`, 36);

/** A picture with a word under it. @param {string} name @param {(() => void) | null} action */
export const toolButton = (name, action, word = words.tools[name]) =>
  button("tool", action, icon(name), el(".clip", word));

export class Tools {
  chosen = "dig";
  #brush;
  #changed;
  /** Which key and gate, and which way an arrow points. Another tap on the tool gives the next. @type {Record<string, number>} */
  #variants = { keys: 0, arrows: 1 };
  #firstSquare = 0;

  /** @param {import("./brush.js").Brush} brush @param {() => void} changed */
  constructor(brush, changed) {
    this.#brush = brush;
    this.#changed = changed;
  }

  /** @param {string[]} offered */
  describe(offered) {
    const { maze, plot } = this.#brush;
    if (!offered.includes(this.chosen)) this.chosen = offered[0];
    const buttons = offered.map((name) => {
      const [sign, choices, isChosen] = [this.#signOf(name), this.#choices(name), name === this.chosen];
      const left = maze && plot && sign ? Math.max(0, piecesLeft(maze, plot, sign)) : null;
      const choose = () => {
        if (isChosen && sign) this.#variants[PIECES[sign].family ?? name] = 1 + choices.indexOf(sign);
        this.chosen = name;
        this.#changed();
      };
      const count = left !== null ? el(".left", left) : isChosen && choices.length > 1 && el(".left", "↻");
      const classes = `tool.${isChosen ? "on" : ""}.${left === 0 ? "spent" : ""}`;
      const made = button(classes, choose, icon(sign ?? name), el(".clip", words.tools[name]), count);
      return having({ "aria-pressed": isChosen }, named(words.tools[name], made));
    });
    return el(".tools", ...buttons);
  }

  /** A finger has come down. @param {Maze} maze @param {number} square */
  press(maze, square) {
    const [{ plot }, sign] = [this.#brush, this.#signOf(this.chosen)];
    this.#firstSquare = square;
    if (!sign) return this.drag(maze, [square]);
    const isTurning = this.chosen === "arrow" && maze.pieceAt(square).kind === "arrow";
    const stamp = isTurning ? ARROWS[(ARROWS.indexOf(maze.pieces.get(square) ?? "") + 1) % 4] : sign;
    if (this.#brush.paint(true, stamp, [square]) || maze.pieces.has(square)) return;
    if (piecesLeft(maze, plot, sign) <= 0 && (!plot || maze.isInPlot(plot, square)))
      tell(_("None left. The eraser gives one back."), 2000);
  }

  /** It has gone on over these squares. @param {Maze} maze @param {number[]} squares */
  drag(maze, squares) {
    const [brush, { chosen }, last] = [this.#brush, this, squares[squares.length - 1]];
    if (chosen === "start" || chosen === "granary") brush.place(chosen, last);
    else if (chosen === "arrow") this.#aim(maze, last);
    else if (chosen === "ice") brush.paint(true, this.#signOf(chosen) ?? "", squares);
    else if (PLAIN_TOOLS.includes(chosen))
      brush.paint(chosen !== "hedge", chosen === "eraser" ? NO_PIECE : "", squares);
  }

  /** An arrow points the way that the finger went from it. @param {Maze} maze @param {number} square */
  #aim(maze, square) {
    const from = maze.position(this.#firstSquare);
    const [down, across] = maze.position(square).map((along, axis) => along - from[axis]);
    const way = Math.abs(across) > Math.abs(down) ? 2 - Math.sign(across) : 1 + Math.sign(down);
    if (square !== this.#firstSquare) this.#brush.paint(true, ARROWS[way], [this.#firstSquare]);
  }

  /** The signs that a tool can stamp. The server numbers the burrows. @param {string} name */
  #choices(name) {
    const hand = this.#brush.plot?.hand;
    const signs = signsOf(name).filter((sign) => !hand || name === "arrow" || hand.includes(sign));
    return name === "burrow" ? signs.slice(0, 1) : signs;
  }

  /** @param {string} name @returns {string | undefined} */
  #signOf(name) {
    const choices = this.#choices(name);
    return choices[(this.#variants[PIECES[choices[0]]?.family ?? ""] ?? 0) % choices.length];
  }
}
