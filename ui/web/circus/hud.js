// What stays in sight during a performance: the timer, the cues, and the tokens on the pieces.

import { h } from "../dom.js";
import { music, play as sound } from "../sound.js";
import { wantsMusic } from "../table/menu.js";
import { icon } from "../widgets.js";
import { clockText, t, tr } from "../words.js";
import { target, topSpot } from "./glove.js";

/**
 * @import {CircusPlay} from "./play.js"
 * @import {ScoreSheet, ActState} from "../types.js"
 */

/** @param {ActState | undefined} actState */
export const leftS = (actState) => (actState?.limit_s == null ? null : Math.max(0, actState.limit_s - actState.time_s));

/** @param {string} did */
export function gestureLabel(did) {
  return { bow: t("Bow"), wave: t("Wave"), thank: t("Thank you") }[did] ?? t("Ta-da!");
}

/** @param {CircusPlay} play @param {number} seat @param {ActState | undefined} actState */
export function timer(play, seat, actState) {
  const left = leftS(actState);
  const share = `${Math.round((100 * (left ?? 0)) / (actState?.limit_s ?? 1))}%`;
  const name = seat !== play.client.seat && h("bdi.name", null, play.client.name(seat));
  return h(
    ".banner.timer",
    { is: { short: left !== null && left <= play.box.contents.tuning.short_of_time_s } },
    play.client.face(seat),
    h(
      "span",
      null,
      name,
      left === null ? h("small", null, t("Take your time")) : h("i", { style: { "--left": share } }),
    ),
    left !== null && h("b", { role: "timer" }, clockText(left)),
  );
}

/** @param {CircusPlay} play @param {ActState | undefined} actState */
export function lastSeconds({ box }, actState) {
  const left = Math.ceil(leftS(actState) ?? Infinity);
  return (
    actState?.state === "building" && left <= box.contents.tuning.countdown_s && h(".shout.last", { key: left }, left)
  );
}

/** Why the challenge can no longer be met, if it cannot. @param {ActState | undefined} actState */
export const lostView = (actState) => actState?.lost && h("p.bubble.wrong.lost", { role: "status" }, tr(actState.lost));

/** Every cue that sounds is also shown, in the place of the cards, where it hides nothing of the act. Its order is
 * given only once it is open.
 * @param {CircusPlay} play @param {ActState} actState @param {import("../dom.js").Child} [answers] its buttons */
export function cueView({ box }, { state: doing, cue: status, lost, time_s: nowS }, answers) {
  if (doing !== "building" || lost || !status) return null;
  const { cue, state } = status;
  const { sounds, prompts, waits } = box.contents;
  const name = tr(sounds[cue.sound]);
  const left = (state === "coming" ? cue.at_s : cue.at_s + cue.open_s) - nowS;
  const card = h(
    `.cue.${state}`,
    { role: "status" },
    icon(state === "met" ? "tick" : state === "coming" ? cue.sound : cue.answer),
    h(
      "span",
      null,
      h("small", null, state === "coming" ? t("Get ready: {sound}", { sound: name }) : name),
      h("b", null, tr((state === "coming" ? waits : prompts)[cue.answer])),
    ),
    state !== "met" && h("b.badge", null, Math.max(0, Math.ceil(left))),
  );
  return h(".cueing", null, card, h(".gestures", null, answers));
}

/** A token for each of a challenge's cues, which is ticked off when it has been met. @param {ActState} actState */
export function cueTokens({ cues, too_early: tooEarly }) {
  const tokens = cues.map(({ cue, state }) =>
    h("span", { "data-state": state }, icon(state === "met" ? "tick" : state === "missed" ? "cross" : cue.answer)),
  );
  return cues.length > 0 && h(".cue-tokens", { role: "img", "aria-label": tooEarly && tr(tooEarly) }, tokens);
}

/** The band and the cues, as a seat's clock moves on. @param {CircusPlay} play @param {ActState} actState @param {number} sinceS */
export function soundAct({ client, box }, actState, sinceS) {
  const playing = actState.state === "building" && !client.status?.halt && (client.status?.speed ?? 1) <= 1;
  const { musicS } = box.contents;
  music(playing && wantsMusic(client) ? actState.time_s + musicS - (actState.limit_s ?? musicS) : null, musicS);
  const cue = actState.cue?.cue;
  if (playing && cue && sinceS < cue.at_s && cue.at_s <= actState.time_s) sound(cue.sound, 0.8);
}

/** What each piece earns by itself, beside it. While building goes on, a piece that only waits for its load has a
 * target on top, and no mark of a fault.
 * @param {CircusPlay} play @param {ScoreSheet} sheet @param {string | null} [held] */
export function tokens({ scene, box }, { awards, faults }, held, isBuilding = false) {
  const own = awards.filter(({ source }) => source === "acrobats" || source === "guest");
  const marks = scene.pieces.map((piece) => {
    const { name } = piece;
    if (name === held) return null;
    const points = own.reduce((sum, award) => sum + (award.pieces[0] === name ? award.points : 0), 0);
    const fault = faults.find((each) => each.piece === name);
    if (fault && isBuilding && box.contents.buildingRules[fault.code].can_wait) return target(topSpot(scene, piece));
    const [x, y] = scene.spotOf(name) ?? [];
    const props = { key: `${name} ${points}`, is: { wrong: !points }, style: { left: `${x}px`, top: `${y}px` } };
    return (points > 0 || fault) && h("b.token", props, points ? `+${points}` : "!");
  });
  return h(".tokens", null, marks);
}
