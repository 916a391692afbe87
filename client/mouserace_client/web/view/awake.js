// Keeps the screen on. The Wake Lock API needs https, which a LAN has not, but a browser also stays awake while it
// plays a live video. So a speck of a canvas is streamed to a speck of a player.

import { newContext } from "./sprites.js";

const video = /** @type {HTMLVideoElement} */ (document.querySelector("video"));
const speck = newContext(2, 2, { willReadFrequently: true });

/** @param {boolean} isWanted */
export function keepScreenOn(isWanted) {
  if (!isWanted) return video.pause();
  video.srcObject ??= speck.canvas.captureStream();
  speck.fillRect(0, 0, 2, 2); // a stream has no picture until something is drawn
  video.play().catch(() => {}); // a phone that is saving power may refuse
}
