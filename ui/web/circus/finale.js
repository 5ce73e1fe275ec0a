// The end of the show: the winner's act, the standings, and the encores.

import { h, redraw } from "../dom.js";
import { play as sound } from "../sound.js";
import { button, confetti } from "../widgets.js";
import { t, tr } from "../words.js";
import { standings } from "./sheet.js";

export class Finale {
  /** @param {import("./play.js").CircusPlay} play */
  constructor(play) {
    this.play = play;
    this.mayLeave = false;
    setTimeout(() => {
      this.mayLeave = true;
      redraw();
    }, 1000 * play.box.contents.tuning.finale_stay_s);
    sound("fanfare");
    sound("applause", 1);
    play.cheer(1);
  }

  /** @returns {Partial<import("../types.js").EncoreStatus>} */
  get #status() {
    return /** @type {object} */ (this.play.client.status);
  }

  get encore() {
    return this.#status?.highlights?.find(({ what }) => what === this.#status.encore);
  }

  /** @param {any} message */
  hear(message) {
    this.play.clack(message.acts?.[this.encore?.seat ?? -1]);
  }

  /** @param {number} seconds */
  update(seconds) {
    const { play, encore } = this;
    if (encore) {
      const { pieces, moving } = play.live(encore.seat);
      const heightMm = Math.max(100, (play.client.acts.get(encore.seat)?.height_mm ?? 0) + 40);
      return play.showRing(encore.seat, pieces, seconds, { heightMm, gloom: 0.6 }) || moving;
    }
    const { winners } = play.state.view;
    return play.showRing(winners[0], play.finished(winners[0]), seconds);
  }

  /** Several winners' names would not fit, so their faces stand for them, and the standings have the names. */
  #ribbon() {
    const { client, state } = this.play;
    const { winners } = state.view;
    const faces = h(
      "span.winners",
      null,
      winners.map((seat) => client.face(seat)),
    );
    const words = tr(state.notes.shared_win ?? state.standing.summary);
    return h(
      "h1.ribbon",
      { is: { shared: winners.length > 1, long: words.length > 36 } },
      faces,
      h("bdi", null, words),
    );
  }

  view() {
    const { play, encore } = this;
    const { client } = play;
    const title = (/** @type {string} */ what) => (what === "act" ? t("The best act") : t("The best collapse"));
    const encores = this.#status?.highlights?.map(({ what }) => {
      const on = what === encore?.what;
      const ask = client.seat !== null && (() => client.send({ type: "encore", what: on ? null : what }));
      return button(`encore-${what}`, title(what), ask, { icon: on ? "pause" : "play", on, look: "small" });
    });
    const caption =
      encore &&
      h("p.bubble", null, play.client.face(encore.seat), `${title(encore.what)}: ${client.name(encore.seat)}`);
    return h(
      ".circus.results.finale",
      null,
      !encore && confetti(),
      play.bar(this.#ribbon()),
      h(".window", null, h(".foot", null, caption)),
      h(
        "section.panel.kit",
        null,
        h(".scroll", null, standings(play)),
        h(".row", null, encores),
        client.status?.is_host &&
          button("again", t("Play again"), this.mayLeave && (() => client.send({ type: "again" })), {
            icon: "play",
            look: "green.big",
          }),
      ),
    );
  }
}
