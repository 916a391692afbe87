// Our own mouse, which moves before the server agrees, as in play/player.py.

import { ServerClock } from "./clock.js";
import { MAX_AHEAD, MAX_DELAY, SECOND, STAND_EVERY, freeAfter, isHome, move } from "./gait.js";
import { slideOf } from "./maze.js";
import { Mirror } from "./mirror.js";

const MAX_CATCH_UP = 5 * SECOND;

/**
 * Whatever decides where the mouse goes. It gives a direction and a stamp from `earliest` to `time`, or null.
 * @typedef {object} Driver
 * @property {(maze: import("./maze.js").Maze, pose: number, earliest: number, time: number) => number[] | null} nextStep
 */

export class Player {
  mirror = new Mirror();
  clock = new ServerClock();
  /** Counting steps that the server has yet to confirm. @type {number | null} */
  pose = null;
  /** @type {Wire.Step[]} */
  #unconfirmed = [];
  /** @type {number | undefined} */
  #race;
  #raceClock = "";
  #welcome = "";
  #hasSaidLoaded = false;
  #seq = 0;
  #confirmedSeq = 0;
  #freeAt = 0;
  /** The race time up to which we have told the server all that our mouse did. */
  #toldUntil = 0;

  /** @param {(command: Wire.Command) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {Wire.Event} event @param {number} now */
  receive(event, now) {
    if (event.type === "welcome" && this.#welcome !== `${event.instance} ${event.token} ${event.seat}`) {
      this.#welcome = `${event.instance} ${event.token} ${event.seat}`;
      this.mirror = new Mirror();
      this.#begin(undefined);
    }
    const { mirror } = this;
    if (event.type === "shown" && event.edition !== mirror.edition) this.pose = null;
    mirror.apply(event);
    switch (event.type) {
      case "moves": {
        const answers = event.squares.filter(([seat]) => seat === mirror.seat).length;
        return answers ? this.#correct(this.#confirmedSeq + answers, now) : undefined;
      }
      case "mice":
        return this.#correct(event.seq, now);
      case "welcome":
        this.clock.restart(event.now, now);
        this.#hasSaidLoaded = false;
        this.#toldUntil = 0;
        return this.#unconfirmed.forEach((step) => this.send(step));
      case "state":
      case "changed":
        return this.#followPhase();
      case "pong":
        return this.clock.measure(event.sent, event.now, now);
    }
  }

  /** @param {number} now */
  isClockRunning(now) {
    const since = this.mirror.state?.race?.clock.since;
    return since != null && now + this.clock.offset >= since;
  }

  /** @param {number} now */
  raceTime(now) {
    const { at = 0, since = 0 } = this.mirror.state?.race?.clock ?? {};
    return this.isClockRunning(now) ? at + now + this.clock.offset - (since ?? 0) : at;
  }

  /** @param {number} now */
  mayMove(now) {
    const { racer } = this.mirror;
    return racer !== undefined && this.isClockRunning(now) && this.raceTime(now) >= racer.gait.wait;
  }

  /** Takes every step that is due. @param {Driver} driver @param {number} now */
  drive(driver, now) {
    const { maze, racer, state } = this.mirror;
    if (!state?.race || !maze || racer?.outcome !== "racing" || !this.isClockRunning(now)) return;
    const { gait } = racer;
    const time = Math.min(this.raceTime(now), state.race.limit ?? Infinity);
    this.#freeAt = Math.max(this.#freeAt, gait.wait, time - MAX_CATCH_UP);
    while (this.pose !== null && this.#freeAt <= time && !isHome(gait, maze, this.pose)) {
      const slide = slideOf(this.pose);
      /** @type {number[] | null} */
      const choice =
        slide === null ? driver.nextStep(maze, this.pose, this.#freeAt, time) : [slide, this.#freeAt];
      /** @type {number | null} */
      const pose = choice && move(gait, maze, this.pose, choice[0]);
      if (!choice || pose === null) break;
      /** @type {Wire.Step} */
      const step = {
        type: "step",
        race: state.race.id,
        seq: ++this.#seq,
        direction: choice[0],
        stamp: choice[1],
      };
      this.pose = pose;
      this.#freeAt = freeAfter(gait, step.stamp);
      this.#toldUntil = step.stamp;
      this.#unconfirmed.push(step);
      this.send(step);
    }
  }

  /** After `drive`. The server must not take silence for standing still, so we say when we are. @param {number} now */
  stand(now) {
    const race = this.mirror.state?.race;
    if (!race || this.mirror.racer?.outcome !== "racing") return;
    const time = Math.min(this.raceTime(now), race.limit ?? Infinity);
    const hasStopped = time === race.limit || !this.isClockRunning(now);
    if (time < this.#toldUntil + (hasStopped ? 1 : STAND_EVERY)) return;
    this.#toldUntil = time;
    this.send({ type: "stand", race: race.id, stamp: time });
  }

  #followPhase() {
    const { state, racer, poses, seat } = this.mirror;
    const race = state?.race;
    if (race?.id !== this.#race) this.#begin(race?.id);
    if (race && racer && `${race.clock.at} ${race.clock.since ?? ""}` !== this.#raceClock) {
      // Steps stamped far beyond where the clock stopped are refused, and must not hold up later ones.
      this.#raceClock = `${race.clock.at} ${race.clock.since ?? ""}`;
      this.#freeAt = Math.min(this.#freeAt, freeAfter(racer.gait, race.clock.at + MAX_DELAY + MAX_AHEAD));
      this.#toldUntil = Math.max(0, Math.min(this.#toldUntil, race.clock.at));
    }
    if (state?.phase === "preparing" && race && !this.#hasSaidLoaded) {
      this.#hasSaidLoaded = true;
      this.send({ type: "loaded", race: race.id });
    } else if (state?.phase === "results") {
      this.#unconfirmed = [];
      this.pose = poses.get(seat) ?? null;
    }
  }

  /** @param {number | undefined} race */
  #begin(race) {
    this.#race = race;
    this.pose = null;
    this.#hasSaidLoaded = false;
    this.#seq = this.#confirmedSeq = this.#freeAt = this.#toldUntil = 0;
    this.#unconfirmed = [];
  }

  /** The server has handled our steps up to `seq`. @param {number} seq @param {number} now */
  #correct(seq, now) {
    const { maze, racer, poses, seat } = this.mirror;
    const confirmed = poses.get(seat);
    if (!maze || !racer || confirmed === undefined) return;
    this.#confirmedSeq = seq;
    if (seq > this.#seq) {
      // The page has been reloaded, perhaps a moment after a step.
      this.#seq = seq;
      this.#freeAt = freeAfter(racer.gait, this.raceTime(now));
    }
    this.#unconfirmed = this.#unconfirmed.filter((step) => step.seq > seq);
    const standing = this.#unconfirmed.filter((step) => step.stamp >= racer.gait.void_until);
    this.pose = standing.reduce((at, step) => move(racer.gait, maze, at, step.direction) ?? at, confirmed);
  }
}
