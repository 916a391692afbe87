// Fingers and keys during a race: a swipe anywhere, the on-screen pad, and arrows or WASD.

import { el, kept } from "../view/dom.js";

/** How far a finger goes, in points, before it is a swipe. */
const SWIPE = 16;
/** By position, as the window has them. @type {Record<string, number>} */
const KEYS = { ArrowUp: 0, ArrowRight: 1, ArrowDown: 2, ArrowLeft: 3, KeyW: 0, KeyD: 1, KeyS: 2, KeyA: 3 };

/** @param {number} across @param {number} down */
const directionOf = (across, down) =>
  Math.abs(across) > Math.abs(down) ? (across > 0 ? 1 : 3) : down > 0 ? 2 : 0;

/**
 * @typedef {object} ControlsListener
 * @property {(direction: number) => void} swipe
 * @property {(direction: number, isHeld: boolean) => void} hold
 * @property {() => void} useTrick
 */

export class Controls {
  pad = kept(".pad", ...["▲", "▶\ufe0e", "▼", "◀\ufe0e"].map((arrow) => el("", arrow)));
  /** The directions that are down. @type {Set<number>} */
  held = new Set();
  /** Where each finger last turned, and which way. @type {Map<number, {x: number, y: number, direction?: number}>} */
  #fingers = new Map();

  /** @param {HTMLElement} area @param {ControlsListener} listener @param {AbortSignal} signal */
  constructor(area, listener, signal) {
    this.listener = listener;
    area.onpointerdown = (event) =>
      this.#fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    area.onpointermove = (event) => this.#drag(event);
    area.onpointerup = area.onpointercancel = (event) => this.#fingers.delete(event.pointerId);
    area.oncontextmenu = (event) => event.preventDefault();
    // Safari on a phone ignores some of what the style sheet says about zooming and bouncing.
    area.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    this.pad.onpointerdown = this.pad.onpointermove = (event) => this.#pressPad(event);
    this.pad.onpointerup = this.pad.onpointercancel = this.pad.onpointerleave = () => this.#holdOnly(null);
    addEventListener("keydown", (event) => this.#takeKey(event, true), { signal });
    addEventListener("keyup", (event) => this.#takeKey(event, false), { signal });
    addEventListener("blur", () => this.#holdOnly(null), { signal });
  }

  /** A finger that turns without lifting swipes again. @param {PointerEvent} event */
  #drag({ pointerId, clientX: x, clientY: y }) {
    const finger = this.#fingers.get(pointerId);
    if (!finger || Math.hypot(x - finger.x, y - finger.y) < SWIPE) return;
    const [across, down] = [x - finger.x, y - finger.y];
    const direction = directionOf(across, down);
    // A thumb swipes in an arc, which must not pass for a second swipe.
    const isClear =
      finger.direction === undefined || Math.abs(Math.abs(across) - Math.abs(down)) > SWIPE * 0.6;
    this.#fingers.set(pointerId, { x, y, direction: isClear ? direction : finger.direction });
    if (isClear && direction !== finger.direction) this.listener.swipe(direction);
  }

  /** A thumb can roll from one arrow to the next. @param {PointerEvent} event */
  #pressPad(event) {
    event.stopPropagation();
    if (!event.buttons) return;
    const { x, y, width, height } = this.pad.getBoundingClientRect();
    const [across, down] = [event.clientX - x - width / 2, event.clientY - y - height / 2];
    this.#holdOnly(Math.hypot(across, down) < width / 10 ? null : directionOf(across, down));
  }

  /** @param {KeyboardEvent} event @param {boolean} isDown */
  #takeKey(event, isDown) {
    if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey) return;
    if (event.code in KEYS) this.#hold(KEYS[event.code], isDown);
    else if (event.code !== "Space") return;
    else if (isDown && !event.repeat) this.listener.useTrick();
    event.preventDefault();
  }

  /** @param {number | null} direction */
  #holdOnly(direction) {
    if (direction !== null) this.#hold(direction, true);
    for (const other of [...this.held]) if (other !== direction) this.#hold(other, false);
  }

  /** @param {number} direction @param {boolean} isHeld */
  #hold(direction, isHeld) {
    if (this.held.has(direction) === isHeld) return;
    if (isHeld) this.held.add(direction);
    else this.held.delete(direction);
    this.pad.children[direction].classList.toggle("on", isHeld);
    this.listener.hold(direction, isHeld);
  }
}
