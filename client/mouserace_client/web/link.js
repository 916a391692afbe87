// Our seat's websocket. After a drop, or a spell in the background, it comes back by itself.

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

/**
 * @typedef {object} LinkListener
 * @property {(events: Wire.Event[], now: number) => void} received
 * @property {(isStopped: boolean) => void} dropped The link is down, perhaps by the host's wish. It is tried again.
 * @property {(code: string) => void} ended With a refusal's code, or "unreachable".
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
  #isIn = false;
  #wasIn;
  #isStopped = false;
  #stop = new AbortController();

  /** @param {{room: string, token: string, password: string}} ticket @param {LinkListener} listener */
  constructor(ticket, listener) {
    this.ticket = ticket;
    this.listener = listener;
    this.#wasIn = ticket.token !== "";
    // A phone freezes a hidden page but may keep its socket open, and the room would wait for us.
    const followVisibility = () => (document.hidden ? this.#hangUp(STEPPING_OUT) : this.#connect());
    document.addEventListener("visibilitychange", followVisibility, { signal: this.#stop.signal });
    followVisibility();
  }

  /** Lost if the link is down. @param {Wire.Command} command */
  send(command) {
    if (this.#isIn) this.#socket?.send(JSON.stringify(command));
  }

  /** Gives up the seat. */
  leave() {
    remember({ ticket: null });
    this.#stop.abort();
    this.#hangUp(1000);
  }

  #connect() {
    this.#hangUp(STEPPING_OUT);
    const url = new URL(
      `rooms/${encodeURIComponent(this.ticket.room)}`,
      location.href.replace(/^http/, "ws"),
    );
    const socket = (this.#socket = new WebSocket(url, facts.subprotocol));
    socket.onopen = () => {
      const [{ name, machine }, { token, password }] = [recall(), this.ticket];
      const hello = { version: facts.version, name, machine, token, password, room_password: password };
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
      if (this.#wasIn) reloadIfOutdated();
      this.#isIn = this.#wasIn = true;
      this.#isStopped = false;
      this.ticket = { ...this.ticket, room: first.room, token: first.token };
    }
    if (events.some(({ type }) => type === "welcome" || type === "pong")) {
      remember({ ticket: { ...this.ticket, seenAt: Date.now() } });
    }
    this.listener.received(events, this.#heardAt);
    if (first.type === "welcome") this.#ping(0);
  }

  /** @param {string} code */
  #takeRefusal(code) {
    if (code.startsWith("update_")) reloadIfOutdated();
    this.#isStopped = code === "shutting_down";
    if (this.#isStopped && this.#wasIn) return this.#retry(); // the host may be about to start again
    if (code !== "replaced") remember({ ticket: null }); // or it is now the other tab's
    this.#end(code);
  }

  /** @param {number} count */
  #ping(count) {
    clearTimeout(this.#timer);
    if (localTime() - this.#heardAt > SILENCE) return this.#retry();
    this.send({ type: "ping", sent: localTime(), round_trip_ms: this.listener.roundTripMs() });
    this.#timer = setTimeout(() => this.#ping(count + 1), PING_EVERY_MS / (count < FIRST_PINGS ? 5 : 1));
  }

  #retry() {
    if (!this.#wasIn) return this.#end("unreachable");
    this.#hangUp(STEPPING_OUT);
    this.listener.dropped(this.#isStopped);
    this.#timer = setTimeout(() => this.#connect(), RETRY_MS);
  }

  /** @param {string} code */
  #end(code) {
    this.#stop.abort();
    this.#hangUp(STEPPING_OUT);
    this.listener.ended(code);
  }

  /** @param {number} code */
  #hangUp(code) {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close(code);
    }
    this.#socket = null;
    this.#isIn = false;
  }
}
