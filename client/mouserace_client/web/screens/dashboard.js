// Around the maze: the clock, our keys, place and load, the leaders, and what is said over the maze.

import { SECOND } from "../play/gait.js";
import { keysOf } from "../play/maze.js";
import { el, kept, keyed, show } from "../view/dom.js";
import { words } from "../view/facts.js";
import { line } from "../view/lines.js";
import { play } from "../view/sound.js";
import { face, picture } from "../view/sprites.js";
import { keyPictures } from "../view/stirs.js";
import { _, cupRound, raceTime } from "../view/wording.js";
import { legend } from "./pieces.js";

export const COUNTDOWN = 3 * SECOND;
const RED_TIME = 10 * SECOND;
const GO_TIME = SECOND / 2;
const LEADERS = 4;

/** A new element for each value, so that it pops again. @param {string} spec @param {string | number} value */
const popping = (spec, value) => keyed(`${spec} ${value}`, el(`${spec}.pop`, value));

export class Dashboard {
  clock = kept(".clock");
  keys = kept(".keys");
  standing = kept(".standing.row");
  leaders = kept(".leaders.lines");
  legend = kept(".beforehand.card");
  banner = kept(".banner.column.centred");
  #second = -Infinity;
  #keysShown = 0;

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
  }

  /** When the room has changed. @param {Wire.RaceState} race */
  update(race) {
    const { racer, places, seat: own } = this.session.player.mirror;
    const racers = Object.values(race.racers);
    const placeOf = (/** @type {Wire.RacerState} */ each) =>
      each.place ?? places.get(each.entrant.seat) ?? null;
    const place = racer && racers.length > 1 ? placeOf(racer) : null;
    const load = Array.from({ length: racer?.load ?? 0 }, (_none, index) =>
      picture(racer?.role.carries ?? "", 24, index >= (racer?.carrying ?? 0) ? "missing" : "pop"),
    );
    show(
      this.standing,
      !racer && el("small", _("watching")),
      racer &&
        (place ? popping(".display", words.places[place - 1]) : face(racer.entrant, 40, racer.role.kind)),
      el(".load", ...load),
      racer?.score != null && popping(".display.score", racer.score),
    );
    const ranked = racers.filter(placeOf).sort((one, other) => (placeOf(one) ?? 0) - (placeOf(other) ?? 0));
    const leaders = (racers.length > 1 ? ranked : []).slice(0, racer ? LEADERS : 3 * LEADERS).map((each) => ({
      player: each.entrant,
      role: each.role.kind,
      isOwn: each.entrant.seat === own,
      place: placeOf(each),
      size: 26,
      end: [el(".figure", each.score ?? (each.finish == null ? "" : raceTime(each.finish, 1)))],
    }));
    show(this.leaders, ...leaders.map(line));
  }

  /** In each frame. @param {Wire.RaceState} race @param {number} time */
  tick(race, time) {
    const { cup } = this.session.state;
    const { pose, mirror } = this.session.player;
    const left = race.limit == null ? null : race.limit - Math.max(0, time);
    const reading = raceTime(left ?? Math.floor(time / SECOND) * SECOND, 0);
    let caption = cup.races > 1 ? cupRound(cup.next_round, cup.races) : words.games[race.settings.game][0];
    if (race.is_closing) caption = _("Hurry home!");
    else if (time >= (race.doubles_at ?? Infinity)) caption = _("Double points!");
    this.#countAloud(time, left);
    this.clock.classList.toggle("late", left !== null && left <= RED_TIME);
    show(this.clock, el(".display", reading), el("small", caption));
    this.#showKeys(keysOf(pose ?? 0));

    const isPaused =
      race.clock.since == null && Object.values(race.racers).some((each) => each.outcome === "racing");
    const count = time < GO_TIME ? -Math.floor(time / SECOND) : null;
    const isBriefing = !isPaused && time < -COUNTDOWN;
    this.banner.classList.toggle("paused", isPaused);
    const explains = race.pieces.length > 0 && time < 0 && !isBriefing;
    show(this.legend, explains && legend(race.pieces, true));
    if (this.leaders.hidden !== explains) this.leaders.hidden = explains;
    const isTrapped = !isPaused && mirror.racer?.effect === "trapped" && time < mirror.racer.effect_ends;
    this.banner.classList.toggle("trapped", isTrapped);
    this.banner.classList.toggle("card", isBriefing);
    if (isPaused) show(this.banner, el("h2", _("Paused")), el("p", _("The clock has stopped.")));
    else if (isBriefing) show(this.banner, ...this.#briefing(race));
    else if (isTrapped) show(this.banner, el(".alarm.pop", el("h2", words.trapped[0]), words.trapped[1]));
    else
      show(this.banner, count !== null && popping(`.count.display.${count ? "" : "go"}`, count || _("Go!")));
  }

  /** @param {number} keys */
  #showKeys(keys) {
    if (keys === this.#keysShown) return;
    this.#keysShown = keys;
    show(this.keys, ...keyPictures(keys).map((name) => keyed(name, picture(name, 26, "pop"))));
  }

  /** The countdown, and the last seconds. @param {number} time @param {number | null} left */
  #countAloud(time, left) {
    const second = Math.floor(time / SECOND);
    if (second <= this.#second) return;
    this.#second = second;
    if (time >= -COUNTDOWN && second <= 0) play(second ? "count" : "go");
    else if (second > 0 && left !== null && left > 0 && left <= RED_TIME) play("tick");
  }

  /** @param {Wire.RaceState} race */
  #briefing(race) {
    const [{ cup }, { settings }] = [this.session.state, race];
    const [name, sentence] = words.games[settings.game];
    const twists = [
      cup.is_double && _("Double points"),
      settings.fog && _("Fog"),
      settings.tricks && _("Tricks"),
    ];
    return [
      picture(`game ${settings.game}`, 128),
      el("h1", name),
      el("p", sentence),
      legend(race.pieces),
      el(".row.wrap", ...twists.map((twist) => twist && el(".tag", twist))),
    ];
  }
}
