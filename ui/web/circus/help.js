// How to play, with the scores so far.

import { h } from "../dom.js";
import { icon, openDialog } from "../widgets.js";
import { t, tr } from "../words.js";
import { standings } from "./sheet.js";

/** What earns applause in this act. @param {import("./play.js").CircusPlay} play */
export function reminder({ box, state }) {
  const { act } = state.view;
  const acrobats = ["blue", "yellow", "red"].map((kind) =>
    box.contents.kinds[kind] ? box.picture(kind) : icon("person"),
  );
  const signs = [icon("gallery"), ...acrobats, icon(act > 1 ? "person" : "clock"), icon(act < 3 ? "clock" : "warning")];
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
  const rules = () => [
    t("Stand inside the ring, clear of its coloured border."),
    t("Only beams and barrels may lie down."),
    t("Every piece on the ground must carry another."),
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
        rules().map((rule, n) => h("li.wrong", null, h("b.badge", null, n + 1), rule)),
      ),
      play.state.view.results.length > 0 && [h("h3", null, t("The applause so far")), standings(play)],
    ],
  );
}
