// The handicap of building in the dark, with one spotlight where the player last pointed.

import { h } from "../dom.js";
import { dot, plus } from "../ring/maths.js";

/** @import {Spot, Vec} from "../types.js" */

export class Spotlight {
  /** @type {Vec} It is kept as a point of the ring, so that it stays on the act when the phone is turned. */
  #at = [0, 0, 12];
  /** @type {Spot | null} */
  #pointed = null;

  /** @param {import("../ring/camera.js").Camera} camera @param {Spot | null} pointed on the page */
  view(camera, pointed) {
    if (pointed && pointed !== this.#pointed) {
      const { origin, way } = camera.ray(pointed);
      this.#at = plus(origin, way, -dot(origin, camera.forward) / dot(way, camera.forward));
    }
    this.#pointed = pointed;
    const [x, y] = camera.project(this.#at);
    return h(".darkness", { style: { "--x": `${x}px`, "--y": `${y}px` } });
  }
}
