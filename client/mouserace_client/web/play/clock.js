// This phone's time, and the server's as well as pings can tell it, as in play/server_clock.py.

import { MAX_AHEAD, MILLISECOND } from "./gait.js";

const RECENT_PINGS = 10;
const SAFE_ERROR = MAX_AHEAD - 10 * MILLISECOND;

export const localTime = () => Math.floor(performance.now() * MILLISECOND);

/** Add `offset` to the local time to get the server's. */
export class ServerClock {
  /** @type {[trip: number, offset: number][]} */
  #pings = [];
  offset = 0;
  roundTripMs = 0;

  /** @param {number} serverTime @param {number} received */
  restart(serverTime, received) {
    this.#pings = [];
    this.offset = serverTime - received;
    this.roundTripMs = 0;
  }

  /** @param {number} sent @param {number} serverTime @param {number} received */
  measure(sent, serverTime, received) {
    this.#pings = this.#pings.slice(1 - RECENT_PINGS);
    this.#pings.push([received - sent, serverTime - Math.floor((sent + received) / 2)]);
    const [trip, offset] = [...this.#pings].sort((one, other) => one[0] - other[0] || one[1] - other[1])[0];
    this.offset = offset - Math.max(0, Math.floor(trip / 2) - SAFE_ERROR);
    const latest = this.#pings
      .slice(-3)
      .map(([each]) => each)
      .sort((one, other) => one - other);
    this.roundTripMs = Math.min(
      60_000,
      Math.max(0, Math.floor(latest[(latest.length - 1) >> 1] / MILLISECOND)),
    );
  }
}
