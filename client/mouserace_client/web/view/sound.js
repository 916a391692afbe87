// The window's tunes. A browser allows sound only after a touch.

import { recall } from "../remembered.js";
import { facts } from "./facts.js";

const VOLUME = 0.2;
const BEAT_S = 0.11;

/** @type {AudioContext | undefined} */
let audio;

for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    // Later, since starting the audio takes a slow phone a good while.
    if (audio) audio.resume();
    else setTimeout(() => (audio ??= new AudioContext()), 500);
  });
}

/** @param {string} tune */
export function play(tune) {
  // While the audio is suspended its clock stands still, and tunes would pile up for the next touch.
  if (audio?.state !== "running" || recall().isMuted) return;
  let start = audio.currentTime;
  for (const [pitch, beats] of facts.tunes[tune]) {
    const end = start + beats * BEAT_S;
    const note = new OscillatorNode(audio, { type: "triangle", frequency: 440 * 2 ** (pitch / 12) });
    const level = new GainNode(audio, { gain: 0 });
    level.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.005);
    level.gain.linearRampToValueAtTime(VOLUME / 5, end).linearRampToValueAtTime(0, end + 0.055);
    note.connect(level).connect(audio.destination);
    note.start(start);
    note.stop(end + 0.06);
    start = end;
  }
}
