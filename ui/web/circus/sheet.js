// Score sheets as lists, and the standings, in which every score opens its reasons.

import { h } from "../dom.js";
import { openDialog, picture } from "../widgets.js";
import { t, tr } from "../words.js";

/**
 * @import {CircusPlay} from "./play.js"
 * @import {Fault, ScoreSheet, Wording} from "../types.js"
 */

/** @param {ScoreSheet} sheet */
export const total = (sheet) => sheet.awards.reduce((sum, award) => sum + award.points, 0);

/** @param {CircusPlay} play @param {number} seat @param {Fault} fault */
function faultWords({ box, state }, seat, fault) {
  const kind = Object.fromEntries(state.view.players[seat].pieces)[fault.piece];
  return `${box.label(kind)}: ${tr(fault.reason)}`;
}

/** What is wrong and how to put it right. While building goes on, a fault that can wait shows only what to do next.
 * @param {CircusPlay} play @param {number} seat @param {Fault} fault */
export function faultView(play, seat, fault, isBuilding = false) {
  const { sentence, can_wait: canWait } = play.box.contents.buildingRules[fault.code];
  const [look, file, words] =
    isBuilding && canWait ? ["next", "remedy", tr(sentence)] : ["wrong", "rule", faultWords(play, seat, fault)];
  return h(
    `p.bubble.fault.${look}`,
    { key: `${file} ${fault.code}` },
    picture(`circus/${file}/${fault.code}.webp`),
    words,
  );
}

/** Points and their reasons, with equal reasons added up; then each fault, which has no points.
 * @param {CircusPlay} play @param {number} seat @param {ScoreSheet} sheet @param {Wording | null} [missed] */
export function lines(play, seat, { awards, faults }, missed) {
  /** @type {Map<string, number>} */
  const earned = new Map();
  for (const { reason, points } of awards) earned.set(tr(reason), (earned.get(tr(reason)) ?? 0) + points);
  const wrong = new Map(faults.map((fault) => [faultWords(play, seat, fault), fault.code]));
  return h(
    "ul.lines",
    null,
    [...earned].map(([words, points]) => h("li", { key: words }, h("b.badge", null, `+${points}`), words)),
    [...wrong].map(([words, code]) => h("li.wrong", { key: words }, picture(`circus/remedy/${code}.webp`), words)),
    missed && h("li.wrong", null, h("b.badge", null, "!"), tr(missed)),
  );
}

/** @param {CircusPlay} play @param {number} seat @param {number} act from 0 */
function openReasons(play, seat, act) {
  const { sheet } = play.state.view.results[act][seat];
  const { missed, remark } = play.state.notes.summaries[act][seat];
  openDialog(
    () => `${play.client.name(seat)} · ${t("Act {number}", { number: act + 1 })}`,
    () => [lines(play, seat, sheet, missed), remark && h("p", null, tr(remark))],
  );
}

/** Each seat's applause by act, best first. @param {CircusPlay} play */
export function standings(play) {
  const { players, results } = play.state.view;
  const seats = [...players.keys()].sort((a, b) => players[b].score - players[a].score);
  const acts = [0, 1, 2];
  const score = (/** @type {number} */ seat, /** @type {number} */ act) => {
    const props = { name: `score-${seat}-${act}`, onclick: () => openReasons(play, seat, act) };
    return h("td", null, results[act] && h("button", props, total(results[act][seat].sheet)));
  };
  const rows = seats.map((seat) =>
    h(
      "tr",
      { is: { best: players[seat].score === players[seats[0]].score } },
      h("th", null, h("span", null, play.client.face(seat), h("bdi.name", null, play.client.fullName(seat)))),
      acts.map((act) => score(seat, act)),
      h("td.total", null, players[seat].score),
    ),
  );
  const headings = ["", ...acts.map((act) => t("Act {number}", { number: act + 1 })), t("Total")];
  const head = h(
    "thead",
    null,
    h(
      "tr",
      null,
      headings.map((words) => h("th", null, words)),
    ),
  );
  return h("table.standings", null, head, h("tbody", null, rows));
}
