// One stay in one room.

import { Link } from "./link.js";
import { Player } from "./play/player.js";
import { recall } from "./remembered.js";

/** Events that change nothing but what a race draws. */
const DRAWN_ONLY = ["moves", "things", "revealed", "pong", "pointed"];

/**
 * @typedef {object} SessionListener
 * @property {(isNews: boolean) => void} changed `isNews` is false if only mice and things have moved.
 * @property {(code: string) => void} refused
 * @property {(link: "up" | "down" | "stopped") => void} linked
 * @property {(name: string) => void} renamed By the host, or by a classroom's rules.
 * @property {(code: string) => void} ended The code is empty if the guest chose to leave.
 */

export class Session {
  /** @param {Wire.Command} command */
  send = (command) => this.#link.send(command);
  player = new Player(this.send);
  #link;
  #listener;
  /** @type {number | undefined} */
  #leftResultsOf;
  #name = recall().name;

  /** @param {{room: string, token: string, password: string}} ticket @param {SessionListener} listener */
  constructor(ticket, listener) {
    this.#listener = listener;
    this.#link = new Link(ticket, {
      received: (events, now) => this.#receive(events, now),
      dropped: (isStopped) => listener.linked(isStopped ? "stopped" : "down"),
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

  get leads() {
    return this.state.owner === this.me.id && !this.state.classroom;
  }

  get isRacing() {
    return !["lobby", "results"].includes(this.state.phase);
  }

  /** Null once the guest has gone on to the lobby. */
  get resultsToShow() {
    return this.state.race?.id === this.#leftResultsOf ? null : (this.state.results ?? null);
  }

  leaveResults() {
    this.#leftResultsOf = this.state.race?.id;
    if (this.state.owner === this.me.id) this.send({ type: "to_lobby" });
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
    for (const event of events) {
      this.player.receive(event, now);
      if (event.type === "welcome") {
        this.#listener.linked("up");
        this.send({ type: "set_look", fur: recall().fur, hat: recall().hat });
      } else if (event.type === "refused" && event.command !== "step") {
        this.#listener.refused(event.code); // a refused step is answered by its correction
      }
    }
    if (!this.state) return;
    if (this.me.name !== this.#name && this.me.naming !== "any") this.#listener.renamed(this.me.name);
    this.#name = this.me.name;
    if (this.state.phase !== "results") this.#leftResultsOf = undefined;
    this.#listener.changed(events.some(({ type }) => !DRAWN_ONLY.includes(type)));
  }
}
