// The guest's language, and words for the game's values.

import { SECOND } from "../play/gait.js";
import { words } from "./facts.js";

/** @param {string} text @param {Record<string, string | number>} values */
export const filled = (text, values) => text.replace(/{(\w+)}/g, (_, name) => String(values[name]));

/** @param {string} text @param {Record<string, string | number>} [values] */
export const _ = (text, values = {}) => filled(words.catalogue[text] ?? text, values);

/** @param {string[]} forms For one, and for any other number. @param {number} count */
export const counted = (forms, count) => filled(forms[count === 1 ? 0 : 1], { count });

/** 12.35, or 1:02.35. Rounded up, as results are. @param {number} time @param {number} decimals */
export function raceTime(time, decimals = 2) {
  const unit = 10 ** decimals;
  const units = Math.ceil((Math.max(0, time) * unit) / SECOND);
  const [minutes, seconds] = [Math.floor(units / unit / 60), Math.floor(units / unit) % 60];
  const whole = minutes || !decimals ? `${minutes}:${String(seconds).padStart(2, "0")}` : `${seconds}`;
  return decimals ? `${whole}.${String(units % unit).padStart(decimals, "0")}` : whole;
}

/** @param {Wire.Phrase | null} phrase @param {number} time The race's. */
export function said(phrase, time = 0) {
  if (!phrase) return "";
  const { code, names = [], count = 0, team = 0, until = 0 } = phrase;
  const seconds = Math.max(0, Math.ceil((until - time) / SECOND));
  return filled(words.phrases[code] ?? "", {
    names: names.join(", "),
    count,
    team: words.teams[team],
    seconds,
  });
}

/** @param {string} code */
export const refusal = (code) => words.refusals[code] ?? _("The server refused: {code}", { code });

/** @param {number} number @param {number} races */
export const cupRound = (number, races) => _("Round {number} of {races}", { number, races });

/** @param {string} name */
export const roomName = (name) => _("room {name}", { name });

/** What everyone should know about a player. @param {Wire.SeatState | Wire.Entrant} player */
export const helps = ({ handicap, aid, bot }) => [
  handicap ? _("help +{steps}", { steps: handicap }) : "",
  aid ? _("aid") : "",
  bot ? _("bot") : "",
];
