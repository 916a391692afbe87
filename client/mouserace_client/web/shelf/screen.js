// My mazes: those on the host's shelf that this guest may see.

import { menuButton } from "../screens/dialogs.js";
import { button, el, field, form, having, keyed, named } from "../view/dom.js";
import { facts } from "../view/facts.js";
import { closeDialog, closing, openDialog } from "../view/overlays.js";
import { picture } from "../view/sprites.js";
import { _, raceTime } from "../view/wording.js";
import { thumbnail } from "./thumbnail.js";

/** @param {Wire.Card} card */
const nameOf = (card) => card.notes.name || _("Unnamed maze");

export class ShelfScreen {
  #page = 0;
  #showsDeleted = false;
  /** The id of the maze that was deleted last. */
  #undoable = "";
  #wasUp = false;
  /** @type {WeakMap<Wire.Card, HTMLCanvasElement>} */
  #thumbnails = new WeakMap();
  /** @type {{of: Wire.Downloaded | null, url: string}} */
  #file = { of: null, url: "" };

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
    session.player.mirror.browsed = null;
  }

  leave() {
    URL.revokeObjectURL(this.#file.url);
  }

  describe() {
    const { session } = this;
    if (session.isUp && !this.#wasUp) this.#turnTo(this.#page);
    this.#wasUp = session.isUp;
    const { browsed } = session.player.mirror;
    const back = button("icon.back", () => session.showShelf(false), picture("arrow", 26));
    /** @param {boolean} isDeleted @param {string} label */
    const tab = (isDeleted, label) => {
      const turn = () => {
        [this.#showsDeleted, this.#undoable] = [isDeleted, ""];
        this.#turnTo(0);
      };
      return button(isDeleted === this.#showsDeleted ? "on" : "", turn, label);
    };
    const advice = this.#showsDeleted
      ? _("Deleted mazes wait here for 30 days.")
      : _("Every maze that you draw is kept here.");
    return el(
      ".sheet.column.shelf",
      el(".row", named(_("Back"), back), el("h1.grow", _("My mazes")), menuButton(session)),
      el(".choice", tab(false, _("Mazes")), tab(true, _("Deleted"))),
      keyed(
        `${browsed?.page} ${browsed?.deleted}`,
        el(
          ".column.scroll",
          el(".cards", ...(browsed?.cards ?? []).map((card) => this.#card(card))),
          browsed?.cards.length === 0 && el("p.card.centred", advice),
        ),
      ),
      this.#undoable && button("", () => this.#delete(this.#undoable, false), _("Undo delete")),
      browsed && browsed.pages > 1 && this.#pager(browsed),
    );
  }

  /** @param {Wire.Browsed} browsed */
  #pager({ page, pages }) {
    return el(
      ".row.spread",
      button("", () => this.#turnTo((page + pages - 1) % pages), _("Previous")),
      el("small", `${page + 1} / ${pages}`),
      button("", () => this.#turnTo((page + 1) % pages), _("Next")),
    );
  }

  /** @param {Wire.Card} card */
  #card(card) {
    if (card.picture && !this.#thumbnails.has(card))
      this.#thumbnails.set(card, thumbnail(card, card.picture));
    const contents = [
      el(".thumbnail", this.#thumbnails.get(card) ?? el("h1", "?"), card.dare && el("b", _("Dare"))),
      el("b.clip", nameOf(card)),
      el(
        ".row.spread",
        el("small.clip", card.notes.by),
        card.best && el("small.row", picture("trophy", 14), raceTime(card.best.time ?? 0)),
      ),
    ];
    return keyed(
      card.id,
      named(
        nameOf(card),
        button("", () => this.#open(card), ...contents),
      ),
    );
  }

  /** @param {Wire.Card} card */
  #open(card) {
    const { session } = this;
    const { id, best, dare, notes } = card;
    const about = [
      [notes.by && _("by {name}", { name: notes.by }), `${card.rows}×${card.cols}`]
        .filter(Boolean)
        .join(" · "),
      best && _("Best: {time} by {name}", { time: raceTime(best.time ?? 0), name: best.name }),
      dare && `${_("{name}'s ghost", { name: dare.name })}: ${raceTime(dare.time ?? 0)}`,
    ].map((line) => line && el("p", line));
    /** @param {boolean} isDeleted */
    const deleting = (isDeleted) => closing(() => this.#delete(id, isDeleted));
    if (this.#showsDeleted)
      return openDialog(nameOf(card), () => [...about, button("go", deleting(false), _("Bring back"))]);
    /** @param {boolean} isToEdit */
    const picking = (isToEdit) =>
      session.may("edit")
        ? closing(() => {
            session.send({ type: "pick_maze", id });
            session.showEditor(isToEdit);
            session.showShelf(false);
          })
        : null;
    const draft = { text: notes.name };
    const rename = () => {
      session.send({ type: "name_maze", id, name: draft.text.slice(0, facts.maze_name_length) });
      closeDialog();
      this.#turnTo(0);
    };
    // The file is fetched now, since a phone saves one only straight from a tap.
    session.player.mirror.downloaded = null;
    if (card.is_yours) session.send({ type: "download", id });
    const naming = () => [
      field(_("Name this maze"), facts.maze_name_length, draft),
      button("", rename, _("Rename")),
    ];
    openDialog(nameOf(card), () => [
      ...about,
      card.is_yours && form("row.naming", rename, ...naming()),
      button("main", picking(false), _("Use this maze")),
      el(
        ".choice",
        button("", picking(true), _("Edit")),
        card.is_yours && this.#downloadLink(),
        card.is_yours && button("", deleting(true), _("Delete")),
      ),
    ]);
  }

  #downloadLink() {
    const file = this.session.player.mirror.downloaded;
    if (!file) return button("", null, _("Download"));
    if (file !== this.#file.of) {
      URL.revokeObjectURL(this.#file.url);
      const blob = new Blob([file.text], { type: "application/octet-stream" });
      this.#file = { of: file, url: URL.createObjectURL(blob) };
    }
    const stem = file.name.replace(/[^\p{L}\p{N}]+/gu, " ").trim() || "maze";
    return having({ href: this.#file.url, download: `${stem}.maze` }, el("a.download", _("Download")));
  }

  /** @param {string} id @param {boolean} on */
  #delete(id, on) {
    this.session.send({ type: "delete_maze", id, on });
    this.#undoable = on ? id : "";
    this.#turnTo(on || this.#showsDeleted ? this.#page : 0);
  }

  /** @param {number} page */
  #turnTo(page) {
    this.#page = page;
    this.session.send({ type: "browse", page, deleted: this.#showsDeleted });
  }
}
