// Starts the page, and chooses its screen.

import { recall } from "./remembered.js";
import { LobbyScreen } from "./screens/lobby.js";
import { RaceScreen } from "./screens/race.js";
import { ResultsScreen } from "./screens/results.js";
import { welcomeScreen } from "./screens/welcome.js";
import { Session } from "./session.js";
import { language, loadFacts } from "./view/facts.js";
import { closeDialog, tell, updateDialog } from "./view/overlays.js";
import { loadSprites } from "./view/sprites.js";
import { _, refusal } from "./view/wording.js";

/** As long as a server keeps a cup. Within it, a reload goes straight back to the room. */
const TICKET_KEPT_MS = 30 * 60 * 1000;
/** How long the end of a race is savoured before the results come up. */
const LINGER_MS = 900;
const LASTING_MS = 2 ** 30;

const stage = /** @type {HTMLElement} */ (document.getElementById("screen"));
const wantedRoom = new URLSearchParams(location.search).get("room");

/** @type {Session | null} */
let session = null;
/** @type {LobbyScreen | RaceScreen | ResultsScreen | null} */
let screen = null;
/** What the screen was made for. @type {unknown[]} */
let madeFor = [];
let lingersUntil = 0;
let isUpdateDue = false;

/** @param {HTMLElement} element */
function present(element) {
  if (screen instanceof RaceScreen) screen.leave();
  closeDialog();
  stage.inert = false;
  stage.replaceChildren(element);
}

/** @param {string} problem */
function welcome(problem) {
  present(welcomeScreen(wantedRoom, problem, (room, password) => session ?? join(room, password)));
  tell("");
  [session, screen, madeFor] = [null, null, []];
}

/** @param {string} room @param {string} password */
function join(room, password) {
  const { ticket } = recall();
  const isBack = ticket?.room === room;
  session = new Session(
    { room, token: isBack ? ticket.token : "", password: password || (isBack ? ticket.password : "") },
    {
      changed: follow,
      refused: (code) => tell(refusal(code)),
      linked: (link) => {
        const notices = {
          up: "",
          down: _("The link is down. Reconnecting…"),
          stopped: refusal("shutting_down"),
        };
        stage.inert = link === "stopped";
        tell(notices[link], LASTING_MS);
      },
      renamed: (name) => tell(_("Here you are called {name}.", { name })),
      ended: welcome,
    },
  );
}

/** However many messages come, the screen is brought up to date once a frame. @param {boolean} isNews */
function follow(isNews) {
  if (screen instanceof RaceScreen) screen.follow();
  if (isNews && !isUpdateDue) {
    isUpdateDue = true;
    requestAnimationFrame(update);
  }
}

function update() {
  isUpdateDue = false;
  if (!session?.state) return;
  const {
    state,
    isRacing,
    resultsToShow,
    player: { mirror },
  } = session;
  if (screen instanceof RaceScreen && state.phase === "results" && !lingersUntil) {
    lingersUntil = performance.now() + LINGER_MS;
    setTimeout(update, LINGER_MS + 1);
  }
  const kind = isRacing ? "race" : resultsToShow ? "results" : "lobby";
  const wanted = [kind, mirror, kind === "lobby" || state.race?.id];
  const isLingering = kind === "results" && performance.now() < lingersUntil;
  if (!isLingering && wanted.some((part, index) => part !== madeFor[index])) {
    const next = isRacing
      ? new RaceScreen(session)
      : resultsToShow
        ? new ResultsScreen(session, resultsToShow)
        : new LobbyScreen(session);
    present(next.element);
    [screen, madeFor, lingersUntil] = [next, wanted, 0];
  }
  screen?.update();
  updateDialog();
}

await Promise.all([loadFacts(), loadSprites()]);
document.documentElement.lang = language.replace("_", "-");
document.title = _("Mouserace");
const { ticket } = recall();
welcome("");
if (ticket && Date.now() - ticket.seenAt < TICKET_KEPT_MS && (wantedRoom ?? ticket.room) === ticket.room)
  join(ticket.room, "");
