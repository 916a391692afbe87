// What lies over a screen: one dialog, and one passing message.

import { button, el } from "./dom.js";
import { _ } from "./wording.js";

const NOTICE_MS = 5000;
const [veil, notice] = ["dialog", "notice"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

/** @type {(() => void) | null} */
let refresh = null;
let noticeTimer = 0;

/** `update` is called now, and whenever the room changes. @param {string} title @param {HTMLElement} body @param {() => void} [update] */
export function openDialog(title, body, update) {
  body.classList.add("scroll");
  veil.replaceChildren(el(".card.column", el("h2.clip", title), body, button("", closeDialog, _("Close"))));
  veil.hidden = false;
  refresh = update ?? null;
  updateDialog();
}

export function closeDialog() {
  veil.hidden = true;
  veil.replaceChildren();
  refresh = null;
}

export const updateDialog = () => refresh?.();

/** @param {string} title @param {string} label @param {() => void} action */
export function ask(title, label, action) {
  openDialog(title, el(".column", button("danger", closing(action), label)));
}

/** @param {() => void} action */
export const closing = (action) => () => {
  closeDialog();
  action();
};

/** An empty text takes the message away. @param {string} text @param {number} milliseconds */
export function tell(text, milliseconds = NOTICE_MS) {
  notice.textContent = text;
  notice.hidden = !text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), milliseconds);
}
