// The first screen: a name that is already filled in, and one tap to join.

import { recall, remember } from "../remembered.js";
import { button, choice, el, field, form, having, keyed } from "../view/dom.js";
import { facts, language, words } from "../view/facts.js";
import { face, picture } from "../view/sprites.js";
import { _, refusal, roomName } from "../view/wording.js";

const TRIES_BEFORE_ADVICE = 2;
/** As long as a server keeps a cup. Within it, a reload goes straight back to the room. */
const RESUMES_WITHIN_MS = 30 * 60 * 1000;

export function languageButton() {
  const other = language === "en" ? "zh_CN" : "en";
  const change = () => {
    remember({ language: other });
    location.reload();
  };
  return button("", change, facts.languages[other]);
}

/** @param {string} label @param {import("../view/dom.js").Draft} draft */
function passwordField(label, draft) {
  const secret = having({ type: "password", placeholder: "" }, field(label, facts.secret_length, draft));
  return el("", el("small", label), secret);
}

const advice = () => [
  _("The game does not answer yet. Join the host's Wi-Fi, and turn off mobile data."),
  _("In WeChat, tap ··· and choose Open in Browser."),
];

/** It lasts until the guest is in, so that another try has the same room and what was typed. */
export class WelcomeScreen {
  /** Null unless the guest is on the way in. @type {number | null} */
  failedTries = null;
  #name = { text: recall().name || words.names[Math.floor(Math.random() * words.names.length)] };
  #serverPassword = { text: "" };
  #roomPassword = { text: "" };
  #addressedRoom = new URLSearchParams(location.search).get("room");
  #room = this.#addressedRoom || facts.default_room;
  /** @type {Wire.ServerListing | undefined} */
  #listing;
  #problem = "";
  /** The refusals so far, which tell of a password that the listing did not. @type {Set<string>} */
  #refusals = new Set();

  /** @param {(way: import("../link.js").WayIn) => void} enter @param {() => void} changed */
  constructor(enter, changed) {
    this.enter = enter;
    this.changed = changed;
    fetch("rooms")
      .then(async (answer) => (this.#listing = await answer.json()))
      .then(changed, () => {}); // joining says what is wrong
  }

  /** Goes straight in if this browser has a seat in the room. */
  resume() {
    if (this.#token && Date.now() - (recall().ticket?.seenAt ?? 0) < RESUMES_WITHIN_MS) this.#join();
  }

  /** @param {string} code Empty if the guest chose to leave. */
  turnedAway(code) {
    [this.#problem, this.failedTries] = [code, null];
    this.#refusals.add(code);
  }

  get #token() {
    const { ticket } = recall();
    return ticket?.room === this.#room ? ticket.token : "";
  }

  get #needsRoomPassword() {
    const listed = this.#listing?.rooms.find(({ id, name }) => [id, name].includes(this.#room));
    return listed?.password || this.#refusals.has("room_password");
  }

  #join() {
    if (this.failedTries !== null) return; // the button is greyed out only in the next frame
    [this.#problem, this.failedTries] = ["", 0];
    remember({ name: this.#name.text.trim() });
    this.enter({
      room: this.#room,
      token: this.#token,
      password: this.#serverPassword.text,
      room_password: this.#roomPassword.text,
    });
    this.changed();
  }

  describe() {
    const [stored, isJoining] = [recall(), this.failedTries !== null];
    const card = form(
      "card.column",
      () => this.#join(),
      el("", el("small", _("Your name")), field(_("Your name"), facts.name_length, this.#name)),
      this.#rooms(),
      (this.#listing?.password || this.#refusals.has("server_password")) &&
        passwordField(_("Server's password"), this.#serverPassword),
      this.#needsRoomPassword && passwordField(_("Room's password"), this.#roomPassword),
      el(".column.problem", ...this.#explanation().map((sentence) => el("p", sentence))),
      having(
        { disabled: isJoining },
        el(`button.main.${isJoining ? "busy" : ""}`, isJoining ? _("Connecting…") : _("Join")),
      ),
    );
    const mascot = el(".row", face({ ...stored, number: 0, fur: stored.fur || 1 }, 96), picture("barn", 80));
    const sheet = el(
      ".sheet.column.scroll",
      el(".grow"),
      el(".column.centred", mascot, el("h1", _("Mouserace"))),
      card,
      el(".column.centred", languageButton()),
      el(".grow"),
    );
    return keyed("welcome", sheet);
  }

  /** A choice, if the server has other rooms than the one in the address. */
  #rooms() {
    const addressed = this.#addressedRoom || facts.default_room;
    /** @type {[string, string][]} */
    const options = this.#listing?.rooms.map(({ id, name }) => [name === addressed ? name : id, name]) ?? [];
    if (options.every(([room]) => room !== addressed)) options.unshift([addressed, addressed]);
    if (options.length === 1) return this.#addressedRoom && el("p", roomName(options[0][1]));
    const pick = (/** @type {string} */ name) => {
      if (this.failedTries !== null) return;
      [this.#room, this.#roomPassword.text, this.#problem] = [name, "", ""];
      this.#refusals.delete("room_password");
      this.changed();
    };
    return el(".rooms", choice(_("Rooms"), options, this.#room, pick));
  }

  #explanation() {
    if ((this.failedTries ?? 0) >= TRIES_BEFORE_ADVICE) return advice();
    if (this.#problem === "replaced") return [_("You are playing in another tab. Join to play in this one.")];
    return this.#problem ? [refusal(this.#problem)] : [];
  }
}
