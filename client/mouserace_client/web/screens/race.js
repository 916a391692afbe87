// The race: the maze, with room beside it or under it for a thumb.

import { localTime } from "../play/clock.js";
import { SECOND } from "../play/gait.js";
import { squareOf } from "../play/maze.js";
import { RaceInput } from "../play/race_input.js";
import { recall } from "../remembered.js";
import { button, el, having, kept, show } from "../view/dom.js";
import { words } from "../view/facts.js";
import { ask, closing } from "../view/overlays.js";
import { Scene } from "../view/scene.js";
import { picture } from "../view/sprites.js";
import { _, said } from "../view/wording.js";
import { Controls } from "./controls.js";
import { COUNTDOWN, Dashboard } from "./dashboard.js";
import { menuButton, toggle } from "./dialogs.js";
import { shelf } from "./later.js";

const CHAT_SHOWN = 6 * SECOND;

export class RaceScreen {
  #actions = kept(".actions.column");
  #status = kept(".status");
  #stop = new AbortController();
  /** @type {RaceInput | null} */
  #input = null;
  /** @type {Wire.RaceClock | undefined} */
  #clock;
  /** @type {{said: Wire.Said | undefined, at: number}} */
  #chat;
  #backdrop = "";

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.scene = new Scene(session.player);
    const dashboard = (this.dashboard = new Dashboard(session));
    const own = el(
      ".own.row",
      dashboard.clock,
      dashboard.keys,
      dashboard.standing,
      menuButton(session, this.menuItems),
    );
    this.element = kept(".race", own, el(".maze", this.scene.board.canvas, dashboard.banner));
    const listener = {
      swipe: (/** @type {number} */ direction) => {
        this.#push(direction);
        this.#input?.swipe(direction, localTime());
      },
      hold: (/** @type {number} */ direction, /** @type {boolean} */ isHeld) => {
        if (isHeld) this.#push(direction);
        this.#input?.hold(direction, isHeld, localTime());
      },
      useTrick: () => this.#input?.useTrick(localTime()),
    };
    this.controls = new Controls(this.element, listener, this.#stop.signal);
    this.element.append(
      kept(".thumb", this.controls.pad, dashboard.leaders, dashboard.legend, this.#actions, this.#status),
    );
    this.#chat = { said: session.lastSaid, at: -Infinity };
    requestAnimationFrame(() => this.#frame());
  }

  leave() {
    this.#stop.abort();
    document.body.style.background = "";
  }

  /** After every message, however small. */
  follow() {
    this.scene.follow();
  }

  describe() {
    const { player, state, send } = this.session;
    const { racer } = player.mirror;
    if (!state.race) return this.element;
    if (state.dare) this.scene.drawGhost = shelf(this.session)?.drawGhost;
    if (racer && state.race.clock !== this.#clock) {
      this.#clock = state.race.clock;
      this.#input = new RaceInput(player, racer);
      for (const direction of this.controls.held) this.#input.hold(direction, true, localTime());
    }
    const { lastSaid } = this.session;
    if (lastSaid !== this.#chat.said) this.#chat = { said: lastSaid, at: localTime() };
    const isRacing = racer?.outcome === "racing";
    this.controls.pad.hidden = !(isRacing && recall().hasPad);
    this.dashboard.update(state.race);
    show(
      this.#actions,
      isRacing &&
        this.session.may("sniff") &&
        button("sniff", () => send({ type: "sniff" }), picture("nose", 26), _("Sniff")),
      isRacing && state.race.settings.tricks && this.#trickButton(racer.trick),
    );
    return this.element;
  }

  /** @param {number} direction */
  #push(direction) {
    const { pose, mirror } = this.session.player;
    if (mirror.maze && pose !== null) this.scene.stirs.push(mirror.maze, pose, direction);
  }

  /** On the touch itself, since a second finger makes no click. @param {string | null} trick */
  #trickButton(trick) {
    const onpointerdown = () => trick && this.#input?.useTrick(localTime());
    const face = trick ? [picture(trick, 44), words.tricks[trick][0]] : ["…"];
    return having({ onpointerdown }, el(`button.trick.${trick ? "on.pop" : "empty"}`, ...face));
  }

  #frame() {
    if (this.#stop.signal.aborted) return;
    requestAnimationFrame(() => this.#frame());
    const [
      {
        player,
        player: { mirror },
        state,
      },
      now,
    ] = [this.session, localTime()];
    if (!state.race || !mirror.maze || state.phase === "preparing")
      return show(this.#status, _("Waiting for everyone…"));
    const time = player.raceTime(now);
    this.#input?.drive(now);
    this.scene.follow();
    const backdrop = this.scene.draw(mirror.maze, state.race, now);
    if (backdrop !== this.#backdrop) document.body.style.background = this.#backdrop = backdrop;
    this.dashboard.tick(state.race, time);
    show(this.#status, this.#statusAt(time, now));
  }

  /** @param {number} time @param {number} now */
  #statusAt(time, now) {
    const [status, chat] = [said(this.session.you.status, time), this.#chat.said];
    if (time < -COUNTDOWN) return ""; // the briefing says it
    if (time < 0 && this.session.player.mirror.racer) return `${status} ${_("Swipe anywhere to run.")}`;
    const hasChat = chat && !status && now - this.#chat.at < CHAT_SHOWN;
    return hasChat ? `${chat.name}: ${chat.text.slice(0, 80)}` : status || this.#whosePlot();
  }

  /** In Patchwork, who built what we are running through. */
  #whosePlot() {
    const { pose, mirror } = this.session.player;
    const { maze, plots, racer, state } = mirror;
    if (!maze || pose === null || racer?.outcome !== "racing" || !racer.entrant.plot) return "";
    if (!maze.granaries.includes(plots[plots.length - 1]?.way_out)) return ""; // we slept through this one's building
    const number = 1 + plots.findIndex((plot) => maze.isInPlot(plot, squareOf(pose)));
    const makers = Object.values(state?.race?.racers ?? {}).filter(({ entrant }) => entrant.plot === number);
    const names = makers.map(({ entrant }) => entrant.name).join(", ");
    return number && names ? _("Built by {names}", { names }) : "";
  }

  menuItems = () => {
    const { player, state, me, send } = this.session;
    const isRacing = player.mirror.racer?.outcome === "racing";
    const [runsTheRace, isPaused] = [this.session.may("run_the_race"), state.race?.clock.since == null];
    return [
      runsTheRace &&
        button(
          "",
          closing(() => send({ type: "pause", on: !isPaused })),
          isPaused ? _("Resume") : _("Pause"),
        ),
      isRacing &&
        this.session.may("ask_for_hints") &&
        toggle(_("Shortest route"), me.asked, (on) => closing(() => send({ type: "ask_hint", on }))()),
      isRacing &&
        button("", () => ask(_("Give up?"), _("Give up"), () => send({ type: "give_up" })), _("Give up")),
      runsTheRace &&
        button(
          "",
          () => ask(_("End the race?"), _("End race"), () => send({ type: "end_race" })),
          _("End race"),
        ),
    ];
  };
}
