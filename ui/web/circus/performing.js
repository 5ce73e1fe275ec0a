// This player's own performance: the curtain, the building, and the call of Ta-da!

import { recall, remember } from "../assets.js";
import { h } from "../dom.js";
import { clamp } from "../ring/maths.js";
import { LIT } from "../ring/scene.js";
import { playEffect, prepare } from "../sound.js";
import { button, closeDialog, icon, notify, openDialog } from "../widgets.js";
import { t, tr } from "../words.js";
import { curtainView } from "./curtain.js";
import { dareCaption, dareOffers } from "./dare.js";
import { demonstration, glove, target, topMm, topSpot } from "./glove.js";
import { Grip } from "./grip.js";
import { reminder } from "./help.js";
import { cueTokens, cueView, gestureLabel, lastSeconds, leftS, lostView, soundAct, timer, tokens } from "./hud.js";
import { rivals } from "./rivals.js";
import { faultView, lines, total } from "./sheet.js";
import { Spotlight } from "./spotlight.js";
import { Tools } from "./tools.js";

/** @import {ActState} from "../types.js" */

const SWAY = { deg: 20, s: 4.5 };
const POOR_SEAT = { yaw: 28, pitch: 30 }; // the usual view would be no handicap
const HEADROOM_MM = 48;
const HOVER_MM = { gentle: 10, free: 42 }; // over the act. A free hand does not climb by itself
const UNDER_FEET = { upright: 84, sideways: 76 }; // pixels: room for the finger below the piece that it carries

export class Performing {
  #heightMm = 0;
  #spotlight = new Spotlight();

  /** @param {import("./play.js").CircusPlay} play @param {number} seat */
  constructor(play, seat) {
    this.play = play;
    this.seat = seat;
    this.client = play.client;
    this.actState = /** @type {ActState} */ (play.client.acts.get(seat));
    const { toolTable } = play.box.contents;
    this.grip = new Grip(play.client, play.scene, () => this.#hover(), toolTable.fineGain);
    this.tools = new Tools(this.grip, toolTable);
    const cues = this.player.challenge ? play.box.card(this.player.challenge).sounds : [];
    prepare(["fanfare", "cymbal", ...cues]);
  }

  get player() {
    return this.play.state.view.players[this.seat];
  }

  close() {
    this.grip.close();
  }

  /** @param {any} message */
  hear(message) {
    const { play, actState: before } = this;
    const actState = this.client.acts.get(this.seat) ?? before;
    this.actState = actState;
    this.grip.reconcile(actState.held);
    play.clack(message.acts?.[this.seat]);
    soundAct(play, actState, before.time_s);
    if (before.state === "building" && actState.state !== "building") closeDialog();
    for (const reaction of message.acts?.[this.seat]?.reactions ?? []) {
      playEffect(reaction.sound);
      play.cheer(reaction.cheer);
    }
    if (total(actState.sheet) > 0 && !recall("has stacked")) remember("has stacked", true);
  }

  /** @param {number} seconds */
  update(seconds) {
    const { play, actState, grip } = this;
    grip.steer();
    // The camera stays still under a finger.
    if (!grip.press || !this.#heightMm) this.#heightMm = Math.max(112, actState.height_mm + HEADROOM_MM);
    const { pieces, moving } = play.live(this.seat);
    const held = pieces.find((piece) => piece.name === actState.held);
    const sway = { pitch: 15, yaw: SWAY.deg * Math.sin((2 * Math.PI * actState.time_s) / SWAY.s) };
    const changed = play.showRing(
      this.seat,
      pieces.map((p) => (p.name === grip.held ? { ...p, tint: LIT } : p)),
      seconds,
      {
        ...(actState.handicap === "fixed_camera" ? POOR_SEAT : this.tools.angles),
        ...(actState.handicap === "swaying_camera" && sway),
        heightMm: this.#heightMm,
        below: innerWidth > innerHeight ? UNDER_FEET.sideways : UNDER_FEET.upright,
        gloom: play.state.view.act === 3 ? 0.6 : 0.3,
        marks: play.marksFor(actState.height_mm),
        ghost: held && actState.landing ? { ...held, pose: actState.landing.pose } : null,
      },
    );
    return changed || moving;
  }

  /** A piece that is tapped in the tray comes to wait over the ring. */
  #hover() {
    const { scene } = this.play;
    const inRing = scene.pieces.filter(
      ({ name }) => name !== this.grip.held && !this.actState.backstage.includes(name),
    );
    const heightMm = Math.max(0, ...inRing.map(topMm));
    this.grip.pointAt(scene.camera.project([0, 0, heightMm + HOVER_MM[this.grip.hand]]));
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (this.actState.state !== "building") return;
    const gesture = { KeyB: "bow", KeyV: "wave", KeyT: "thank" }[event.code] ?? "";
    if (this.actState.gestures.some((own) => own === gesture) && !event.repeat) this.client.hand("answer", { gesture });
    else this.tools.key(event);
  }

  view() {
    const { play, actState, player, grip } = this;
    const building = actState.state === "building";
    // In the last act this seat's own total stands beside those that it has to beat.
    const others = play.state.view.order.filter((seat) => seat !== this.seat || play.state.view.act === 3);
    const cards = [...play.state.view.demands, ...play.state.notes.cards[this.seat]];
    const handling = building && {
      onpointerdown: (/** @type {PointerEvent} */ event) => event.target === event.currentTarget && grip.down(event),
      onpointermove: (/** @type {PointerEvent} */ event) => event.buttons === 2 && this.tools.orbit(event),
      onwheel: (/** @type {WheelEvent} */ event) => this.tools.wheel(event),
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    };
    const cue = cueView(play, actState, this.#gestures());
    const freeCamera = !actState.handicap?.endsWith("camera");
    return h(
      ".circus.performing",
      { "data-state": actState.state, is: { holding: grip.held, read: actState.is_read, cued: cue } },
      actState.is_read
        ? tokens(play, actState.sheet, grip.held, ["curtain", "ready", "building"].includes(actState.state))
        : null,
      building && this.#glove(),
      building && actState.handicap === "spotlight" && this.#spotlight.view(play.scene.camera, grip.spot),
      play.bar(timer(play, this.seat, actState), this.#applause()),
      play.box.cardsView(cards, actState.sheet, actState.lost && player.challenge),
      cue,
      h(
        ".window",
        handling || null,
        h(".top", null, building && [rivals(play, others), cueTokens(actState)], lastSeconds(play, actState)),
        building ? this.#foot() : this.#interval(),
      ),
      actState.dare
        ? h(".kit.daring", null, dareOffers(this.client, actState.dare), dareCaption(actState.dare))
        : h(".kit", null, this.#tray(), this.tools.view(building, freeCamera), this.#taDaButton()),
      this.#aim(),
    );
  }

  #applause() {
    const { play } = this;
    const explain = () =>
      openDialog(
        () => t("Applause"),
        () => [lines(this.actState.lines), reminder(play)],
      );
    const points = total(this.actState.sheet);
    return h(
      "button.applause",
      { name: "applause", onclick: explain },
      h("small", null, t("Applause")),
      h("b", { key: points }, points),
    );
  }

  /** The glove on the piece in hand. Until a newcomer has scored, it shows the next move when their hand is empty. */
  #glove() {
    const { play, actState } = this;
    const held = play.scene.pieces.find(({ name }) => name === actState.held);
    if (recall("has stacked")) return held && glove(topSpot(play.scene, held));
    const kinds = Object.fromEntries(this.player.pieces);
    const base = play.scene.pieces.find(({ name }) => name === this.#fault()?.piece);
    const goal = base ? topSpot(play.scene, base) : play.scene.camera.project([0, 0, 0]);
    const hasNextMove = actState.is_empty || (base && base !== held && this.#canWait(this.#fault()));
    const next = play.box.contents.firstStack.find(({ piece }) => actState.backstage.some((n) => kinds[n] === piece));
    return [
      hasNextMove && target(goal, "large"),
      held && glove(topSpot(play.scene, held)),
      hasNextMove && !this.grip.held && next && demonstration(play.box, next.piece, goal),
    ];
  }

  /** @param {import("../types.js").Fault | undefined} fault */
  #canWait(fault) {
    return fault !== undefined && this.play.box.contents.buildingRules[fault.code].can_wait;
  }

  /** The fault to see to first. */
  #fault() {
    const { faults } = this.actState.sheet;
    return faults.find((fault) => !this.#canWait(fault)) ?? faults.at(0);
  }

  /** The player's own aim is shown at once, before the host has answered. */
  #aim() {
    const { press, spot, held } = this.grip;
    if (!press || !spot || !held || press.kind === "mouse") return null;
    const [left, top] = spot.map((pixels) => `${pixels}px`);
    const kind = Object.fromEntries(this.player.pieces)[held];
    const reach = `${this.grip.fine ? 0 : clamp(press.at[1] - spot[1], 0, 200)}px`;
    return h(
      ".aim",
      { style: { left, top, "--reach": reach } },
      press.fromTray && press.travelled < 70 && this.play.box.picture(kind),
    );
  }

  #gestures() {
    const { actState } = this;
    const due = actState.cue?.state === "open" && actState.cue.cue.answer;
    return actState.gestures.map((gesture) =>
      button(gesture, gestureLabel(gesture), () => this.client.hand("answer", { gesture }), {
        icon: gesture,
        on: gesture === due,
        quick: true,
        look: "stacked",
      }),
    );
  }

  #foot() {
    const { actState, grip, play } = this;
    const fault = actState.is_read && this.#fault();
    let foot = fault ? faultView(play, this.seat, fault, true) : lostView(actState);
    if (grip.held && !grip.press) {
      const putBack = button("put-back", t("Put back"), () => grip.putBack(), { icon: "delete" });
      foot = h(
        ".row",
        null,
        putBack,
        button("set-down", t("Set it down!"), () => grip.setDown(), { icon: "set_down", look: "green" }),
      );
    } else if (grip.held) foot = null;
    else if (!actState.height_mm && !foot && !recall("has stacked")) {
      foot = h("p.bubble.hint", null, icon("finger"), t("Drag a piece into the ring"));
    }
    return h(".foot", null, foot);
  }

  #interval() {
    const { actState } = this;
    if (actState.dare) return null;
    if (actState.state !== "letting go" && actState.state !== "done")
      return curtainView(this.play, this.seat, actState);
    return h(".shout.call", null, leftS(actState) === 0 ? t("Time's up!") : t("Ta-da!"));
  }

  /** The pieces that are not in the ring, by kind. Each kind keeps its place. */
  #tray() {
    const { play, actState, grip, player } = this;
    const kinds = Object.fromEntries(player.pieces);
    const waiting = play.box
      .pieces(player, actState.poses)
      .filter((p) => p.name !== grip.held && actState.backstage.includes(p.name));
    const slots = [...new Set(Object.values(kinds))].map((kind) => {
      const own = waiting.filter(({ name }) => kinds[name] === kind);
      const fresh = own.filter(({ name }) => !actState.spent.includes(name));
      const onpointerdown = (/** @type {PointerEvent} */ event) => {
        if (actState.state !== "building") return;
        if (fresh.length) grip.take(event, fresh[0].name);
        else if (own.length) notify(t("That piece has had its one pick-up."));
      };
      const props = { key: kind, "data-kind": kind, is: { empty: !fresh.length }, onpointerdown };
      return h(".slot", props, play.box.picture(kind), fresh.length > 1 && h("b.badge", null, fresh.length));
    });
    return h(
      ".tray",
      { is: { many: slots.length > 6 }, oncontextmenu: (/** @type {Event} */ e) => e.preventDefault() },
      slots,
    );
  }

  #taDaButton() {
    const { state, too_early: tooEarly } = this.actState;
    const look = tooEarly ? { icon: "clock", look: "red.big.early" } : { icon: "star", look: "red.big" };
    return button("ta-da", t("Ta-da!"), state === "building" && (() => this.#taDa()), look);
  }

  /** A slip of the finger must not hand in an empty ring, or lose a challenge. */
  #taDa() {
    const call = () => this.client.hand("ta_da");
    const { is_empty: isEmpty, too_early: tooEarly } = this.actState;
    if (!isEmpty && !tooEarly) return call();
    openDialog(
      () => (isEmpty ? t("The ring is empty") : t("Not yet!")),
      () => [
        tooEarly && h("p", null, tr(tooEarly)),
        h(
          ".row",
          null,
          button("give-up", t("Ta-da!"), call, { icon: "star" }),
          button("keep-building", t("Keep building"), closeDialog, { icon: "play", look: "green" }),
        ),
      ],
    );
  }
}
