// Vectors, poses and flat outlines. Lengths are millimetres, in the table's frame: z is up.

/** @import {Pose, Spot, Vec} from "../types.js" */

/** @param {Vec} a @param {Vec} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** `a` plus `times` of `b`. @param {Vec} a @param {Vec} b @returns {Vec} */
export const plus = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];

/** @param {Vec} a @param {Vec} b @returns {Vec} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @param {Vec} a */
export const unit = (a) => plus([0, 0, 0], a, 1 / Math.hypot(...a));

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** A point of a piece, on the table. @param {Pose} pose @param {Vec} point @returns {Vec} */
export function placed([x, y, z, i, j, k, w], point) {
  const twice = cross([2 * i, 2 * j, 2 * k], point);
  return plus(plus(plus(point, twice, w), cross([i, j, k], twice)), [x, y, z]);
}

/** A pose that is given in the frame of another. @param {Pose} frame @param {Pose} pose @returns {Pose} */
export function within(frame, [x, y, z, i, j, k, w]) {
  const [, , , a, b, c, d] = frame;
  const axis = plus(plus(cross([a, b, c], [i, j, k]), [i, j, k], d), [a, b, c], w);
  return [...placed(frame, [x, y, z]), ...axis, d * w - dot([a, b, c], [i, j, k])];
}

/** @param {Pose} from @param {Pose} to @param {number} share @returns {Pose} */
export function between(from, to, share) {
  const sign = Math.sign(from.slice(3).reduce((sum, part, n) => sum + part * to[n + 3], 0)) || 1;
  const mixed = to.map((part, n) => part * share + from[n] * (1 - share) * (n < 3 ? 1 : sign));
  const length = Math.hypot(...mixed.slice(3));
  return mixed.map((part, n) => (n < 3 ? part : part / length));
}

/** The convex outline of some spots, clockwise on a screen. @param {Spot[]} spots */
export function hull(spots) {
  const sorted = [...spots].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const half = (/** @type {Spot[]} */ all) => {
    /** @type {Spot[]} */
    const kept = [];
    for (const spot of all) {
      while (kept.length > 1 && side(kept[kept.length - 2], kept[kept.length - 1], spot) <= 0) kept.pop();
      kept.push(spot);
    }
    return kept.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.reverse())];
}

/** @param {Spot} a @param {Spot} b @param {Spot} c */
const side = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/** How far a spot is outside a convex outline; 0 if it is inside. @param {Spot} spot @param {Spot[]} outline */
export function distanceTo(spot, outline) {
  const edges = outline.map((a, n) => [a, outline[(n + 1) % outline.length]]);
  if (edges.length > 2 && edges.every(([a, b]) => side(a, b, spot) >= 0)) return 0;
  const distances = edges.map(([a, b]) => {
    const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    const along = clamp(((spot[0] - a[0]) * dx + (spot[1] - a[1]) * dy) / (dx * dx + dy * dy || 1), 0, 1);
    return Math.hypot(a[0] + along * dx - spot[0], a[1] + along * dy - spot[1]);
  });
  return Math.min(...distances);
}
