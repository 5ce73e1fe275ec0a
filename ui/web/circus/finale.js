// The end of the show: the winner's act, the standings, and the encores.

import { h, redraw } from "../dom.js";
import { play as sound } from "../sound.js";
import { menuButton } from "../table/menu.js";
import { button, confetti } from "../widgets.js";
import { t, tr } from "../words.js";
import { openHelp } from "./help.js";
import { standings } from "./sheet.js";

// Play again lies where Skip was, so it waits until a child has stopped tapping that.
const STAY_MS = 2500;

export class Finale {
  /** @param {import("./play.js").CircusPlay} play */
  constructor(play) {
    this.play = play;
    this.mayLeave = false;
    setTimeout(() => {
      this.mayLeave = true;
      redraw();
    }, STAY_MS);
    sound("fanfare");
    sound("applause", 1);
    play.cheer(1);
  }

  get encore() {
    const { table } = this.play.client;
    return table?.highlights.find(({ what }) => what === table.encore);
  }

  /** @param {any} message */
  hear(message) {
    this.play.clack(message.acts?.[this.encore?.seat ?? -1]?.impacts);
  }

  /** @param {number} seconds */
  update(seconds) {
    const { play, encore } = this;
    if (encore) {
      const { pieces, moving } = play.live(encore.seat);
      const heightMm = Math.max(100, (play.client.sights.get(encore.seat)?.height_mm ?? 0) + 40);
      return play.showRing(encore.seat, pieces, seconds, { heightMm, gloom: 0.6 }) || moving;
    }
    const { winners, results } = play.state.view;
    return play.showRing(winners[0], play.finished(winners[0], results[results.length - 1][winners[0]]), seconds);
  }

  view() {
    const { play, encore } = this;
    const { client } = play;
    const title = (/** @type {string} */ what) => (what === "act" ? t("The best act") : t("The best collapse"));
    const encores = client.table?.highlights.map(({ what }) => {
      const on = what === encore?.what;
      const ask = client.seat !== null && (() => client.send("encore", { what: on ? null : what }));
      return button(`encore-${what}`, title(what), ask, { icon: on ? "pause" : "play", on, look: "small" });
    });
    const caption =
      encore && h("p.bubble", null, play.marker(encore.seat), `${title(encore.what)}: ${client.name(encore.seat)}`);
    return h(
      ".circus.results.finale",
      null,
      !encore && confetti(),
      h(
        "header.bar",
        null,
        menuButton(client, () => openHelp(play)),
        h("h1.ribbon", null, tr(play.state.standing.summary)),
      ),
      h(".window", null, h(".foot", null, caption)),
      h(
        "section.panel.kit",
        null,
        h(".scroll", null, standings(play)),
        h(".row", null, encores),
        client.table?.is_host &&
          button("again", t("Play again"), this.mayLeave && (() => client.send("again")), {
            icon: "play",
            look: "green.big",
          }),
      ),
    );
  }
}
