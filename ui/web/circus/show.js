// Scoring as a show: each ring in turn, with every point and fault appearing on its pieces. Each device keeps its own pace.

import { h } from "../dom.js";
import { AT_FAULT, DIMMED, LIT } from "../ring/scene.js";
import { prepare, play as sound } from "../sound.js";
import { button } from "../widgets.js";
import { t, tr } from "../words.js";
import { tokens } from "./hud.js";
import { faultWords, lines, shortfallWords, standings, total } from "./sheet.js";

/**
 * @import {Award, Fault, Result, Sheet} from "../types.js"
 * @typedef {{seat: number, seconds: number, shown: Sheet, award?: Award, fault?: Fault, shortfall?: boolean,
 *   applause?: boolean}} Beat `shown` is all that has been pointed out so far
 */

const OVATION = 22; // the applause that brings the house down
const AT_ONCE = 1e4;

/** @param {number} seat @param {Result} result @returns {Beat[]} */
function beats(seat, { sheet, shortfall }) {
  const { awards, faults } = sheet;
  return [
    { seat, seconds: 1.3, shown: { awards: [], faults: [] } },
    ...faults.map((fault, n) => ({ seat, seconds: 2.6, fault, shown: { awards: [], faults: faults.slice(0, n + 1) } })),
    ...awards.map((award, n) => {
      const shown = { awards: awards.slice(0, n + 1), faults };
      return { seat, seconds: award.source === "acrobats" ? 1.3 : 1.9, award, shown };
    }),
    ...(shortfall ? [{ seat, seconds: 2.8, shown: sheet, shortfall: true }] : []),
    { seat, seconds: 2.4, shown: sheet, applause: true },
  ];
}

export class Show {
  #number = 0;
  #timeS = 0;

  /** @param {import("./play.js").CircusPlay} play */
  constructor(play) {
    this.play = play;
    this.results = play.state.view.results[play.state.view.act - 1];
    this.beats = play.state.view.order.flatMap((seat) => beats(seat, this.results[seat]));
    prepare(["applause"]);
  }

  /** @returns {Beat | undefined} */
  get beat() {
    return this.beats[this.#number];
  }

  /** @param {number} number */
  #start(number) {
    this.#number = number;
    this.#timeS = 0;
    const { beat } = this;
    if (beat?.fault) sound("oops", 0.45);
    if (beat?.award) sound("chime", 0.5, 2 ** (Math.min(12, beat.shown.awards.length - 1) / 12));
    if (beat?.applause && total(beat.shown)) {
      const strength = 0.15 + 0.85 * Math.min(1, total(beat.shown) / OVATION);
      sound("applause", strength);
      this.play.cheer(strength);
    }
  }

  /** On to the next seat. */
  #skip() {
    const next = this.beats.findIndex((beat, n) => n > this.#number && beat.seat !== this.beat?.seat);
    this.#start(next < 0 ? this.beats.length : next);
  }

  /** @param {number} seconds */
  update(seconds) {
    const { play, beat } = this;
    const running = beat && !play.client.table?.halt;
    this.#timeS += running ? seconds : 0;
    if (beat && this.#timeS > beat.seconds) this.#start(this.#number + 1);
    const seat = beat?.seat ?? play.client.seat ?? play.state.view.order[0];
    const subjects = beat?.award?.pieces ?? (beat?.fault ? [beat.fault.piece] : []);
    const pieces = play.finished(seat, this.results[seat]).map((piece) => {
      const tint = subjects.includes(piece.name) ? (beat?.fault ? AT_FAULT : LIT) : DIMMED;
      return subjects.length ? { ...piece, tint } : piece;
    });
    const measured =
      beat?.award?.source === "acrobats" && this.results[seat].performance.reading[subjects[0]].role === "red";
    const marks = measured ? beat.award?.points : 0;
    return play.showRing(seat, pieces, seconds, { gloom: 0.55, marks }) || Boolean(running);
  }

  view() {
    const { play, beat } = this;
    if (!beat) return this.#standings();
    const { seat, shown } = beat;
    const { players, demands } = play.state.view;
    const next = () => this.#start(this.#number + 1);
    const shortfall = (beat.shortfall || beat.applause) && shortfallWords(play, seat, this.results[seat]);
    const sum = players[seat].score - total(this.results[seat].sheet) + total(shown);
    return h(
      ".circus.show",
      null,
      tokens(play, shown),
      play.banner(t("Applause for {name}", { name: play.client.name(seat) }), seat),
      play.box.cardsView([...demands, ...play.box.ownCards(players[seat])], shown),
      h(
        ".window",
        { onclick: next },
        beat.applause && h(".shout.call", null, `+${total(shown)}`),
        h(".foot", null, this.#caption(beat)),
      ),
      h(
        "section.panel.kit.tally",
        null,
        h("header", null, t("Applause"), h("small", null, `${t("Total")} ${sum}`), h("b", null, total(shown))),
        h(".scroll", null, lines(play, seat, shown, shortfall || "")),
        h(
          ".row",
          null,
          button("skip", t("Skip"), () => this.#skip()),
          button("next", t("Next"), next, { look: "green" }),
        ),
      ),
    );
  }

  /** @param {Beat} beat */
  #caption({ seat, award, fault, shortfall }) {
    const props = { key: this.#number, role: "status" };
    if (award) return h("p.bubble.right", props, h("b", null, `+${award.points}`), tr(award.reason));
    if (shortfall) return h("p.bubble.wrong", props, shortfallWords(this.play, seat, this.results[seat]));
    const above = fault?.spoils.length ? `\n${t("Nothing that it holds up can score.")}` : "";
    return fault && h("p.bubble.wrong", props, faultWords(this.play, seat, fault), above);
  }

  #standings() {
    const { play } = this;
    const { client } = play;
    const { act, acting } = play.state.view;
    const [choice] = client.choices;
    const hurry =
      client.isAutomatic(acting[0]) && client.table?.is_host && (() => client.send("hurry", { speed: AT_ONCE }));
    const goOn = choice ? () => client.act(choice) : hurry;
    return h(
      ".circus.results",
      null,
      play.banner(t("The applause so far")),
      h(".window"),
      h(
        "section.panel.kit",
        null,
        h(".scroll", null, standings(play)),
        goOn
          ? button("continue", act === 3 ? t("The finale") : t("Next act"), goOn, { icon: "play", look: "green.big" })
          : h("p.waiting", null, t("Waiting for {name}", { name: client.name(acting[0]) })),
      ),
    );
  }
}
