// Parts of the page that are fetched only when they are wanted, so that joining never waits for them.
// Each is a folder that is named in scripts/page/facts.py. It may have style sheets, and a sheet of sprites.

import { el } from "../view/dom.js";
import { facts } from "../view/facts.js";
import { loadSprites } from "../view/sprites.js";
import { _ } from "../view/wording.js";
import { menuButton } from "./dialogs.js";

/** @typedef {import("../session.js").Session} Session */

const RETRY_MS = 1000;
const PATIENCE_MS = 15_000;

/** @param {string} file */
async function download(file) {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), PATIENCE_MS);
  const answer = await fetch(new URL(`../${file}`, import.meta.url), { signal: stop.signal });
  if (!answer.ok) throw new Error(`${file}: ${answer.status}`);
  await answer.blob();
  if (!file.endsWith(".css")) return;
  await new Promise((onload, onerror) => {
    const properties = { rel: "stylesheet", href: answer.url, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), properties));
  });
}

/** @param {() => Promise<void>} attempt */
async function persist(attempt) {
  for (;;) {
    try {
      return await attempt();
    } catch {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

/**
 * Gives a function that returns the part, or null while it is on its way. The session changes when it has come.
 * @template T
 * @param {string} folder @param {() => Promise<T>} importIt @returns {(session: Session) => T | null}
 */
function later(folder, importIt) {
  /** @type {T | null} */
  let part = null;
  /** @type {Session | undefined} */
  let waiting;
  async function load() {
    // A browser never tries a failed import again, so the files go into its cache first.
    const [files, sheet] = [facts.later[folder], `${folder}.webp`];
    await Promise.all([
      ...files.map((file) => persist(() => download(file))),
      sheet in facts.sheets && persist(() => loadSprites(sheet)),
    ]);
    part = await importIt();
    waiting?.changed();
  }
  return (session) => {
    if (!waiting) load().catch(() => location.reload());
    waiting = session;
    return part;
  };
}

export const editor = later("editor", () => import("../editor/index.js"));
export const shelf = later("shelf", () => import("../shelf/index.js"));

export class LoadingScreen {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  describe() {
    return el(".sheet.column", el(".row.spread", el("h2", _("Loading…")), menuButton(this.session)));
  }
}
