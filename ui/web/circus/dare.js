// The dare: the offer, and the words over the leaning table.

import { h } from "../dom.js";
import { icon, pictureButton } from "../widgets.js";
import { tr } from "../words.js";

/** @import {DareState} from "../types.js" */

const SIGNS = { offered: "tilt", leaning: "muted", stood: "tick", fell: "cross" };

/** @param {DareState} dare */
export function dareCaption({ stage, caption, left_s: leftS }) {
  const props = { key: stage, role: "status", "data-stage": stage };
  return h(".dare-caption", props, icon(SIGNS[stage]), tr(caption), leftS !== null && h("b.badge", null, leftS));
}

/** A picture for each, with its bonus. @param {import("../client.js").Client} client @param {DareState} dare */
export function dareOffers(client, { offers }) {
  const keys = offers.map(({ tilt_deg, bonus, title }) => {
    const label = [tr(title), bonus > 0 && h("b.badge", null, `+${bonus}`)];
    const choose = () => client.hand("dare_tilt", { tilt_deg });
    return pictureButton(`dare-${tilt_deg}`, `circus/dare/${tilt_deg}.webp`, label, choose);
  });
  return h(".dare-offers", null, keys);
}
