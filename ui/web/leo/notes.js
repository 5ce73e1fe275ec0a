// What is written over the jungle: notes on what has just happened, and the two endings.

import { h } from "../dom.js";
import { button, confetti, icon, pictureButton } from "../widgets.js";
import { t, tn, tr } from "../words.js";
import { choices } from "./entry.js";
import { art, cardView, comparison, cost, portrait } from "./parts.js";

/**
 * @import {Client} from "../client.js"
 * @import {Child} from "../dom.js"
 * @import {BotAdvice, LeoState, LeoView} from "../types.js"
 */

/** @param {string} key @param {Child} picture @param {Child} words @param {Child} [buttons] */
export function note(key, picture, words, buttons) {
  return h(`.panel.note.${key}`, { key }, picture, h("p", null, words), buttons);
}

/** @param {import("../types.js").MoveBeat} meeting @param {Child} whoseTurn */
export function meetingNote({ card, tile, hours, sentence }, whoseTurn) {
  return note("meeting", card && tile && comparison(card, tile), [tr(sentence), " ", cost(hours), whoseTurn]);
}

/** @param {Client} client @param {BotAdvice} advice @param {LeoView} view @param {() => void} thank */
export function answerNote(client, { bot, tiles, card }, view, thank) {
  const [name, n] = [client.name(bot), tiles.length];
  let words = t("{name}: I remember no hidden tile.", { name });
  if (view.questions !== null) words = t("{name}: I remember {n} of the next four tiles.", { name, n });
  else if (n) words = tn("{name}: I remember {n} hidden tile.", "{name}: I remember {n} hidden tiles.", n, { name });
  const thanks = button("thanks", t("Thanks!"), thank, { icon: "tick", look: "green.stacked" });
  return note(
    "answer",
    card ? cardView(card) : icon("bot"),
    card ? `${words} ${t("I would play this card.")}` : words,
    thanks,
  );
}

/** @param {Client} client @param {LeoState} state */
export function ending(client, { view, standing, notes }) {
  const won = view.phase === "won";
  const bows = Object.values(art().paints)
    .slice(0, -1)
    .map(({ paint }, n) =>
      h("path", { d: "M0 0L-11-7V7ZM0 0L11-7V7Z", fill: paint, transform: `rotate(${42 * (n - 2)}) translate(0 -43)` }),
    );
  const leo = h(
    ".star",
    null,
    portrait(`leo${won ? 0 : art().days - 1}`),
    !won && h("svg.bows", { viewBox: "-60 -60 120 120" }, bows),
  );
  const guests = [...Object.keys(art().hours), ...(won ? ["bobo"] : [])].map((kind, n) =>
    h("span", { style: { "--n": n } }, portrait(kind)),
  );
  return h(
    ".veil.thin.ending",
    null,
    won && confetti(),
    h(
      "section.panel.halt",
      { role: "dialog" },
      h(".party", null, leo, h(".dancers", null, guests)),
      h("h2", null, tr(art().endings[view.phase])),
      h("p", null, tr(standing.summary)),
      client.status?.is_host && nextLevel(client, notes.next_level),
      client.status?.is_host &&
        button("again", t("Play again"), () => client.send({ type: "again" }), { icon: "play", look: "green.big" }),
    ),
  );
}

/** The level that a win offers. @param {Client} client @param {string | null} name */
function nextLevel(client, name) {
  const level = choices().levels.find((each) => each.name === name);
  if (!level) return null;
  const goOn = () => client.send({ type: "again", options: level.options });
  const label = t("Next level: {level}", { level: tr(level.title) });
  return h(".beside", null, pictureButton("next-level", `leo/level/${name}.webp`, label, goOn, true));
}
