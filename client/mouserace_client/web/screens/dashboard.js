// Around the maze: the clock, our place and load, the leaders, and what is said over the maze.

import { SECOND } from "../play/gait.js";
import { el, show } from "../view/dom.js";
import { facts, words } from "../view/facts.js";
import { line } from "../view/lines.js";
import { face, picture } from "../view/sprites.js";
import { _, cupRound, raceTime } from "../view/wording.js";

export const COUNTDOWN = 3 * SECOND;
const RED_TIME = 10 * SECOND;
const GO_TIME = SECOND / 2;
const LEADERS = 4;

export class Dashboard {
  clock = el(".clock");
  leaders = el(".leaders.lines");
  banner = el(".banner.column.centred");
  #place = el(".display");
  #load = el(".load");
  #score = el("");
  standing = el(".standing.row", this.#place, this.#load, this.#score);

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
    show(this.#place, [place, !racer], () => [
      !racer && el("small", _("watching")),
      racer && (place ? el(".pop", words.places[place - 1]) : face(racer.entrant, 40, racer.entrant.cat)),
    ]);
    show(this.#score, racer?.score, () => [racer?.score != null && el(".display.score.pop", racer.score)]);
    show(this.#load, [racer?.carrying, racer?.load], () =>
      Array.from({ length: racer?.load ?? 0 }, (_none, index) => {
        const slot = picture(facts.carried[race.game], 24);
        slot.classList.add(index >= (racer?.carrying ?? 0) ? "missing" : "pop");
        return slot;
      }),
    );
    const ranked = racers.filter(placeOf).sort((one, other) => (placeOf(one) ?? 0) - (placeOf(other) ?? 0));
    const leaders = (racers.length > 1 ? ranked : []).slice(0, racer ? LEADERS : 3 * LEADERS).map((each) => ({
      player: each.entrant,
      isCat: each.entrant.cat,
      isOwn: each.entrant.seat === own,
      place: placeOf(each),
      figure: each.score ?? (each.finish == null ? "" : raceTime(each.finish, 1)),
    }));
    show(this.leaders, leaders, () =>
      leaders.map((each) => line({ ...each, size: 26, end: [el(".figure", each.figure)] })),
    );
  }

  /** In each frame. @param {Wire.RaceState} race @param {number} time */
  tick(race, time) {
    const { cup } = this.session.state;
    const left = race.limit == null ? null : race.limit - Math.max(0, time);
    const reading = raceTime(left ?? Math.floor(time / SECOND) * SECOND, 0);
    let caption =
      cup.races > 1 ? cupRound(Math.min(cup.races, cup.round + 1), cup.races) : words.games[race.game][0];
    if (race.is_closing) caption = _("Hurry home!");
    else if (time >= (race.doubles_at ?? Infinity)) caption = _("Double points!");
    this.clock.classList.toggle("late", left !== null && left <= RED_TIME);
    show(this.clock, [reading, caption], () => [el(".display", reading), el("small", caption)]);

    const isPaused =
      race.clock.since == null && Object.values(race.racers).some((each) => each.outcome === "racing");
    const count = time < GO_TIME ? -Math.floor(time / SECOND) : null;
    const isBriefing = !isPaused && time < -COUNTDOWN;
    this.banner.classList.toggle("paused", isPaused);
    this.banner.classList.toggle("card", isBriefing);
    show(this.banner, isPaused ? "paused" : isBriefing || count, () => {
      if (isPaused) return [el("h2", _("Paused")), el("p", _("The clock has stopped."))];
      if (isBriefing) return this.#briefing(race);
      return [count !== null && (count ? el(".count.display", count) : el(".count.display.go", _("Go!")))];
    });
  }

  /** @param {Wire.RaceState} race */
  #briefing(race) {
    const { cup, settings } = this.session.state;
    const [name, sentence] = words.games[race.game];
    const twists = [
      cup.round === cup.races - 1 && _("Double points"),
      settings.fog && _("Fog"),
      settings.tricks && _("Tricks"),
    ];
    return [
      picture(`game ${race.game}`, 128),
      el("h1", name),
      el("p", sentence),
      el(".row.wrap", ...twists.map((twist) => twist && el(".tag", twist))),
    ];
  }
}
