// A camera that looks at the middle of the ring, and glides to wherever it is sent.

import { cross, dot, plus, unit } from "./maths.js";

/** @import {Ray, Spot, Vec} from "../types.js" */

/**
 * The point that is `z` above the ring's middle appears at `x` and `y` on the page, at `scale` pixels a millimetre.
 * @typedef {{z: number, distance: number, pitch: number, yaw: number, scale: number, x: number, y: number}} Shot
 */

const PACE_PER_S = 7;
const NEAR_MM = 60;
const FAR_MM = 2500;
const RADIANS = Math.PI / 180;

export class Camera {
  /** @type {Shot | null} */
  #shot = null;
  /** @type {Vec} */ eye = [0, -400, 100];
  /** @type {Vec} */ forward = [0, 1, 0];
  /** @type {Vec} */ right = [1, 0, 0];
  /** @type {Vec} */ up = [0, 0, 1];
  /** @type {Spot} */ middle = [0, 0];
  focal = 1;

  /** Returns whether it moved. @param {Shot} goal @param {number} seconds Infinity to jump there */
  go(goal, seconds) {
    const before = this.#shot;
    const shot = { ...goal };
    let moved = !before;
    for (const key of /** @type {(keyof Shot)[]} */ (Object.keys(before ?? {}))) {
      const gap = (before ?? goal)[key] - goal[key];
      if (Math.abs(gap) > (key === "scale" ? 0.002 : 0.1)) shot[key] += gap * Math.exp(-PACE_PER_S * seconds);
      moved ||= gap !== 0;
    }
    this.#shot = shot;
    const [pitch, yaw] = [shot.pitch * RADIANS, shot.yaw * RADIANS];
    this.forward = [-Math.sin(yaw) * Math.cos(pitch), Math.cos(yaw) * Math.cos(pitch), -Math.sin(pitch)];
    this.right = [Math.cos(yaw), Math.sin(yaw), 0];
    this.up = cross(this.right, this.forward);
    this.eye = plus([0, 0, shot.z], this.forward, -shot.distance);
    this.middle = [shot.x, shot.y];
    this.focal = shot.scale * shot.distance;
    return moved;
  }

  /** @param {Vec} point */
  depth(point) {
    return dot(plus(point, this.eye, -1), this.forward);
  }

  /** Where a point is on the page. @param {Vec} point @returns {Spot} */
  project(point) {
    const away = plus(point, this.eye, -1);
    const scale = this.focal / Math.max(NEAR_MM, dot(away, this.forward));
    return [this.middle[0] + scale * dot(away, this.right), this.middle[1] - scale * dot(away, this.up)];
  }

  /** The inverse of `project`. @param {Spot} spot @returns {Ray} */
  ray([x, y]) {
    const across = plus(this.forward, this.right, (x - this.middle[0]) / this.focal);
    return { origin: this.eye, way: unit(plus(across, this.up, (this.middle[1] - y) / this.focal)) };
  }

  /** `project` as WebGL wants it, row by row, for a picture of this size. @param {number} width @param {number} height */
  matrix(width, height) {
    const row = (/** @type {Vec} */ way, more = 0) => [...way, more - dot(way, this.eye)];
    const ahead = (/** @type {number} */ times) => plus([0, 0, 0], this.forward, times);
    const span = FAR_MM - NEAR_MM;
    return [
      ...row(plus(ahead((2 * this.middle[0]) / width - 1), this.right, (2 * this.focal) / width)),
      ...row(plus(ahead(1 - (2 * this.middle[1]) / height), this.up, (2 * this.focal) / height)),
      ...row(ahead((FAR_MM + NEAR_MM) / span), (-2 * FAR_MM * NEAR_MM) / span),
      ...row(this.forward),
    ];
  }
}

/**
 * A shot that fits an act of this height into a part of the page, with `below` pixels left under its feet.
 * @param {DOMRect} room @param {number} heightMm @param {{below: number, wideMm: number, pitch: number, yaw: number}} how
 * @returns {Shot}
 */
export function framing(room, heightMm, { below, wideMm, pitch, yaw }) {
  const steep = Math.max(0, Math.sin(pitch * RADIANS) - 0.45) / 0.55; // from above, it is the floor that must fit
  const scale = Math.min(room.width / wideMm, (room.height - below) / heightMm, room.height / (160 * steep + 1));
  const z = heightMm * 0.36 * (1 - steep);
  const spare = room.height - below - heightMm * scale;
  const feet = room.bottom - below - Math.max(0, spare) * 0.3;
  const y = feet - z * Math.cos(pitch * RADIANS) * scale;
  const distance = Math.max(430, 2.7 * heightMm);
  return {
    z,
    distance,
    pitch,
    yaw,
    scale,
    x: room.left + room.width / 2,
    y: y + (room.top + room.height / 2 - y) * steep,
  };
}
