// The other seats: a small picture of each one's ring, its applause so far, and whether a bot is thinking.

import { h } from "../dom.js";
import { hull, placed } from "../ring/maths.js";
import { icon } from "../widgets.js";
import { t } from "../words.js";

/**
 * @import {CircusPlay} from "./play.js"
 * @import {ActState, Pose, Spot} from "../types.js"
 */

const SEEN_FROM_ABOVE = 0.2; // how far up the picture a millimetre of depth goes
const LEAST_MM = 72; // of height, in a small picture
/** @type {WeakMap<Pose, string>} */
const outlines = new WeakMap();

/** From the front. It is worked out again only when the piece has moved.
 * @param {import("../ring/scene.js").Piece} piece */
function outline({ shape, pose }) {
  const flat = (/** @type {import("../types.js").Vec} */ point) => {
    const [x, y, z] = placed(pose, point);
    return /** @type {Spot} */ ([Math.round(x), Math.round(-z - SEEN_FROM_ABOVE * y)]);
  };
  const known = outlines.get(pose) ?? shape.parts.map((part) => `M${hull(part.map(flat)).join("L")}Z`).join("");
  outlines.set(pose, known);
  return known;
}

/** @param {CircusPlay} play @param {number} seat @param {ActState} actState */
function smallRing(play, seat, { poses, backstage, height_mm, dare }) {
  const { ringMm } = play.box.contents;
  const pieces = play.box.pieces(play.state.view.players[seat], poses).filter(({ name }) => !backstage.includes(name));
  const tall = Math.max(LEAST_MM, height_mm + 6);
  const leanDeg = dare ? dare.lean_deg * Math.cos((dare.downhill_deg * Math.PI) / 180) : 0;
  return h(
    "svg.small-ring",
    { viewBox: `-66 ${-tall} 132 ${tall + 12}`, preserveAspectRatio: "xMidYMax meet", "aria-hidden": "true" },
    h(
      "g",
      { transform: `rotate(${leanDeg.toFixed(1)})` },
      h("ellipse", { rx: ringMm[0], ry: ringMm[1] * SEEN_FROM_ABOVE }),
      pieces.map((piece) => h("path", { key: piece.name, d: outline(piece), fill: piece.shape.colour })),
    ),
  );
}

/** A thought bubble, if a bot has one. @param {CircusPlay} play @param {number} seat */
export function thought({ client }, seat) {
  const isThinking = client.acts.get(seat)?.is_thinking && client.isAutomatic(seat);
  return isThinking && h("span.thought", { role: "img", "aria-label": t("Thinking…") }, h("i"), h("i"), h("i"));
}

/** In the last act, which is performed one at a time, they have running totals in place of rings, and for an onlooker, names.
 * @param {CircusPlay} play @param {number[]} seats @param {number} [chosen] @param {(seat: number) => void} [choose] */
export function rivals(play, seats, chosen, choose) {
  const { client, state } = play;
  const isRehearsal = state.view.act < 3;
  const chips = seats.map((seat) => {
    const actState = client.acts.get(seat);
    const called = isRehearsal && actState?.deed?.did === "ta_da";
    const points = (actState?.score ?? 0) + (isRehearsal ? 0 : state.view.players[seat].score);
    const props = {
      key: seat,
      name: `watch-${seat}`,
      title: client.fullName(seat),
      is: { on: seat === chosen, rehearsing: isRehearsal },
      style: { "--colour": client.status?.seats[seat].colour },
      onclick: choose && (() => choose(seat)),
    };
    return h(
      choose ? "button.chip" : "span.chip",
      props,
      isRehearsal &&
        h(
          "span.stage",
          null,
          actState && smallRing(play, seat, actState),
          thought(play, seat) || (called && h("small.called", null, icon("tick"))),
        ),
      client.face(seat),
      chosen !== undefined && !isRehearsal && h("bdi.name", null, client.name(seat)),
      h("b.running", null, points),
    );
  });
  return h(".rivals", null, chips);
}
