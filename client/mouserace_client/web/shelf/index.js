// My mazes and dares, which screens/later.js fetches when they are wanted.

export { afterRace } from "./dares.js";
export { drawGhost } from "./ghost.js";
export { ShelfScreen } from "./screen.js";
