// Leo, as the rest of the page finds it.

import { common } from "../assets.js";
import { h } from "../dom.js";
import { configure, optionView, pictureOption } from "../table/options.js";
import { button, openDialog } from "../widgets.js";
import { t, tr } from "../words.js";

/**
 * @import {Client} from "../client.js"
 * @import {Described, Trail, Wording} from "../types.js"
 * @typedef {Described & {name: string, about_bots: Wording, options: Record<string, unknown>}} Level
 * @typedef {{levels: Level[], variants: Record<string, Described>, advice: Record<string, Described>,
 *   paths: number}} Choices
 */

export const choices = () => /** @type {Choices} */ (/** @type {unknown} */ (common().games.leo));

/** @param {Client} client */
const hasBots = ({ status }) => Boolean(status?.seats.some((seat) => seat.bot));

/** @type {import("../games.js").Game} */
export const leo = {
  load: () => import("./play.js"),
  options(client) {
    const { levels, paths } = choices();
    const chosen = client.status?.options ?? {};
    const current = levels.find(({ options }) => Object.entries(options).every(([key, is]) => chosen[key] === is));
    const pictures = levels.map(({ name, title, options }) =>
      pictureOption(client, options, {
        name: `level-${name}`,
        file: `leo/level/${name}.webp`,
        title,
        on: name === current?.name,
      }),
    );
    const about = current && [current.about, ...(hasBots(client) ? [current.about_bots] : [])].map(tr).join(" ");
    const mix = () =>
      openDialog(
        () => t("Mix your own"),
        () => variantsView(client),
      );
    const another = configure(client, { trail: 1 + Math.floor(Math.random() * paths) });
    return [
      h(".row", null, pictures),
      about && h("p.aside", null, about),
      button("variants", t("Mix your own"), mix, { icon: "gallery", look: "plain.small", on: !current }),
      h(
        ".row.trail",
        null,
        sketch(chosen.trail),
        another && button("trail", t("Another path"), another, { icon: "turn-right" }),
      ),
    ];
  },
};

/** Each variant by itself, and where a bot plays, how often it may be asked. @param {Client} client */
function variantsView(client) {
  const { variants, advice } = choices();
  const chosen = client.status?.options ?? {};
  const switches = Object.entries(variants).map(([name, variant]) =>
    optionView(client, { [name]: !chosen[name] }, { ...variant, name, icon: name, on: chosen[name] }),
  );
  if (!hasBots(client)) return h(".options", null, switches);
  const amounts = Object.keys(advice);
  const { title, about } = advice[chosen.advice];
  const asking = optionView(
    client,
    { advice: amounts[(amounts.indexOf(chosen.advice) + 1) % amounts.length] },
    { name: "advice", icon: "thought", title: `${t("Ask")}: ${tr(title)}`, about, on: true },
  );
  return h(".options", null, switches, asking);
}

/** @param {Trail} trail */
function sketch({ tiles, size }) {
  const discs = tiles.map(([x, y]) => h("circle", { cx: x, cy: -y, r: size / 5 }));
  const line = h("polyline", { points: tiles.map(([x, y]) => `${x},${-y}`).join(" ") });
  return h("svg.sketch", { viewBox: "-340 -165 680 310", role: "img", "aria-label": t("The path") }, line, discs);
}
