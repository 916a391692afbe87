// The kinds of piece: what each does, and the room's choice of them.

import { PIECES } from "../generated/pieces.js";
import { button, el } from "../view/dom.js";
import { facts, words } from "../view/facts.js";
import { openDialog } from "../view/overlays.js";
import { picture } from "../view/sprites.js";
import { _ } from "../view/wording.js";
import { toggle } from "./dialogs.js";

/** @typedef {Wire.RaceState["pieces"]} Families */

/** The first piece of its kind. @param {string} family @param {number} size */
const icon = (family, size) =>
  picture(`piece ${Object.keys(PIECES).find((sign) => PIECES[sign].family === family)}`, size);

/** @param {Families} families */
export const legend = (families, isBrief = false) =>
  el(
    ".legend",
    ...families.map((family) => el(".row", icon(family, 28), words.families[family][isBrief ? 0 : 1])),
  );

/** @param {import("../session.js").Session} session @param {(pieces: Wire.Settings["pieces"]) => void} change */
export function openPieces(session, change) {
  openDialog(_("Pieces"), () => {
    const { pieces } = session.state.settings;
    const chosen = pieces === "some" ? [] : pieces;
    const kinds = facts.families.map((family) => {
      const [[name, sentence], isOn] = [words.families[family], chosen.includes(family)];
      return button(
        `row.family.${isOn ? "on" : ""}`,
        () => change(facts.families.filter((each) => chosen.includes(each) !== (each === family))),
        icon(family, 32),
        el(".grow", `${isOn ? "✓ " : ""}${name}`, el("small", sentence)),
      );
    });
    const none = toggle(_("No pieces"), !pieces.length, () => change([]));
    return [
      el(
        ".choice",
        none,
        toggle(_("Some pieces"), pieces === "some", () => change("some")),
      ),
      ...kinds,
    ];
  });
}
