// The race: the maze, with room beside it or under it for a thumb.

import { localTime } from "../play/clock.js";
import { SECOND } from "../play/gait.js";
import { RaceInput } from "../play/race_input.js";
import { recall } from "../remembered.js";
import { button, el, having, kept, show } from "../view/dom.js";
import { words } from "../view/facts.js";
import { ask, closing } from "../view/overlays.js";
import { Scene } from "../view/scene.js";
import { picture } from "../view/sprites.js";
import { _ } from "../view/wording.js";
import { Controls } from "./controls.js";
import { COUNTDOWN, Dashboard } from "./dashboard.js";
import { menuButton, toggle } from "./dialogs.js";
import { Moments } from "./moments.js";

const ASK_THE_WAY_EVERY = SECOND / 2;
const CHAT_SHOWN = 6 * SECOND;

export class RaceScreen {
  #actions = kept(".actions.column");
  #status = kept(".status");
  #moments = new Moments();
  #stop = new AbortController();
  /** @type {RaceInput | null} */
  #input = null;
  /** @type {Wire.RaceClock | undefined} */
  #clock;
  #wantsTheWay = false;
  #askedAt = 0;
  /** @type {{said: Wire.Said | undefined, at: number}} */
  #chat;
  #backdrop = "";

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.scene = new Scene(session.player);
    const dashboard = (this.dashboard = new Dashboard(session));
    const own = el(".own.row", dashboard.clock, dashboard.standing, menuButton(session, this.menuItems));
    this.element = kept(".race", own, el(".maze", this.scene.board.canvas, dashboard.banner));
    const listener = {
      swipe: (/** @type {number} */ direction) => this.#input?.swipe(direction, localTime()),
      hold: (/** @type {number} */ direction, /** @type {boolean} */ isHeld) =>
        this.#input?.hold(direction, isHeld, localTime()),
      useTrick: () => this.#input?.useTrick(localTime()),
    };
    this.controls = new Controls(this.element, listener, this.#stop.signal);
    this.element.append(kept(".thumb", this.controls.pad, dashboard.leaders, this.#actions, this.#status));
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
    if (racer && state.race.clock !== this.#clock) {
      this.#clock = state.race.clock;
      this.#input = new RaceInput(player, racer);
      for (const direction of this.controls.held) this.#input.hold(direction, true, localTime());
    }
    const said = this.session.lastSaid;
    if (said !== this.#chat.said) this.#chat = { said, at: localTime() };
    const isRacing = racer?.outcome === "racing";
    this.controls.pad.hidden = !(isRacing && recall().hasPad);
    this.dashboard.update(state.race);
    show(
      this.#actions,
      isRacing &&
        state.settings.hints &&
        button("sniff", () => send({ type: "sniff" }), picture("nose", 26), _("Sniff")),
      isRacing && state.settings.tricks && this.#trickButton(racer.trick),
    );
    return this.element;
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
    this.#followTheWay(now);
    this.scene.follow();
    const backdrop = this.scene.draw(mirror.maze, state.race, now);
    if (backdrop !== this.#backdrop) document.body.style.background = this.#backdrop = backdrop;
    this.dashboard.tick(state.race, time);
    this.#moments.follow(mirror, state.race, time);
    show(this.#status, this.#statusAt(state.race, time, now));
  }

  /** The page has no solver. With the full hints open, it asks the server as the mouse goes. @param {number} now */
  #followTheWay(now) {
    const {
      player: { mirror, square },
      state,
      me,
      send,
    } = this.session;
    const passed = mirror.sniffed.indexOf(square ?? -1);
    if (passed >= 0) mirror.sniffed = mirror.sniffed.slice(passed + 1);
    const mayAsk = state.hints_open && me.asked && mirror.racer?.outcome === "racing";
    if (this.#wantsTheWay && mayAsk && now - this.#askedAt > ASK_THE_WAY_EVERY) {
      this.#askedAt = now;
      send({ type: "ask_way" });
    }
  }

  /** @param {Wire.RaceState} race @param {number} time @param {number} now */
  #statusAt(race, time, now) {
    const { player, state, me } = this.session;
    const racer = player.mirror.racer?.outcome === "racing" ? player.mirror.racer : null;
    const askers = Object.values(state.seats).filter((seat) => seat.asked);
    if (race.clock.since != null && !player.isClockRunning(now)) return _("Get ready…");
    if (racer?.retires_at != null) {
      const seconds = Math.max(0, Math.ceil((racer.retires_at - time) / SECOND));
      return _("Still there? Move within {seconds} s, or your mouse retires.", { seconds });
    }
    if (racer?.sniff_ends != null) return _("Sniffing. Stand still…");
    if (racer && time < 0) {
      if (time < -COUNTDOWN) return ""; // the briefing says it
      const aim = racer.entrant.cat ? _("You are a cat. Catch the mice!") : words.games[race.game][1];
      return `${aim} ${_("Swipe anywhere to run.")}`;
    }
    if (this.#chat.said && now - this.#chat.at < CHAT_SHOWN)
      return `${this.#chat.said.name}: ${this.#chat.said.text.slice(0, 80)}`;
    if (askers.length && !state.hints_open) {
      const names = askers
        .slice(0, 3)
        .map((seat) => seat.name)
        .join(", ");
      return _("{names} asked for a hint. {count} more must ask.", { names, count: state.asks_needed });
    }
    if (!player.mirror.racer && !me.watching) return _("You are not in this race. You will be in the next.");
    return racer?.load && racer.carrying === racer.load ? _("Now run to the granary!") : "";
  }

  menuItems = () => {
    const {
      player: { mirror },
      state,
      me,
      send,
    } = this.session;
    const [isRacing, isOwner, isPaused] = [
      mirror.racer?.outcome === "racing",
      state.owner === me.id,
      state.race?.clock.since == null,
    ];
    const wantTheWay = (/** @type {boolean} */ isWanted) => {
      this.#wantsTheWay = isWanted;
      mirror.sniffed = [];
      if (isWanted) send({ type: "ask_hint" });
    };
    const hasHints = isRacing && state.settings.hints && !state.settings.fog;
    return [
      isOwner &&
        button(
          "",
          closing(() => send({ type: "pause", on: !isPaused })),
          isPaused ? _("Resume") : _("Pause"),
        ),
      hasHints &&
        toggle(_("Shortest route"), this.#wantsTheWay, (isWanted) => closing(() => wantTheWay(isWanted))()),
      isRacing &&
        button("", () => ask(_("Give up?"), _("Give up"), () => send({ type: "give_up" })), _("Give up")),
      isOwner &&
        button(
          "",
          () => ask(_("End the race?"), _("End race"), () => send({ type: "end_race" })),
          _("End race"),
        ),
    ];
  };
}
