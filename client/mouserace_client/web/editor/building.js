// Patchwork's first minute: our own plot and hand or, with no plot, the whole quilt as it grows.

import { SECOND } from "../play/gait.js";
import { menuButton } from "../screens/dialogs.js";
import { button, el, kept, show } from "../view/dom.js";
import { words } from "../view/facts.js";
import { play } from "../view/sound.js";
import { picture } from "../view/sprites.js";
import { _, cupRound, raceTime } from "../view/wording.js";
import { Easel } from "./easel.js";
import { signsOf } from "./strokes.js";
import { PLAIN_TOOLS, STAMPS } from "./tools.js";

const LAST_SECONDS = 10;

export class BuildingScreen {
  #clock = kept(".clock");
  #seconds = Infinity;

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.easel = new Easel(session);
    this.easel.tools.chosen = "hedge";
    this.easel.enter((now) => this.#tick(now));
    play("go");
  }

  leave() {
    this.easel.leave();
  }

  describe() {
    const { session, easel } = this;
    const { state, me, isUp, send } = session;
    const plots = state.building?.plots ?? [];
    const plot = (easel.brush.plot = plots.find(({ makers }) => makers.includes(me.id)));
    easel.showsQuilt = !plot || me.ready;
    const builders = plots
      .flatMap(({ makers }) => makers.flatMap((id) => state.seats[id] ?? []))
      .filter(({ bot }) => !bot);
    const count = { done: builders.filter(({ ready }) => ready).length, all: builders.length };
    const heading = el(
      ".grow",
      el("h2.clip", _("Everybody is building")),
      count.all > 0 && el("small", _("{done} of {all} done", count)),
    );
    const dealt = STAMPS.filter((kind) => signsOf(kind).some((sign) => plot?.hand.includes(sign)));
    const finish = () => {
      easel.brush.flush();
      send({ type: "ready", on: !me.ready });
    };
    const main = me.ready
      ? button("main.go.grow", isUp ? finish : null, _("Build some more"))
      : button("main.row.grow", isUp ? finish : null, picture("tool done", 30), words.tools.done);
    return el(
      `.editor.building.${easel.showsQuilt ? "watching" : ""}`,
      el(".top.row", this.#clock, easel.mayDraw ? easel.describeVerdict() : heading, menuButton(session)),
      el(".easel", easel.board.canvas),
      easel.mayDraw && el(".hand", this.#advice(), easel.tools.describe([...PLAIN_TOOLS, ...dealt])),
      plot && el(".bottom.row", ...(easel.mayDraw ? easel.describeHistory() : []), main),
    );
  }

  #advice() {
    const { brush, tools } = this.easel;
    if (!brush.plot?.is_sound)
      return el(".advice.problem", _("Until you mend it, the last plot that worked is raced."));
    if (tools.chosen === "arrow") return el(".advice", _("Tap an arrow to turn it."));
    return el(".advice", _("Slow the others down, but leave a way through."));
  }

  /** @param {number} now */
  #tick(now) {
    const { state, player } = this.session;
    const seconds = Math.max(
      0,
      Math.ceil(((state.building?.ends_at ?? 0) - now - player.clock.offset) / SECOND),
    );
    if (seconds === this.#seconds) return;
    if (seconds < this.#seconds && seconds > 0 && seconds <= LAST_SECONDS) play("tick");
    this.#seconds = seconds;
    this.#clock.classList.toggle("late", seconds <= LAST_SECONDS);
    const round = state.cup.races > 1 && el("small", cupRound(state.cup.next_round, state.cup.races));
    show(this.#clock, el(".display", raceTime(seconds * SECOND, 0)), round);
  }
}
