// After a race: who made it, and in a cup the standings, the podium and our award.

import { button, el } from "../view/dom.js";
import { words } from "../view/facts.js";
import { ranking, teamScores } from "../view/lines.js";
import { play } from "../view/sound.js";
import { _, counted, helps, raceTime, said } from "../view/wording.js";
import { editor, shelf } from "./later.js";
import { sheet } from "./sheet.js";
import { standings } from "./standings.js";

/** @param {Wire.Result} row */
const outcomeOf = (row) =>
  `${row.score ?? (row.time == null ? words.outcomes[row.outcome] : raceTime(row.time))}`;

export class ResultsScreen {
  #showsStandings;
  /** @type {import("../editor/index.js").QuiltCard | undefined} */
  #quiltCard;

  /** @param {import("../session.js").Session} session @param {Wire.Results} results */
  constructor(session, results) {
    this.session = session;
    this.results = results;
    this.#showsStandings = session.state.cup.is_over;
    if (this.#showsStandings) play("podium");
  }

  describe() {
    const { session } = this;
    const { cup } = session.state;
    const showsStandings = this.#showsStandings && cup.round > 0;
    /** @param {boolean} isStandings @param {string} label */
    const tab = (isStandings, label) => {
      const turn = () => {
        this.#showsStandings = isStandings;
        session.changed();
      };
      return button(isStandings === showsStandings ? "on" : "", turn, label);
    };
    return sheet(session, "results", {
      heading: el("h1", said(showsStandings ? session.you.cup_headline : session.you.headline)),
      tabs: el(
        ".choice",
        cup.round > 0 && tab(false, _("This round")),
        cup.round > 0 && tab(true, _("Standings")),
        button("", () => session.leaveResults(), _("Lobby")),
      ),
      body: showsStandings ? standings(session) : [this.#ofOwnMaze(), ...this.#placings(cup), this.#quilt()],
      instead:
        session.wasDrawing &&
        !cup.is_under_way &&
        button("main.grow", () => session.showEditor(true), _("Back to drawing")),
      readyLabel: cup.is_under_way ? _("Next round") : _("Play again"),
    });
  }

  #ofOwnMaze() {
    const loaded = !this.results.code && shelf(this.session);
    return loaded && el(".column", ...loaded.afterRace(this.session, this.results));
  }

  #quilt() {
    const loaded = this.results.plots.length > 0 && editor(this.session);
    if (loaded) this.#quiltCard ??= new loaded.QuiltCard(this.session, this.results);
    return this.#quiltCard?.describe();
  }

  /** @param {Wire.Cup} cup */
  #placings(cup) {
    const lines = this.results.rows.map((row) => {
      const { entrant } = row;
      const gained = cup.standings.find((each) => each.seat === entrant.seat)?.gained ?? 0;
      const figure = el(
        ".figure",
        outcomeOf(row),
        cup.round > 0 && el("small", `+${counted(words.points, gained)}`),
      );
      const time = row.time == null ? words.outcomes[row.outcome] : raceTime(row.time);
      const notes = [this.results.plots.length ? time : "", row.hinted ? _("hint") : "", ...helps(entrant)];
      return {
        player: entrant,
        role: entrant.cat ? "cat" : undefined,
        isOwn: entrant.seat === this.session.me.id,
        place: row.place,
        hasMedal: row.time !== null || Boolean(row.score),
        notes,
        end: [figure],
      };
    });
    return [teamScores(this.results.teams), ranking(lines)];
  }
}
