// The page: it shows the door, the lobby or the game, and over them any pause, dialog or notice.

import { load } from "./assets.js";
import { stayAwake } from "./awake.js";
import { Client } from "./client.js";
import { drawWith, h, patch, redraw } from "./dom.js";
import { GAMES } from "./games.js";
import { useSoundsOf } from "./sound.js";
import { Door, tent } from "./table/door.js";
import { haltView } from "./table/halts.js";
import { Lobby } from "./table/lobby.js";
import { roleStrip } from "./table/role.js";
import { closeDialog, dialogView, hasDialog, noticeView, notify } from "./widgets.js";
import { preferredLanguage, setLanguage, tr } from "./words.js";

/** @typedef {import("./dom.js").Screen} Screen */

const RELOAD_MS = 3000;

await Promise.all([load("common.json"), setLanguage(preferredLanguage())]);

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const client = new Client(hear);
/** @type {Screen} */
let screen = new Door(client);
let showing = "door";

/** @param {import("./types.js").Report} message */
function hear(message) {
  chooseScreen();
  if (message.type === "table") GAMES[message.game].load().then((game) => game.foresee(), reloadOnceConnected);
  if (message.type === "notice" || (message.type === "error" && message.code !== "stale")) notify(tr(message.text));
  screen.hear?.(message);
}

function chooseScreen() {
  const { status, state, seat } = client;
  const wanted = !status ? "door" : state ? `${state.game} ${status.serial} ${seat}` : "lobby";
  if (wanted === showing) return;
  showing = wanted;
  screen.close?.();
  closeDialog();
  if (!status) screen = new Door(client);
  else if (!state) screen = new Lobby(client);
  else {
    screen = { view: () => tent("entrance", h(".spinner")) };
    useSoundsOf(state.game);
    GAMES[state.game]
      .load()
      .then((game) => game.open(client))
      .then((make) => {
        if (showing === wanted) screen = make();
        redraw();
      }, reloadOnceConnected);
  }
}

/** A browser never fetches a module again once it has failed to, so only a refresh helps. The seat is kept. */
function reloadOnceConnected() {
  setInterval(() => client.connected && location.reload(), RELOAD_MS);
}

/** Chromium makes a fling of a quick drag even where nothing may pan, and spends the next tap on stopping it.
 * @param {TouchEvent} event */
function forbidFling(event) {
  if (event.target instanceof Element && event.target.closest("button, .scroll")) return; // a shaky tap is still a tap
  const isRigid = (/** @type {EventTarget} */ at) =>
    at instanceof Element && getComputedStyle(at).touchAction === "none";
  if (event.cancelable && event.composedPath().some(isRigid)) event.preventDefault();
}

drawWith((seconds) => {
  chooseScreen();
  const halt = haltView(client);
  const role = roleStrip(client);
  const inert = Boolean(halt) || hasDialog();
  patch(page, [
    h(".table", { inert }, role, h(".screen", { key: showing }, screen.view())),
    halt,
    dialogView(),
    noticeView(),
  ]);
  return screen.update?.(seconds) ?? false;
});
addEventListener("resize", redraw);
addEventListener("hashchange", () => location.reload()); // another game's code has been scanned
addEventListener("keydown", (event) => {
  if (hasDialog()) event.key === "Escape" && closeDialog();
  else if (!(event.ctrlKey || event.metaKey || event.altKey || client.status?.halt)) screen.key?.(event);
  redraw();
});
page.addEventListener("touchmove", forbidFling, { passive: false });
stayAwake();

const { token, code } = client.kept;
const scanned = location.hash.slice(1).toUpperCase();
if (token || (code && (!scanned || scanned === code))) client.join(client.kept);
