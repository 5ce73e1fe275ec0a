// Leo's figures, cards and tokens. Every colour has its own symbol.

import { asset } from "../assets.js";
import { h } from "../dom.js";
import { icon } from "../widgets.js";
import { t, tn, tr } from "../words.js";

/**
 * @import {Card, Tile, Wording} from "../types.js"
 * @typedef {{zenith: string, horizon: string, cloud: string}} Mood
 * @typedef {{figures: Record<string, [string, string][]>, leaf: string, names: Record<string, Wording>,
 *   paints: Record<string, {paint: string, ink: string, symbol: string}>, hours: Record<string, number>, days: number,
 *   opening: number, dayHours: number, lateHours: number, endings: Record<string, Wording>,
 *   tileRadius: number, moods: Mood[], night: Mood}} Art
 */

/** The game opens once this has come. @returns {Art} */
export const art = () => asset("leo/art.json");

/** @param {string | null} colour */
export const paintOf = (colour) => art().paints[colour ?? "none"];

/** @param {Tile} tile */
export const hoursOf = (tile) => art().hours[tile.kind] ?? 0;

/** Every figure, once, for the rest of the page to use. Each is 100 tall, about the origin. */
export function figures() {
  const drawn = Object.entries(art().figures).map(([name, layers]) =>
    h(
      "g",
      { id: `figure-${name}`, "fill-rule": "evenodd" },
      layers.map(([fill, d]) => h("path", { fill, d })),
    ),
  );
  return h("svg.figures", { "aria-hidden": "true" }, h("defs", null, drawn));
}

/** A figure in a drawing. @param {string} name @param {number} x @param {number} y @param {number} tall */
export function standing(name, x, y, tall) {
  return h("use", { href: `#figure-${name}`, transform: `translate(${x} ${y}) scale(${tall / 100})` });
}

/** A figure by itself. @param {string} name */
export function portrait(name) {
  return h("svg.portrait", { viewBox: "-60 -60 120 120", "aria-hidden": "true" }, standing(name, 0, 0, 100));
}

/** @param {Card} card */
export const cardName = ({ colour, steps }) => `${tr(art().names[colour])} ${steps}`;

/** A card's face, with a paw for each step for those who do not read numbers yet; or with null, its back.
 * @param {Card | null} card */
export function cardView(card) {
  if (!card) return h("span.step.back", null, icon("paw"));
  const { paint, ink, symbol } = paintOf(card.colour);
  const props = { role: "img", "aria-label": cardName(card), style: { background: paint, color: ink } };
  const paws = Array.from({ length: card.steps }, () => icon("paw"));
  return h("span.step", props, icon(symbol), h("b", null, card.steps), h("span.paws", null, paws));
}

/** @param {Tile} tile */
export function tileName(tile) {
  if (!hoursOf(tile)) return t("A signpost is always free");
  const values = { colour: tile.colour ? art().names[tile.colour] : "?", animal: art().names[tile.kind] };
  return tn("{colour} {animal}: {n} hour", "{colour} {animal}: {n} hours", hoursOf(tile), values);
}

/** A tile as a square picture. @param {Tile} tile */
export function tokenView(tile) {
  const { paint, ink, symbol } = paintOf(tile.colour);
  const props = { role: "img", "aria-label": tileName(tile), style: { background: paint, color: ink } };
  return h("span.animal", props, portrait(tile.kind), tile.colour && icon(symbol), h("b", null, hoursOf(tile)));
}

/** The card against the tile. @param {Card} card @param {Tile} tile */
export function comparison(card, tile) {
  const sign = !tile.colour ? "tick" : tile.colour === card.colour ? "same" : "different";
  return h(`span.comparison.${sign}`, null, cardView(card), icon(sign), tokenView(tile));
}

/** A clock for each hour, for those who cannot read. @param {number} hours */
export function cost(hours) {
  return h(
    "b.cost",
    { is: { free: !hours } },
    Array.from({ length: hours }, () => icon("clock")),
    !hours && icon("tick"),
    hours ? tn("{n} hour goes by", "{n} hours go by", hours) : t("No time lost!"),
  );
}

/** @param {Card[]} hand */
export function inOrder(hand) {
  const colours = Object.keys(art().paints);
  return [...hand].sort((a, b) => a.steps - b.steps || colours.indexOf(a.colour) - colours.indexOf(b.colour));
}

/** @param {Card | null | undefined} a @param {Card | null | undefined} b */
export const isSame = (a, b) => Boolean(a && b && a.colour === b.colour && a.steps === b.steps);
