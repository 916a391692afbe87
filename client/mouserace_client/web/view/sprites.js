// The window's own pictures, cut from sheets.

import { facts, generated } from "./facts.js";

/** @typedef {{number: number, fur?: number, hat?: string, team?: number}} Dressed */

/** @type {Map<string, HTMLImageElement>} */
const sheets = new Map();
/** @type {Map<string, HTMLCanvasElement>} */
const cut = new Map();

/** @param {string} name */
export async function loadImage(name) {
  const image = Object.assign(new Image(), { src: generated(name) });
  await image.decode();
  return image;
}

/** @param {string} file */
export async function loadSprites(file) {
  sheets.set(file, await loadImage(file));
}

/** More pixels than two to a point cost time and are not seen. */
export const density = () => Math.min(2, devicePixelRatio);

/** @param {number} width @param {number} height @param {CanvasRenderingContext2DSettings} [options] */
export function newContext(width, height, options) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", options));
}

/** @param {string} name @param {number} side */
function scaled(name, side) {
  // A later sheet may have a sharper copy.
  const [[file, sheet]] = [...sheets].reverse().filter(([each]) => name in facts.sheets[each]);
  const [x, y, size] = facts.sheets[file][name];
  const context = newContext(side, side, { willReadFrequently: true });
  context.imageSmoothingQuality = "high";
  context.drawImage(sheet, x, y, size, size, 0, 0, side, side);
  return context;
}

/**
 * A picture with fur comes in black and in white, and any other colour lies between the two.
 * @param {string} name @param {number} side In pixels. @param {number[]} [fur] Red, green and blue.
 */
export function sprite(name, side, fur) {
  const key = `${name} ${side} ${fur}`;
  let canvas = cut.get(key);
  if (!canvas) {
    const context = scaled(fur ? `${name} black` : name, side);
    if (fur) {
      const pixels = context.getImageData(0, 0, side, side);
      const white = scaled(`${name} white`, side).getImageData(0, 0, side, side).data;
      const { data } = pixels;
      for (let at = 0; at < data.length; at++)
        data[at] += ((white[at] - data[at]) * (fur[at % 4] ?? 0)) / 255;
      context.putImageData(pixels, 0, 0);
    }
    cut.set(key, (canvas = context.canvas));
  }
  return canvas;
}

/** @param {Dressed} player */
export const furOf = ({ fur, number }) => facts.furs[((fur || number) - 1) % facts.furs.length];

/** @param {Dressed} player */
export const markOf = ({ number }) => `mark ${((number - 1) % facts.marks) + 1}`;

/**
 * It is painted again only if `looks` changes. Like the sprites, it stays off the GPU, which may lose its canvases.
 * @param {unknown[]} looks @param {number} size In points.
 * @param {(context: CanvasRenderingContext2D, side: number) => void} paint @returns {import("./dom.js").Part}
 */
function painted(looks, size, paint, classes = "") {
  const make = () => {
    const side = Math.round(size * density());
    const context = newContext(side, side, { willReadFrequently: true });
    paint(context, side);
    context.canvas.style.width = context.canvas.style.height = `${size}px`;
    return context.canvas;
  };
  return { kind: `${looks} ${size}`, make, properties: { className: `picture ${classes}` } };
}

/** @param {string} name @param {number} size */
export const picture = (name, size, classes = "") =>
  painted([name], size, (context, side) => context.drawImage(sprite(name, side), 0, 0), classes);

/** With its hat and its mark, on its team's colour. @param {Dressed} player @param {number} size */
export function face(player, size, role = "mouse") {
  return painted([player.number, player.fur, player.hat, player.team, role], size, (context, side) => {
    /** @param {string} name @param {number} x @param {number} y @param {number} share @param {number[]} [fur] */
    const put = (name, x, y, share, fur) =>
      context.drawImage(sprite(name, Math.round(side * share), fur), side * x, side * y);
    if (player.team) {
      context.fillStyle = facts.teams[player.team];
      context.arc(side / 2, side * 0.54, side * 0.46, 0, 2 * Math.PI);
      context.fill();
    }
    put(`${role} face`, 0.08, 0.12, 0.84, furOf(player));
    if (player.hat) put(`hat ${player.hat}`, 0.265, 0.03, 0.47);
    if (player.number) put(markOf(player), 0.67, 0.65, 0.33);
  });
}
