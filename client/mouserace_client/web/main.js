// Starts the page, and chooses its screen.

import { openMenu } from "./screens/dialogs.js";
import { LoadingScreen, editor, shelf } from "./screens/later.js";
import { LobbyScreen } from "./screens/lobby.js";
import { RaceScreen } from "./screens/race.js";
import { ResultsScreen } from "./screens/results.js";
import { WelcomeScreen } from "./screens/welcome.js";
import { Session } from "./session.js";
import { keepScreenOn } from "./view/awake.js";
import { show } from "./view/dom.js";
import { facts, language, loadFacts } from "./view/facts.js";
import { closeDialog, hasDialog, tell, updateDialog } from "./view/overlays.js";
import { play } from "./view/sound.js";
import { loadSprites } from "./view/sprites.js";
import { _, refusal } from "./view/wording.js";

/**
 * @typedef {object} AnyScreen
 * @property {() => import("./view/dom.js").Child} describe
 * @property {() => void} [leave]
 */

/** How long the end of a race is savoured before the results come up. */
const LINGER_MS = 900;
const LASTING_MS = 2 ** 30;

const stage = /** @type {HTMLElement} */ (document.getElementById("screen"));

/** @type {Session | null} */
let session = null;
/** @type {AnyScreen} */
let screen;
/** What the screen was made for. @type {unknown[]} */
let madeFor = [];
let lingersUntil = 0;
let isUpdateDue = false;

/** @param {AnyScreen} next @param {unknown[]} purpose */
function present(next, purpose) {
  screen?.leave?.();
  if (screen?.leave || next.leave || !session) closeDialog(); // only the lobby and the results share theirs
  if (!stage.querySelector("input:focus")) stage.querySelector(".scroll")?.scrollTo(0, 0);
  [screen, madeFor, lingersUntil] = [next, purpose, 0];
}

/** @param {string} problem The code of why we are here, if any. */
function welcome(problem) {
  session = null;
  const next = screen instanceof WelcomeScreen ? screen : new WelcomeScreen(join, updateSoon);
  next.turnedAway(problem);
  present(next, []);
  keepScreenOn(false);
  tell("");
  update();
  return next;
}

/** @param {import("./link.js").WayIn} way */
function join(way) {
  session = new Session(way, {
    changed: (isNews) => {
      if (screen instanceof RaceScreen) screen.follow();
      if (isNews) updateSoon();
    },
    refused: (code) => tell(refusal(code)),
    happened: (what) => {
      play(what);
      if (what === "caught" || what === "trapped") navigator.vibrate?.(150);
    },
    entered: (room) => {
      if (screen instanceof WelcomeScreen) enterHistory(room);
      keepScreenOn(true);
      tell("");
    },
    dropped: (isStopped) => {
      if (screen instanceof WelcomeScreen) screen.failedTries = (screen.failedTries ?? 0) + 1;
      else tell(isStopped ? refusal("shutting_down") : _("The link is down. Reconnecting…"), LASTING_MS);
      keepScreenOn(!isStopped);
      updateSoon();
    },
    renamed: (name) => tell(_("Here you are called {name}.", { name })),
    ended: welcome,
  });
}

/** The address names the room, for a reload. A page cannot block Back, so an extra entry catches it. @param {string} room */
function enterHistory(room) {
  const query = room === facts.default_room ? "" : `?${new URLSearchParams({ room })}`;
  history.replaceState(null, "", location.pathname + query);
  location.hash = "playing";
}

function goBack() {
  if (hasDialog()) closeDialog();
  else if (session?.isBrowsing) session.showShelf(false);
  else if (session?.isDrawing) session.showEditor(false);
  else if (session?.state) openMenu(session, screen instanceof RaceScreen ? screen.menuItems : undefined);
}

/** However many messages come, the screen is brought up to date once a frame. */
function updateSoon() {
  if (!isUpdateDue) requestAnimationFrame(update);
  isUpdateDue = true;
}

function update() {
  isUpdateDue = false;
  if (session?.state) followTheRoom(session);
  show(stage, screen.describe());
  updateDialog();
}

/** @param {unknown[]} purpose */
const isMadeFor = (purpose) => purpose.every((part, index) => part === madeFor[index]);

/** @param {Session} session */
function followTheRoom(session) {
  const { state, isRacing, resultsToShow, player } = session;
  if (screen instanceof RaceScreen && state.phase === "results" && !lingersUntil) {
    lingersUntil = performance.now() + LINGER_MS;
    setTimeout(update, LINGER_MS + 1);
  }
  const shelved = session.isBrowsing || state.dare ? shelf(session) : null;
  if (session.isBrowsing) {
    const wanted = ["shelf", shelved];
    return isMadeFor(wanted) || present(new (shelved?.ShelfScreen ?? LoadingScreen)(session), wanted);
  }
  const isBuildingNext = state.settings.party || facts.built_games.includes(state.settings.game);
  const drawing = state.building ? "building" : session.isDrawing && !isRacing ? "editor" : null;
  const loaded = drawing || (isBuildingNext && !isRacing) ? editor(session) : null;
  if (drawing) {
    // These outlast a new mirror, so that the tool and the view stay as they were after a restart.
    const wanted = [drawing, loaded, state.building?.ends_at];
    if (isMadeFor(wanted)) return;
    const Screen = loaded?.[state.building ? "BuildingScreen" : "EditorScreen"] ?? LoadingScreen;
    return present(new Screen(session), wanted);
  }
  const kind = isRacing ? "race" : resultsToShow ? "results" : "lobby";
  const wanted = [kind, player.mirror, kind === "lobby" || state.race?.id];
  const isLingering = kind === "results" && performance.now() < lingersUntil;
  if (isLingering || isMadeFor(wanted)) return;
  if (isRacing) present(new RaceScreen(session), wanted);
  else present(resultsToShow ? new ResultsScreen(session, resultsToShow) : new LobbyScreen(session), wanted);
}

addEventListener("keydown", ({ key }) => key === "Escape" && goBack());
addEventListener("hashchange", () => {
  if (location.hash || !session) return;
  history.forward(); // Chrome would skip a new entry, made without a touch
  goBack();
});

await Promise.all([loadFacts(), loadSprites("sprites.webp")]);
document.documentElement.lang = language.replace("_", "-");
document.title = _("Mouserace");
// After a failed download, even of a style sheet, the index is about to load everything again.
if (document.getElementById("retrying")?.hidden) welcome("").resume();
