// The dialogs that several screens open: our mouse, another player, chat, and the page's own options.

import { recall, remember } from "../remembered.js";
import { button, choice, el, field, form, named, show } from "../view/dom.js";
import { facts, words } from "../view/facts.js";
import { ask, closeDialog, closing, openDialog } from "../view/overlays.js";
import { face, picture } from "../view/sprites.js";
import { _ } from "../view/wording.js";
import { languageButton } from "./welcome.js";

/** @typedef {import("../session.js").Session} Session */

/** @param {string} label @param {boolean} isOn @param {(isOn: boolean) => void} change */
export const toggle = (label, isOn, change) =>
  button(isOn ? "on" : "", () => change(!isOn), `${isOn ? "✓ " : ""}${label}`);

/** @param {Session} session @param {number} id */
export function openPlayer(session, id) {
  const isOwn = id === session.me.id;
  const [name, look, play] = [el(".column"), el(".column"), el(".column")];
  const body = el(".column", isOwn && name, look, play);
  openDialog(isOwn ? _("Your mouse") : session.state.seats[id].name, body, () => {
    const seat = session.state.seats[id];
    if (!seat) return closeDialog();
    show(name, [seat.naming, seat.naming === "any" || seat.name], () => nameChoices(session, seat));
    show(look, [seat.fur, seat.hat], () => (isOwn ? lookChoices(session, seat) : []));
    show(play, [seat, session.state.settings.teams, session.leads], () => playChoices(session, seat));
  });
}

/** @param {Session} session @param {Wire.SeatState} seat */
function nameChoices(session, seat) {
  if (seat.naming === "given") return [el("h2.clip", seat.name), el("small", words.refusals.name_fixed)];
  if (seat.naming === "offered") {
    const another = () => {
      const taken = Object.values(session.state.seats).map((each) => each.name);
      const free = words.names.filter((each) => !taken.includes(each));
      session.send({ type: "set_name", name: free[Math.floor(Math.random() * free.length)] ?? seat.name });
    };
    return [el(".row", el("h2.grow.clip", seat.name), button("", another, _("Another name")))];
  }
  const name = field(_("Your name"), facts.name_length, seat.name);
  name.onchange = () => {
    session.send({ type: "set_name", name: name.value });
    remember({ name: name.value.trim() || recall().name });
  };
  return [form("", () => name.blur(), name)];
}

/** @param {Session} session @param {Wire.SeatState} seat */
function lookChoices(session, seat) {
  /** @param {string} label @param {Partial<Wire.SetLook>} change @param {HTMLElement} shown */
  const option = (label, change, shown) => {
    const { fur, hat } = { ...seat, ...change };
    const dress = () => {
      remember({ fur, hat });
      session.send({ type: "set_look", fur, hat });
    };
    return named(label, button(fur === seat.fur && hat === seat.hat ? "icon.on" : "icon", dress, shown));
  };
  const furs = facts.furs.map((_colour, index) =>
    option(`${_("Colour")} ${index + 1}`, { fur: index + 1 }, face({ number: 0, fur: index + 1 }, 36)),
  );
  const hats = facts.hats.map((hat) =>
    option(`${_("Hat")} ${hat}`, { hat }, face({ ...seat, team: 0, hat }, 38)),
  );
  return [
    el("small", _("Colour")),
    el(".row.wrap", ...furs),
    el("small", _("Hat")),
    el(".row.wrap", ...hats),
  ];
}

/** @param {Session} session @param {Wire.SeatState} seat */
function playChoices(session, seat) {
  const { send, leads, state } = session;
  const isOwn = seat.id === session.me.id;
  /** @type {[number, string][]} */
  const teams = Array.from({ length: state.settings.teams }, (_none, index) => [
    index + 1,
    words.teams[index + 1],
  ]);
  /** @type {[number, string][]} */
  const steps = [0, 2, 4, 6, 8].map((count) => [count, count ? `+${count}` : _("None")]);
  return [
    teams.length > 0 &&
      choice(_("Teams"), teams, seat.team, (team) => send({ type: "set_team", seat: seat.id, team })),
    leads &&
      choice(_("Handicap"), steps, seat.handicap, (handicap) =>
        send({ type: "set_handicap", seat: seat.id, handicap }),
      ),
    toggle(_("Be a cat, in Cat and mice"), seat.cat, (on) => send({ type: "set_cat", seat: seat.id, on })),
    isOwn && toggle(_("Just watch"), seat.watching, (on) => send({ type: "watch", on })),
    leads &&
      !isOwn &&
      !seat.bot &&
      button(
        "",
        closing(() => send({ type: "hand_over", seat: seat.id })),
        _("Make owner"),
      ),
    leads &&
      !isOwn &&
      button(
        "danger",
        closing(() => send({ type: "kick", seat: seat.id })),
        _("Remove"),
      ),
  ];
}

/** The latest lines, over a field for one more. A classroom has none. */
export class Chat {
  #lines = el(".chat");

  /** @param {Session} session @param {number} most */
  constructor(session, most) {
    const text = field(_("Say something"), facts.chat_length);
    const say = () => {
      session.send({ type: "say", text: text.value });
      text.value = "";
    };
    this.session = session;
    this.most = most;
    this.element = el(".card.column", this.#lines, form("", say, text));
  }

  update() {
    const lines = this.session.player.mirror.chat.slice(-this.most);
    this.element.hidden = this.session.state.classroom;
    show(this.#lines, lines, () => lines.map(({ name, text }) => el("p", el("b", `${name}: `), text)));
  }
}

/** @param {Session} session @param {() => import("../view/dom.js").Child[]} [first] What a race adds. */
export function menuButton(session, first = () => []) {
  const open = () => {
    const [items, chat] = [el(".column"), new Chat(session, 4)];
    const update = () => {
      const { hasPad, isMuted } = recall();
      const set = (/** @type {Parameters<typeof remember>[0]} */ changes) => {
        remember(changes);
        session.changed();
      };
      chat.update();
      show(items, [hasPad, isMuted], () => [
        ...first(),
        toggle(_("Steer with a pad"), hasPad, (isOn) => set({ hasPad: isOn })),
        toggle(_("Mute"), isMuted, (isOn) => set({ isMuted: isOn })),
        languageButton(),
        button("", () => ask(_("Leave the room?"), _("Leave"), () => session.leave()), _("Leave")),
      ]);
    };
    openDialog(_("Menu"), el(".column", items, session.isRacing && chat.element), update);
  };
  return named(_("Menu"), button("icon", open, picture("menu", 28)));
}

/** @param {Session} session @param {HTMLElement} footer @param {string} label */
export function showReadiness(session, footer, label) {
  const { me, leads, send, state } = session;
  const mayStart =
    leads && (me.watching || Object.values(state.seats).some((seat) => seat !== me && !seat.level));
  show(footer, [me.ready, me.watching, mayStart, label], () => [
    mayStart && button("", () => send({ type: "start" }), _("Start now")),
    me.watching
      ? button("main.grow", () => send({ type: "watch", on: false }), _("Join the race"))
      : button(
          `main.grow.${me.ready ? "go" : ""}`,
          () => send({ type: "ready", on: !me.ready }),
          me.ready ? _("Waiting…") : label,
        ),
  ]);
}
