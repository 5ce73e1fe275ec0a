// The lobby's buttons for a game's options.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { tr } from "../words.js";

/** @import {Client} from "../client.js" */

/** Whether this device may change the seats and the options: it is the host's, and the game is not a saved one.
 * @param {Client} client */
export const mayChange = ({ status }) => Boolean(status?.is_host && !status.fixed);

/** What a button does to change some options, if this device may. @param {Client} client @param {object} options */
export function configure(client, options) {
  return mayChange(client) && (() => client.send({ type: "configure", game: client.status?.game ?? "", options }));
}

/** A button and a line about it. Those who cannot change it see it only if it is on.
 * @param {Client} client @param {object} options what it sets
 * @param {import("../types.js").Described & {name: string, icon: string, on: boolean}} option */
export function optionView(client, options, { name, icon, title, about, on }) {
  const change = configure(client, options);
  const key = button(name, tr(title), change, { icon, on, look: "plain" });
  return (change || on) && h(".option", null, key, h("small", null, tr(about)));
}
