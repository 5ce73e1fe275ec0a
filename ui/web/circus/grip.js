// A finger or a mouse as a hand. A drag carries a piece until it ends. A tap lifts it, and the next touch sets it down.
// The page sends only the ray from the eye; the host works out what that points at.

import { redraw } from "../dom.js";
import { clamp } from "../ring/maths.js";

/** @import {Spot, Vec} from "../types.js" */

/** A finger hides what is under it, so it points this many pixels above itself. */
export const ABOVE_FINGER = 64;
const RISING = 44; // pixels of travel over which the aim rises, so that a piece can be nudged where it stands
const DRAG = { finger: 9, mouse: 4 };
const SLACK = { finger: 22, mouse: 4 };
const POINT_EVERY_MS = 15;

/** @param {PointerEvent} event @returns {Spot} */
const spotOf = (event) => [event.clientX, event.clientY];

/** @param {PointerEvent} event */
const kindOf = (event) => (event.pointerType === "mouse" ? "mouse" : "finger");

/** @param {PointerEvent} event */
function isOverTray({ clientX: x, clientY: y }) {
  const tray = document.querySelector(".tray")?.getBoundingClientRect();
  return Boolean(tray && x >= tray.left && x <= tray.right && y >= tray.top && y <= tray.bottom);
}

export class Grip {
  /** @type {string | null} */
  held = null;
  /** @type {Spot | null} where it is aimed on the page */
  spot = null;
  /** @type {{id: number, kind: "finger" | "mouse", start: Spot, at: Spot, travelled: number, took: boolean,
   *   fromTray: boolean, beenOut: boolean} | null} the pointer that is down */
  press = null;
  depth = false;
  fine = false;
  #asked = 0; // the number of the latest command that changed what is held
  #pointedMs = 0;
  #due = false;
  #listening = new AbortController();

  /** @param {import("../client.js").Client} client @param {import("../ring/scene.js").Scene} scene
   * @param {() => void} hover brings the held piece into sight @param {number} fineGain */
  constructor(client, scene, hover, fineGain) {
    this.fineGain = fineGain;
    this.client = client;
    this.scene = scene;
    this.hover = hover;
    const { signal } = this.#listening;
    addEventListener("pointermove", (event) => this.#move(event), { signal });
    addEventListener("pointerup", (event) => this.#up(event), { signal });
    addEventListener("pointercancel", (event) => event.pointerId === this.press?.id && this.setDown(), { signal });
    document.addEventListener("visibilitychange", () => this.setDown(), { signal });
  }

  close() {
    this.#listening.abort();
  }

  /** The host has the last word, once it has heard. @param {string | null} held */
  reconcile(held) {
    if (this.client.heard < this.#asked || held === this.held) return;
    this.#forget();
    this.held = held;
  }

  /** A press on the scene. @param {PointerEvent} event */
  down(event) {
    if (this.press || event.button) return;
    const hit = this.held ? null : this.scene.pick(spotOf(event), SLACK[kindOf(event)]);
    if (hit) this.#pickUp("grab", { name: hit.name, at: hit.at });
    this.#pressed(event, Boolean(hit), false);
  }

  /** A press on the tray. The host deals with any piece that is in the hand. @param {PointerEvent} event
   * @param {string} name */
  take(event, name) {
    if (this.press || event.button) return;
    this.#forget();
    this.#pickUp("take_from_tray", { name });
    this.#pressed(event, true, true);
  }

  /** @param {PointerEvent} event @param {boolean} took @param {boolean} fromTray */
  #pressed(event, took, fromTray) {
    const start = spotOf(event);
    const kind = kindOf(event);
    this.press = { id: event.pointerId, kind, start, at: start, travelled: 0, took, fromTray, beenOut: !fromTray };
    if (!this.fine || !this.spot) this.spot = start;
  }

  /** @param {string} how @param {{name: string, at?: Vec}} piece */
  #pickUp(how, piece) {
    this.client.hand(how, piece);
    this.held = piece.name;
    this.#asked = this.client.sent;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { press } = this;
    const [x, y] = spotOf(event);
    const overScene = event.target instanceof Element && event.target.matches(".window");
    if (press ? event.pointerId !== press.id : event.pointerType !== "mouse" || !overScene) return;
    const [fromX, fromY] = press?.at ?? [x - event.movementX, y - event.movementY];
    let above = 0;
    if (press) {
      press.at = [x, y];
      press.travelled = Math.max(press.travelled, Math.hypot(x - press.start[0], y - press.start[1]));
      press.beenOut ||= !isOverTray(event);
      if (press.kind === "finger") above = ABOVE_FINGER * clamp((press.travelled - DRAG.finger) / RISING, 0, 1);
      if (press.travelled < DRAG[press.kind] && !this.fine) return;
    }
    const [atX, atY] = this.spot ?? [x, y];
    this.spot = this.fine ? [atX + (x - fromX) * this.fineGain, atY + (y - fromY) * this.fineGain] : [x, y - above];
    this.#due = this.held !== null && (press?.beenOut ?? true);
    if (performance.now() > this.#pointedMs + POINT_EVERY_MS) this.steer();
    redraw();
  }

  /** Send the latest aim, if it has not been sent. */
  steer() {
    if (this.#due && this.spot) this.pointAt(this.spot);
  }

  /** @param {Spot} spot */
  pointAt(spot) {
    this.client.hand("point", { ray: this.scene.camera.ray(spot) });
    this.spot = spot;
    this.#due = false;
    this.#pointedMs = performance.now();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const { press, held } = this;
    if (event.pointerId !== press?.id) return;
    this.press = null;
    redraw();
    if (!held) return;
    const dragged = press.travelled >= DRAG[press.kind] && press.beenOut;
    if (dragged && isOverTray(event)) this.putBack();
    else if (dragged) this.release();
    else if (press.fromTray) this.hover();
    else if (!press.took) this.#tapped(press.at, press.kind);
  }

  /** A tap or a click, with a piece already in hand. @param {Spot} spot @param {"finger" | "mouse"} kind */
  #tapped(spot, kind) {
    if (kind === "mouse") this.release();
    else if (this.scene.pick(spot, 0)?.name === this.held) this.setDown();
    else {
      this.pointAt(spot);
      if (this.hand === "gentle") this.release(); // a free hand would drop it on the way
    }
  }

  get hand() {
    return this.client.status?.seats[this.client.seat ?? 0].hand ?? "gentle";
  }

  /** The free hand opens its fingers where they are. */
  release() {
    this.steer();
    this.#letGo("release");
  }

  /** Either hand lowers the piece to its ghost. */
  setDown() {
    this.steer();
    this.#letGo("set_down");
  }

  putBack() {
    this.#letGo("put_back");
  }

  /** @param {string} how */
  #letGo(how) {
    if (this.held) {
      this.client.hand(how);
      this.#asked = this.client.sent;
    }
    this.#forget();
  }

  #forget() {
    this.held = null;
    this.press = null;
    this.depth = false;
    this.fine = false;
    this.#due = false;
    redraw();
  }

  /** @param {import("./tools.js").Tool} tool */
  use({ command, fineCommand }) {
    const { do: name, ...fields } = (this.fine && fineCommand) || command;
    this.client.hand(name, fields);
  }

  toggleFine() {
    this.fine = !this.fine;
  }

  toggleDepth() {
    this.depth = !this.depth;
    this.client.hand("depth", { on: this.depth, ray: this.press && this.spot && this.scene.camera.ray(this.spot) });
  }
}
