// Between races: the game, any drawing, who is in, and who is ready.

import { PIECES } from "../generated/pieces.js";
import { Board } from "../view/board.js";
import { button, choice, el, keyed, named } from "../view/dom.js";
import { facts, words } from "../view/facts.js";
import { line } from "../view/lines.js";
import { ask, closing, openDialog } from "../view/overlays.js";
import { face, furOf, picture } from "../view/sprites.js";
import { _, counted, cupRound, helps, roomName } from "../view/wording.js";
import { openPlayer, toggle } from "./dialogs.js";
import { legend, openPieces } from "./pieces.js";
import { sheet } from "./sheet.js";

const ROUNDS = /** @type {const} */ ([1, 3, 5, 10]);
const TEAMS = /** @type {const} */ ([0, 2, 3, 4]);

export class LobbyScreen {
  #board = new Board(() => this.#drawMaze());

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.#board.canvas.className = "preview";
  }

  describe() {
    const { session } = this;
    const { me } = session;
    const own = [face(me, 38), el("b.clip", me.name), el("small", _("Change"))];
    this.#drawMaze();
    return sheet(session, "lobby", {
      heading: el(
        ".row",
        el(
          ".grow",
          button("row.me", () => openPlayer(session, me.id), ...own),
        ),
        session.may("open_the_editor") &&
          button("icon.worded", () => session.showEditor(true), picture("spade", 26), _("Draw")),
        button("icon.worded", () => session.showShelf(true), picture("folder", 26), _("My mazes")),
      ),
      body: [el(".card.column", ...this.#game()), this.#mazeOnShow && this.#board.canvas, this.#players()],
      readyLabel: _("I'm ready"),
    });
  }

  get #mazeOnShow() {
    const { keep_maze, fog } = this.session.state.settings;
    return keep_maze && !fog && !this.#isBuilt ? this.session.player.mirror.maze : null;
  }

  /** The players will build the maze, so its size is not the owner's to choose. */
  get #isBuilt() {
    const { party, game } = this.session.state.settings;
    return !party && facts.built_games.includes(game);
  }

  #drawMaze() {
    const [board, maze] = [this.#board, this.#mazeOnShow];
    if (!maze) return;
    board.drawGround(maze, this.session.state.settings.scenery, null);
    board.drawSurround(maze, facts.colours.cream);
    board.drawGranaries(maze);
    board.drawKeys(maze, () => true);
    board.put(
      "mouse 0",
      board.point(maze.position(maze.start)),
      board.figureSize,
      furOf(this.session.me),
      Math.PI,
    );
  }

  #game() {
    const { settings, cup } = this.session.state;
    const game = settings.party ? "party" : settings.game;
    const [name, sentence] = words.games[game];
    const { rows, cols } = this.#mazeOnShow ?? settings.recipe;
    const placed = [...(this.#mazeOnShow?.pieces.values() ?? [])].map((sign) => PIECES[sign].family);
    const pieces = this.#mazeOnShow
      ? facts.families.filter((each) => placed.includes(each))
      : settings.pieces;
    const kinds = pieces !== "some" && !this.#isBuilt && legend(pieces);
    const notes = [
      settings.races > 1 && cupRound(cup.next_round, settings.races),
      !this.#isBuilt && `${rows}×${cols}`,
      settings.teams > 0 && _("{count} teams", { count: settings.teams }),
      settings.fog && _("Fog"),
      settings.tricks && _("Tricks"),
      pieces === "some" && !this.#isBuilt && _("Some pieces"),
    ];
    const about = el("", el("h2", name), el("p", sentence), el("small", notes.filter(Boolean).join(" · ")));
    return this.session.may("lead")
      ? [this.#gameCards(game), about, kinds, ...this.#options()]
      : [el(".row", picture(`game ${game}`, 72), about), kinds];
  }

  /** @param {Partial<Wire.Settings>} changes */
  #change(changes) {
    const {
      state: { settings, cup },
      send,
    } = this.session;
    const changed = { ...settings, ...changes };
    const apply = () => send({ type: "configure", settings: changed, only: Object.keys(changes) });
    const isNewCup = changed.races !== settings.races || changed.party !== settings.party;
    if (isNewCup && cup.is_under_way) ask(_("Start a new cup?"), _("New cup"), apply);
    else apply();
  }

  /** @param {string} chosen */
  #gameCards(chosen) {
    const cards = Object.entries(words.games).map(([game, [name]]) => {
      const pick = () => this.#change(game === "party" ? { party: true } : { party: false, game });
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
    const choosePieces = () => openPieces(this.session, (pieces) => this.#change({ pieces }));
    return [
      !this.#isBuilt &&
        choice(_("Size"), sizes, recipe.rows, (side) =>
          this.#change({ recipe: { ...recipe, rows: side, cols: side } }),
        ),
      !party && choice(_("Rounds"), numbered(ROUNDS), settings.races, (races) => this.#change({ races })),
      choice(_("Teams"), numbered(TEAMS), settings.teams, (teams) => this.#change({ teams })),
      el(
        ".choice",
        !party && toggle(_("Fog"), settings.fog, (fog) => this.#change({ fog })),
        !party && toggle(_("Tricks"), settings.tricks, (tricks) => this.#change({ tricks })),
        !party && !this.#isBuilt && button(settings.pieces.length ? "on" : "", choosePieces, _("Pieces")),
        button("", () => openDialog(_("Add a bot"), () => levels), _("Add a bot")),
      ),
      settings.teams > 0 && button("", () => send({ type: "balance_teams" }), _("Balance the teams")),
    ];
  }

  #players() {
    const {
      session,
      session: { state, me },
    } = this;
    const seats = Object.values(state.seats).sort((one, other) => +(other === me) - +(one === me));
    const players = seats.filter((seat) => !seat.watching);
    const count = { ready: players.filter((seat) => seat.ready).length, all: players.length };
    const lines = seats.map((seat) => {
      const standing = state.cup.standings.find((each) => each.seat === seat.id);
      const notes = [
        seat.away ? _("away") : "",
        seat.watching ? _("watching") : "",
        standing && state.cup.is_under_way ? counted(words.points, standing.points) : "",
        words.teams[seat.team] ?? "",
        ...helps(seat),
      ];
      const action = session.may("lead") || seat === me ? () => openPlayer(session, seat.id) : null;
      const end = [
        seat.id === state.owner && picture("crown", 22),
        seat.ready && named(_("Ready"), picture("tick", 24)),
      ];
      return keyed(seat.id, line({ player: seat, role: seat.role, isOwn: seat === me, notes, end, action }));
    });
    const heading = el(
      ".row.spread",
      el("h2", _("Players")),
      el("small.clip", roomName(state.title)),
      el("small", _("{ready} of {all} ready", count)),
    );
    const removed = session.you.removed.map(([seat, name]) => {
      const letBack = button("", () => session.send({ type: "let_back", seat }), _("Let back"));
      return keyed(seat, el(".row", el(".grow.clip", name), letBack));
    });
    const removedHeading = removed.length > 0 && el("small", _("Removed players"));
    return el(".card.column", heading, el(".lines", ...lines), removedHeading, ...removed);
  }
}
