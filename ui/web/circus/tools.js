// The hand's and the camera's buttons, and the window's keys for them. Each works with a piece in hand.
// What the tools are, and what each sends, comes from the host: the window uses the same table.

import { h } from "../dom.js";
import { clamp } from "../ring/maths.js";
import { button, notify } from "../widgets.js";
import { t, tr } from "../words.js";

/**
 * @import {Wording} from "../types.js"
 * @typedef {{do: string}} Command
 * @typedef {{name: string, label: Wording, code: string, command: Command, fineCommand: Command | null,
 *   hands: string[]}} Tool
 * @typedef {{name: string, label: Wording, code: string, pitch: number, yaw: number}} View
 * @typedef {{tools: Tool[], views: View[], wheel: {up: Tool, down: Tool, everyMs: number}, fineGain: number}} ToolTable
 * @typedef {{name: string, label: string, code: string, run: () => void, on?: boolean, repeats?: boolean,
 *   hidden?: boolean}} Key
 */

const ALWAYS_IN_SIGHT = 2; // tools. The rest are in a drawer

export class Tools {
  #more = false;
  #wheeledMs = 0;

  /** @param {import("./grip.js").Grip} grip @param {ToolTable} table */
  constructor(grip, table) {
    this.grip = grip;
    this.table = table;
    const [{ pitch, yaw }] = table.views;
    this.angles = { pitch, yaw };
  }

  /** @returns {Key[]} */
  #handKeys() {
    const { grip } = this;
    const tools = this.table.tools.map((tool) => ({
      name: tool.name,
      label: tr(tool.label),
      code: tool.code,
      run: () => grip.use(tool),
      repeats: tool.fineCommand !== null,
      hidden: !tool.hands.includes(grip.hand),
    }));
    return [
      ...tools,
      { name: "depth", label: t("Depth"), code: "KeyX", run: () => grip.toggleDepth(), on: grip.depth },
      { name: "fine", label: t("Fine"), code: "KeyZ", run: () => grip.toggleFine(), on: grip.fine },
    ];
  }

  /** @returns {Key[]} */
  #viewKeys() {
    return this.table.views.map(({ name, label, code, pitch, yaw }) => {
      const run = () => {
        this.angles = { pitch, yaw };
      };
      return { name, label: tr(label), code, run, on: this.angles.pitch === pitch && this.angles.yaw === yaw };
    });
  }

  /** @param {KeyboardEvent} event */
  key({ code, repeat }) {
    if (code === "Delete" || code === "Backspace") this.grip.putBack();
    const keys = [...(this.grip.held ? this.#handKeys() : []), ...this.#viewKeys()];
    const pressed = keys.find((key) => key.code === code);
    if (pressed && (pressed.repeats || !repeat)) pressed.run();
  }

  /** @param {WheelEvent} event */
  wheel({ deltaY, timeStamp }) {
    const { up, down, everyMs } = this.table.wheel;
    if (!this.grip.held || !deltaY || timeStamp < this.#wheeledMs + everyMs) return;
    this.#wheeledMs = timeStamp;
    this.grip.use(deltaY < 0 ? up : down);
  }

  /** @param {PointerEvent} event */
  orbit({ movementX, movementY }) {
    const { pitch, yaw } = this.angles;
    this.angles = { pitch: clamp(pitch + movementY / 4, 3, 89), yaw: clamp(yaw - movementX / 4, -45, 90) };
  }

  /** @param {boolean} building @param {boolean} freeCamera */
  view(building, freeCamera) {
    const key = (/** @type {Key} */ { name, label, run, on }, usable = true, idle = false) =>
      button(name, label, building && usable && run, {
        icon: name,
        on,
        quick: true,
        look: idle ? "stacked.idle" : "stacked",
      });
    const explain = () => notify(t("Tap a piece to lift it. Then you can turn it."));
    const hand = this.#handKeys()
      .filter((tool) => !tool.hidden)
      .map((tool) => key(this.grip.held ? tool : { ...tool, run: explain }, true, !this.grip.held));
    const toggle = () => {
      this.#more = !this.#more;
    };
    return h(
      ".tools",
      { is: { open: this.#more } },
      h(
        ".first",
        null,
        hand.slice(0, ALWAYS_IN_SIGHT),
        key({ name: "more", label: t("More"), code: "", run: toggle, on: this.#more }),
      ),
      h(
        ".drawer",
        null,
        hand.slice(ALWAYS_IN_SIGHT),
        this.#viewKeys().map((view) => key(view, freeCamera)),
      ),
    );
  }
}
