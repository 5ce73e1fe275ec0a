// How to play, with the scores so far.

import { h } from "../dom.js";
import { icon, openDialog } from "../widgets.js";
import { t, tr } from "../words.js";
import { standings } from "./sheet.js";

/** What earns applause in this act. @param {import("./play.js").CircusPlay} play */
export function reminder({ box, state }) {
  const signs = state.notes.signs.map((sign) => (box.contents.kinds[sign] ? box.picture(sign) : icon(sign)));
  return h(
    "ul.lines.reminder",
    null,
    state.notes.reminder.map((line, n) => h("li", null, signs[n], tr(line))),
  );
}

/** @param {import("./play.js").CircusPlay} play */
export function openHelp(play) {
  const hand = () => [
    ["finger", t("Drag a piece from the tray into the ring. It rides above your finger, and lands on its ghost.")],
    ["flip", t("Tap a piece to lift it. Then you can turn it.")],
    ["depth", t("Move forward and back, as well as sideways")],
    ["delete", t("Drag a piece onto the tray to put it back.")],
  ];
  openDialog(
    () => t("How to play"),
    () => [
      h(
        "p",
        null,
        t(
          "In each of three acts, take two tiles and then stack your pieces while the music plays. The most applause wins.",
        ),
      ),
      reminder(play),
      h("h3", null, t("How to stack")),
      h(
        "ul.lines.reminder",
        null,
        hand().map(([sign, words]) => h("li", null, icon(sign), words)),
      ),
      h("h3", null, t("The three building rules")),
      h(
        "ul.lines",
        null,
        play.box.contents.buildingRules.map((rule, n) => h("li.wrong", null, h("b.badge", null, n + 1), tr(rule))),
      ),
      play.state.view.results.length > 0 && [h("h3", null, t("The applause so far")), standings(play)],
    ],
  );
}
