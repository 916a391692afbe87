// After a race: who made it, and in a cup the standings, the podium and our award.

import { button, el } from "../view/dom.js";
import { words } from "../view/facts.js";
import { ranking, teamScores } from "../view/lines.js";
import { play } from "../view/sound.js";
import { _, counted, cupRound, helps, raceTime } from "../view/wording.js";
import { sheet } from "./sheet.js";
import { standings } from "./standings.js";

/** @param {Wire.Result} row */
const hasMadeIt = (row) => row.time != null || !!row.score;

/** @param {Wire.Result} row */
const outcomeOf = (row) =>
  `${row.score ?? (row.time == null ? words.outcomes[row.outcome] : raceTime(row.time))}`;

export class ResultsScreen {
  #showsStandings;

  /** @param {import("../session.js").Session} session @param {Wire.Results} results */
  constructor(session, results) {
    this.session = session;
    this.results = results;
    this.#showsStandings = this.#isCupOver;
    if (this.#isCupOver) play("podium");
  }

  get #isCupOver() {
    return this.session.state.cup.round >= this.session.state.cup.races;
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
      heading: el("h1", showsStandings ? this.#cupHeadline(cup) : this.#raceHeadline()),
      tabs: el(
        ".choice",
        cup.round > 0 && tab(false, _("This round")),
        cup.round > 0 && tab(true, _("Standings")),
        button("", () => session.leaveResults(), _("Lobby")),
      ),
      body: showsStandings ? standings(session) : this.#placings(cup),
      readyLabel: cup.round % cup.races ? _("Next round") : _("Play again"),
    });
  }

  /** @param {Wire.TeamResult[]} teams @param {{seat: number, name: string}[]} winners @param {string} tie */
  #headline(teams, winners, tie) {
    if (!winners.length) return _("Nobody made it");
    if (teams.length > 1)
      return teams[1].place === 1
        ? _("A dead heat!")
        : _("The {team} win!", { team: words.teams[teams[0].team] });
    if (winners.length > 1) return tie;
    return winners[0].seat === this.session.me.id
      ? _("You win!")
      : _("{name} wins!", { name: winners[0].name });
  }

  #raceHeadline() {
    const winners = this.results.rows
      .filter((row) => row.place === 1 && hasMadeIt(row))
      .map((row) => row.entrant);
    return this.#headline(this.results.teams, winners, _("A dead heat!"));
  }

  /** @param {Wire.Cup} cup */
  #cupHeadline(cup) {
    const winners = cup.standings.filter((each) => each.place === 1 && each.points);
    return this.#isCupOver
      ? this.#headline(cup.teams, winners, _("The cup is shared!"))
      : cupRound(cup.round, cup.races);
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
      const notes = [row.hinted ? _("hint") : "", ...helps(entrant)];
      return {
        player: entrant,
        isCat: entrant.cat,
        isOwn: entrant.seat === this.session.me.id,
        place: row.place,
        notes,
        end: [figure],
      };
    });
    return [teamScores(this.results.teams), ranking(lines)];
  }
}
