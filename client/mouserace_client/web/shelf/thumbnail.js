// A small picture of a maze on the shelf.

import { Maze } from "../play/maze.js";
import { Board } from "../view/board.js";
import { facts } from "../view/facts.js";

/** @param {Wire.Card} card @param {Wire.Maze} picture */
export function thumbnail(card, picture) {
  const maze = new Maze(picture);
  const board = new Board(() => {
    board.drawGround(maze, card.notes.scenery ?? "hedge", null);
    board.drawSurround(maze, facts.colours.white);
    if (maze.rows !== card.rows || maze.cols !== card.cols) return; // only a corner, without the real ends
    board.drawGranaries(maze);
    board.drawKeys(maze, () => true);
    board.put("mouse 0", board.point(maze.position(maze.start)), board.figureSize, facts.furs[0], Math.PI);
  });
  return board.canvas;
}
