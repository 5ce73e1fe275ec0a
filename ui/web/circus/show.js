// The scoring show: it acts out the room's beats. Each device keeps its own pace, even once the game has gone on.

import { h } from "../dom.js";
import { AT_FAULT, DIMMED, LIT } from "../ring/scene.js";
import { playEffect, prepare } from "../sound.js";
import { button, picture } from "../widgets.js";
import { t, tr } from "../words.js";
import { tokens } from "./hud.js";
import { lines, standings, total } from "./sheet.js";

/** @import {ScoringBeat} from "../types.js" */

export class ScoringShow {
  /** It stays on screen until its last beat, the standings, has had its time. */
  isUnfinished = true;
  #number = 0;
  #timeS = 0;

  /** @param {import("./play.js").CircusPlay} play */
  constructor(play) {
    this.play = play;
    this.beats = play.state.notes.show;
    prepare(["applause"]);
  }

  get beat() {
    return this.beats[this.#number];
  }

  /** @param {number} number */
  #start(number) {
    this.#number = Math.min(number, this.beats.length - 1);
    this.#timeS = 0;
    const { sound: effect, cheer } = this.beat;
    if (effect) playEffect(effect);
    this.play.cheer(cheer);
  }

  /** On to the next seat, or to the standings. */
  #skip() {
    const isNext = (/** @type {ScoringBeat} */ beat, /** @type {number} */ n) =>
      beat.seat === null || (n > this.#number && beat.seat !== this.beat.seat);
    this.#start(this.beats.findIndex(isNext));
  }

  #finish() {
    this.isUnfinished = false;
    this.play.catchUp();
  }

  /** @param {number} seconds */
  update(seconds) {
    const { play, beat } = this;
    const running = this.isUnfinished && !play.client.status?.halt;
    this.#timeS += running ? seconds : 0;
    if (running && this.#timeS > beat.seconds) beat.seat === null ? this.#finish() : this.#start(this.#number + 1);
    const seat = beat.seat ?? play.client.seat ?? play.state.view.order[0];
    const pieces = play.finished(seat).map((piece) => {
      const tint = !beat.pieces.includes(piece.name) ? DIMMED : beat.subject === "fault" ? AT_FAULT : LIT;
      return beat.pieces.length ? { ...piece, tint } : piece;
    });
    return play.showRing(seat, pieces, seconds, { gloom: 0.55, marks: beat.ruler_marks }) || running;
  }

  view() {
    const { play, beat } = this;
    const { seat } = beat;
    if (seat === null) return this.#standings();
    const { view, notes } = play.state;
    const { sheet } = view.results[view.results.length - 1][seat];
    const shown = {
      awards: sheet.awards.slice(0, beat.awards_shown),
      faults: sheet.faults.slice(0, beat.faults_shown),
    };
    const isAtItsEnd = beat.subject === "shortfall" || beat.subject === "applause";
    const missed = isAtItsEnd ? notes.summaries[view.results.length - 1][seat].missed : null;
    const sum = view.players[seat].score - total(sheet) + total(shown);
    const next = () => this.#start(this.#number + 1);
    return h(
      ".circus.show",
      null,
      tokens(play, shown),
      play.banner(t("Applause for {name}", { name: play.client.name(seat) }), seat),
      play.box.cardsView([...view.demands, ...notes.cards[seat]], shown),
      h(
        ".window",
        { onclick: next },
        beat.subject === "applause" && h(".shout.call", null, `+${beat.points}`),
        h(".foot", null, this.#caption(beat, shown.faults.at(-1))),
      ),
      h(
        "section.panel.kit.tally",
        null,
        h("header", null, t("Applause"), h("small", null, `${t("Total")} ${sum}`), h("b", null, total(shown))),
        h(".scroll", null, lines(beat.lines, missed)),
        h(
          ".row",
          null,
          button("skip", t("Skip"), () => this.#skip(), { icon: "skip" }),
          button("next", t("Next"), next, { icon: "next", look: "green" }),
        ),
      ),
    );
  }

  /** @param {ScoringBeat} beat @param {import("../types.js").Fault} [fault] the latest */
  #caption({ subject, sentence, points }, fault) {
    const is = { right: subject === "award", wrong: subject === "fault" || subject === "shortfall" };
    const props = { key: this.#number, role: "status", is };
    if (!sentence) return null;
    if (subject === "fault")
      return h("p.bubble.fault", props, picture(`circus/rule/${fault?.code}.webp`), tr(sentence));
    return h("p.bubble", props, is.right && h("b", null, `+${points}`), tr(sentence));
  }

  /** What "Next act" does, if this device need not wait for another. */
  #goOn() {
    const { client, state, box } = this.play;
    if (client.state?.n !== state.n) return () => this.#finish();
    const [choice] = client.choices;
    const mayHurry = client.isAutomatic(state.acting[0]) && client.status?.is_host;
    if (!choice && !mayHurry) return null;
    return () => {
      this.isUnfinished = false;
      if (choice) client.act(choice);
      else client.send({ type: "hurry", speed: box.contents.tuning.skip });
    };
  }

  #standings() {
    const { play } = this;
    const { act, acting } = play.state.view;
    const goOn = this.#goOn();
    return h(
      ".circus.results",
      null,
      play.banner(tr(this.beat.sentence)),
      h(".window"),
      h(
        "section.panel.kit",
        null,
        h(".scroll", null, standings(play)),
        goOn
          ? button("continue", act === 3 ? t("The finale") : t("Next act"), goOn, { icon: "play", look: "green.big" })
          : h("p.waiting", null, t("Waiting for {name}", { name: play.client.name(acting[0]) })),
      ),
    );
  }
}
