// What is shown over the ring before a performance. The clock waits for its button.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { clockText, t, tr } from "../words.js";
import { handChoice } from "./entry.js";
import { leftS } from "./hud.js";

/** @param {import("./play.js").CircusPlay} play @param {number} seat @param {import("../types.js").ActState} actState */
export function curtainView({ box, client, state }, seat, actState) {
  const left = leftS(actState);
  const words =
    left === null
      ? t("Build your act, and call Ta-da! when it is ready. There is no timer.")
      : t("Build your act, and call Ta-da! before the music ends. You have {time}.", { time: clockText(left) });
  const rules = state.notes.cards[seat].map((card) => box.ruleView(card)).reverse();
  const label = actState.time_s ? t("Go on") : t("Curtain up!");
  const late = [...client.acts].filter(([other, act]) => act.state === "curtain" && !client.isAway(other));
  const faces = late.map(([other]) => client.face(other));
  const waiting = [faces, t("Waiting for the others…")];
  return h(
    "section.panel.curtain",
    null,
    h("h2", null, tr(box.contents.acts[state.view.act])),
    h(".scroll", null, rules, h("p", null, words), handChoice(client)),
    actState.state === "curtain"
      ? button("begin", label, () => client.send({ type: "begin" }), { icon: "play", look: "green.big" })
      : h("p.waiting", null, waiting),
  );
}
