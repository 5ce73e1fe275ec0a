// The path that the players have laid, fitted to the room that the page has. Upright, it is turned a quarter.

import { h } from "../dom.js";
import { icon } from "../widgets.js";
import { tr } from "../words.js";
import { art, hoursOf, paintOf, standing, tileName } from "./parts.js";
import { undergrowth } from "./scenery.js";

/**
 * @import {CardLanding, LeoView, Recollection, Spot, Tile, Trail} from "../types.js"
 * @typedef {{view: LeoView, mane: number, landing?: CardLanding, recalled: Recollection[],
 *   touch: (place: number) => void}} Showing
 */

const FLATTEST = { upright: 2.05, sideways: 1.5 }; // a tile is at most this many times as wide as it is tall

export class Chart {
  /** @param {Trail} trail @param {Spot[]} places @param {DOMRect} room */
  constructor(trail, places, room) {
    this.turned = room.height > room.width * 0.85;
    const radius = (art().tileRadius * trail.size) / 100;
    const turn = (/** @type {Spot} */ [x, y]) => (this.turned ? [-y, -x] : [x, -y]);
    const all = [...places, ...trail.landmarks.map(({ at }) => at)].map(turn);
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const along = all.map((spot) => spot[axis]);
      const headroom = axis ? (this.turned ? 1 : 1.3) * radius : 0;
      return [Math.min(...along) - 1.15 * radius - headroom, Math.max(...along) + 1.15 * radius];
    });
    const [wide, tall] = [room.width / (right - left), room.height / (bottom - top)];
    const down = Math.min(tall, wide);
    const across = Math.min(wide, down * FLATTEST[this.turned ? "upright" : "sideways"]);
    /** @returns {Spot} */
    const onPage = (/** @type {Spot} */ spot) => {
      const [x, y] = turn(spot);
      return [
        room.left + room.width / 2 + (x - (left + right) / 2) * across,
        room.top + room.height / 2 + (y - (top + bottom) / 2) * down,
      ];
    };
    this.rx = radius * across;
    this.ry = radius * down * 0.92;
    this.spots = places.map(onPage);
    const marks = trail.landmarks.map(({ kind, at }) => ({ kind, at: onPage(at) }));
    const size = 1.55 * Math.sqrt(this.rx * this.ry);
    const [bed, shop] = [this.spots[0], this.spots[places.length - 1]];
    this.ground = h(
      "svg.map",
      { "aria-hidden": "true" },
      undergrowth([...this.spots, ...marks.map(({ at }) => at)], this.rx, this.ry, room.top),
      h("polyline.dirt", { points: this.spots.join(" "), "stroke-width": Math.sqrt(this.rx * this.ry) * 1.7 }),
      this.spots.map(([cx, cy]) => h("ellipse.dirt", { cx, cy: cy + 1, rx: this.rx * 1.1, ry: this.ry * 1.2 })),
      marks.map(({ kind, at: [x, y] }) =>
        h("g", null, h("title", null, tr(art().names[kind])), standing(kind, x, y - size * 0.25, size)),
      ),
      standing("bed", bed[0], bed[1] - size * 0.45, size * 1.6),
      standing("shop", shop[0], shop[1] - size * 0.45, size * 1.75),
      standing("bobo", shop[0] + size * (this.turned ? 1.35 : 0.95), shop[1] - size * 0.1, size * 1.1),
    );
  }

  /** @param {Showing} showing */
  view({ view, mane, landing, recalled, touch }) {
    const places = [...this.spots.keys()].slice(1, -1).sort((a, b) => this.spots[a][1] - this.spots[b][1]);
    const tiles = places.map((place) => {
      const memory = recalled.find((each) => each.place === place);
      const tile = view.path[place] ?? memory;
      const props = {
        "data-place": place,
        is: { open: view.path[place], recalled: memory },
        transform: `translate(${this.spots[place]})`,
        onclick: () => touch(place),
      };
      return h("g.place", props, tile ? this.#face(tile, Boolean(memory)) : this.#back());
    });
    const preview = landing && this.#preview(landing, () => touch(landing.place));
    return [this.ground, h("svg.map.pieces", null, tiles, this.#leo(view, mane), preview)];
  }

  /** @param {string} fill @param {string} rim */
  #disc(fill, rim) {
    const [rx, ry] = [this.rx * 0.97, this.ry];
    return [
      h("ellipse.edge", { rx, ry, cy: ry * 0.16 }),
      h("ellipse", { rx, ry, fill, stroke: rim, "stroke-width": 1.5 }),
    ];
  }

  #back() {
    const transform = `scale(${this.rx / art().tileRadius} ${this.ry / art().tileRadius})`;
    return h("g", { key: "back" }, this.#disc("#fbc787", "#fdd9a6"), h("path.leaf", { d: art().leaf, transform }));
  }

  /** Upright, the animal stands beside its symbol and hours. Sideways, it stands behind them.
   * @param {Tile} tile @param {boolean} recalled */
  #face(tile, recalled) {
    const { rx, ry, turned } = this;
    const { paint, ink, symbol } = paintOf(tile.colour);
    const r = Math.min(ry * 0.56, rx * (turned ? 0.29 : 0.42));
    const [x, y] = turned ? [rx * 0.43, 0] : [0, ry * 0.36];
    const sign = { x: x - 2 * r, y: y - r, width: 2 * r, height: 2 * r, color: ink };
    return h(
      "g.face",
      { key: `face ${recalled}`, role: "img", "aria-label": tileName(tile) },
      this.#disc(paint, "#fff6e2"),
      turned ? standing(tile.kind, -rx * 0.62, -ry * 0.22, ry * 2.25) : standing(tile.kind, 0, -ry * 0.95, ry * 2.1),
      hoursOf(tile) > 0 && icon(symbol, sign),
      h("circle", { cx: x + r, cy: y, r, fill: "#fff" }),
      h("text", { x: x + r, y, "font-size": r * 1.7 }, hoursOf(tile)),
    );
  }

  /** He stands aside from an animal, so that both can be seen. @param {LeoView} view @param {number} mane */
  #leo({ place, path }, mane) {
    const [x, y] = this.spots[place];
    const tall = Math.sqrt(this.rx * this.ry) * 2.3;
    const aside = this.turned
      ? [(x > innerWidth * 0.72 ? -1.85 : 1.7) * this.rx, -0.3 * this.ry]
      : [this.rx * 0.75, -1.5 * this.ry];
    const [dx, dy] = path[place] || (!place && this.turned) ? aside : [0, (place ? -0.55 : -1.7) * this.ry];
    const style = { transform: `translate(${x + dx}px, ${y + dy}px)` };
    return h(
      "g.lion",
      { style, "data-place": place },
      h(
        "g.hop",
        { key: place },
        h("circle.halo", { r: tall * (0.42 + 0.055 * mane) }),
        standing(`leo${mane}`, 0, 0, tall),
      ),
    );
  }

  /** @param {CardLanding} landing @param {() => void} onclick */
  #preview({ hops, place, colour }, onclick) {
    const { paint, ink } = paintOf(colour);
    const steps = hops.map((hop, n) => {
      const [[x, y], r] = [this.spots[hop], this.ry * (hop === place ? 0.85 : 0.62)];
      return [
        h("circle", { cx: x, cy: y, r, fill: paint }),
        h("text", { x, y, fill: ink, "font-size": r * 1.5 }, n + 1),
      ];
    });
    const [cx, cy] = this.spots[place];
    return h(
      "g.preview",
      null,
      steps,
      h("ellipse", { cx, cy, rx: this.rx * 1.1, ry: this.ry * 1.18, stroke: paint, onclick }),
    );
  }
}
