// One ring on the canvas behind the page. It is painted only when something in it has changed.

import { calm, redraw } from "../dom.js";
import { Camera } from "./camera.js";
import { Flat } from "./flat.js";
import { distanceTo, dot, hull, placed, plus } from "./maths.js";
import { Solid } from "./solid.js";

/**
 * @import {Pose, Spot, Vec} from "../types.js"
 * @typedef {{mesh: import("./solid.js").Mesh, parts: Vec[][], frame: number[], centre: Vec, thickness: number,
 *   colour: string}} Shape
 * @typedef {{name: string, shape: Shape, paint: HTMLImageElement, pose: Pose, tint?: number[]}} Piece
 * @typedef {{ring: string, pieces: Piece[], ghost: Piece | null, gloom: number, cheer: number, marks: number,
 *   alarmed: boolean, heightMm: number, table: Pose | null}} Picture `table` is the ring's pose while it leans
 */

export const LIT = [1.22, 1.2, 1.1, 1];
export const DIMMED = [0.62, 0.58, 0.6, 1];
export const AT_FAULT = [1.3, 0.8, 0.75, 1];
const MOST_PIXELS = 2_000_000;
const FAULTS_FORGIVEN = 2; // times that a phone may take WebGL away, before the page does without

export class Scene {
  camera = new Camera();
  /** @type {Piece[]} */
  pieces = [];
  #canvas = document.createElement("canvas");
  #painted = "";
  #size = "";
  #losses = 0;

  /** @param {import("../circus/box.js").Contents} box */
  constructor(box) {
    this.box = box;
    this.painter = this.#open();
  }

  /** @returns {Solid | Flat} */
  #open() {
    const fresh = (/** @type {string} */ name) => {
      this.#canvas = Object.assign(document.createElement("canvas"), { className: `${name} blank` });
      this.#painted = this.#size = "";
      document.getElementById("scene")?.replaceChildren(this.#canvas);
      return this.#canvas;
    };
    if (this.#losses <= FAULTS_FORGIVEN) {
      const canvas = fresh("solid");
      canvas.addEventListener("webglcontextlost", () => {
        if (!canvas.isConnected) return;
        this.#losses += document.hidden ? 0 : 1;
        this.painter = this.#open();
        redraw();
      });
      try {
        return new Solid(canvas);
      } catch {
        // An old phone, or one that is saving power.
      }
    }
    return new Flat(fresh("flat"), this.box);
  }

  close() {
    this.#canvas.remove();
    if (this.painter instanceof Solid) this.painter.gl.getExtension("WEBGL_lose_context")?.loseContext();
  }

  /** Returns whether anything changed.
   * @param {Picture} picture @param {import("./camera.js").Shot} shot @param {number} seconds */
  show(picture, shot, seconds) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const resized = this.#size !== `${width} ${height}`;
    const moved = this.camera.go(shot, resized || calm.matches ? Infinity : seconds);
    this.pieces = picture.pieces;
    if (resized) {
      const sharpness = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)), 2.5);
      Object.assign(this.#canvas, { width: width * sharpness, height: height * sharpness });
      this.#size = `${width} ${height}`;
    }
    const wanted = JSON.stringify(picture, (key, value) => (key === "shape" || key === "paint" ? undefined : value));
    if (!this.painter.isReady || !(moved || wanted !== this.#painted || resized)) return moved;
    this.painter.paint(picture, this.camera, width, height);
    this.#canvas.classList.remove("blank");
    this.#painted = wanted;
    return true;
  }

  /** Where a piece's middle is on the page. @param {string} name */
  spotOf(name) {
    const piece = this.pieces.find((each) => each.name === name);
    return piece && this.camera.project(placed(piece.pose, piece.shape.centre));
  }

  /**
   * The nearest piece under a spot or, failing that, the one that it just misses; and the point of it that was touched.
   * @param {Spot} spot @param {number} slack in pixels @returns {{name: string, at: Vec} | null}
   */
  pick(spot, slack) {
    const { camera } = this;
    const found = this.pieces.map(({ name, shape, pose }) => {
      const outlines = shape.parts.map((part) => hull(part.map((point) => camera.project(placed(pose, point)))));
      const miss = Math.min(...outlines.map((outline) => distanceTo(spot, outline)));
      // A finger in the gap between an acrobat's legs means that acrobat.
      return { name, centre: placed(pose, shape.centre), miss: (miss + distanceTo(spot, hull(outlines.flat()))) / 2 };
    });
    const [best] = found.sort((a, b) => a.miss - b.miss || camera.depth(a.centre) - camera.depth(b.centre));
    if (!best || best.miss > slack) return null;
    const { origin, way } = camera.ray(spot);
    const along = way.map(Math.abs);
    const square = /** @type {Vec} */ (along.map((part) => Number(part === Math.max(...along))));
    return { name: best.name, at: plus(origin, way, dot(plus(best.centre, origin, -1), square) / dot(way, square)) };
  }
}
