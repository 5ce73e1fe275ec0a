// The ring without WebGL: the same shapes, paint and camera, drawn from back to front on a plain canvas.

import { dot, hull, placed, plus } from "./maths.js";

/**
 * @import {Picture, Piece} from "./scene.js"
 * @import {Camera} from "./camera.js"
 * @import {Spot, Vec} from "../types.js"
 */

const WALL_MM = 250;
const COATS = ["#e2574c", "#f2b544", "#3f8fd6", "#43ad74", "#9b62c9", "#f08bb1", "#f28c3a"];

/** @param {Spot[][]} outlines */
function path(outlines) {
  return new Path2D(outlines.map((outline) => `M${outline.join("L")}Z`).join(""));
}

export class Flat {
  isReady = true;

  /** @param {HTMLCanvasElement} canvas @param {import("../circus/box.js").Contents} box */
  constructor(canvas, box) {
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.box = box;
  }

  /** @param {Path2D} shape @param {string} colour */
  #fill(shape, colour) {
    this.pen.fillStyle = colour;
    this.pen.fill(shape);
  }

  /** @param {Picture} picture @param {Camera} camera @param {number} width @param {number} height */
  paint({ ring, pieces, ghost, gloom, marks, table }, camera, width, height) {
    const { pen, box } = this;
    pen.setTransform(pen.canvas.width / width, 0, 0, pen.canvas.height / height, 0, 0);
    pen.fillStyle = "#b06c3c";
    pen.fillRect(0, 0, width, height);
    this.#tent(camera);
    pen.fillStyle = `rgb(42 20 32 / ${gloom * 0.7})`;
    pen.fillRect(0, 0, width, height);
    const onTable = (/** @type {Vec} */ point) => camera.project(table ? placed(table, point) : point);
    const oval = (/** @type {number} */ beyond) =>
      path([
        Array.from({ length: 64 }, (_, n) => (n * Math.PI) / 32).map((angle) =>
          onTable([(box.ringMm[0] + beyond) * Math.cos(angle), (box.ringMm[1] + beyond) * Math.sin(angle), 0]),
        ),
      ]);
    this.#fill(oval(60), "#ffc98a30");
    this.#fill(oval(box.borderMm), this.box.rings[ring]);
    this.#fill(oval(0), "#fbd494");
    this.#ruler(camera, marks);
    for (const { shape, pose } of table ? [] : pieces) {
      const onFloor = (/** @type {Vec} */ [x, y, z]) => camera.project([x + 0.45 * z, y + 0.74 * z, 0]);
      this.#fill(path(shape.parts.map((part) => hull(part.map((at) => onFloor(placed(pose, at)))))), "#40231c30");
    }
    if (ghost) this.#fill(this.#outline(ghost, camera), "#fff3b8b0");
    // Pieces in one plane go from the bottom up, and so hide the tops of those that they stand on.
    const order = (/** @type {Piece} */ { shape, pose }) => camera.depth(placed(pose, shape.centre));
    for (const piece of [...pieces].sort((a, b) => order(b) - order(a))) this.#piece(piece, camera);
  }

  /** @param {Camera} camera */
  #tent(camera) {
    const at = (/** @type {number} */ step, /** @type {number} */ z) =>
      /** @type {Vec} */ ([WALL_MM * Math.cos((step * Math.PI) / 36), WALL_MM * Math.sin((step * Math.PI) / 36), z]);
    for (let step = 0; step < 72; step++) {
      if (dot(at(step, 0), camera.forward) < -60) continue;
      const band = (/** @type {number} */ low, /** @type {number} */ high) =>
        path([
          [at(step, low), at(step + 1.05, low), at(step + 1.05, high), at(step, high)].map((p) => camera.project(p)),
        ]);
      this.#fill(band(17, 600), step % 2 ? "#d23a30" : "#f3dfb6");
      this.#fill(band(17, 62), "#51202a");
      for (const tier of [1, 0]) {
        const [x, y] = camera.project(at(step + 0.3 + 0.4 * tier, 32 + 19 * tier));
        const size = (4.4 * camera.focal) / camera.depth(at(step, 30));
        const disc = (/** @type {number} */ down, /** @type {number} */ r) =>
          new Path2D(`M${x - r} ${y + down}a${r} ${r} 0 1 1 0 .01`);
        this.#fill(disc(2.3 * size, 1.5 * size), COATS[(step * 3 + tier) % COATS.length]);
        this.#fill(disc(0, size), (step + tier) % 3 ? "#efc49a" : "#b07a52");
      }
      this.#fill(band(0, 17), step % 2 ? "#2c5f9e" : "#f3dfb6");
      this.#fill(band(15, 19), "#f5bd3f");
    }
  }

  /** @param {Camera} camera @param {number} marks */
  #ruler(camera, marks) {
    const { pen, box } = this;
    Object.assign(pen, { font: "bold 14px sans-serif", strokeStyle: "#fff6e2a0", fillStyle: "#fff6e2", lineWidth: 1 });
    pen.setLineDash([6, 8]);
    box.marksMm.slice(0, marks).forEach((z, n) => {
      const [from, to] = [-box.ringMm[0], box.ringMm[0]].map((x) => camera.project([x, 0, z]));
      pen.stroke(new Path2D(`M${from}L${to}`));
      pen.fillText(`${n + 1}`, from[0], from[1] - 4);
    });
    pen.setLineDash([]);
  }

  /** @param {Piece} piece @param {Camera} camera @param {(point: Vec) => boolean} [only] */
  #outline({ shape, pose }, camera, only = () => true) {
    return path(shape.parts.map((part) => hull(part.filter(only).map((at) => camera.project(placed(pose, at))))));
  }

  /** @param {Piece} piece @param {Camera} camera */
  #piece(piece, camera) {
    const { pen } = this;
    const { shape, pose, paint, tint } = piece;
    const whole = this.#outline(piece, camera);
    Object.assign(pen, { strokeStyle: "#40231c", lineWidth: 1.5, lineJoin: "round" });
    pen.stroke(whole);
    this.#fill(whole, shape.colour);
    this.#fill(whole, "#40231c38");
    const towards = plus(camera.eye, placed(pose, [0, 0, 0]), -1);
    const side = Math.sign(dot(plus(placed(pose, [0, 1, 0]), placed(pose, [0, 0, 0]), -1), towards));
    const y = (side * shape.thickness) / 2;
    const [left, bottom, right, top] = shape.frame;
    const [a, b, c] = [
      [left, top],
      [right, top],
      [left, bottom],
    ].map(([x, z]) => camera.project(placed(pose, [x, y, z])));
    pen.save();
    pen.clip(shape.thickness ? this.#outline(piece, camera, (point) => Math.abs(point[1] - y) < 0.2) : whole);
    pen.transform(b[0] - a[0], b[1] - a[1], c[0] - a[0], c[1] - a[1], a[0], a[1]);
    pen.drawImage(paint, 0, 0, 1, 1);
    pen.restore();
    if (tint) this.#fill(whole, tint[0] < 1 ? "#2a142060" : tint[1] < 1 ? "#ff302050" : "#ffffff38");
  }
}
