// News of a ring comes in steps, so it is drawn a little behind, between two of them, and never beyond the last.

import { between } from "./maths.js";

/** @typedef {Record<string, import("../types.js").Pose>} Poses */

const STEP_MS = 50; // after a silence, a move is taken to have lasted this long
const APART_MS = 6; // news that comes in a bunch is spread out
const JUMP_MM = 90; // a piece that has gone further at once was put back, and did not travel
const STIR_MM = 0.7;
const RESTED_MS = 450;

/** @param {number[]} a @param {number[]} b */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

export class Motion {
  /** @type {{atMs: number, poses: Poses}[]} */
  #frames = [];
  /** @type {Map<string, number>} */
  #movedMs = new Map();

  /** @param {number} behindMs */
  constructor(behindMs) {
    this.behindMs = behindMs;
  }

  /** @param {Poses} poses where every piece is; one that has not moved has the same array as before */
  add(poses) {
    const nowMs = performance.now();
    const last = this.#frames.at(-1);
    for (const [name, pose] of Object.entries(poses)) {
      const far = apart(last?.poses[name] ?? pose, pose);
      if (far > STIR_MM) this.#movedMs.set(name, far > JUMP_MM ? 0 : nowMs);
    }
    if (last && last.atMs < nowMs - STEP_MS) this.#frames.push({ atMs: nowMs - STEP_MS, poses: last.poses });
    const atMs = Math.min(nowMs + STEP_MS, Math.max(nowMs, (last?.atMs ?? 0) + APART_MS));
    this.#frames = [...this.#frames.slice(-40), { atMs, poses }];
  }

  /** Whether a piece has been seen to travel in the last moment. @param {string} name */
  isStirring(name) {
    return (this.#movedMs.get(name) ?? -Infinity) > performance.now() - RESTED_MS;
  }

  get isMoving() {
    return this.#frames.length > 1 || [...this.#movedMs.keys()].some((name) => this.isStirring(name));
  }

  /** @returns {Poses} */
  now() {
    const atMs = performance.now() - this.behindMs;
    while (this.#frames.length > 1 && this.#frames[1].atMs <= atMs) this.#frames.shift();
    const [from, to] = this.#frames;
    if (!to || atMs <= from.atMs) return from?.poses ?? {};
    const share = (atMs - from.atMs) / (to.atMs - from.atMs);
    const moved = Object.entries(to.poses).map(([name, pose]) => {
      const before = from.poses[name] ?? pose;
      return [name, before === pose || apart(before, pose) > JUMP_MM ? pose : between(before, pose, share)];
    });
    return Object.fromEntries(moved);
  }
}
