// Score sheets as lists, and the standings, in which every score opens its reasons.

import { h } from "../dom.js";
import { openDialog, picture } from "../widgets.js";
import { t, tr } from "../words.js";

/**
 * @import {CircusPlay} from "./play.js"
 * @import {Fault, ScoreLine, ScoreSheet, Wording} from "../types.js"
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

/** @param {ScoreLine[]} scored @param {Wording | null} [missed] why the challenge did not score */
export function lines(scored, missed) {
  const rows = scored.map(({ sentence, points, fault }) => {
    const sign = fault ? picture(`circus/remedy/${fault}.webp`) : h("b.badge", null, `+${points}`);
    return h("li", { key: tr(sentence), is: { wrong: fault } }, sign, tr(sentence));
  });
  return h("ul.lines", null, rows, missed && h("li.wrong", null, h("b.badge", null, "!"), tr(missed)));
}

/** @param {CircusPlay} play @param {number} seat @param {number} act from 0 */
function openReasons(play, seat, act) {
  const summary = play.state.notes.summaries[act][seat];
  openDialog(
    () => `${play.client.name(seat)} · ${t("Act {number}", { number: act + 1 })}`,
    () => [lines(summary.lines, summary.missed), summary.remark && h("p", null, tr(summary.remark))],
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
