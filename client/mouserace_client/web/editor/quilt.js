// After Patchwork: the quilt, who made each plot, and how much time the others lost in it.

import { SECOND } from "../play/gait.js";
import { Board } from "../view/board.js";
import { button, el } from "../view/dom.js";
import { facts, words } from "../view/facts.js";
import { line } from "../view/lines.js";
import { density, furOf } from "../view/sprites.js";
import { _, counted } from "../view/wording.js";
import { boxOf, drawFigures, drawMakers, drawSeam } from "./marks.js";
import { copyOf } from "./strokes.js";

/** @param {number} time */
const lostWords = (time) => _("{seconds} s", { seconds: `+${(time / SECOND).toFixed(1)}` });

export class QuiltCard {
  #board = new Board(() => this.#draw());

  /** @param {import("../session.js").Session} session @param {Wire.Results} results */
  constructor(session, { plots, rows }) {
    const { maze } = session.player.mirror;
    this.session = session;
    /** As it was raced, though somebody may draw on it or replace it. */
    this.maze =
      maze && plots.every(({ corner, side }) => corner + side * maze.cols < maze.rows * maze.cols)
        ? copyOf(maze)
        : null;
    this.plots = plots.map((plot, index) => ({
      ...plot,
      makers: rows.map(({ entrant }) => entrant).filter((entrant) => entrant.plot === index + 1),
    }));
    this.#board.canvas.className = "quilt";
    this.#board.canvas.style.aspectRatio = `${maze?.cols} / ${maze?.rows}`;
  }

  describe() {
    const { session } = this;
    const mayRepeat = session.may("lead") && !session.state.cup.is_under_way && !session.state.settings.party;
    const lines = [...this.plots]
      .sort((one, other) => other.lost - one.lost)
      .flatMap(({ makers, lost, points }) => {
        const [player, notes] = [makers[0], [counted(words.points, points)]];
        const name = makers.map((each) => each.name).join(", ");
        const isOwn = makers.some(({ seat }) => seat === session.me.id);
        return player
          ? [line({ player: { ...player, name }, isOwn, notes, end: [el(".figure", lostWords(lost))] })]
          : [];
      });
    return el(
      ".plots.column",
      el("h2", _("Time lost in each plot")),
      this.maze && this.#board.canvas,
      el(".lines", ...lines),
      mayRepeat && button("", () => session.send({ type: "start", maze: "same" }), _("Same maze")),
    );
  }

  #draw() {
    const [board, { maze, plots }, { state, me }] = [this.#board, this, this.session];
    if (!maze) return;
    board.drawGround(maze, (state.race ?? state).settings.scenery, null);
    board.drawSurround(maze, facts.colours.cream);
    drawFigures(board, maze, furOf(me));
    const most = Math.max(1, ...plots.map(({ lost }) => lost));
    for (const plot of plots) {
      const [{ context }, [x, y, side], { colours }] = [board, boxOf(board, maze, plot), facts];
      Object.assign(context, { fillStyle: colours.barn, globalAlpha: (0.45 * plot.lost) / most });
      context.fillRect(x, y, side, side);
      context.globalAlpha = 1;
      if (plot.makers.length) drawSeam(board, maze, plot, `rgb(${furOf(plot.makers[0])})`);
      context.font = `${Math.min(22 * density(), side / 4)}px Display, system-ui, sans-serif`;
      Object.assign(context, {
        textAlign: "center",
        textBaseline: "middle",
        lineJoin: "round",
        lineWidth: 5 * density(),
      });
      Object.assign(context, {
        strokeStyle: colours.white,
        fillStyle: plot.lost === most ? colours.barn : colours.ink,
      });
      context.strokeText(lostWords(plot.lost), x + side / 2, y + side / 2, side);
      context.fillText(lostWords(plot.lost), x + side / 2, y + side / 2, side);
    }
    for (const plot of plots)
      drawMakers(
        board,
        maze,
        plot,
        plot.makers.map(({ name }) => name),
      );
  }
}
