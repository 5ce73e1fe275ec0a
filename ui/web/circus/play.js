// A game of Meeple Circus, played or watched: it shows the part for whatever the room is doing.

import { load } from "../assets.js";
import { calm, h } from "../dom.js";
import { framing } from "../ring/camera.js";
import { clamp, placed, within } from "../ring/maths.js";
import { Motion } from "../ring/motion.js";
import { Scene } from "../ring/scene.js";
import { music, play, playEffect, prepare } from "../sound.js";
import { isNewTo } from "../table/lessons.js";
import { menuButton } from "../table/menu.js";
import { notify } from "../widgets.js";
import { t, tr } from "../words.js";
import { Box } from "./box.js";
import { Choosing } from "./choosing.js";
import { Finale } from "./finale.js";
import { openFirstLessons, openHelp } from "./help.js";
import { Performing } from "./performing.js";
import { ScoringShow } from "./show.js";
import { Watching } from "./watching.js";

/**
 * @import {Client} from "../client.js"
 * @import {Piece} from "../ring/scene.js"
 * @import {CircusState, Report, SoundEffect} from "../types.js"
 * @import {Screen} from "../dom.js"
 */

const OWN_BEHIND_MS = 45;
const RIVAL_BEHIND_MS = 110;
const CHEER_S = 3.5;
const ALARMING = 0.65; // the peril at which the crowd gets to its feet
const HUSHED_GLOOM = 0.8; // while a dared table leans
const WINGS_MM = -38; // a piece that waits nearer than this would stand between the eye and the act

/** What can be fetched while the players are still arriving. */
export const foresee = () => load("circus/theatre.json");

/** @param {Client} client */
export async function open(client) {
  const folder = `circus/box/${client.state?.notes.box}`;
  const box = new Box(folder, await load(`${folder}/contents.json`));
  return () => new CircusPlay(client, box);
}

export class CircusPlay {
  /** @type {Map<number, Motion>} */
  #motions = new Map();
  /** @type {Screen & {isUnfinished?: boolean}} */
  #part = { view: () => null };
  #showing = "";
  #cheer = 0;
  /** @type {string | undefined} */
  #dareStage;

  /** @param {Client} client @param {Box} box */
  constructor(client, box) {
    this.client = client;
    this.box = box;
    this.scene = new Scene(box.contents);
    /** @type {CircusState} */
    this.state = /** @type {CircusState} */ (client.state);
    this.#move({});
    this.catchUp();
    prepare(["clack", "chime", "oops"]);
    if (this.state.view.dare) prepare(["held_breath", "gasp", "applause"]);
    const isOnTheClock = client.seat !== null && client.acts.get(client.seat)?.state === "building";
    if (client.seat !== null && !this.state.over && !isOnTheClock && isNewTo("circus")) openFirstLessons(this);
  }

  close() {
    this.#part.close?.();
    this.scene.close();
    music(null);
  }

  /** @param {Report} message */
  hear(message) {
    this.#move(message.type === "acts" ? message.acts : {});
    for (const event of message.type === "state" ? message.events : []) {
      if (event.type === "drafted") play("clack", 0.5);
      if (event.type === "replaced") notify(t("The new demand: {name}", { name: tr(this.box.card(event.new).name) }));
    }
    this.catchUp();
    this.#part.hear?.(message);
  }

  /** Keep a motion for each act, and give it any new poses. @param {import("../types.js").Acts["acts"]} news */
  #move(news) {
    const { client } = this;
    for (const seat of this.#motions.keys()) if (!client.acts.has(seat)) this.#motions.delete(seat);
    for (const [seat, { poses }] of client.acts) {
      const motion = this.#motions.get(seat);
      if (!motion) this.#motions.set(seat, new Motion(seat === client.seat ? OWN_BEHIND_MS : RIVAL_BEHIND_MS));
      if (!motion || news[seat]?.poses) this.#motions.get(seat)?.add(poses);
    }
  }

  /** Show the room's latest state. A scoring show is seen to its end first, unless the next act has begun. */
  catchUp() {
    /** @type {CircusState} */
    const latest = this.client.state ?? this.state;
    if (this.#part.isUnfinished && latest.view.phase !== "perform" && latest.n !== this.state.n) return;
    this.state = latest;
    this.box.act = latest.view.act;
    const { phase, act, acting } = this.state.view;
    const { seat, acts } = this.client;
    const mine = seat !== null && acting.includes(seat) && acts.has(seat) && !this.client.isAutomatic(seat);
    const wanted = `${act} ${phase} ${phase === "perform" && mine}`;
    if (wanted === this.#showing) return;
    this.#showing = wanted;
    this.#part.close?.();
    music(null);
    if (phase === "perform") this.#part = mine ? new Performing(this, seat) : new Watching(this);
    else if (phase === "score") this.#part = new ScoringShow(this);
    else this.#part = phase === "over" ? new Finale(this) : new Choosing(this);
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

  /** @param {{clacks?: SoundEffect[]} | null} [news] of one act */
  clack(news) {
    for (const effect of news?.clacks ?? []) playEffect(effect);
  }

  /** A seat's pieces as they are moving now, less those that wait in front of its ring. @param {number} seat */
  live(seat) {
    const [motion, actState] = [this.#motions.get(seat), this.client.acts.get(seat)];
    const inSight = (/** @type {Piece} */ piece) =>
      !(actState?.backstage.includes(piece.name) && piece.pose[1] < WINGS_MM) || motion?.isStirring(piece.name);
    const pieces = this.box.pieces(this.state.view.players[seat], motion?.now() ?? {}).filter(inSight);
    return { pieces, moving: Boolean(motion?.isMoving) };
  }

  /** The pieces that are shown of a seat's latest scored act. @param {number} seat */
  finished(seat) {
    const { view, notes } = this.state;
    const act = view.results.length - 1;
    const { reading } = view.results[act][seat].performance;
    const poses = notes.summaries[act][seat].pieces.map((name) => {
      const { at, turn } = reading[name].pose;
      return [name, [...at, ...turn]];
    });
    return this.box.pieces(view.players[seat], Object.fromEntries(poses));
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
    const actState = this.client.acts.get(seat);
    const dare = actState?.dare ?? null;
    this.#soundDare(dare);
    const isLeaning = dare?.stage === "leaning";
    const alarmed = isLeaning || (actState?.peril ?? 0) >= ALARMING;
    const table = isLeaning ? [...dare.table.at, ...dare.table.turn] : null;
    const picture = { alarmed, ring, pieces, ghost, gloom, marks, heightMm, table, cheer: this.#cheer };
    if (table) {
      const leaning = pieces.map((piece) => ({ ...piece, pose: within(table, piece.pose) }));
      Object.assign(picture, { pieces: leaning, gloom: HUSHED_GLOOM, marks: 0 });
    }
    return this.scene.show(picture, framing(room, heightMm, { below, wideMm, pitch, yaw }), seconds);
  }

  /** Each stage of a dare has its sound. @param {import("../types.js").DareState | null} dare */
  #soundDare(dare) {
    if (dare?.stage === this.#dareStage) return;
    this.#dareStage = dare?.stage;
    const isHurried = dare?.stage === "leaning" && this.client.status?.speed !== 1;
    if (dare?.sound && !isHurried) playEffect(dare.sound);
    if (dare?.stage === "stood") this.cheer(1);
  }

  /** How many of the ruler's lines to draw over an act: those that it has passed, and the next. @param {number} mm */
  marksFor(mm) {
    return this.box.contents.marksMm.filter((mark) => mark <= mm).length + 1;
  }

  /** The menu, and what is happening, across the top. @param {import("../dom.js").Children} contents */
  bar(...contents) {
    return h("header.bar", null, menuButton(this.client, { help: () => openHelp(this), hasMusic: true }), contents);
  }

  /** @param {string} words @param {number} [seat] */
  banner(words, seat) {
    const { act } = this.state.view;
    const name = `${t("Act {number}", { number: act })} · ${tr(this.box.contents.acts[act])}`;
    const said = h("span", null, h("small", null, name), h("b", null, words));
    return this.bar(h(".banner", { role: "status" }, seat !== undefined && this.client.face(seat), said));
  }
}
