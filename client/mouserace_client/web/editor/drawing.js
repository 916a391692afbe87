// The editor: the room's maze, which everybody who may draws on together.

import { Bits } from "../play/maze.js";
import { menuButton } from "../screens/dialogs.js";
import { button, choice, el, named } from "../view/dom.js";
import { facts, words } from "../view/facts.js";
import { closing, openDialog } from "../view/overlays.js";
import { picture } from "../view/sprites.js";
import { _, refusal, said } from "../view/wording.js";
import { Easel } from "./easel.js";
import { PLAIN_TOOLS, STAMPS, toolButton } from "./tools.js";

/** @typedef {import("../session.js").Session} Session */

const BLANK_SIDES = [9, 13, 19, 25];

/** With the start and the granary in opposite corners. @param {number} side @param {boolean} isFloor @returns {Wire.Maze} */
function blank(side, isFloor) {
  const [area, bits] = [side * side, new Bits("")];
  bits.bytes = new Uint8Array(Math.ceil(area / 8));
  bits.set(isFloor ? Array(area).keys() : [0, area - 1], true);
  return {
    rows: side,
    cols: side,
    bits: btoa(String.fromCharCode(...bits.bytes)),
    start: 0,
    granaries: [area - 1],
  };
}

/** Each stay in a room has one, so that the tool and the view are as they were after a try. @type {WeakMap<Session, Easel>} */
const easels = new WeakMap();

export class EditorScreen {
  #side = BLANK_SIDES[0];

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.easel = easels.get(session) ?? new Easel(session);
    easels.set(session, this.easel);
    this.easel.enter();
  }

  leave() {
    this.easel.leave();
  }

  describe() {
    const { session, easel } = this;
    const { maze } = easel.brush;
    const hasPieces = !maze || Math.max(maze.rows, maze.cols) <= facts.max_side_with_pieces;
    const back = button("icon.back", () => session.showEditor(false), picture("arrow", 26));
    const hint = !easel.camera.showsAll && !easel.hasMoved && _("Two fingers move and zoom.");
    const note = easel.mayDraw ? said(session.you.status) || hint : refusal(session.you.may_not.edit);
    return el(
      ".editor",
      el(".top.row", named(_("Back"), back), easel.describeVerdict(), menuButton(session)),
      el(".easel", easel.board.canvas, note && el(".note", note)),
      easel.mayDraw &&
        easel.tools.describe([...PLAIN_TOOLS, "start", "granary", ...(hasPieces ? STAMPS : [])]),
      el(
        ".bottom.row",
        ...(easel.mayDraw ? easel.describeHistory() : []),
        easel.mayDraw && toolButton("new", session.isUp ? () => this.#openNew() : null, _("New")),
        this.#mainButton(),
      ),
    );
  }

  #mainButton() {
    const { send, state, me, isUp } = this.session;
    const isLeader = this.session.may("lead");
    const press = () => {
      this.easel.brush.flush();
      if (!isLeader) return send({ type: "ready", on: !me.ready });
      // Building would replace the drawing.
      if (facts.built_games.includes(state.settings.game))
        send({ type: "configure", settings: { ...state.settings, game: "race" }, only: ["game"] });
      send({ type: "start", maze: "same" });
    };
    const label = isLeader ? words.tools.try : me.ready ? _("Waiting…") : _("I'm ready");
    const classes = `main.row.grow.${me.ready && !isLeader ? "go" : ""}`;
    return (
      (isLeader || !me.watching) &&
      button(classes, isUp ? press : null, isLeader && picture("tool try", 30), label)
    );
  }

  #openNew() {
    const { session } = this;
    /** @type {[number, string][]} */
    const sizes = BLANK_SIDES.map((side) => [side, `${side}×${side}`]);
    /** @param {string} name @param {string} label @param {string} tool What it calls for. @param {() => Wire.Command} command */
    const start = (name, label, tool, command) => {
      const begin = () => {
        this.easel.tools.chosen = tool;
        session.send(command());
      };
      return button("tool", closing(begin), picture(name, 48), label);
    };
    const recipe = () => ({ ...session.state.settings.recipe, rows: this.#side, cols: this.#side });
    openDialog(_("New maze"), () => [
      choice(_("Size"), sizes, this.#side, (side) => {
        this.#side = side;
        session.changed();
      }),
      el(
        ".choice",
        start("tool hedge", _("All wall"), "dig", () => ({
          type: "set_maze",
          maze: blank(this.#side, false),
        })),
        start("tool dig", _("All floor"), "hedge", () => ({
          type: "set_maze",
          maze: blank(this.#side, true),
        })),
        start("game race", _("Random"), "dig", () => ({ type: "make_maze", recipe: recipe() })),
      ),
    ]);
  }
}
