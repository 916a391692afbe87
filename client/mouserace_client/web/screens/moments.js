// The sounds of a race, found by comparing each state with the last.

import { SECOND } from "../play/gait.js";
import { play } from "../view/sound.js";

const LAST_SECONDS = 10;

export class Moments {
  #second = -Infinity;
  /** @type {Wire.RacerState | undefined} */
  #racer;
  #place = 0;

  /** @param {import("../play/mirror.js").Mirror} mirror @param {Wire.RaceState} race @param {number} time */
  follow({ racer, places, seat }, race, time) {
    const second = Math.floor(time / SECOND);
    if (second > this.#second) {
      this.#second = second;
      const left = (race.limit ?? Infinity) / SECOND - second;
      if (second >= -3 && second <= 0) play(second ? "count" : "go");
      else if (second > 0 && left >= 1 && left < LAST_SECONDS + 1) play("tick");
    }
    const [old, oldPlace, place] = [this.#racer, this.#place, places.get(seat) ?? 0];
    [this.#racer, this.#place] = [racer, place];
    if (!old || !racer) return;
    if (racer.outcome !== old.outcome) play(racer.outcome === "finished" ? "finish" : "lose");
    else if (place && place < oldPlace) play("overtake");
    if (racer.carrying > old.carrying) play("pick_up");
    if ((racer.score ?? 0) > (old.score ?? 0)) play("score");
    if (racer.trick && !old.trick) play("trick");
    if (racer.gait.wait > old.gait.wait) {
      play("caught");
      navigator.vibrate?.(150);
    }
  }
}
