// Leo, as the rest of the page finds it.

import { common } from "../assets.js";
import { h } from "../dom.js";
import { configure, optionView } from "../table/options.js";
import { button } from "../widgets.js";
import { t, tr } from "../words.js";

/**
 * @import {Described, Trail} from "../types.js"
 * @typedef {{variants: Record<string, Described>, advice: Record<string, Described>, paths: number}} Choices
 */

/** @type {import("../games.js").Game} */
export const leo = {
  load: () => import("./play.js"),
  options(client) {
    const { variants, advice, paths } = /** @type {Choices} */ (/** @type {unknown} */ (common().games.leo));
    const chosen = client.status?.options ?? {};
    const switches = Object.entries(variants).map(([name, variant]) =>
      optionView(client, { [name]: !chosen[name] }, { ...variant, name, icon: name, on: chosen[name] }),
    );
    const levels = Object.keys(advice);
    const { title, about } = advice[chosen.advice];
    const asking = optionView(
      client,
      { advice: levels[(levels.indexOf(chosen.advice) + 1) % levels.length] },
      { name: "advice", icon: "thought", title: `${t("Ask")}: ${tr(title)}`, about, on: true },
    );
    const another = configure(client, { trail: 1 + Math.floor(Math.random() * paths) });
    return [
      h(".options", null, switches, asking),
      h(".row.trail", null, sketch(chosen.trail), another && button("trail", t("Another path"), another)),
    ];
  },
};

/** @param {Trail} trail */
function sketch({ tiles, size }) {
  const discs = tiles.map(([x, y]) => h("circle", { cx: x, cy: -y, r: size / 5 }));
  const line = h("polyline", { points: tiles.map(([x, y]) => `${x},${-y}`).join(" ") });
  return h("svg.sketch", { viewBox: "-340 -165 680 310", role: "img", "aria-label": t("The path") }, line, discs);
}
