// What scripts/page has worked out from the Python: words, colours, tunes, and where each picture lies.

import { recall } from "../remembered.js";

/** @param {string} name */
export const generated = (name) => new URL(`../generated/${name}`, import.meta.url).href;

/** @param {string} name */
const load = async (name) => (await fetch(generated(name))).json();

export const language =
  recall().language || (navigator.language.toLowerCase().startsWith("zh") ? "zh_CN" : "en");

/** @type {Wire.Facts} */
export let facts;
/** @type {Wire.Words} */
export let words;

export async function loadFacts() {
  [facts, words] = await Promise.all([load("facts.json"), load(`words.${language}.json`)]);
}
