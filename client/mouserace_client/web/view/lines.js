// Players in lists.

import { button, el } from "./dom.js";
import { words } from "./facts.js";
import { face } from "./sprites.js";
import { _ } from "./wording.js";

/**
 * @typedef {object} Line
 * @property {import("./sprites.js").Dressed & {name: string}} player
 * @property {string} [role]
 * @property {boolean} [isOwn]
 * @property {number | null} [place]
 * @property {string[]} [notes] Empty ones are left out.
 * @property {boolean} [hasMedal] If its place is high enough.
 * @property {import("./dom.js").Child[]} [end]
 * @property {(() => void) | null} [action]
 * @property {number} [size] Of the face.
 */

/** @param {Line} line */
export function line({
  player,
  role,
  isOwn,
  place,
  hasMedal = true,
  notes = [],
  end = [],
  action,
  size = 38,
}) {
  const classes = `line.row.${isOwn ? "own" : ""}`;
  const said = notes.filter(Boolean).join(" · ");
  const children = [
    place ? el(hasMedal ? `.place.place-${place}` : ".place", place) : null,
    face(player, size, role),
    el(".grow", el(".clip", player.name), said && el("small.clip", said)),
    ...end,
  ];
  return action ? button(classes, action, ...children) : el(`.${classes}`, ...children);
}

/** In a long list, our own line goes to the top, where it is seen. @param {Line[]} lines */
export function ranking(lines) {
  if (lines.length > 8) lines.sort((one, other) => Number(other.isOwn) - Number(one.isOwn));
  return el(".lines", ...lines.map(line));
}

/** @param {Wire.TeamResult[]} teams */
export function teamScores(teams) {
  const chips = teams.map(({ team, per_head }) =>
    el(`.team.row.team-${team}`, el(".grow.clip", words.teams[team]), per_head),
  );
  return teams.length ? el("", el("small", _("Average for each player")), el(".row", ...chips)) : null;
}
