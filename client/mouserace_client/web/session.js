// One stay in one room.

import { Link } from "./link.js";
import { Player } from "./play/player.js";
import { recall } from "./remembered.js";

/** Events that change nothing but what a race draws. */
const DRAWN_ONLY = ["moves", "things", "revealed", "pong", "pointed", "way", "happened"];

/**
 * @typedef {object} SessionListener
 * @property {(isNews: boolean) => void} changed `isNews` is false if only mice and things have moved.
 * @property {(code: string) => void} refused
 * @property {(what: Wire.Happened["what"]) => void} happened To our own mouse.
 * @property {(room: string) => void} entered At first, and after each drop.
 * @property {(isStopped: boolean) => void} dropped
 * @property {(name: string) => void} renamed By the host, or by a classroom's rules.
 * @property {(code: string) => void} ended The code is empty if the guest chose to leave.
 */

export class Session {
  /** @param {Wire.Command} command */
  send = (command) => this.#link.send(command);
  player = new Player(this.send);
  drafts = { chat: { text: "" }, name: { text: recall().name } };
  /** The editor is open. */
  isDrawing = false;
  /** A race began while it was open, so the results lead back to it. */
  wasDrawing = false;
  /** My mazes is open. */
  isBrowsing = false;
  #link;
  #listener;
  /** @type {number | undefined} */
  #leftResultsOf;
  #name = recall().name;

  /** @param {import("./link.js").WayIn} way @param {SessionListener} listener */
  constructor(way, listener) {
    this.#listener = listener;
    this.#link = new Link(way, {
      received: (events, now) => this.#receive(events, now),
      dropped: (isStopped) => listener.dropped(isStopped),
      ended: (code) => listener.ended(code),
      roundTripMs: () => this.player.clock.roundTripMs,
    });
  }

  /** Screens are shown only once the first message has brought these. */
  get state() {
    return /** @type {Wire.State} */ (this.player.mirror.state);
  }

  get me() {
    return this.state.seats[this.player.mirror.seat];
  }

  get isUp() {
    return this.#link.isUp;
  }

  /** Our chat that is waiting for the link. */
  get unsaid() {
    const waiting = this.isUp ? [] : this.#link.unconfirmed;
    return waiting.flatMap(({ command }) => (command.type === "say" ? [command.text] : []));
  }

  /** Whether the server may yet lack a stroke that was sent. @param {Wire.Command} stroke */
  isOnItsWay(stroke) {
    return this.#link.unconfirmed.some(({ command }) => command === stroke);
  }

  /** @param {(command: Wire.Command) => boolean} isStale */
  forgetDrawn(isStale) {
    this.#link.forgetDrawn(isStale);
  }

  /** @returns {Wire.Said | undefined} */
  get lastSaid() {
    return this.player.mirror.chat.slice(-1)[0];
  }

  get you() {
    return this.player.mirror.you;
  }

  /** @param {Wire.Permission} permission */
  may(permission) {
    return !(permission in this.you.may_not);
  }

  get isRacing() {
    return !["lobby", "building", "results"].includes(this.state.phase);
  }

  /** Null once the guest has gone on to the lobby. */
  get resultsToShow() {
    return this.state.race?.id === this.#leftResultsOf ? null : (this.state.results ?? null);
  }

  leaveResults() {
    this.#leftResultsOf = this.state.race?.id;
    this.wasDrawing = false;
    if (this.may("run_the_race")) this.send({ type: "to_lobby" });
    this.changed();
  }

  /** @param {boolean} isOpen */
  showEditor(isOpen) {
    this.isDrawing = isOpen;
    if (isOpen) this.send({ type: "show_maze" });
    if (this.resultsToShow) this.leaveResults();
    else this.changed();
  }

  /** @param {boolean} isOpen */
  showShelf(isOpen) {
    this.isBrowsing = isOpen;
    this.changed();
  }

  changed() {
    this.#listener.changed(true);
  }

  leave() {
    this.#link.leave();
    this.#listener.ended("");
  }

  /** @param {Wire.Event[]} events @param {number} now */
  #receive(events, now) {
    const before = this.player.mirror.state;
    for (const event of events) {
      this.player.receive(event, now);
      if (event.type === "welcome") {
        this.#listener.entered(event.room);
        this.send({ type: "set_look", fur: recall().fur, hat: recall().hat });
      } else if (event.type === "happened" && event.seat === this.player.mirror.seat) {
        this.#listener.happened(event.what);
      } else if (event.type === "refused" && event.command !== "step") {
        // A refused step is answered by its correction, and a stroke that came too late by the race.
        if (event.command !== "paint" || event.code !== "wrong_phase") this.#listener.refused(event.code);
      }
    }
    if (!this.state) return;
    this.#followDrawing(before);
    if (this.isDrawing && events[0].type === "welcome") this.send({ type: "show_maze" });
    if (this.isRacing || this.state.building) this.isBrowsing = false;
    if (this.me.name !== this.#name) {
      this.#name = this.drafts.name.text = this.me.name;
      if (this.me.naming !== "any") this.#listener.renamed(this.me.name);
    }
    if (this.state.phase !== "results") this.#leftResultsOf = undefined;
    this.#listener.changed(events.some(({ type }) => !DRAWN_ONLY.includes(type)));
  }

  /** A round ends the drawing, even one that came and went while we slept. @param {Wire.State | null} before */
  #followDrawing(before) {
    const { race, building } = this.state;
    const hasRaced = Boolean(race) && race?.id !== before?.race?.id;
    if (hasRaced || building?.ends_at !== before?.building?.ends_at) this.forgetDrawn(() => true);
    if (hasRaced && this.isDrawing) [this.isDrawing, this.wasDrawing] = [false, true];
    if (building || !this.may("open_the_editor")) this.isDrawing = this.wasDrawing = false;
  }
}
