// A game that has stopped: for a pause, for a player who has dropped, or because this device has.

import { h } from "../dom.js";
import { button, icon } from "../widgets.js";
import { t, tr } from "../words.js";

/** @param {import("../client.js").Client} client */
export function haltView(client) {
  const { status } = client;
  if (!status) return null;
  if (!client.connected) {
    const words = t("Your seat is kept. This goes on by itself as soon as the host can be reached.");
    return card("lost", "warning", t("Looking for the game…"), words, h(".spinner"));
  }
  if (status.trouble) {
    const retry =
      status.is_host && button("retry", t("Try again"), () => client.send({ type: "retry" }), { look: "green" });
    return card("trouble", "bot", t("The bots have stopped"), tr(status.trouble), retry);
  }
  if (!status.halt) return null;
  const { count, missing, paused_by: pausers, may_go_on: mayGoOn } = status.halt;
  if (count) return h(".veil.thin", null, h(".shout.count", { key: count }, count));
  const names = (/** @type {(number | null)[]} */ seats) =>
    seats.map((seat) => (seat === null ? t("The host") : client.name(seat))).join(", ");
  const mine = client.seat !== null && pausers.includes(client.seat);
  const resume =
    status.is_host && mayGoOn
      ? () => client.send({ type: "go_on" })
      : mine && (() => client.send({ type: "pause", on: false }));
  const goOn = resume && button("go-on", t("Go on"), resume, { icon: "play", look: "green" });
  if (!missing.length) {
    return card("paused", "pause", t("Paused"), t("{name} has paused the game.", { name: names(pausers) }), goOn);
  }
  const handOver = () => {
    for (const seat of missing) client.send({ type: "stand_in", seat, on: true });
  };
  const words = t("Nothing is lost. The game goes on by itself when they are back.");
  const standIn = status.is_host && button("stand-in", t("Let a bot play"), handOver, { icon: "bot" });
  return card("missing", "person", t("Waiting for {name}", { name: names(missing) }), words, standIn, goOn);
}

/** It hides the game, so that a pause is no time to study.
 * @param {string} name @param {string} picture @param {string} title @param {string} words
 * @param {import("../dom.js").Children} choices */
function card(name, picture, title, words, ...choices) {
  return h(
    `.veil.thick.${name}`,
    null,
    h(
      "section.panel.halt",
      { role: "alertdialog", "aria-label": title },
      h("span.marker", null, icon(picture)),
      h("h2", null, title),
      h("p", null, words),
      h(".row", null, choices),
    ),
  );
}
