// A race as it is drawn: the mice, which glide toward the mirror, and the things around them.

import { localTime } from "../play/clock.js";
import { SECOND, isHome, paceAt } from "../play/gait.js";
import { keysOf, slideOf, squareOf } from "../play/maze.js";
import { Board } from "./board.js";
import { facts } from "./facts.js";
import { Glide } from "./glide.js";
import { Night } from "./night.js";
import { furOf, markOf } from "./sprites.js";
import { Stirs } from "./stirs.js";

/** @typedef {import("../play/maze.js").Maze} Maze */
/** @typedef {import("../play/mirror.js").Thing} Thing */

/** A crowd on one square shows this many, and a count of the rest. */
const FEW = 3;
const MOST_NAMES = 6;
const MOST_SCENTED = 128;
const LONGEST_FRAME_S = 0.1;

/** One for each race. */
export class Scene {
  board = new Board(() => {});
  stirs = new Stirs();
  /** What each glide was last sent toward. @type {Map<number, number>} */
  #poses = new Map();
  /** @type {Map<number, Glide>} */
  #glides = new Map();
  /** @type {Night | null} */
  #night = null;
  #drawnAt = 0;
  /** It comes later, and only for a dare. @type {typeof import("../shelf/index.js").drawGhost | undefined} */
  drawGhost;

  /** @param {import("../play/player.js").Player} player */
  constructor(player) {
    this.player = player;
  }

  /** After each message and each step of our own, so that no square is skipped. */
  follow() {
    const { maze, poses, state, seat: own } = this.player.mirror;
    if (!maze) return;
    for (const seat of this.#glides.keys()) if (!poses.has(seat)) this.#glides.delete(seat);
    for (const [seat, confirmed] of poses) {
      const pose = seat === own ? (this.player.pose ?? confirmed) : confirmed;
      const [square, before, glide] = [squareOf(pose), this.#poses.get(seat) ?? pose, this.#glides.get(seat)];
      this.#poses.set(seat, pose);
      if (!glide) this.#glides.set(seat, new Glide(maze.position(square)));
      if (!glide || square === squareOf(before)) continue;
      if (seat === own) this.stirs.arrive(maze, before, pose);
      const mouth = maze.twin(square);
      const racer = state?.race?.racers[seat];
      const isPutBack = this.player.raceTime(localTime()) < (racer?.gait.void_until ?? 0);
      const ifFar = maze.pieces.size ? "if far" : "never";
      if (mouth !== square) glide.headFor(maze.position(mouth), ifFar);
      glide.headFor(maze.position(square), mouth !== square || isPutBack ? "always" : ifFar);
    }
  }

  /** Returns the colour around the maze. @param {Maze} maze @param {Wire.RaceState} race @param {number} now */
  draw(maze, race, now) {
    const {
      board,
      player: { mirror },
    } = this;
    const time = this.player.raceTime(now);
    const seconds = Math.min(LONGEST_FRAME_S, (now - this.#drawnAt) / SECOND);
    this.#drawnAt = now;
    for (const [seat, glide] of this.#glides)
      glide.advance(seconds, SECOND / paceAt(race.racers[seat].gait, time));
    const own = mirror.racer?.outcome === "racing" ? this.#glides.get(mirror.seat) : undefined;
    const leader = [...mirror.places.keys()].find((seat) => race.racers[seat].outcome === "racing");
    const followed = own ?? this.#glides.get(leader ?? mirror.seat);
    const keys = keysOf(this.player.pose ?? 0);
    board.drawGround(
      maze,
      race.settings.scenery,
      followed ? [followed.row, followed.col] : maze.position(maze.start),
      keys,
    );
    if (mirror.known) {
      this.#night ??= new Night(time > 0 ? mirror.known.copy() : null);
      this.#night.lantern = own?.footing ?? null;
      this.#night.draw(board.context, maze, mirror.known, board.view);
    }
    const backdrop = mirror.known ? facts.colours.dusk : facts.sceneries[race.settings.scenery].backdrop;
    board.drawSurround(maze, backdrop);
    board.drawGranaries(maze);
    const isSeen = (/** @type {number} */ square) => this.#night?.isRemembered(square) ?? true;
    board.drawKeys(maze, isSeen, keys, Math.abs(Math.sin((4 * now) / SECOND)) / 7);
    for (const square of this.#scent(maze))
      board.put("scent", board.point(maze.position(square)), board.figureSize * 0.42);
    const things = [...mirror.things.values()];
    for (const thing of things) this.#drawThing(maze, thing);
    this.stirs.stand(maze, own?.isStill ? this.player.pose : null);
    this.stirs.draw(board, maze, now);
    if (mirror.state?.dare)
      this.drawGhost?.(board, maze, mirror.state.dare, time, (...at) => this.#night?.isLit(...at) ?? true);
    this.#drawMice(maze, race, time);
    for (const thing of things) if (thing.kind in facts.bodies) this.#drawWalker(maze, thing, time);
    if (own) this.stirs.drawWants(board, maze, own.row);
    if (own && !board.showsAll) this.#pointTheWay(maze, own, things);
    return backdrop;
  }

  /** What is left of a sniff, and of the full hint's way. @param {Maze} maze */
  #scent(maze) {
    const { mirror, pose } = this.player;
    const ahead = (/** @type {number[]} */ way) => (pose === null ? way : maze.restOf(way, pose));
    mirror.sniffed = ahead(mirror.sniffed);
    return [...mirror.sniffed, ...ahead(mirror.way).slice(0, MOST_SCENTED)];
  }

  /** @param {Maze} maze @param {Thing} thing */
  #drawThing(maze, { kind, square }) {
    const [{ board }, art, [row, col]] = [this, facts.things[kind], maze.position(square)];
    const isSeen =
      !this.#night || (art?.is_remembered ? this.#night.isRemembered(square) : this.#night.isLit(row, col));
    if (!art || !isSeen) return;
    if (art.glows) board.disc(board.point([row, col]), board.figureSize * 0.52, `${facts.colours.white}c0`);
    board.put(kind, board.point([row, col]), (board.figureSize / 1.5) * art.size);
  }

  /** It walks the squares that it has announced. @param {Maze} maze @param {Thing} thing @param {number} time */
  #drawWalker(maze, { kind, square, path, at, pace }, time) {
    const { board } = this;
    const walked = Math.max(0, Math.min(path.length, (time - at) / (pace || 1)));
    const leg = Math.min(Math.floor(walked), Math.max(0, path.length - 1));
    const [[fromRow, fromCol], [toRow, toCol]] = [leg, leg + 1].map((n) =>
      maze.position([square, ...path][n] ?? square),
    );
    const position = [
      fromRow + (toRow - fromRow) * (walked - leg),
      fromCol + (toCol - fromCol) * (walked - leg),
    ];
    if (this.#night?.isLit(position[0], position[1]) === false) return;
    for (const next of path.slice(leg + 1))
      board.disc(board.point(maze.position(next)), board.figureSize / 11, `${facts.colours.barn}90`);
    const angle = Math.atan2(toCol - fromCol, fromRow - toRow);
    board.put(
      `${kind} ${Math.floor(walked * 2) % 2}`,
      board.point(position),
      board.figureSize * facts.bodies[kind].size,
      facts.bodies[kind].fur,
      angle,
    );
  }

  /** Ours goes on top. @param {Maze} maze @param {Wire.RaceState} race @param {number} time */
  #drawMice(maze, race, time) {
    const {
      board,
      player: { mirror },
    } = this;
    /** @type {Map<number, {racer: Wire.RacerState, glide: Glide}[]>} */
    const crowds = new Map();
    for (const [seat, glide] of this.#glides) {
      const [racer, square] = [race.racers[seat], Math.round(glide.row) * maze.cols + Math.round(glide.col)];
      const isSeen =
        board.isInView(board.point([glide.row, glide.col])) &&
        this.#night?.isLit(glide.row, glide.col) !== false;
      if (seat !== mirror.seat && isSeen && !isHome(racer.gait, maze, square)) {
        crowds.set(square, [...(crowds.get(square) ?? []), { racer, glide }]);
      }
    }
    const own = this.#glides.get(mirror.seat);
    for (const crowd of crowds.values()) {
      const { row, col } = crowd[0].glide;
      const [x, y] = board.point([row, col]);
      // A name beside our own mouse would pass for ours.
      const isApart = !own || Math.hypot(own.row - row, own.col - col) > 1.5;
      crowd.slice(0, FEW).forEach(({ racer, glide }, place) => this.#drawMouse(racer, glide, time, place));
      if (crowd.length > FEW) board.tag([x + board.figureSize, y], `+${crowd.length - FEW}`);
      else if (isApart && crowds.size <= MOST_NAMES)
        board.tag([x, y + board.figureSize * 0.75], crowd[0].racer.entrant.name);
    }
    if (own && mirror.racer) this.#drawMouse(mirror.racer, own, time, 0);
  }

  /** @param {Wire.RacerState} racer @param {Glide} glide @param {number} time @param {number} place In its crowd. */
  #drawMouse(racer, glide, time, place) {
    const [
      { board },
      {
        entrant,
        role: { kind = "mouse", carries = "" },
      },
      { colours, teams },
    ] = [this, racer, facts];
    const isOwn = entrant.seat === this.player.mirror.seat;
    const size = board.figureSize * (isOwn ? 1.15 : 1);
    const [x, y] = board.point([glide.row - glide.height, glide.col]).map(
      (pixel, axis) =>
        pixel +
        [
          [0, 0.3, -0.3],
          [0, -0.25, -0.25],
        ][axis][place] *
          size,
    );
    /** @param {number} share Of its length. */
    const along = (share) => [
      x + Math.sin(glide.angle) * size * share,
      y - Math.cos(glide.angle) * size * share,
    ];
    const isFaint = (time > 0 && time < racer.safe_until) || !["racing", "finished"].includes(racer.outcome);
    if (isOwn) {
      if (time < 0) board.disc([x, y], size * (0.7 + ((-time / SECOND) % 1)), colours.barn, size / 10);
      board.disc([x, y], size * 0.46, `${colours.white}b0`);
      board.disc([x, y], size * 0.46, colours.ink, size / 7);
      board.disc([x, y], size * 0.46, teams[entrant.team ?? 0] ?? colours.wheat, size / 12);
    } else if (entrant.team) {
      board.disc([x, y], size * 0.4, `${teams[entrant.team]}c0`);
    }
    board.context.globalAlpha = isFaint ? 0.55 : 1;
    // On ice its feet keep still, and it skids from side to side.
    const isSliding = slideOf(this.#poses.get(entrant.seat) ?? 0) !== null;
    const stride = isSliding ? 0 : Math.floor(glide.travelled * 3) % 2;
    const angle = glide.angle + (isSliding ? Math.sin(glide.travelled * 3) / 2 : 0);
    board.put(
      `${kind} ${stride}`,
      [x, y],
      size * facts.bodies[kind].size,
      furOf(entrant),
      angle,
      1 + glide.height / 2,
    );
    board.context.globalAlpha = 1;
    for (
      let load = 0;
      facts.things[carries]?.shows_when_carried && load < Math.min(4, racer.carrying);
      load++
    ) {
      board.put(carries, along(-0.02 - 0.13 * load), size * 0.4);
    }
    if (entrant.hat)
      board.put(`hat ${entrant.hat}`, [along(0.17)[0], along(0.17)[1] - size * 0.16], size * 0.5);
    if (!isOwn) board.put(markOf(entrant), [x + size * 0.34, y - size * 0.34], size * 0.42);
    if (racer.effect && time < racer.effect_ends) this.#drawEffect(racer.effect, [x, y], size, time);
  }

  /** @param {string} effect @param {number[]} spot @param {number} size @param {number} time */
  #drawEffect(effect, [x, y], size, time) {
    if (!facts.circling.includes(effect))
      return this.board.put(effect, [x - size * 0.4, y - size * 0.4], size * 0.55);
    for (const number of [0, 1, 2]) {
      const turn = (number / 3 + time / SECOND) * 2 * Math.PI;
      const spot = [x + size * 0.4 * Math.cos(turn), y - size * (0.45 - 0.14 * Math.sin(turn))];
      this.board.put(effect, spot, size * 0.36);
    }
  }

  /** At the edge, toward the nearest thing that we need. @param {Maze} maze @param {Glide} own @param {Thing[]} things */
  #pointTheWay(maze, own, things) {
    const { board } = this;
    const seeks = this.player.mirror.racer?.seeks;
    const sought = things.filter(({ kind }) => kind === seeks).map(({ square }) => maze.position(square));
    if (!sought.length && seeks !== "granary") return;
    const gap = (/** @type {number[]} */ [row, col]) => Math.abs(row - own.row) + Math.abs(col - own.col);
    const [nearest] = (sought.length ? sought : maze.granaries.map((square) => maze.position(square))).sort(
      (one, other) => gap(one) - gap(other),
    );
    const [[x, y], { width, height }, size] = [board.point(nearest), board.view, board.figureSize];
    if (board.isInView([x, y], 0)) return;
    const [across, down] = [x - width / 2, y - height / 2];
    const share = Math.min(
      (width / 2 - size * 1.2) / Math.abs(across),
      (height / 2 - size * 1.2) / Math.abs(down),
    );
    const [spot, angle] = [
      [width / 2 + across * share, height / 2 + down * share],
      Math.atan2(across, -down),
    ];
    board.put(
      "arrow",
      [spot[0] + size * 0.8 * Math.sin(angle), spot[1] - size * 0.8 * Math.cos(angle)],
      size * 0.65,
      undefined,
      angle,
    );
    board.disc(spot, size * 0.55, facts.colours.paper);
    board.put(sought.length && seeks ? seeks : "barn", spot, size * 0.8);
  }
}
