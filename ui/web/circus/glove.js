// The glove over the ring: on the piece in hand, or showing a newcomer a move and the target to aim for.

import { h } from "../dom.js";
import { placed } from "../ring/maths.js";
import { icon, picture } from "../widgets.js";

/** @import {Piece, Scene} from "../ring/scene.js" */

/** @param {number[]} spot */
const at = ([x, y]) => ({ left: `${x}px`, top: `${y}px` });

/** @param {Piece} piece */
export const topMm = ({ shape, pose }) => Math.max(...shape.parts.flat().map((point) => placed(pose, point)[2]));

/** Where the top of a piece is on the screen. @param {Scene} scene @param {Piece} piece */
export function topSpot(scene, piece) {
  const [x, y] = placed(piece.pose, piece.shape.centre);
  return scene.camera.project([x, y, topMm(piece)]);
}

/** On top of the piece in hand, which would otherwise look as if it stood there. @param {number[]} spot */
export const glove = (spot) => h(".glove", { style: at(spot) }, icon("glove"));

/** @param {number[]} spot @param {"small" | "large"} [size] */
export const target = (spot, size = "small") =>
  h(`.target.${size}`, { style: at(spot) }, picture("circus/target.webp"));

/** The glove carries a likeness of a piece from its place in the tray to a spot, again and again.
 * @param {import("./box.js").Box} box @param {string} kind @param {number[]} goal */
export function demonstration(box, kind, goal) {
  const slot = document.querySelector(`.tray [data-kind="${kind}"]`)?.getBoundingClientRect();
  if (!slot) return null;
  const from = `${slot.left + slot.width / 2 - goal[0]}px ${slot.bottom - goal[1]}px`;
  const props = { key: kind, "aria-hidden": "true", style: { ...at(goal), "--from": from } };
  return h(".demonstration", props, box.picture(kind), h(".glove", null, icon("glove")));
}
