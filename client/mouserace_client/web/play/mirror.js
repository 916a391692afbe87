// What the server has told us about the room.

import { Bits, Maze } from "./maze.js";

const HIDDEN = -1;
const CHAT_LINES = 30;

/** @typedef {{kind: string, square: number, path: number[], at: number, pace: number}} Thing */

/** A JSON merge patch. Parts that do not change stay the same objects. @param {any} old @param {any} patch */
function merged(old, patch) {
  if (patch === null || typeof patch !== "object" || Array.isArray(patch)) return patch;
  const result = { ...old };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = merged(old?.[key], value);
  }
  return result;
}

export class Mirror {
  seat = 0;
  edition = 0;
  /** @type {Wire.State | null} */
  state = null;
  /** @type {Wire.You} */
  you = {
    type: "you",
    may_not: {},
    status: null,
    headline: null,
    cup_headline: null,
    removed: [],
    verdict: null,
    trouble: null,
    hand: "",
    notes: null,
    on_shelf: null,
    duel: null,
  };
  /** In fog, squares not yet known read as wall. @type {Maze | null} */
  maze = null;
  /** In fog, the squares that we have been sent. @type {Bits | null} */
  known = null;
  /** Of each mouse in sight, by seat. @type {Map<number, number>} */
  poses = new Map();
  /** @type {Map<number, Thing>} */
  things = new Map();
  /** By seat, best first. @type {Map<number, number>} */
  places = new Map();
  /** The next squares of the way. @type {number[]} */
  sniffed = [];
  /** With the full hints, the way to what our mouse needs next. @type {number[]} */
  way = [];
  /** Those that we last saw being built. They outlast the building, for its race. @type {Wire.PlotState[]} */
  plots = [];
  /** Where each seat is drawing. @type {Map<number, number | null>} */
  cursors = new Map();
  /** @type {Wire.Said[]} */
  chat = [];
  /** @type {Wire.Browsed | null} */
  browsed = null;
  /** @type {Wire.Downloaded | null} */
  downloaded = null;

  get me() {
    return this.state?.seats[this.seat];
  }

  get racer() {
    return this.state?.race?.racers[this.seat];
  }

  /** @param {Wire.Event} event */
  apply(event) {
    switch (event.type) {
      case "welcome":
        this.seat = event.seat;
        this.way = [];
        this.poses = new Map();
        return;
      case "you":
        this.you = event;
        return;
      case "browsed":
        this.browsed = event;
        return;
      case "downloaded":
        this.downloaded = event;
        return;
      case "way":
        this.way = event.squares;
        return;
      case "state":
        return this.#takeState(event);
      case "changed":
        return this.#takeState(merged(this.state, event.state));
      case "shown":
        if (event.edition !== this.edition) this.#clearMaze();
        this.edition = event.edition;
        this.maze = new Maze(event.maze);
        this.known = event.known ? new Bits(event.known) : null;
        return this.#openHoles();
      case "painted":
      case "revealed":
        return this.#paint(event);
      case "mice":
        this.poses = new Map(event.squares);
        return;
      case "moves":
        for (const [seat, pose] of event.squares) {
          if (pose === HIDDEN) this.poses.delete(seat);
          else this.poses.set(seat, pose);
        }
        return;
      case "things":
        return this.#takeThings(event);
      case "places":
        this.places = new Map(event.places);
        return;
      case "sniffed":
        this.sniffed = event.squares;
        return;
      case "pointed":
        for (const [seat, square] of event.cursors) this.cursors.set(seat, square);
        return;
      case "said":
        if (this.chat.every(({ id }) => id < event.id))
          this.chat = [...this.chat.slice(1 - CHAT_LINES), event];
    }
  }

  /** @param {Wire.State} state */
  #takeState(state) {
    if (state.race?.id !== this.state?.race?.id) this.#clearMaze();
    this.state = state;
    this.plots = state.building?.plots ?? this.plots;
  }

  #clearMaze() {
    this.poses = new Map();
    this.things = new Map();
    this.places = new Map();
    this.sniffed = [];
    this.cursors.clear();
    this.#openHoles();
  }

  /** @param {Wire.Painted | Wire.Revealed} change */
  #paint(change) {
    const maze = this.maze;
    if (!maze) return;
    maze.floor.set(change.floor, true);
    maze.floor.set(change.wall, false);
    const squares = [...change.floor, ...change.wall];
    const markers = change.type === "painted" ? [change.start, ...change.granaries] : [];
    for (const square of [...squares, ...markers]) maze.pieces.delete(square);
    for (const [square, sign] of change.pieces ?? []) maze.pieces.set(square, sign);
    maze.revision++;
    if (change.type === "revealed") this.known?.set(squares, true);
    else Object.assign(maze, { start: change.start, granaries: change.granaries });
  }

  /** @param {Wire.Things} news */
  #takeThings({ put = [], gone = [], afresh }) {
    if (afresh) this.things.clear();
    for (const id of gone) this.things.delete(id);
    for (const [id, kind, square, path = [], at = 0, pace = 0] of put) {
      this.things.set(id, { kind, square, path, at, pace });
    }
    this.#openHoles();
  }

  #openHoles() {
    const holes = new Set(
      [...this.things.values()].filter(({ kind }) => kind === "hole").map(({ square }) => square),
    );
    if (this.maze && holes.size !== this.maze.holes.size) {
      this.maze.holes = holes;
      this.maze.revision++;
    }
  }
}
