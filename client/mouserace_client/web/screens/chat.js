// The latest lines of chat, over a field for one more.

import { el, field, form, keyed } from "../view/dom.js";
import { facts } from "../view/facts.js";
import { _ } from "../view/wording.js";

/** A classroom has none. @param {import("../session.js").Session} session @param {number} most */
export function chat(session, most) {
  if (!session.may("chat")) return null;
  const draft = session.drafts.chat;
  const say = () => {
    if (draft.text.trim()) session.send({ type: "say", text: draft.text });
    draft.text = "";
    session.changed();
  };
  const lines = [
    ...session.player.mirror.chat.map(({ name, text }) => el("p", el("b", `${name}: `), text)),
    ...session.unsaid.map((text) => el("p.unsaid", el("b", `${session.me.name}: `), text)),
  ];
  const entry = form("", say, field(_("Say something"), facts.chat_length, draft));
  return keyed("chat", el(".card.column", el(".chat", ...lines.slice(-most)), entry));
}
