// Meeple Circus, as the rest of the page finds it.

import { common } from "../assets.js";
import { h } from "../dom.js";
import { optionView, pictureOption } from "../table/options.js";
import { button } from "../widgets.js";
import { t, tr } from "../words.js";

/**
 * @import {Client} from "../client.js"
 * @typedef {import("../types.js").Described & {name: string, timed: boolean, icon: string}} Mode
 */

/** @type {import("../games.js").Game} */
export const circus = {
  load: () => import("./play.js"),
  options(client) {
    /** @type {Mode[]} */
    const modes = common().games.circus.modes;
    const choices = modes.map((mode) =>
      optionView(client, { timed: mode.timed }, { ...mode, on: mode.timed === client.status?.options.timed }),
    );
    const isOn = Boolean(client.status?.options.dare);
    /** @type {import("../types.js").Described} */
    const { title, about } = common().games.circus.dare;
    const key = pictureOption(
      client,
      { dare: !isOn },
      { name: "dare", file: "circus/dare/sign.webp", title, on: isOn },
    );
    return [
      h(".row", null, choices),
      key && h(".option.beside", null, key, h("small", null, tr(about))),
      handChoice(client),
    ];
  },
};

/** Each seat chooses its own hand. @param {Client} client */
export function handChoice(client) {
  const seat = client.seat === null ? null : client.status?.seats[client.seat];
  const hands = /** @type {const} */ ([
    ["gentle", "heart", t("Gentle hand"), t("It climbs and sets the piece down for you.")],
    ["free", "finger", t("Free hand"), t("No help: lift it over, and lower it yourself.")],
  ]);
  const choices = hands.map(([hand, icon, title, about]) => {
    const choose = () => client.send({ type: "choose_hand", hand });
    const key = button(`hand-${hand}`, title, choose, { icon, on: seat?.hand === hand });
    return h(".option", null, key, h("small", null, about));
  });
  return seat && h(".row", null, choices);
}
