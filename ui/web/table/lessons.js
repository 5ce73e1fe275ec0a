// How to play, a page at a time.

import { recall, remember } from "../assets.js";
import { h } from "../dom.js";
import { button, closeDialog, openDialog } from "../widgets.js";
import { t, tr } from "../words.js";

/** Whether this browser has yet to be shown how to play a game. @param {string} game */
export const isNewTo = (game) => !recall(`knows ${game}`);

/** @param {string} game @param {import("../types.js").LessonPage[]} lessons
 * @param {(topic: string) => import("../dom.js").Child} picture */
export function openLessons(game, lessons, picture) {
  let page = 0;
  const body = () => {
    const { topic, sentence } = lessons[page];
    const isLast = page === lessons.length - 1;
    const next = isLast ? closeDialog : () => page++;
    return [
      h(".lesson", { key: page, "data-topic": topic }, picture(topic)),
      h("p.lesson-words", null, tr(sentence)),
      h(
        ".row",
        null,
        button("lesson-back", t("Back"), page > 0 && (() => page--), { icon: "back" }),
        button("lesson-next", isLast ? t("Let's go!") : t("Next"), next, { icon: "next", look: "green" }),
      ),
    ];
  };
  openDialog(
    () => tr(lessons[page].title),
    body,
    () => remember(`knows ${game}`, true),
  );
}
