// A cup so far: the podium, our award, the teams and everybody's points.

import { el } from "../view/dom.js";
import { words } from "../view/facts.js";
import { ranking, teamScores } from "../view/lines.js";
import { face, picture } from "../view/sprites.js";
import { _, counted } from "../view/wording.js";

/** @param {Wire.Award} award */
function awardWords({ feat, count, is_best }) {
  const [best, good, ...forms] = words.awards[feat] ?? [];
  return count && best ? [is_best ? best : good, counted(forms, count)] : [_("Good sport"), ""];
}

/** @param {import("../session.js").Session} session */
export function standings({ state: { cup }, me }) {
  const own = cup.standings.find((each) => each.seat === me.id);
  const steps = [1, 0, 2].map((order) => cup.standings[order]).filter((each) => each?.points);
  const podium = steps.map((each) =>
    el("", face(each, 72), el(".clip", each.name), el(`.display.place-${each.place}`, each.place)),
  );
  const lines = cup.standings.map((each) => ({
    player: each,
    isOwn: each === own,
    place: each.place,
    notes: each.award ? awardWords(each.award) : [],
    end: [el(".figure", each.points)],
  }));
  const [award, detail] = own?.award ? awardWords(own.award) : [];
  return [
    el(".podium", ...podium),
    award && el(".card.row", picture("trophy", 48), el("", el("h2", award), el("small", detail))),
    teamScores(cup.teams),
    ranking(lines),
  ];
}
