// What lies over a screen: one dialog, and one passing message.

import { button, el, keyed, show } from "./dom.js";
import { _ } from "./wording.js";

/** @typedef {() => import("./dom.js").Child[] | null} Contents */

const NOTICE_MS = 5000;
const [veil, notice] = ["dialog", "notice"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

/** @type {{title: string, describe: Contents} | null} */
let dialog = null;
let noticeTimer = 0;

/** `describe` is called again whenever the room changes. Null closes the dialog. @param {string} title @param {Contents} describe */
export function openDialog(title, describe) {
  dialog = { title, describe };
  updateDialog();
}

export function closeDialog() {
  veil.querySelector("input")?.blur(); // which takes a name. Not every browser blurs what is removed
  dialog = null;
  show(veil);
}

export const hasDialog = () => dialog !== null;

export function updateDialog() {
  const contents = dialog?.describe();
  if (!dialog || !contents) return closeDialog();
  const body = el(".column.scroll", ...contents);
  const card = el(".card.column", el("h2", dialog.title), body, button("", closeDialog, _("Close")));
  show(veil, keyed(dialog.title, card));
}

/** @param {string} title @param {string} label @param {() => void} action @param {string} [detail] */
export function ask(title, label, action, detail) {
  openDialog(title, () => [detail && el("p", detail), button("danger", closing(action), label)]);
}

/** @param {() => void} action */
export const closing = (action) => () => {
  closeDialog();
  action();
};

/** An empty text takes the message away. @param {string} text @param {number} milliseconds */
export function tell(text, milliseconds = NOTICE_MS) {
  show(notice, text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => show(notice), milliseconds);
}
