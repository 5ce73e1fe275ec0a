// Watching others perform, one ring at a time.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { t } from "../words.js";
import { cueView, gestureLabel, lastSeconds, rivals, soundAct, timer, tokens } from "./hud.js";

const FASTER = 3;
const AT_ONCE = 1e4;
const GESTURE_S = 1.5;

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
    const sight = play.client.sights.get(seat);
    play.clack(message.acts?.[seat]?.impacts);
    if (sight) soundAct(play, sight, this.#heardS);
    this.#heardS = sight?.time_s ?? Infinity;
  }

  /** @param {number} seconds */
  update(seconds) {
    const { play, seat } = this;
    const { pieces, moving } = play.live(seat);
    const tallMm = play.client.sights.get(seat)?.height_mm ?? 0;
    const how = { heightMm: Math.max(112, tallMm + 48), gloom: play.state.view.act === 3 ? 0.65 : 0.4 };
    return play.showRing(seat, pieces, seconds, { ...how, marks: play.marksFor(tallMm) }) || moving;
  }

  view() {
    const { play, seat } = this;
    const { client, box } = play;
    const { act, acting, order, players, demands } = play.state.view;
    const sight = client.sights.get(seat);
    const choose = (/** @type {number} */ other) => {
      this.#chosen = other;
    };
    const late = acting.filter((other) => client.sights.get(other)?.state === "curtain").map((s) => client.name(s));
    const deed =
      sight?.deed && (sight.deed.did === "ta_da" || sight.time_s < sight.deed.time_s + GESTURE_S) && sight.deed;
    const points =
      act === 3 && h("span.applause", null, h("small", null, t("Applause")), h("b", null, sight?.score ?? 0));
    return h(
      ".circus.watching",
      null,
      sight?.is_read ? tokens(play, sight.sheet, sight.held) : null,
      play.bar(timer(play, seat, sight), points),
      box.cardsView([...demands, ...box.ownCards(players[seat])], sight?.sheet, sight?.lost && players[seat].challenge),
      h(
        ".window",
        null,
        h(".top", null, sight?.state === "building" && cueView(play, sight), lastSeconds(sight)),
        deed && h(".shout.call", { key: `${seat} ${deed.time_s}` }, gestureLabel(deed.did)),
        h(".foot", null, late.length > 0 && h("p.bubble", null, t("Waiting for {name}", { name: late.join(", ") }))),
      ),
      h(".kit", null, rivals(play, order, seat, act < 3 ? choose : undefined), this.#hurry()),
    );
  }

  #hurry() {
    const { client, state } = this.play;
    if (client.seat === null || !state.acting.every((seat) => client.isAutomatic(seat))) return null;
    const hurried = (client.table?.speed ?? 1) > 1;
    const at = (/** @type {number} */ speed) => () => client.send("hurry", { speed });
    return h(
      ".row",
      null,
      button("faster", t("Faster"), at(hurried ? 1 : FASTER), { icon: "play", on: hurried }),
      button("hurry", t("Skip"), at(AT_ONCE), { icon: "next", look: "green" }),
    );
  }
}
