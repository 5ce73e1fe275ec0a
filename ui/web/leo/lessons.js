// How to play, in pictures. It opens by itself before a device's first game.

import { common, recall, remember } from "../assets.js";
import { h } from "../dom.js";
import { button, closeDialog, icon, openDialog } from "../widgets.js";
import { t, tr } from "../words.js";
import { art, cardView, comparison, cost, portrait, tokenView } from "./parts.js";

/** @import {LeoView} from "../types.js" */

/** @param {LeoView} view @returns {[import("../dom.js").Child, string][]} */
function pages({ setup }) {
  const { hours, paints, days } = art();
  const colours = Object.keys(paints);
  const crocodile = { kind: "crocodile", colour: "yellow" };
  const meeting = (/** @type {string} */ colour, /** @type {number} */ lost) =>
    h("span.case", null, comparison({ colour, steps: 2 }, crocodile), cost(lost));
  const variants = Object.entries(common().variants).filter(([name]) => setup[name]);
  return [
    [
      [portrait("leo3"), icon("paw"), icon("paw"), icon("scissors"), portrait("bobo")],
      t("Leo needs a haircut! Get him to Bobo's barber shop before it closes. You all win or lose together."),
    ],
    [
      [
        cardView({ colour: "blue", steps: 2 }),
        portrait("leo0"),
        icon("paw"),
        icon("paw"),
        tokenView({ kind: "zebra", colour: "pink" }),
      ],
      t("Touch a card to see where Leo will land. Touch it again, and he hops there and turns the tile over."),
    ],
    [
      [meeting("yellow", 0), meeting("blue", hours.crocodile)],
      t("If the animal has your card's colour, Leo hurries on. If not, he stops to chat, and the clock moves."),
    ],
    [
      Object.keys(hours).map((kind, n) => tokenView({ kind, colour: colours[n] })),
      t("Some animals chat for longer than others. After 12 hours night falls, and Leo goes back to bed."),
    ],
    [
      Array.from({ length: days }, (_, mane) => portrait(`leo${mane}`)),
      t("You have five days, and the tiles never move. So day one is for memorising: see all that you can!"),
    ],
    ...variants.map(
      ([name, { title, about }]) => /** @type {[any, string]} */ ([[icon(name), h("h3", null, tr(title))], tr(about)]),
    ),
  ];
}

/** @param {LeoView} view */
export function openLessons(view) {
  let page = 0;
  openDialog(
    () => t("How to play"),
    () => {
      const all = pages(view);
      const [picture, words] = all[page];
      const last = page === all.length - 1;
      return [
        h(".lesson", { key: page }, picture),
        h("p.lesson-words", null, words),
        h(
          ".row",
          null,
          button("lesson-back", t("Back"), page > 0 && (() => page--), { icon: "back" }),
          button("lesson-next", last ? t("Let's go!") : t("Next"), last ? closeDialog : () => page++, {
            icon: "next",
            look: "green",
          }),
        ),
      ];
    },
  );
}

/** @param {LeoView} view */
export function teachOnce(view) {
  if (!recall("knows Leo")) openLessons(view);
  remember("knows Leo", true);
}
