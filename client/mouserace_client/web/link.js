// Our seat's websocket. It keeps trying until it is in, and again after a drop or a spell in the background.

import { localTime } from "./play/clock.js";
import { SECOND } from "./play/gait.js";
import { recall, remember } from "./remembered.js";
import { facts } from "./view/facts.js";

const PING_EVERY_MS = 1000;
const FIRST_PINGS = 5;
const RETRY_MS = 500;
const SILENCE = 4.5 * SECOND;
/** Any code but 1000 keeps the seat. */
const STEPPING_OUT = 4000;
/** What a guest has typed or drawn waits out a drop. Other commands would be stale by then. */
const TYPED = ["say", "set_name"];
const DRAWN = ["paint", "place"];
/** Not tapped, but sent by the page itself, which sends them afresh on a new link. */
const AUTOMATIC = ["ping", "loaded", "step", "stand", "point"];

/** @typedef {{room: string, token: string, password: string, room_password: string}} WayIn */

/**
 * @typedef {object} LinkListener
 * @property {(events: Wire.Event[], now: number) => void} received
 * @property {(isStopped: boolean) => void} dropped The link is down, perhaps by the host's wish. It is tried again.
 * @property {(code: string) => void} ended With a refusal's code.
 * @property {() => number} roundTripMs
 */

/** @param {Wire.Event | number[]} item @returns {Wire.Event} */
function speltOut(item) {
  if (!Array.isArray(item)) return item;
  const movers = item.filter((_, index) => index % 2 === 0);
  return { type: "moves", squares: movers.map((seat, index) => [seat, item[2 * index + 1]]) };
}

/** The host may have been updated. This page's files are then gone from the address that they had. */
async function reloadIfOutdated() {
  const answer = await fetch(import.meta.url, { cache: "no-store" }).catch(() => null);
  if (answer?.status === 404) location.reload();
}

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #heardAt = 0;
  #way;
  #isStopped = false;
  /** What was tapped while this socket was opening, as just after waking. @type {Wire.Command[]} */
  #early = [];
  #stop = new AbortController();
  isUp = false;
  /** Typed and drawn commands that the server is not known to have. The answer to a later ping shows that it has. @type {{command: Wire.Command, sent: number}[]} */
  unconfirmed = [];

  /** @param {WayIn} way @param {LinkListener} listener */
  constructor(way, listener) {
    this.#way = way;
    this.listener = listener;
    // A phone freezes a hidden page but may keep its socket open, and the room would wait for us.
    const followVisibility = () => (document.hidden ? this.#hangUp(STEPPING_OUT) : this.#connect());
    document.addEventListener("visibilitychange", followVisibility, { signal: this.#stop.signal });
    followVisibility();
  }

  /** @param {Wire.Command} command */
  send(command) {
    if (this.isUp) this.#socket?.send(JSON.stringify(command));
    if ([...TYPED, ...DRAWN].includes(command.type)) {
      this.unconfirmed.push({ command, sent: localTime() });
      if (this.isUp && TYPED.includes(command.type)) this.#ping(FIRST_PINGS);
    } else if (!this.isUp && !AUTOMATIC.includes(command.type)) {
      this.#early.push(command);
    }
  }

  /** They will not be sent again. @param {(command: Wire.Command) => boolean} isStale */
  forgetDrawn(isStale) {
    this.unconfirmed = this.unconfirmed.filter(
      ({ command }) => !(DRAWN.includes(command.type) && isStale(command)),
    );
  }

  /** Gives up the seat. */
  leave() {
    remember({ ticket: null });
    this.#stop.abort();
    this.#hangUp(1000);
  }

  #connect() {
    this.#hangUp(STEPPING_OUT);
    this.#early = [];
    const url = new URL(`rooms/${encodeURIComponent(this.#way.room)}`, location.href.replace(/^http/, "ws"));
    const socket = (this.#socket = new WebSocket(url, facts.subprotocol));
    socket.onopen = () => {
      const [{ name, machine }, { token, password, room_password }] = [recall(), this.#way];
      const hello = { version: facts.version, name, machine, token, password, room_password };
      socket.send(JSON.stringify({ type: "hello", ...hello }));
    };
    socket.onmessage = ({ data }) => this.#receive([JSON.parse(data)].flat().map(speltOut));
    socket.onclose = () => this.#retry();
    this.#heardAt = localTime();
    this.#ping(0);
  }

  /** @param {Wire.Event[]} events */
  #receive(events) {
    const [first, last] = [events[0], events[events.length - 1]];
    this.#heardAt = localTime();
    if (last.type === "refused" && last.final) return this.#takeRefusal(last.code);
    if (first.type === "welcome") {
      if (this.#way.token) reloadIfOutdated();
      [this.isUp, this.#isStopped] = [true, false];
      // Sent again to a server that has lost the room, its password would lock the new one.
      this.#way = { ...this.#way, room: first.room, token: first.token, room_password: "" };
    }
    for (const event of events) {
      if (event.type === "pong") this.unconfirmed = this.unconfirmed.filter(({ sent }) => sent > event.sent);
    }
    if (events.some(({ type }) => type === "welcome" || type === "pong")) {
      remember({ ticket: { room: this.#way.room, token: this.#way.token, seenAt: Date.now() } });
    }
    this.listener.received(events, this.#heardAt);
    if (first.type === "welcome") for (const { command } of this.unconfirmed.splice(0)) this.send(command);
    for (const command of this.#early.splice(0)) this.send(command);
    if (first.type === "welcome") this.#ping(0);
  }

  /** @param {string} code */
  #takeRefusal(code) {
    if (code.startsWith("update_")) reloadIfOutdated();
    this.#isStopped = code === "shutting_down";
    if (this.#isStopped) return this.#retry(); // the host may be about to start again
    // A seat in another room is still ours, and one that was taken is now the other tab's.
    if (code !== "replaced" && recall().ticket?.room === this.#way.room) remember({ ticket: null });
    this.#stop.abort();
    this.#hangUp(STEPPING_OUT);
    this.listener.ended(code);
  }

  /** @param {number} count */
  #ping(count) {
    clearTimeout(this.#timer);
    if (localTime() - this.#heardAt > SILENCE) return this.#retry();
    this.send({ type: "ping", sent: localTime(), round_trip_ms: this.listener.roundTripMs() });
    this.#timer = setTimeout(() => this.#ping(count + 1), PING_EVERY_MS / (count < FIRST_PINGS ? 5 : 1));
  }

  #retry() {
    this.#hangUp(STEPPING_OUT);
    this.listener.dropped(this.#isStopped);
    this.#timer = setTimeout(() => this.#connect(), RETRY_MS);
  }

  /** @param {number} code */
  #hangUp(code) {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close(code);
    }
    this.#socket = null;
    this.isUp = false;
  }
}
