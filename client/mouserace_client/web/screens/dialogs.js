// The dialogs that several screens open: our mouse, another player, and the menu.

import { recall, remember } from "../remembered.js";
import { button, choice, el, field, form, having, named } from "../view/dom.js";
import { facts, words } from "../view/facts.js";
import { ask, closing, openDialog } from "../view/overlays.js";
import { face, picture } from "../view/sprites.js";
import { _, roomName } from "../view/wording.js";
import { chat } from "./chat.js";
import { standings } from "./standings.js";
import { languageButton } from "./welcome.js";

/** @typedef {import("../session.js").Session} Session */
/** What a race adds to the menu. @typedef {() => import("../view/dom.js").Child[]} MenuItems */

/** @param {string} label @param {boolean} isOn @param {(isOn: boolean) => void} change */
export const toggle = (label, isOn, change) =>
  button(isOn ? "on" : "", () => change(!isOn), `${isOn ? "✓ " : ""}${label}`);

/** @param {Session} session @param {number} id */
export function openPlayer(session, id) {
  const isOwn = id === session.me.id;
  openDialog(isOwn ? _("Your mouse") : session.state.seats[id].name, () => {
    const seat = session.state.seats[id];
    if (!seat) return null;
    const own = isOwn ? [nameChoice(session, seat), ...lookChoices(session, seat)] : [];
    return [...own, ...playChoices(session, seat)];
  });
}

/** @param {Session} session @param {Wire.SeatState} seat */
function nameChoice(session, seat) {
  if (seat.naming === "given") return el("", el("h2", seat.name), el("small", words.refusals.name_fixed));
  if (seat.naming === "offered") {
    const another = () => {
      const taken = Object.values(session.state.seats).map((each) => each.name);
      const free = words.names.filter((each) => !taken.includes(each));
      const name = free[Math.floor(Math.random() * free.length)] ?? seat.name;
      session.send({ type: "set_name", name });
      remember({ name }); // the server knows us again by it
    };
    return el(".row", el("h2.grow", seat.name), button("", another, _("Another name")));
  }
  const draft = session.drafts.name;
  const onblur = () => {
    if (draft.text.trim() === seat.name) return;
    session.send({ type: "set_name", name: draft.text });
    remember({ name: draft.text.trim() || recall().name });
  };
  const finish = () => /** @type {HTMLElement} */ (document.activeElement).blur();
  return form("", finish, having({ onblur }, field(_("Your name"), facts.name_length, draft)));
}

/** @param {Session} session @param {Wire.SeatState} seat */
function lookChoices(session, seat) {
  /** @param {string} label @param {{fur: number} | {hat: Wire.SeatState["hat"]}} change @param {import("../view/dom.js").Part} shown */
  const option = (label, change, shown) => {
    const { fur, hat } = { ...seat, ...change };
    const dress = () => {
      remember(change);
      session.send({ type: "set_look", ...change });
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
  const { send, state } = session;
  const [isOwn, leads] = [seat.id === session.me.id, session.may("lead")];
  /** @type {[number, string][]} */
  const teams = Array.from({ length: state.settings.teams }, (_none, index) => [
    index + 1,
    words.teams[index + 1],
  ]);
  /** @type {[number, string][]} */
  const steps = [0, 2, 4, 6, 8].map((count) => [count, count ? `+${count}` : _("None")]);
  return [
    teams.length > 0 &&
      session.may("change_teams") &&
      choice(_("Teams"), teams, seat.team, (team) => send({ type: "set_team", seat: seat.id, team })),
    leads &&
      choice(_("Handicap"), steps, seat.handicap, (handicap) =>
        send({ type: "set_handicap", seat: seat.id, handicap }),
      ),
    toggle(_("Be a cat, in Cat and mice"), seat.cat, (on) => send({ type: "set_cat", seat: seat.id, on })),
    isOwn && toggle(_("Just watch"), seat.watching, (on) => send({ type: "watch", on })),
    session.may("own") &&
      !isOwn &&
      !seat.away &&
      !seat.bot &&
      button(
        "",
        closing(() => send({ type: "hand_over", seat: seat.id })),
        _("Make owner"),
      ),
    leads &&
      !isOwn &&
      seat.id !== state.owner &&
      button("danger", () => askToRemove(session, seat), _("Remove")),
  ];
}

/** @param {Session} session @param {Wire.SeatState} seat */
function askToRemove({ send }, { id, name, level }) {
  const detail = level ? "" : _("They cannot come back unless you let them.");
  ask(_("Remove {name}?", { name }), _("Remove"), () => send({ type: "kick", seat: id }), detail);
}

/** @param {Session} session @param {MenuItems} raceItems */
export function openMenu(session, raceItems = () => []) {
  const set = (/** @type {Parameters<typeof remember>[0]} */ changes) => {
    remember(changes);
    session.changed();
  };
  const openStandings = () => openDialog(_("Standings"), () => standings(session));
  openDialog(_("Menu"), () => [
    el("small", roomName(session.state.title)),
    el(".column", ...raceItems()),
    session.state.cup.round > 0 && button("", openStandings, _("Standings")),
    toggle(_("Steer with a pad"), recall().hasPad, (hasPad) => set({ hasPad })),
    toggle(_("Mute"), recall().isMuted, (isMuted) => set({ isMuted })),
    languageButton(),
    button("", () => ask(_("Leave the room?"), _("Leave"), () => session.leave()), _("Leave")),
    session.isRacing && chat(session, 4),
  ]);
}

/** @param {Session} session @param {MenuItems} [raceItems] */
export function menuButton(session, raceItems) {
  const open = () => openMenu(session, raceItems);
  return named(_("Menu"), button("icon", open, picture("menu", 28)));
}
