// The frame that the lobby and the results share, so that a guest can go on typing from one to the other.

import { button, el } from "../view/dom.js";
import { _, said } from "../view/wording.js";
import { chat } from "./chat.js";
import { menuButton } from "./dialogs.js";

/** @typedef {import("../view/dom.js").Child} Child */

/**
 * @param {import("../session.js").Session} session @param {string} name The screen's class.
 * @param {{heading: Child, tabs?: Child, body: Child[], readyLabel: string, instead?: Child}} contents `instead` takes the place of the main button.
 */
export function sheet(session, name, { heading, tabs, body, readyLabel, instead }) {
  const { me, you, send, state, isUp } = session;
  const sending = (/** @type {Wire.Command} */ command) => (isUp ? () => send(command) : null);
  const style = instead ? "" : "main.grow";
  const mayStart =
    !instead &&
    session.may("start") &&
    (me.watching || Object.values(state.seats).some((seat) => seat !== me && !seat.level));
  const main = me.watching
    ? button(style, sending({ type: "watch", on: false }), _("Join the race"))
    : button(
        `${style}.${me.ready ? "go" : ""}`,
        sending({ type: "ready", on: !me.ready }),
        me.ready ? _("Waiting…") : readyLabel,
      );
  return el(
    `.sheet.column.${name}`,
    el(".row", el(".grow", heading), menuButton(session)),
    tabs,
    el(".column.scroll", ...body, chat(session, 5)),
    you.status && el(".notice", said(you.status)),
    el(".row", mayStart && button("", sending({ type: "start" }), _("Start now")), main, instead),
  );
}
