// The lobby's buttons for a game's options.

import { h } from "../dom.js";
import { button, pictureButton } from "../widgets.js";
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

/** An option that is chosen by its picture. Those who cannot change it see it only if it is on.
 * @param {Client} client @param {object} options what it sets
 * @param {{name: string, file: string, title: import("../types.js").Wording, on: boolean}} option */
export function pictureOption(client, options, { name, file, title, on }) {
  const change = configure(client, options);
  return (change || on) && pictureButton(name, file, tr(title), change, on);
}
