// After a race: who made it, and in a cup the standings, the podium and our award.

import { button, el, show } from "../view/dom.js";
import { words } from "../view/facts.js";
import { line, teamScores } from "../view/lines.js";
import { play } from "../view/sound.js";
import { face, picture } from "../view/sprites.js";
import { _, counted, cupRound, helps, raceTime } from "../view/wording.js";
import { Chat, menuButton, showReadiness } from "./dialogs.js";

/** @param {Wire.Result} row */
const hasMadeIt = (row) => row.time != null || !!row.score;

/** @param {Wire.Result} row */
const outcomeOf = (row) =>
  `${row.score ?? (row.time == null ? words.outcomes[row.outcome] : raceTime(row.time))}`;

/** @param {Wire.Award} award */
function awardWords({ feat, count, is_best }) {
  const [best, good, ...forms] = words.awards[feat];
  return count ? [is_best ? best : good, counted(forms, count)] : [_("Good sport"), ""];
}

export class ResultsScreen {
  #title = el("h1.grow.clip");
  #tabs = el(".choice");
  #table = el(".column");
  #footer = el(".row");
  #showsStandings;

  /** @param {import("../session.js").Session} session @param {Wire.Results} results */
  constructor(session, results) {
    this.session = session;
    this.results = results;
    this.chat = new Chat(session, 3);
    this.#showsStandings = this.#isCupOver;
    if (this.#isCupOver) play("podium");
    const body = el(".column.scroll", this.#table, this.chat.element);
    this.element = el(
      ".sheet.column.results",
      el(".row", this.#title, menuButton(session)),
      this.#tabs,
      body,
      this.#footer,
    );
  }

  get #isCupOver() {
    return this.session.state.cup.round >= this.session.state.cup.races;
  }

  update() {
    const {
      session,
      session: {
        state: { cup },
      },
    } = this;
    const showsStandings = this.#showsStandings && cup.round > 0;
    /** @param {boolean} isStandings @param {string} label */
    const tab = (isStandings, label) => {
      const turn = () => {
        this.#showsStandings = isStandings;
        this.update();
      };
      return button(isStandings === showsStandings ? "on" : "", turn, label);
    };
    show(this.#tabs, [showsStandings, cup.round], () => [
      ...(cup.round ? [tab(false, _("This round")), tab(true, _("Standings"))] : []),
      button("", () => session.leaveResults(), _("Lobby")),
    ]);
    show(this.#title, [showsStandings], () => [
      showsStandings ? this.#cupHeadline(cup) : this.#raceHeadline(),
    ]);
    show(this.#table, [showsStandings], () => (showsStandings ? this.#standings(cup) : this.#placings(cup)));
    this.chat.update();
    showReadiness(session, this.#footer, cup.round % cup.races ? _("Next round") : _("Play again"));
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
      return line({
        player: entrant,
        isCat: entrant.cat,
        isOwn: entrant.seat === this.session.me.id,
        place: row.place,
        notes,
        end: [figure],
      });
    });
    return [teamScores(this.results.teams), this.#oursFirst(lines)];
  }

  /** @param {Wire.Cup} cup */
  #standings(cup) {
    const own = cup.standings.find((each) => each.seat === this.session.me.id);
    const steps = [1, 0, 2].map((order) => cup.standings[order]).filter((each) => each?.points);
    const podium = steps.map((each) =>
      el("", face(each, 72), el(".clip", each.name), el(`.display.place-${each.place}`, each.place)),
    );
    const lines = cup.standings.map((each) =>
      line({
        player: each,
        isOwn: each === own,
        place: each.place,
        notes: each.award ? awardWords(each.award) : [],
        end: [el(".figure", each.points)],
      }),
    );
    const [award, detail] = own?.award ? awardWords(own.award) : [];
    return [
      el(".podium", ...podium),
      award && el(".card.row", picture("trophy", 48), el("", el("h2", award), el("small", detail))),
      teamScores(cup.teams),
      this.#oursFirst(lines),
    ];
  }

  /** In a long list, our own line goes to the top, where it is seen. @param {HTMLElement[]} lines */
  #oursFirst(lines) {
    const isOurs = (/** @type {HTMLElement} */ each) => +each.classList.contains("own");
    return el(
      ".lines",
      ...(lines.length > 8 ? lines.sort((one, other) => isOurs(other) - isOurs(one)) : lines),
    );
  }
}
