// In the results: a dare's two times side by side, and the way to a dare or to the shelf.

import { toggle } from "../screens/dialogs.js";
import { button, el } from "../view/dom.js";
import { words } from "../view/facts.js";
import { closing, openDialog, tell } from "../view/overlays.js";
import { face, picture } from "../view/sprites.js";
import { _, raceTime } from "../view/wording.js";

/** @typedef {import("../session.js").Session} Session */

/** @param {Session} session @param {Wire.Results} results */
export function afterRace(session, results) {
  const { you, state, send } = session;
  const shelve = () => {
    send({ type: "shelve", name: results.plots.length ? words.games.patchwork[0] : "" });
    tell(_("It is in My mazes now."));
  };
  const mayDare = you.on_shelf?.finish && session.may("edit") && !state.cup.round;
  return [
    you.duel && duel(session, you.duel),
    !you.on_shelf && !you.duel && button("", shelve, _("Put on the shelf")),
    mayDare && button("go", () => openDare(session), _("Dare a friend")),
  ];
}

/** @param {Session} session @param {Wire.Finish[]} both */
function duel({ state }, both) {
  const best = Math.min(...both.map(({ time }) => time ?? Infinity));
  const sides = both.map(({ name, time }, side) => {
    const player = Object.values(state.seats).find((seat) => seat.name === name);
    return el(
      `.column.centred.${time === best ? "won" : ""}`,
      el(".crown", time === best && picture("crown", 28)),
      el(side ? "" : ".ghost", face(player ?? { number: 1 }, 56)),
      el("b", side ? name : _("{name}'s ghost", { name })),
      el("h1", time === null ? _("Not home") : raceTime(time)),
    );
  });
  return el(".duel", ...sides);
}

/** @param {Session} session */
function openDare(session) {
  let { fog } = session.state.settings;
  /** @param {boolean} on */
  const dare = (on) =>
    closing(() => {
      session.send({ type: "dare", on, fog });
      session.leaveResults();
    });
  /** @param {boolean} isOn */
  const chooseFog = (isOn) => {
    fog = isOn;
    session.changed();
  };
  openDialog(_("Dare a friend"), () => {
    const finish = session.you.on_shelf?.finish;
    if (!finish) return null;
    return [
      el("p", _("Who can beat {name}'s ghost?", { name: finish.name })),
      el("h1", raceTime(finish.time ?? 0)),
      toggle(_("In fog"), fog, chooseFog),
      button("main", dare(true), _("Dare everybody")),
      session.state.dare && button("", dare(false), _("End the dare")),
    ];
  });
}
