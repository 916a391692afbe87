// The editor and Patchwork, which screens/later.js fetches when they are wanted.

export { BuildingScreen } from "./building.js";
export { EditorScreen } from "./drawing.js";
export { QuiltCard } from "./quilt.js";
