// The maze under the fingers, with the brush and the tools. The editor and Patchwork each put a screen around it.

import { localTime } from "../play/clock.js";
import { MILLISECOND, SECOND } from "../play/gait.js";
import { Board, FRAME } from "../view/board.js";
import { button, el } from "../view/dom.js";
import { facts } from "../view/facts.js";
import { furOf, picture } from "../view/sprites.js";
import { said } from "../view/wording.js";
import { Brush } from "./brush.js";
import { Camera } from "./camera.js";
import { followFingers } from "./fingers.js";
import {
  drawCursor,
  drawFigures,
  drawGrid,
  drawMakers,
  drawOwnPlot,
  drawSeam,
  drawTrouble,
} from "./marks.js";
import { lineOfSquares } from "./strokes.js";
import { Tools, toolButton } from "./tools.js";

/** @typedef {import("../play/maze.js").Maze} Maze */

/** While nothing changes, only the marks move, and few frames will do. */
const IDLE_FRAME = 80 * MILLISECOND;
/** With more cursors than this, names would hide the maze. */
const MOST_NAMES = 6;
/** In squares, around a plot: its hedge, and the rims of its doors. */
const AROUND_PLOT = 1.15;

export class Easel {
  board = new Board(() => this.#draw(localTime()));
  camera = new Camera(this.board.canvas);
  hasMoved = false;
  /** In Patchwork, in place of our own plot. */
  showsQuilt = false;
  /** The row and column that the finger was last on. @type {number[] | null} */
  #finger = null;
  /** @type {unknown[]} */
  #drawnFor = [];
  #drawnAt = 0;
  #frameRequest = 0;

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.brush = new Brush(session);
    this.tools = new Tools(this.brush, () => session.changed());
    followFingers(this.board.canvas, {
      press: (point) => this.#press(point),
      drag: (point) => this.#drag(point),
      lift: (isStray) => {
        if (isStray) this.brush.cancel();
        this.brush.end();
        this.#finger = null;
        session.changed();
      },
      move: (from, to, zoom) => {
        this.camera.move(from, to, zoom);
        this.#drawnFor = [];
        if (!this.hasMoved) session.changed();
        this.hasMoved = true;
      },
    });
  }

  /** @param {(now: number) => void} [tick] Called in each frame. */
  enter(tick) {
    const frame = () => {
      this.#frameRequest = requestAnimationFrame(frame);
      const now = localTime();
      this.brush.tend(now);
      tick?.(now);
      const { maze } = this.brush;
      const isSame = [maze, maze?.revision].every((part, index) => part === this.#drawnFor[index]);
      if (!isSame || now > this.#drawnAt + IDLE_FRAME) this.#draw(now);
    };
    this.#frameRequest = requestAnimationFrame(frame);
  }

  leave() {
    cancelAnimationFrame(this.#frameRequest);
    this.brush.cursor = null;
    this.brush.flush();
  }

  get mayDraw() {
    const { session } = this;
    return session.state.building ? Boolean(this.brush.plot) && !this.showsQuilt : session.may("edit");
  }

  /** A tap on it brings the trouble into view. */
  describeVerdict() {
    const { verdict, trouble } = this.session.you;
    const look = () =>
      trouble != null && this.brush.maze && this.camera.lookAt(this.brush.maze.position(trouble));
    const isSound = verdict?.code === "route";
    const sign = isSound ? picture("tick", 24) : el(".warning", "!");
    return verdict
      ? button(`verdict.row.grow.${isSound ? "" : "wrong"}`, look, sign, el(".grow", said(verdict)))
      : el(".grow");
  }

  /** Undo and redo. Sent twice, either would do harm, so they wait for the link. */
  describeHistory() {
    const { send, isUp } = this.session;
    return [
      toolButton("undo", isUp ? () => this.brush.undo() : null),
      toolButton("redo", isUp ? () => send({ type: "redo" }) : null),
    ];
  }

  /** @param {number[]} point */
  #press(point) {
    if (!this.mayDraw) return;
    this.brush.begin(localTime());
    this.#finger = this.camera.positionAt(point).map(Math.floor);
    const [{ maze }, [square]] = [this.brush, this.#squaresOf([this.#finger])];
    if (!maze || square === undefined) return;
    this.brush.cursor = square;
    this.tools.press(maze, square);
  }

  /** @param {number[]} point */
  #drag(point) {
    const [{ maze }, from] = [this.brush, this.#finger];
    if (!maze || !from) return;
    const exact = this.camera.positionAt(point);
    // A finger that wobbles on a line between two squares stays in the one that it was in.
    const to = exact.map((at, axis) => (Math.abs(at - from[axis] - 0.5) < 0.7 ? from[axis] : Math.floor(at)));
    const squares = this.#squaresOf(lineOfSquares(from, to));
    this.#finger = to;
    if (!squares.length) return;
    this.brush.cursor = squares[squares.length - 1];
    this.tools.drag(maze, squares);
  }

  /** Those that are in the maze. @param {number[][]} positions */
  #squaresOf(positions) {
    const { rows = 0, cols = 0 } = this.brush.maze ?? {};
    return positions.flatMap(([row, col]) =>
      row >= 0 && row < rows && col >= 0 && col < cols ? [row * cols + col] : [],
    );
  }

  /** @param {Maze} maze @param {Wire.PlotState | undefined} plot */
  #aim(maze, plot) {
    const [[row, col], rim] = plot ? [maze.position(plot.corner), AROUND_PLOT] : [[0, 0], FRAME];
    const [rows, cols] = [maze.rows, maze.cols].map((side) => (plot?.side ?? side) + 2 * rim);
    const focus = this.session.state.building ? null : maze.position(maze.start);
    const couldAllBeSeen = this.camera.showsAll;
    this.camera.frame({ row: row - rim, col: col - rim, rows, cols }, focus);
    if (couldAllBeSeen !== this.camera.showsAll) this.session.changed();
  }

  /** @param {number} now */
  #draw(now) {
    const [{ board }, { state, me, you, player }, { maze }] = [this, this.session, this.brush];
    if (board.canvas.width === 1) return; // it is not on the screen
    if (!maze) return board.disc([0, 0], board.canvas.width + board.canvas.height, facts.colours.cream);
    [this.#drawnFor, this.#drawnAt] = [[maze, maze.revision], now];
    const [plot, beat] = [this.showsQuilt ? undefined : this.brush.plot, (now / SECOND) % 1];
    this.#aim(maze, plot);
    board.drawView(maze, (state.building ?? state).settings.scenery, this.camera.view);
    board.drawSurround(maze, facts.colours.cream);
    if (this.mayDraw) drawGrid(board, maze);
    drawFigures(board, maze, furOf(me));
    if (plot) drawOwnPlot(board, maze, plot, furOf(me), beat);
    for (const each of plot ? [] : (state.building?.plots ?? [])) {
      const makers = each.makers.flatMap((seat) => state.seats[seat] ?? []);
      if (makers.length) drawSeam(board, maze, each, `rgb(${furOf(makers[0])})`);
      drawMakers(
        board,
        maze,
        each,
        makers.map(({ name, ready }) => (ready ? `✓ ${name}` : name)),
      );
    }
    if (you.trouble != null) drawTrouble(board, maze.position(you.trouble), beat);
    const cursors = [...player.mirror.cursors].filter(
      ([seat]) => seat !== me.id && (!plot || plot.makers.includes(seat)),
    );
    for (const [id, square] of cursors) {
      const [seat, isNamed] = [state.seats[id], cursors.length <= MOST_NAMES && !(state.building && !plot)];
      if (square !== null && seat && !seat.away) drawCursor(board, maze.position(square), seat, isNamed);
    }
  }
}
