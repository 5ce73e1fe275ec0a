// The ring in WebGL, from the window's own models.

import { asset } from "../assets.js";
import { cross, dot, plus, unit } from "./maths.js";
import { DEPTH_ONLY, FRAGMENT, VERTEX } from "./shaders.js";

/**
 * @import {Picture, Piece} from "./scene.js"
 * @import {Camera} from "./camera.js"
 * @import {Vec} from "../types.js"
 * @typedef {{step: number, points: number[], normals: number[], triangles: number[], colours?: number[],
 *   uv?: number[], glows?: boolean, crowd?: number, isArms?: boolean, onFloor?: boolean}} Mesh
 */

const SHADOW_PIXELS = 1024;
const TO_SUN = unit([-0.34, -0.56, 0.76]);
const STILL = [0, 0, 0, 0, 0, 0, 1];
const PLAIN = [1, 1, 1, 1];
const GHOST = [1, 0.95, 0.72, 0.55];

/** The host sends a table column by column, and each number as its difference from the one before.
 * @param {number[]} steps @param {number} columns @param {number} size */
function rows(steps, columns, size) {
  const [values, count] = [new Float32Array(steps.length), steps.length / columns];
  let sum = 0;
  steps.forEach((step, n) => {
    sum += step;
    values[(n % count) * columns + Math.floor(n / count)] = sum * size;
  });
  return values;
}

/** @param {number} heightMm */
function sunMatrix(heightMm) {
  const reach = Math.max(165, heightMm * 0.75);
  const right = unit(cross([0, 0, 1], TO_SUN));
  const row = (/** @type {Vec} */ way, /** @type {number} */ across) =>
    [...way, -dot(way, [0, -10, heightMm * 0.4])].map((part) => part / across);
  return [...row(right, reach), ...row(cross(TO_SUN, right), reach), ...row(TO_SUN, -4 * reach), 0, 0, 0, 1];
}

export class Solid {
  /** @type {Map<Mesh, {array: WebGLVertexArrayObject, count: number, middle: Vec}>} */
  #meshes = new Map();
  /** @type {Map<HTMLImageElement | null, WebGLTexture>} */
  #textures = new Map();

  /** It throws if the phone cannot do it. @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2", { alpha: false });
    if (!gl) throw new Error("no WebGL 2");
    this.gl = gl;
    this.lit = this.#program(FRAGMENT);
    this.bare = this.#program(DEPTH_ONLY);
    this.using = this.lit;
    this.shadows = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.shadows);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_PIXELS, SHADOW_PIXELS);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    this.fromSun = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.fromSun);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, this.shadows, 0);
    gl.drawBuffers([gl.NONE]);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.CULL_FACE);
    gl.clearColor(0.34, 0.19, 0.11, 1);
    gl.vertexAttrib4fv(2, PLAIN);
  }

  /** @param {string} fragment */
  #program(fragment) {
    const { gl } = this;
    const program = gl.createProgram();
    for (const [type, source] of /** @type {const} */ ([
      [gl.VERTEX_SHADER, VERTEX],
      [gl.FRAGMENT_SHADER, fragment],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
    const names = "eye sun at toSun turn frame picture shadows tint gloom glow shadowed".split(" ");
    return { program, slots: Object.fromEntries(names.map((name) => [name, gl.getUniformLocation(program, name)])) };
  }

  /** @param {Mesh} mesh */
  #uploaded(mesh) {
    const { gl } = this;
    const known = this.#meshes.get(mesh);
    if (known) return known;
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    const points = rows(mesh.points, 3, mesh.step);
    const count = points.length / 3;
    const colours = mesh.colours && rows(mesh.colours, 4, 1 / 255);
    [points, rows(mesh.normals, 3, 1 / 20), colours, mesh.uv && rows(mesh.uv, 2, 1 / 1000)].forEach((values, slot) => {
      if (!values) return;
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, values, gl.STATIC_DRAW);
      gl.enableVertexAttribArray(slot);
      gl.vertexAttribPointer(slot, values.length / count, gl.FLOAT, false, 0, 0);
    });
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, Uint32Array.from(rows(mesh.triangles, 3, 1)), gl.STATIC_DRAW);
    /** @type {Vec} */
    const middle = [0, 0, 0];
    points.forEach((value, n) => {
      if (n % 3 < 2) middle[n % 3] += value / count;
    });
    const made = { array, count: mesh.triangles.length, middle };
    this.#meshes.set(mesh, made);
    return made;
  }

  /** @param {HTMLImageElement | null} image null is plain white */
  #paintWith(image) {
    const { gl } = this;
    const known = this.#textures.get(image);
    const texture = known ?? gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (known) return;
    this.#textures.set(image, texture);
    const source = image ?? new ImageData(new Uint8ClampedArray(4).fill(255), 1);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    for (const way of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, way, gl.CLAMP_TO_EDGE);
  }

  /** @param {Mesh} mesh
   * @param {{pose?: number[], image?: HTMLImageElement | null, frame?: number[], tint?: number[], glow?: boolean,
   *   shadowed?: boolean}} [how] */
  #draw(mesh, { pose = STILL, image = null, frame = [0, 0, 0, 0], tint = PLAIN, glow, shadowed } = {}) {
    const { gl } = this;
    const { slots } = this.using;
    const { array, count } = this.#uploaded(mesh);
    this.#paintWith(image);
    gl.uniform3fv(slots.at, pose.slice(0, 3));
    gl.uniform4fv(slots.turn, pose.slice(3));
    gl.uniform4fv(slots.frame, frame);
    gl.uniform4fv(slots.tint, tint);
    gl.uniform1f(slots.glow, Number(glow ?? mesh.glows ?? false));
    gl.uniform1f(slots.shadowed, Number(shadowed ?? false));
    gl.bindVertexArray(array);
    gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 0);
  }

  /** @param {Solid["lit"]} which @param {number[]} eye @param {WebGLFramebuffer | null} target */
  #begin(which, eye, target) {
    const { gl } = this;
    this.using = which;
    gl.useProgram(which.program);
    gl.uniformMatrix4fv(which.slots.eye, true, eye);
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, target ? null : this.shadows);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(0, 0, target ? SHADOW_PIXELS : gl.drawingBufferWidth, target ? SHADOW_PIXELS : gl.drawingBufferHeight);
    gl.enable(gl.DEPTH_TEST);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  get isReady() {
    return Boolean(asset("circus/ruler.webp") && asset("circus/theatre.json"));
  }

  /** @param {Picture} picture @param {Camera} camera @param {number} width @param {number} height */
  paint({ ring, pieces, ghost, gloom, cheer, alarmed, marks, heightMm, table }, camera, width, height) {
    const { gl } = this;
    /** @type {{scenery: Mesh[], rings: Record<string, Mesh[]>, tableEdge: Mesh[], tableShadow: Mesh[],
     *   ruler: Mesh[], marks: Mesh[]}} */
    const theatre = asset("circus/theatre.json");
    const sun = sunMatrix(heightMm);
    this.#begin(this.bare, sun, this.fromSun);
    for (const { shape, pose } of pieces) this.#draw(shape.mesh, { pose });

    this.#begin(this.lit, camera.matrix(width, height), null);
    const { slots } = this.lit;
    gl.uniformMatrix4fv(slots.sun, true, sun);
    gl.uniform3fv(slots.toSun, TO_SUN);
    gl.uniform1i(slots.shadows, 1);
    gl.uniform1f(slots.gloom, gloom);
    gl.disable(gl.DEPTH_TEST); // paint on the floor is drawn first and in order
    const floor = theatre.scenery.filter((mesh) => mesh.onFloor);
    for (const mesh of floor) this.#draw(mesh, { shadowed: !table });
    for (const mesh of table ? theatre.tableShadow : []) this.#draw(mesh);
    for (const mesh of table ? theatre.tableEdge : []) this.#draw(mesh, { pose: table ?? STILL });
    for (const mesh of theatre.rings[ring]) this.#draw(mesh, { pose: table ?? STILL, shadowed: true });
    gl.enable(gl.DEPTH_TEST);
    for (const mesh of theatre.scenery) {
      if (mesh.isArms && cheer < 0.25 && !alarmed) continue;
      const n = mesh.crowd ?? 0;
      if (mesh.onFloor || dot(this.#uploaded(mesh).middle, plus([0, 0, 0], camera.forward, -1)) > 100) continue;
      const hop =
        n && 4 * Number(alarmed) + 9 * cheer * Math.abs(Math.sin((performance.now() / 1000) * (6 + (n % 3)) + n * 1.7));
      this.#draw(mesh, { pose: [0, 0, hop, 0, 0, 0, 1] });
    }
    for (const mesh of marks ? theatre.ruler : []) this.#draw(mesh, { image: mesh.uv && asset("circus/ruler.webp") });
    for (const { shape, pose, paint, tint } of pieces) {
      this.#draw(shape.mesh, { pose, image: paint, frame: shape.frame, tint, shadowed: true });
    }
    gl.enable(gl.BLEND);
    if (ghost) this.#drawGhost(ghost);
    gl.depthMask(false);
    for (const mesh of theatre.marks.slice(0, marks)) this.#draw(mesh);
  }

  /** Its depth goes first, so that only its nearest faces show. @param {Piece} ghost */
  #drawGhost({ shape, pose }) {
    const { gl } = this;
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1, 400); // behind the held piece, where the two overlap
    this.#draw(shape.mesh, { pose, tint: [0, 0, 0, 0] });
    gl.depthFunc(gl.LEQUAL);
    this.#draw(shape.mesh, { pose, tint: GHOST, glow: true });
    gl.depthFunc(gl.LESS);
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }
}
