// The first screen: a name that is already filled in, and one tap to join.

import { recall, remember } from "../remembered.js";
import { button, choice, el, field, form, show } from "../view/dom.js";
import { facts, language, words } from "../view/facts.js";
import { face, picture } from "../view/sprites.js";
import { _, refusal } from "../view/wording.js";

export function languageButton() {
  const other = language === "en" ? "zh_CN" : "en";
  const change = () => {
    remember({ language: other });
    location.reload();
  };
  return button("", change, facts.languages[other]);
}

/** @param {string} code */
function explanation(code) {
  if (code === "unreachable")
    return _("The game does not answer. Check that you are on the host's Wi-Fi, and try again.");
  return code === "replaced" ? _("You are playing in another tab. Join to play in this one.") : refusal(code);
}

/**
 * @param {string | null} room From the address, if it names one.
 * @param {string} problem The code of why we are back here, if any.
 * @param {(room: string, password: string) => void} join
 */
export function welcomeScreen(room, problem, join) {
  const stored = recall();
  const name = field(
    _("Your name"),
    facts.name_length,
    stored.name || words.names[Math.floor(Math.random() * words.names.length)],
  );
  const password = Object.assign(field(_("Password"), facts.secret_length), { type: "password" });
  password.hidden = !/password|guesses/.test(problem);
  let chosen = room ?? facts.default_room;
  const rooms = el("");

  /** @param {Wire.ServerListing} listing */
  function offer(listing) {
    const names = room === null ? listing.rooms.map((each) => each.name) : [];
    if (names.length && !names.includes(chosen)) chosen = names[0];
    password.hidden &&=
      !listing.password && !listing.rooms.some((each) => each.name === chosen && each.password);
    const pick = (/** @type {string} */ picked) => {
      chosen = picked;
      offer(listing);
    };
    /** @type {[string, string][]} */
    const options = names.slice(0, 4).map((each) => [each, each]);
    show(rooms, chosen, () => [
      names.some((each) => each !== facts.default_room) && choice(_("Rooms"), options, chosen, pick),
    ]);
  }
  // Joining says what is wrong, if the list cannot be had.
  fetch("rooms")
    .then((answer) => answer.json())
    .then(offer, () => {});

  const submit = () => {
    remember({ name: name.value.trim() });
    join(chosen, password.value);
  };
  const go = Object.assign(el("button.main", _("Join")), { type: "submit" });
  return el(
    ".sheet.column.scroll",
    el(".grow"),
    el(
      ".column.centred",
      el(".row", face({ ...stored, number: 0, fur: stored.fur || 1 }, 96), picture("barn", 80)),
      el("h1", _("Mouserace")),
    ),
    form(
      "card.column",
      submit,
      el("small", _("Your name")),
      name,
      rooms,
      password,
      problem && el("p", explanation(problem)),
      go,
    ),
    el(".column.centred", languageButton()),
    el(".grow"),
  );
}
