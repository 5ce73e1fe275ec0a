// Watching others perform, one ring at a time.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { t } from "../words.js";
import { dareCaption } from "./dare.js";
import { cueTokens, cueView, gestureLabel, lastSeconds, lostView, soundAct, timer, tokens } from "./hud.js";
import { rivals, thought } from "./rivals.js";

export class Watching {
  /** @type {number | null} */
  #chosen = null;
  #heardS = Infinity;

  /** @param {import("./play.js").CircusPlay} play */
  constructor(play) {
    this.play = play;
  }

  get seat() {
    const { act, acting } = this.play.state.view;
    return (act < 3 ? this.#chosen : null) ?? acting[0];
  }

  /** @param {any} message */
  hear(message) {
    const { play, seat } = this;
    const actState = play.client.acts.get(seat);
    play.clack(message.acts?.[seat]);
    if (actState) soundAct(play, actState, this.#heardS);
    this.#heardS = actState?.time_s ?? Infinity;
  }

  /** @param {number} seconds */
  update(seconds) {
    const { play, seat } = this;
    const { pieces, moving } = play.live(seat);
    const tallMm = play.client.acts.get(seat)?.height_mm ?? 0;
    const how = { heightMm: Math.max(112, tallMm + 48), gloom: play.state.view.act === 3 ? 0.65 : 0.4 };
    return play.showRing(seat, pieces, seconds, { ...how, marks: play.marksFor(tallMm) }) || moving;
  }

  view() {
    const { play, seat } = this;
    const { client, box } = play;
    const { act, acting, order, players, demands } = play.state.view;
    const actState = client.acts.get(seat);
    const choose = (/** @type {number} */ other) => {
      this.#chosen = other;
    };
    const late = acting.filter((other) => client.acts.get(other)?.state === "curtain").map((s) => client.name(s));
    const deed =
      actState?.deed &&
      (actState.deed.did === "ta_da" || actState.time_s < actState.deed.time_s + box.contents.tuning.gesture_s) &&
      actState.deed;
    const points = h("span.applause", null, h("small", null, t("Applause")), h("b", null, actState?.score ?? 0));
    const cue = actState && cueView(play, actState);
    const waiting = late.length > 0 && h("p.bubble", null, t("Waiting for {name}", { name: late.join(", ") }));
    return h(
      ".circus.watching",
      { is: { cued: cue } },
      actState?.is_read ? tokens(play, actState.sheet, actState.held, actState.state === "building") : null,
      play.bar(timer(play, seat, actState), points),
      box.cardsView(
        [...demands, ...play.state.notes.cards[seat]],
        actState?.sheet,
        actState?.lost && players[seat].challenge,
      ),
      cue,
      h(
        ".window",
        null,
        h(
          ".top",
          null,
          actState?.state === "building" && cueTokens(actState),
          thought(play, seat),
          lastSeconds(play, actState),
        ),
        deed && !actState?.dare && h(".shout.call", { key: `${seat} ${deed.time_s}` }, gestureLabel(deed.did)),
        h(".foot", null, actState?.dare ? dareCaption(actState.dare) : waiting || lostView(actState)),
      ),
      h(".kit", null, rivals(play, order, seat, act < 3 ? choose : undefined), this.#hurry()),
    );
  }

  #hurry() {
    const { client, state } = this.play;
    if (client.seat === null || !state.acting.every((seat) => client.isAutomatic(seat))) return null;
    const { faster, skip } = this.play.box.contents.tuning;
    const hurried = (client.status?.speed ?? 1) > 1;
    const at = (/** @type {number} */ speed) => () => client.send({ type: "hurry", speed });
    return h(
      ".row",
      null,
      button("faster", t("Faster"), at(hurried ? 1 : faster), { icon: "play", on: hurried }),
      button("hurry", t("Skip"), at(skip), { icon: "skip", look: "green" }),
    );
  }
}
