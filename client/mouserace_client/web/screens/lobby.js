// Between races: the game, any drawing, who is in, and who is ready.

import { Board } from "../view/board.js";
import { button, choice, el, named, show } from "../view/dom.js";
import { facts, words } from "../view/facts.js";
import { line } from "../view/lines.js";
import { ask, closing, openDialog } from "../view/overlays.js";
import { face, furOf, picture } from "../view/sprites.js";
import { _, counted, cupRound, helps } from "../view/wording.js";
import { Chat, menuButton, openPlayer, showReadiness, toggle } from "./dialogs.js";

const ROUNDS = /** @type {const} */ ([1, 3, 5, 10]);
const TEAMS = /** @type {const} */ ([0, 2, 3, 4]);

export class LobbyScreen {
  #own = el(".grow");
  #game = el(".card.column");
  #count = el(".row");
  #players = el(".lines");
  #footer = el(".row");
  /** One for each seat, so that a change to one player leaves the others' lines alone. @type {Map<number, HTMLElement>} */
  #lines = new Map();
  #board = new Board(() => this.#drawMaze());
  #drawn = "";

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.chat = new Chat(session, 5);
    this.#board.canvas.className = "preview";
    const players = el(".card.column", this.#count, this.#players);
    const body = el(".column.scroll", this.#game, this.#board.canvas, players, this.chat.element);
    this.element = el(".sheet.column.lobby", el(".row", this.#own, menuButton(session)), body, this.#footer);
  }

  update() {
    const {
      session,
      session: { me, state, leads },
    } = this;
    const { maze, edition } = session.player.mirror;
    show(this.#own, [me.name, me.fur, me.hat, me.team], () => [
      button(
        "row",
        () => openPlayer(session, me.id),
        face(me, 38),
        el("b.clip", me.name),
        el("small.clip", _("Change")),
      ),
    ]);
    show(this.#game, [state.settings, state.cup.round, leads], () => this.#describeGame());
    this.#showPlayers();
    this.chat.update();
    showReadiness(session, this.#footer, _("I'm ready"));
    this.#board.canvas.hidden = !(maze && state.settings.keep_maze);
    const wanted = `${edition} ${maze?.revision} ${state.settings.scenery}`;
    if (wanted !== this.#drawn) this.#drawMaze();
    this.#drawn = wanted;
  }

  #drawMaze() {
    const [board, { maze }, { scenery }] = [
      this.#board,
      this.session.player.mirror,
      this.session.state.settings,
    ];
    if (!maze || board.canvas.hidden) return;
    board.drawGround(maze, scenery, null);
    board.drawSurround(maze, facts.colours.cream);
    board.drawGranaries(maze);
    board.put(
      "mouse 0",
      board.point(maze.position(maze.start)),
      board.figureSize,
      furOf(this.session.me),
      Math.PI,
    );
  }

  #describeGame() {
    const { settings, cup } = this.session.state;
    const game = settings.party ? "party" : settings.game;
    const [name, sentence] = words.games[game];
    const notes = [
      settings.races > 1 && cupRound((cup.round % cup.races) + 1, settings.races),
      settings.fog && _("Fog"),
      settings.tricks && _("Tricks"),
    ];
    const about = el("", el("h2", name), el("p", sentence), el("small", notes.filter(Boolean).join(" · ")));
    return this.session.leads
      ? [this.#gameCards(game), about, ...this.#options()]
      : [el(".row", picture(`game ${game}`, 72), about)];
  }

  /** @param {Partial<Wire.Settings>} changes */
  #change(changes) {
    const {
      state: { settings, cup },
      send,
    } = this.session;
    const changed = { ...settings, ...changes };
    const apply = () => send({ type: "configure", settings: changed });
    const isNewCup = changed.races !== settings.races || changed.party !== settings.party;
    if (isNewCup && cup.round % cup.races) ask(_("Start a new cup?"), _("New cup"), apply);
    else apply();
  }

  /** @param {string} chosen */
  #gameCards(chosen) {
    const cards = Object.entries(words.games).map(([game, [name]]) => {
      /** @type {Partial<Wire.Settings>} */
      const alone = chosen === "party" ? { game, party: false, races: 1, auto_handicap: false } : { game };
      const pick = () => this.#change(game === "party" ? { party: true, auto_handicap: true } : alone);
      return button(game === chosen ? "on" : "", pick, picture(`game ${game}`, 48), name);
    });
    return el(".games", ...cards);
  }

  #options() {
    const {
      state: { settings },
      send,
    } = this.session;
    const { recipe, party } = settings;
    /**
     * @template {number} T
     * @param {readonly T[]} counts @returns {[T, string][]}
     */
    const numbered = (counts) => counts.map((count) => [count, count ? `${count}` : _("None")]);
    /** @type {[number, string][]} */
    const sizes = facts.sizes.map((side) => [side, `${side}×${side}`]);
    const levels = facts.levels.map((level) =>
      button(
        "",
        closing(() => send({ type: "add_bot", level })),
        words.levels[level],
      ),
    );
    return [
      choice(_("Size"), sizes, recipe.rows, (side) =>
        this.#change({ recipe: { ...recipe, rows: side, cols: side } }),
      ),
      !party && choice(_("Rounds"), numbered(ROUNDS), settings.races, (races) => this.#change({ races })),
      choice(_("Teams"), numbered(TEAMS), settings.teams, (teams) => this.#change({ teams })),
      el(
        ".choice",
        !party && toggle(_("Fog"), settings.fog, (fog) => this.#change({ fog })),
        !party && toggle(_("Tricks"), settings.tricks, (tricks) => this.#change({ tricks })),
        button("", () => openDialog(_("Add a bot"), el(".column", ...levels)), _("Add a bot")),
      ),
      settings.teams > 0 && button("", () => send({ type: "balance_teams" }), _("Balance the teams")),
    ];
  }

  #showPlayers() {
    const {
      session,
      session: { state, me, leads },
    } = this;
    const seats = Object.values(state.seats).sort((one, other) => +(other === me) - +(one === me));
    const players = seats.filter((seat) => !seat.watching);
    const count = { ready: players.filter((seat) => seat.ready).length, all: players.length };
    show(this.#count, count, () => [
      el("h2.grow", _("Players")),
      el("small", _("{ready} of {all} ready", count)),
    ]);
    this.#lines = new Map(seats.map(({ id }) => [id, this.#lines.get(id) ?? el(".lines")]));
    show(this.#players, [...this.#lines.keys()], () => [...this.#lines.values()]);
    for (const seat of seats) {
      const points =
        state.cup.round % state.cup.races
          ? state.cup.standings.find((each) => each.seat === seat.id)?.points
          : undefined;
      const notes = [
        seat.away ? _("away") : "",
        seat.watching ? _("watching") : "",
        points === undefined ? "" : counted(words.points, points),
        words.teams[seat.team] ?? "",
        ...helps(seat),
      ];
      const isCat = seat.cat && (state.settings.party || state.settings.game === "cat");
      const action = leads || seat === me ? () => openPlayer(session, seat.id) : null;
      show(this.#lines.get(seat.id) ?? el(""), [seat, notes, isCat, state.owner, leads], () => {
        const end = [
          seat.id === state.owner && picture("crown", 22),
          seat.ready && named(_("Ready"), picture("tick", 24)),
        ];
        return [line({ player: seat, isCat, isOwn: seat === me, notes, end, action })];
      });
    }
  }
}
