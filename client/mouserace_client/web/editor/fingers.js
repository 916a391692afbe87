// One finger draws, and two move and zoom. A mouse draws, moves with its other buttons and zooms with its wheel.

import { density } from "../view/sprites.js";

/**
 * Points are the canvas's pixels.
 * @typedef {object} FingerListener
 * @property {(point: number[]) => void} press
 * @property {(point: number[]) => void} drag
 * @property {(isStray: boolean) => void} lift It is stray if the finger was only the first of two.
 * @property {(from: number[], to: number[], zoom: number) => void} move
 */

/** In points. A finger that has gone farther than this was drawing, whatever lands next. */
const STRAY_REACH = 40;
const WHEEL_TO_DOUBLE = 300;

/** @param {number[]} one @param {number[]} other */
const gap = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @param {number[][]} points */
const middle = (points) => [0, 1].map((axis) => (points[0][axis] + points[points.length - 1][axis]) / 2);

/** @param {HTMLCanvasElement} canvas @param {FingerListener} listener */
export function followFingers(canvas, listener) {
  /** @type {Map<number, number[]>} */
  const fingers = new Map();
  /** @type {{from: number[], reach: number} | null} */
  let stroke = null;

  /** @param {MouseEvent} event */
  function pointOf({ clientX, clientY }) {
    const { left, top } = canvas.getBoundingClientRect();
    return [(clientX - left) * density(), (clientY - top) * density()];
  }

  /** @param {boolean} isCutShort */
  function endStroke(isCutShort) {
    if (stroke) listener.lift(isCutShort && stroke.reach < STRAY_REACH * density());
    stroke = null;
  }

  canvas.onpointerdown = (event) => {
    if (event.isPrimary) fingers.clear(); // in case a finger's end was never heard of
    endStroke(!event.isPrimary);
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
    if (fingers.size > 1 || event.button !== 0) return;
    stroke = { from: pointOf(event), reach: 0 };
    listener.press(stroke.from);
  };
  canvas.onpointermove = (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = [...fingers.values()].slice(0, 2);
    const after = [...fingers.set(event.pointerId, pointOf(event)).values()].slice(0, 2);
    if (stroke) {
      stroke.reach = Math.max(stroke.reach, gap(stroke.from, after[0]));
      return listener.drag(after[0]);
    }
    const zoom = after[1] ? (gap(after[0], after[1]) + 1) / (gap(before[0], before[1]) + 1) : 1;
    listener.move(middle(before), middle(after), zoom);
  };
  canvas.onpointerup = canvas.onpointercancel = ({ pointerId, type }) => {
    if (fingers.delete(pointerId)) endStroke(type === "pointercancel");
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    listener.move(pointOf(event), pointOf(event), 2 ** (-event.deltaY / WHEEL_TO_DOUBLE));
  };
  // Safari would zoom the whole page, or bring up its magnifier.
  canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  canvas.oncontextmenu = (event) => event.preventDefault();
}
