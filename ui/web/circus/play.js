// A game of Meeple Circus, played or watched: it shows the part for whatever the room is doing.

import { common, load } from "../assets.js";
import { calm, h } from "../dom.js";
import { framing } from "../ring/camera.js";
import { clamp, placed } from "../ring/maths.js";
import { Motion } from "../ring/motion.js";
import { Scene } from "../ring/scene.js";
import { music, play, prepare } from "../sound.js";
import { menuButton } from "../table/menu.js";
import { icon, notify } from "../widgets.js";
import { t, tr } from "../words.js";
import { Box } from "./box.js";
import { Choosing } from "./choosing.js";
import { Finale } from "./finale.js";
import { openHelp } from "./help.js";
import { Performing } from "./performing.js";
import { Show } from "./show.js";
import { Watching } from "./watching.js";

/**
 * @import {Client} from "../client.js"
 * @import {Piece} from "../ring/scene.js"
 * @import {CircusState, Impact, Screen} from "../types.js"
 */

const OWN_BEHIND_MS = 45;
const RIVAL_BEHIND_MS = 110;
const CHEER_S = 3.5;
const ALARMING = 0.65; // the peril at which the crowd gets to its feet
const WINGS_MM = -38; // a piece that waits nearer than this would stand between the eye and the act

/** What can be fetched while the players are still arriving. */
export const foresee = () => load("theatre.json");

/** @param {Client} client */
export async function open(client) {
  const folder = `box/${client.state?.notes.box}`;
  const box = new Box(folder, await load(`${folder}/contents.json`));
  return () => new CircusPlay(client, box);
}

export class CircusPlay {
  /** @type {Map<number, Motion>} */
  #motions = new Map();
  /** @type {Screen} */
  #part = { view: () => null };
  #showing = "";
  #cheer = 0;

  /** @param {Client} client @param {Box} box */
  constructor(client, box) {
    this.client = client;
    this.box = box;
    this.scene = new Scene(box.contents);
    /** @type {CircusState} */
    this.state = /** @type {CircusState} */ (client.state);
    this.hear({ type: "welcome" });
    prepare(["clack", "chime", "oops"]);
  }

  close() {
    this.#part.close?.();
    this.scene.close();
    music(null);
  }

  /** @param {any} message */
  hear(message) {
    const { client } = this;
    this.state = client.state ?? this.state;
    this.box.act = this.state.view.act;
    for (const seat of this.#motions.keys()) if (!client.sights.has(seat)) this.#motions.delete(seat);
    for (const [seat, { poses }] of client.sights) {
      const motion = this.#motions.get(seat);
      if (!motion) this.#motions.set(seat, new Motion(seat === client.seat ? OWN_BEHIND_MS : RIVAL_BEHIND_MS));
      if (!motion || message.acts?.[seat]?.poses) this.#motions.get(seat)?.add(poses);
    }
    for (const event of message.events ?? []) {
      if (event.type === "drafted") play("clack", 0.5);
      if (event.type === "replaced") notify(t("The new demand: {name}", { name: tr(this.box.card(event.new).name) }));
    }
    this.#choosePart();
    this.#part.hear?.(message);
  }

  #choosePart() {
    const { phase, act, acting } = this.state.view;
    const { seat, sights } = this.client;
    const mine = seat !== null && acting.includes(seat) && sights.has(seat) && !this.client.isAutomatic(seat);
    const wanted = `${act} ${phase} ${phase === "perform" && mine}`;
    if (wanted === this.#showing) return;
    this.#showing = wanted;
    this.#part.close?.();
    music(null);
    if (phase === "perform") this.#part = mine ? new Performing(this, seat) : new Watching(this);
    else this.#part = phase === "score" ? new Show(this) : phase === "over" ? new Finale(this) : new Choosing(this);
  }

  view() {
    return h(".part", { key: this.#showing }, this.#part.view());
  }

  /** @param {number} seconds */
  update(seconds) {
    this.#cheer = Math.max(0, this.#cheer - seconds / CHEER_S);
    return Boolean(this.#part.update?.(seconds)) || this.#cheer > 0;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    this.#part.key?.(event);
  }

  /** Set the crowd bouncing: 1 is an ovation. @param {number} strength */
  cheer(strength) {
    this.#cheer = calm.matches ? 0 : clamp(strength, this.#cheer, 1);
  }

  /** Faster is louder, and heavier is deeper. @param {Impact[] | undefined} impacts */
  clack(impacts = []) {
    for (const { speed_mm_s: speed, mass_g: mass } of impacts) {
      play("clack", Math.min(1, 0.1 + (speed / 900) ** 0.7), clamp((2.7 / mass) ** 0.25, 0.55, 1.7));
    }
  }

  /** A seat's pieces as they are moving now, less those that wait in front of its ring. @param {number} seat */
  live(seat) {
    const [motion, sight] = [this.#motions.get(seat), this.client.sights.get(seat)];
    const inSight = (/** @type {Piece} */ piece) =>
      !(this.box.isOutside(piece) && piece.pose[1] < WINGS_MM) ||
      piece.name === sight?.held ||
      motion?.isStirring(piece.name) ||
      sight?.sheet.faults.some((fault) => fault.piece === piece.name);
    const pieces = this.box.pieces(this.state.view.players[seat], motion?.now() ?? {}).filter(inSight);
    return { pieces, moving: Boolean(motion?.isMoving) };
  }

  /** A scored act, less its unused pieces. @param {number} seat @param {import("../types.js").Result} result */
  finished(seat, { performance, sheet }) {
    const poses = Object.entries(performance.reading).map(([name, { pose }]) => [name, [...pose.at, ...pose.turn]]);
    const pieces = this.box.pieces(this.state.view.players[seat], Object.fromEntries(poses));
    return pieces.filter((piece) => !this.box.isOutside(piece) || sheet.faults.some((f) => f.piece === piece.name));
  }

  /**
   * Show a seat's ring in the part's `.window`. With no `heightMm`, the camera comes as near as shows the pieces.
   * Returns whether anything is changing.
   * @param {number} seat @param {Piece[]} pieces @param {number} seconds
   * @param {{heightMm?: number, below?: number, pitch?: number, yaw?: number, gloom?: number, marks?: number,
   *   ghost?: Piece | null}} [how]
   */
  showRing(seat, pieces, seconds, how = {}) {
    const room = document.querySelector(".window")?.getBoundingClientRect();
    if (!room?.height) return false;
    const points = how.heightMm ? [] : pieces.flatMap((p) => p.shape.parts.flat().map((at) => placed(p.pose, at)));
    const heightMm = how.heightMm ?? points.reduce((most, [, , z]) => Math.max(most, z + 20), 75);
    const wideMm = points.length ? points.reduce((most, [x]) => Math.max(most, 2 * Math.abs(x) + 30), 140) : 198;
    const { below = room.height * 0.26, pitch = 15, yaw = 0, gloom = 0.4, marks = 0, ghost = null } = how;
    const { ring } = this.state.view.players[seat];
    const alarmed = (this.client.sights.get(seat)?.peril ?? 0) >= ALARMING;
    const picture = { alarmed, ring, pieces, ghost, gloom, marks, heightMm, cheer: this.#cheer };
    return this.scene.show(picture, framing(room, heightMm, { below, wideMm, pitch, yaw }), seconds);
  }

  /** How many of the ruler's lines to draw over an act: those that it has passed, and the next. @param {number} mm */
  marksFor(mm) {
    return this.box.contents.marksMm.filter((mark) => mark <= mm).length + 1;
  }

  /** @param {number} seat */
  ring(seat) {
    return common().rings[this.state.view.players[seat].ring];
  }

  /** A seat's colour and symbol. @param {number} seat */
  marker(seat) {
    const { colour, symbol } = this.ring(seat);
    return h("span.marker", { style: { "--colour": colour } }, icon(symbol));
  }

  /** The menu, and what is happening, across the top. @param {import("../dom.js").Children} contents */
  bar(...contents) {
    return h(
      "header.bar",
      null,
      menuButton(this.client, () => openHelp(this)),
      contents,
    );
  }

  /** @param {string} words @param {number} [seat] */
  banner(words, seat) {
    const { act } = this.state.view;
    const name = `${t("Act {number}", { number: act })} · ${tr(this.box.contents.acts[act])}`;
    const said = h("span", null, h("small", null, name), h("b", null, words));
    return this.bar(h(".banner", { role: "status" }, seat !== undefined && this.marker(seat), said));
  }
}
