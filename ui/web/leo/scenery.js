// The jungle round the path, and the clock over it.

import { h } from "../dom.js";
import { icon } from "../widgets.js";
import { t, tn } from "../words.js";
import { art, portrait } from "./parts.js";

/** @import {LeoView, Spot} from "../types.js" */

const GREENS = ["#1f6b3a", "#2f8a4c", "#27793f", "#4a9e3f"];
const PETALS = ["#ff9ccb", "#ffd525", "#ff7a4d", "#fff6e2", "#c79bf2"];
const FROND = "M0 0C-22-30-16-75 0-100C16-75 22-30 0 0Z";

/** The same scatter on every device and every day, from 0 to 1. @param {number} n */
const scatter = (n) => Math.abs(Math.sin(n * 127.1) * 43758.5) % 1;

/** @param {number} x @param {number} y @param {number} size @param {number} n @param {number} spreadDeg */
function fern(x, y, size, n, spreadDeg = 30) {
  const fronds = [-3, 3, -2, 2, -1, 1, 0].map((way, index) =>
    h("path", { d: FROND, fill: GREENS[(n + (index >> 1)) % GREENS.length], transform: `rotate(${way * spreadDeg})` }),
  );
  return h("g", { transform: `translate(${x} ${y}) scale(${size / 100}) rotate(${scatter(n) * 24 - 12})` }, fronds);
}

/** @param {number} x @param {number} y @param {number} size @param {number} n */
function flower(x, y, size, n) {
  const petals = [0, 1, 2, 3, 4].map((k) =>
    h("circle", { cx: Math.sin(k * 1.257 + n), cy: Math.cos(k * 1.257 + n), r: 0.72 }),
  );
  const props = { fill: PETALS[n % PETALS.length], transform: `translate(${x} ${y}) scale(${size})` };
  return h("g", props, petals, h("circle", { r: 0.55, fill: "#e8922c" }));
}

/** Trees along the horizon, and ferns and flowers wherever the path leaves room.
 * @param {Spot[]} taken @param {number} rx @param {number} ry @param {number} horizon */
export function undergrowth(taken, rx, ry, horizon) {
  const unit = Math.max(ry, 15);
  const trees = Array.from({ length: Math.ceil(innerWidth / (1.5 * unit)) + 1 }, (_, n) => n);
  const hedge = [1.1, 0.2].map((high, row) =>
    trees.map((n) => {
      const [cx, cy, r] = [
        (n + row / 2) * 1.5 * unit,
        horizon - unit * (high + 0.5 * scatter(n + row)),
        unit * (1 + 0.3 * scatter(n * 3)),
      ];
      return h("circle", {
        cx,
        cy,
        r: r * (row ? 0.85 : 1),
        fill: row ? GREENS[n % 2 ? 1 : 3] : GREENS[n % 2 ? 0 : 2],
      });
    }),
  );
  const palms = [0.04, 0.5, 0.96].map((share, n) => {
    const [x, y] = [share * innerWidth, horizon - 3.1 * unit];
    return [
      h("path.trunk", { d: `M${x - 6} ${horizon}Q${x - 8} ${y + unit} ${x} ${y}`, "stroke-width": unit / 3 }),
      fern(x, y, 2 * unit, n, 42),
    ];
  });
  const plants = Array.from({ length: 150 }, (_, n) => {
    const [x, y] = [scatter(n + 0.3) * innerWidth, horizon + unit + scatter(n + 0.7) * (innerHeight - horizon)];
    const room = Math.min(...taken.map(([px, py]) => Math.hypot((x - px) / rx, (y - py) / ry)));
    if (room < 1.5) return null;
    return room > 2.3 && n % 3
      ? fern(x, y + unit / 2, unit * Math.min(2.2, room * 0.42), n)
      : n % 2
        ? null
        : flower(x, y, unit / 6, n);
  });
  return [h("rect.grass", { y: horizon - unit, width: "100%", height: "100%" }), palms, hedge, plants];
}

/** A 12-hour dial, with a golden slice for each hour that is left. @param {number} gone */
function clock(gone) {
  const { opening, dayHours } = art();
  const at = (/** @type {number} */ hour, /** @type {number} */ r) => [
    r * Math.sin((hour * Math.PI) / 6),
    -r * Math.cos((hour * Math.PI) / 6),
  ];
  const slices = Array.from({ length: dayHours }, (_, n) => {
    const fill = (n < gone ? ["#39457f", "#46549a"] : ["#ffd84d", "#ffe98f"])[n % 2];
    return h("path", { d: `M0 0L${at(opening + n, 36)}A36 36 0 0 1 ${at(opening + n + 1, 36)}Z`, fill });
  });
  return h(
    "svg.dial",
    { viewBox: "-52 -56 104 106", role: "img", "aria-label": `${opening + gone}:00` },
    [-1.3, 1.3].map((hour) => h("circle", { cx: at(hour, 47)[0], cy: at(hour, 47)[1], r: 14, fill: "#f5bd3f" })),
    h("circle", { r: 44, fill: "#fff6e2", stroke: "#e2582f", "stroke-width": 9 }),
    slices,
    h("path.hand", {
      d: "M-4 7H4L3-18H10L0-38L-10-18H-3Z",
      style: { transform: `rotate(${30 * (opening + gone)}deg)` },
    }),
  );
}

/** The clock, a moon for each day gone and a sun for each to come, and the hours that are left.
 * @param {LeoView} view @param {number} mane */
export function dayAndHours({ day, hours, phase }, mane) {
  const { days, dayHours } = art();
  const left = dayHours - hours;
  const calendar = Array.from({ length: days }, (_, n) =>
    n + 1 === day ? portrait(`leo${mane}`) : h("i", { is: { gone: n < day } }, icon(n < day ? "moon" : "sun")),
  );
  return [
    clock(hours),
    h(".days", null, h("span", null, t("Day {day} of {days}", { day, days })), h(".calendar", null, calendar)),
    phase === "night"
      ? h(".hours.night", null, icon("moon"))
      : h(
          ".hours",
          { is: { late: left <= art().lateHours } },
          h("b", { key: left }, left),
          h("small", null, tn("hour left", "hours left", left)),
        ),
  ];
}
