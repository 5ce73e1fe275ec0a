// The hand's and the camera's buttons, and the window's keys for them. Each works with a piece in hand.

import { h } from "../dom.js";
import { clamp } from "../ring/maths.js";
import { button, notify } from "../widgets.js";
import { t } from "../words.js";

/** @typedef {{name: string, label: string, code: string, run: () => void, on?: boolean}} Tool */

const VIEWS = { front: { pitch: 15, yaw: 0 }, side: { pitch: 12, yaw: 90 }, top: { pitch: 89, yaw: 0 } };
const NOTCH_MM = 3;
const WHEEL_EVERY_MS = 60;

export class Tools {
  angles = VIEWS.front;
  #more = false;
  #wheeledMs = 0;

  /** @param {import("./grip.js").Grip} grip @param {number} turnDeg */
  constructor(grip, turnDeg) {
    this.grip = grip;
    this.turnDeg = turnDeg;
  }

  /** The two that are always in sight come first. @returns {Tool[]} */
  #hand() {
    const { grip } = this;
    const step = this.turnDeg / (grip.fine ? 5 : 1);
    const notch = NOTCH_MM / (grip.fine ? 3 : 1);
    const fine = () => {
      grip.fine = !grip.fine;
    };
    return [
      { name: "flip", label: t("Flip"), code: "KeyF", run: () => grip.turn([0, 1, 0], 180) },
      { name: "roll", label: t("Roll"), code: "KeyR", run: () => grip.turn([0, 1, 0], 90) },
      { name: "turn-left", label: t("Left"), code: "KeyQ", run: () => grip.turn([0, 0, 1], step) },
      { name: "turn-right", label: t("Right"), code: "KeyE", run: () => grip.turn([0, 0, 1], -step) },
      { name: "up", label: t("Higher"), code: "ArrowUp", run: () => grip.lift(notch) },
      { name: "down", label: t("Lower"), code: "ArrowDown", run: () => grip.lift(-notch) },
      { name: "depth", label: t("Depth"), code: "KeyX", run: () => grip.toggleDepth(), on: grip.depth },
      { name: "fine", label: t("Fine"), code: "KeyZ", run: fine, on: grip.fine },
    ];
  }

  /** @returns {Tool[]} */
  #views() {
    const labels = [t("Front"), t("Side"), t("Top")];
    return Object.entries(VIEWS).map(([name, angles], n) => {
      const run = () => {
        this.angles = angles;
      };
      return { name, label: labels[n], code: `Digit${n + 1}`, run, on: this.angles === angles };
    });
  }

  /** @param {KeyboardEvent} event */
  key({ code, repeat }) {
    if (code === "Delete" || code === "Backspace") this.grip.putBack();
    const tools = [...(this.grip.held ? this.#hand() : []), ...this.#views()];
    if (!repeat || /Arrow|Key[QE]/.test(code)) tools.find((tool) => tool.code === code)?.run();
  }

  /** @param {WheelEvent} event */
  wheel({ deltaY, timeStamp }) {
    if (!this.grip.held || timeStamp < this.#wheeledMs + WHEEL_EVERY_MS) return;
    this.#wheeledMs = timeStamp;
    this.grip.lift(-Math.sign(deltaY) * NOTCH_MM);
  }

  /** @param {PointerEvent} event */
  orbit({ movementX, movementY }) {
    const { pitch, yaw } = this.angles;
    this.angles = { pitch: clamp(pitch + movementY / 4, 3, 89), yaw: clamp(yaw - movementX / 4, -45, 90) };
  }

  /** @param {boolean} building @param {boolean} freeCamera */
  view(building, freeCamera) {
    const key = (/** @type {Tool} */ { name, label, run, on }, usable = true, idle = false) =>
      button(name, label, building && usable && run, {
        icon: name,
        on,
        quick: true,
        look: idle ? "stacked.idle" : "stacked",
      });
    const explain = () => notify(t("Tap a piece to lift it. Then you can turn it."));
    const hand = this.#hand().map((tool) =>
      key(this.grip.held ? tool : { ...tool, run: explain }, true, !this.grip.held),
    );
    const toggle = () => {
      this.#more = !this.#more;
    };
    return h(
      ".tools",
      { is: { open: this.#more } },
      h(
        ".first",
        null,
        hand.slice(0, 2),
        key({ name: "more", label: t("More"), code: "", run: toggle, on: this.#more }),
      ),
      h(
        ".drawer",
        null,
        hand.slice(2),
        this.#views().map((tool) => key(tool, freeCamera)),
      ),
    );
  }
}
