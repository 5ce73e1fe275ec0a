// The path that the players have laid, fitted to the room that the page has. In a tall room it is turned a quarter.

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
const SMALLEST_LABEL = 5; // pixels of radius, for a tile's hours
const ROWS_APART = 1.7; // where there is room, a path that is not turned is stretched this much, for its animals

export class Chart {
  /** @param {Trail} trail @param {Spot[]} places @param {DOMRect} room
   * @param {{pageWidth: number, turned: boolean} | null} before It keeps that one's direction unless the phone has turned, as players go by it. */
  constructor(trail, places, room, before) {
    this.pageWidth = innerWidth;
    this.turned = before?.pageWidth === innerWidth ? before.turned : room.height > room.width * 0.85;
    const radius = (art().tileRadius * trail.size) / 100;
    const turn = (/** @type {Spot} */ [x, y]) => (this.turned ? [-y, -x] : [x, -y]);
    const all = [...places, ...trail.landmarks.map(({ at }) => at)].map(turn);
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const along = all.map((spot) => spot[axis]);
      const headroom = axis ? (this.turned ? 1 : 1.3) * radius : 0;
      return [Math.min(...along) - 1.15 * radius - headroom, Math.max(...along) + 1.15 * radius];
    });
    const [wide, tall] = [room.width / (right - left), room.height / (bottom - top)];
    const down = Math.min(tall, this.turned ? wide : wide * ROWS_APART);
    const across = Math.min(wide, down * FLATTEST[this.turned ? "upright" : "sideways"]);
    this.room = room;
    /** @returns {Spot} */
    const onPage = (/** @type {Spot} */ spot) => {
      const [x, y] = turn(spot);
      return [
        room.left + room.width / 2 + (x - (left + right) / 2) * across,
        room.top + room.height / 2 + (y - (top + bottom) / 2) * down,
      ];
    };
    this.rx = radius * across;
    this.ry = radius * Math.min(down, across) * 0.92;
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
    const memoryAt = (/** @type {number} */ place) => recalled.find((each) => each.place === place);
    const tileAt = (/** @type {number} */ place) => view.path[place] ?? memoryAt(place);
    const drawn = (/** @type {number} */ place) => {
      const tile = tileAt(place);
      const isRecalled = Boolean(memoryAt(place));
      const props = {
        key: place,
        "data-place": place,
        is: { open: view.path[place], recalled: isRecalled, here: place === view.place },
        transform: `translate(${this.spots[place]})`,
        onclick: () => touch(place),
      };
      return h("g.place", props, tile ? this.#face(tile, isRecalled) : this.#back());
    };
    const backs = places.map((place) => !tileAt(place) && drawn(place));
    const faces = places.map((place) => tileAt(place) && drawn(place));
    const labels = places.map((place) => {
      const tile = tileAt(place);
      return tile && h("g.label", { transform: `translate(${this.spots[place]})` }, this.#label(tile));
    });
    const flag = view.setup.last_tile && this.#flag();
    const preview = landing && this.#preview(landing, () => touch(landing.place));
    // Leo is behind every animal, and no animal is in front of a tile's symbol or hours.
    const leo = this.#leo(view.place, mane, places.filter(tileAt));
    return [this.ground, h("svg.map.pieces", null, backs, flag, leo, faces, labels, preview)];
  }

  /** On the last tile, where Leo must stop. */
  #flag() {
    const [x, y] = this.spots[this.spots.length - 2];
    const side = Math.max(22, 2 * this.ry);
    return icon("flag", { is: { flag: true }, x: x - side / 4, y: y - side, width: side, height: side });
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

  /** On a turned path the animal stands beside its symbol and hours. Otherwise it stands behind them.
   * @param {Tile} tile @param {boolean} recalled */
  #face(tile, recalled) {
    const { rx, ry } = this;
    return h(
      "g.face",
      { key: `face ${recalled}`, role: "img", "aria-label": tileName(tile) },
      this.#disc(paintOf(tile.colour).paint, "#fff6e2"),
      this.turned ? standing(tile.kind, -rx * 0.62, -ry * 0.22, ry * 2.25) : standing(tile.kind, 0, -ry, ry * 2.3),
    );
  }

  /** A tile's symbol and hours. @param {Tile} tile */
  #label(tile) {
    const { rx, ry, turned } = this;
    const { ink, symbol } = paintOf(tile.colour);
    const r = Math.max(SMALLEST_LABEL, Math.min(ry * 0.56, rx * (turned ? 0.29 : 0.42)));
    const [x, y] = turned ? [rx * 0.43, 0] : [0, ry * 0.36];
    return [
      hoursOf(tile) > 0 && icon(symbol, { x: x - 2 * r, y: y - r, width: 2 * r, height: 2 * r, color: ink }),
      h("circle", { cx: x + r, cy: y, r, fill: "#fff" }),
      h("text", { x: x + r, y, "font-size": r * 1.7 }, hoursOf(tile)),
    ];
  }

  /** @param {number} place @param {number} mane @param {number[]} open the places whose faces are shown */
  #leo(place, mane, open) {
    const tall = Math.sqrt(this.rx * this.ry) * 2.3;
    const [x, y] = this.spots[place];
    const [left, top] = open.includes(place)
      ? this.#beside(place, open, tall / 2)
      : [x, y - (place ? 0.55 : 1.7) * this.ry];
    const head = [h("circle.halo", { r: tall * (0.42 + 0.055 * mane) }), standing(`leo${mane}`, 0, 0, tall)];
    const style = { transform: `translate(${left}px, ${top}px)` };
    return h("g.lion", { style, "data-place": place }, h("g.hop", { key: place }, head));
  }

  /** Next to a tile, on whichever side is furthest from the animals, the path and the edge of the room.
   * @param {number} place @param {number[]} open @param {number} radius Leo's @returns {Spot} */
  #beside(place, open, radius) {
    const { rx, ry, room, spots } = this;
    const [x, y] = spots[place];
    const animals = open.flatMap((each) => [spots[each], [spots[each][0], spots[each][1] - (this.turned ? 0 : ry)]]);
    const clearance = (/** @type {Spot} */ [left, top]) =>
      Math.min(
        ...animals.map(([across, down]) => Math.hypot(left - across, top - down)),
        ...spots.map(([across, down]) => Math.hypot(left - across, top - down) + ry / 2),
        ...[left - room.left, room.right - left, top - room.top, room.bottom - top].map((gap) => gap + radius),
      );
    const sides = Array.from({ length: 12 }, (_, n) => {
      const angle = (n * Math.PI) / 6;
      return /** @type {Spot} */ ([
        x + (rx + 0.8 * radius) * Math.cos(angle),
        y + (ry + 0.8 * radius) * Math.sin(angle),
      ]);
    });
    return sides.reduce((best, side) => (clearance(side) > clearance(best) ? side : best));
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
      h("ellipse", { cx, cy, rx: this.rx * 0.9, ry: this.ry * 0.9, stroke: paint, onclick }),
    );
  }
}
