// How to play, with the scores so far.

import { h } from "../dom.js";
import { openLessons } from "../table/lessons.js";
import { icon, openDialog, picture } from "../widgets.js";
import { t, tr } from "../words.js";
import { standings } from "./sheet.js";

/** What earns applause in this act. @param {import("./play.js").CircusPlay} play */
export function reminder({ state }) {
  const pictures = state.notes.reminder_topics.map((topic) => picture(`circus/reminder/${topic}.webp`));
  return h(
    "ul.lines.reminder",
    null,
    state.notes.reminder.map((line, n) => h("li", null, pictures[n], tr(line))),
  );
}

/** @param {import("./play.js").CircusPlay} play */
function buildingRules({ box }) {
  const rules = Object.entries(box.contents.buildingRules).map(([fault, { sentence }]) =>
    h("li", null, picture(`circus/rule/${fault}.webp`), tr(sentence)),
  );
  return h("ul.lines.building-rules", null, rules);
}

/** The glove making each move of the first stack. @param {import("./play.js").CircusPlay} play */
function firstMoves({ box }) {
  const moves = box.contents.firstStack.map((_, n) => picture(`circus/move/${n}.webp`));
  return h(".moves", null, moves);
}

/** How to score, before a newcomer's first clock. Depth can wait for the menu.
 * @param {import("./play.js").CircusPlay} play */
export function openFirstLessons(play) {
  const { box, state } = play;
  const drawn = (/** @type {string} */ name) => picture(`circus/lesson/${name}.webp`);
  const judged = (/** @type {string} */ name, /** @type {string} */ sign) =>
    h(`span.attempt.${sign}`, null, drawn(name), icon(sign));
  const owned = () => state.view.players[0].pieces.slice(0, 2).map(([, kind]) => box.picture(kind));
  const pictures = () => ({
    draft: [h("span.tile.component", null, owned()), icon("plus"), h("span.tile", null, owned())],
    demands: [
      h("span.attempt", null, drawn("demand")),
      icon("next"),
      judged("built", "tick"),
      judged("missed", "cross"),
    ],
    applause: [drawn("tower"), reminder(play)],
    moves: firstMoves(play),
    rules: buildingRules(play),
  });
  const lessons = box.contents.lessons.filter(({ topic }) => topic in pictures());
  const moves = {
    topic: "moves",
    title: t("How to stack"),
    sentence: t("Drag a piece from the tray into the ring. It rides above your finger, and lands on its ghost."),
  };
  const rules = { topic: "rules", title: t("The three building rules"), sentence: "" };
  openLessons("circus", [...lessons, moves, rules], (topic) => Reflect.get(pictures(), topic));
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
      play.box.contents.lessons
        .filter(({ topic }) => topic !== "depth")
        .map(({ sentence }) => h("p", null, tr(sentence))),
      reminder(play),
      h("h3", null, t("How to stack")),
      firstMoves(play),
      h(
        "ul.lines.reminder",
        null,
        hand().map(([sign, words]) => h("li", null, icon(sign), words)),
      ),
      h("h3", null, t("The three building rules")),
      buildingRules(play),
      play.state.view.results.length > 0 && [h("h3", null, t("The applause so far")), standings(play)],
    ],
  );
}
