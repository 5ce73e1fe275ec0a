// The games that the page can show: one entry for each, under the name that the host gives it.

import { circus } from "./circus/entry.js";
import { leo } from "./leo/entry.js";

/**
 * @import {Client} from "./client.js"
 * @import {Child, Screen} from "./dom.js"
 * @typedef {object} Game
 * @property {() => Promise<{foresee: () => unknown, open: (client: Client) => Promise<() => Screen>}>} load
 *   its screens, which are fetched only once the game is chosen
 * @property {(client: Client) => Child} options what the lobby shows of its set-up
 */

/** @type {Record<string, Game>} */
export const GAMES = { circus, leo };
