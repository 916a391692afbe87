// Swipes and held directions driving our mouse. Whichever was used last has it.

import { Steering } from "./steering.js";
import { Swiping } from "./swiping.js";

/** One for each race, and a new one after a pause, which may have set the clock back. */
export class RaceInput {
  #player;
  #steering;
  #swiping = new Swiping();
  /** @type {Steering | Swiping} */
  #driver;
  #voidUntil;

  /** @param {import("./player.js").Player} player @param {Wire.RacerState} racer */
  constructor(player, racer) {
    this.#player = player;
    this.#voidUntil = racer.gait.void_until;
    this.#driver = this.#steering = new Steering(racer.gait.pace, racer.entrant.aid ?? false);
  }

  /** @param {number} now */
  drive(now) {
    const voidUntil = this.#player.mirror.racer?.gait.void_until ?? 0;
    if (voidUntil !== this.#voidUntil) this.#swiping.stop(); // the run ended in a trap
    this.#voidUntil = voidUntil;
    this.#player.drive(this.#driver, now);
    this.#player.stand(now);
  }

  /** @param {number} direction @param {number} now */
  swipe(direction, now) {
    this.drive(now); // up to this moment, as things stood before
    this.#driver = this.#swiping;
    this.#swiping.swipe(direction, this.#player.raceTime(now));
    this.drive(now);
  }

  /** @param {number} direction @param {boolean} isHeld @param {number} now */
  hold(direction, isHeld, now) {
    this.drive(now);
    if (isHeld) {
      this.#driver = this.#steering;
      this.#swiping.stop();
      this.#steering.press(direction, this.#player.raceTime(now), this.#player.mayMove(now));
      this.drive(now);
    } else {
      this.#steering.release(direction);
    }
  }

  /** @param {number} now */
  useTrick(now) {
    this.drive(now);
    const race = this.#player.mirror.state?.race;
    if (race) this.#player.send({ type: "use_trick", race: race.id, facing: this.#driver.facing });
  }
}
