// The pictures for the room's lessons on how to play.

import { h } from "../dom.js";
import { openLessons } from "../table/lessons.js";
import { icon } from "../widgets.js";
import { art, cardView, comparison, cost, portrait, tokenView } from "./parts.js";

/** Any other topic is a variant, which has an icon of its name. @param {string} topic */
function picture(topic) {
  const { hours, paints, days } = art();
  const colours = Object.keys(paints);
  const crocodile = { kind: "crocodile", colour: "yellow" };
  const meeting = (/** @type {string} */ colour, /** @type {number} */ lost) =>
    h("span.case", null, comparison({ colour, steps: 2 }, crocodile), cost(lost));
  const paws = [icon("paw"), icon("paw")];
  const pictures = {
    goal: [portrait("leo3"), paws, icon("scissors"), portrait("bobo")],
    moving: [
      cardView({ colour: "blue", steps: 2 }),
      portrait("leo0"),
      paws,
      tokenView({ kind: "zebra", colour: "pink" }),
    ],
    colours: [meeting("yellow", 0), meeting("blue", hours.crocodile)],
    hours: Object.keys(hours).map((kind, n) => tokenView({ kind, colour: colours[n] })),
    days: Array.from({ length: days }, (_, mane) => portrait(`leo${mane}`)),
    landmarks: [portrait("drum"), tokenView({ kind: "parrot", colour: "red" })],
  };
  return Object.entries(pictures).find(([name]) => name === topic)?.[1] ?? h("span.variant", null, icon(topic));
}

/** @param {import("../types.js").LessonPage[]} lessons */
export const openHelp = (lessons) => openLessons("leo", lessons, picture);
