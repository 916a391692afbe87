// What this browser remembers about its guest. A browser that allows no storage remembers until a reload.

const KEY = "mouserace";

const usual = {
  // `crypto.randomUUID` needs https.
  machine: [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join(""),
  name: "",
  fur: 0,
  /** @type {Wire.SeatState["hat"]} */
  hat: "",
  language: "",
  isMuted: false,
  hasPad: false,
  /** The seat to go back to. A password is never stored. @type {{room: string, token: string, seenAt: number} | null} */
  ticket: null,
};

/** @returns {typeof usual} */
export function recall() {
  try {
    return Object.assign(usual, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    return usual;
  }
}

/** Other fields keep what is stored, which another tab may have changed. @param {Partial<typeof usual>} changes */
export function remember(changes) {
  const all = Object.assign(recall(), changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(all));
  } catch {
    // It is still in `usual`.
  }
}
