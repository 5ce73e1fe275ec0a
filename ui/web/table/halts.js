// A game that has stopped: for a pause, for a player whom it cannot do without, or because this device has dropped.

import { h } from "../dom.js";
import { button, icon } from "../widgets.js";
import { t, tr } from "../words.js";
import { connectionAdvice } from "./door.js";
import { menuButton } from "./menu.js";
import { seatList } from "./seats.js";

/**
 * @import {Client} from "../client.js"
 * @import {Child, Children} from "../dom.js"
 */

/** @param {Client} client */
export function haltView(client) {
  const { status } = client;
  if (!status) return null;
  if (!client.connected) {
    const words = t("Your seat is kept. This goes on by itself as soon as the host can be reached.");
    return card("lost", null, "warning", t("Looking for the game…"), h("p", null, words), connectionAdvice(client));
  }
  if (!status.started) return null; // the lobby says what is wrong
  const menu = menuButton(client);
  if (status.trouble) {
    const retry = () => client.send({ type: "retry" });
    const again = status.is_host && button("retry", t("Try again"), retry, { icon: "turn-right", look: "green" });
    return card("trouble", menu, "bot", t("The bots have stopped"), h("p", null, tr(status.trouble)), again);
  }
  if (!status.halt) return null;
  const { count, missing, paused_by: pausers, may_decide: mayDecide } = status.halt;
  if (count) return h(".veil.thin", null, h(".shout.count", { key: count }, count));
  const names = (/** @type {(number | null)[]} */ seats) =>
    seats.map((seat) => (seat === null ? t("The host") : client.name(seat))).join(", ");
  if (pausers.length) {
    const isOwn = client.seat !== null && pausers.includes(client.seat);
    const resume = () => client.send(mayDecide ? { type: "go_on" } : { type: "pause", on: false });
    const goOn = (mayDecide || isOwn) && button("go-on", t("Go on"), resume, { icon: "play", look: "green.big" });
    const words = t("{name} has paused the game.", { name: names(pausers) });
    return card("paused", menu, "pause", t("Paused"), h("p", null, words), goOn);
  }
  const words = t("Nothing is lost. The game goes on by itself when they are back.");
  const title = t("Waiting for {name}", { name: names(missing) });
  return card("missing", menu, "person", title, seatList(client, status, missing), h("p", null, words));
}

/** It hides the game, so that a pause is no time to study. The menu stays in reach.
 * @param {string} name @param {Child} menu @param {string} picture @param {string} title @param {Children} contents */
function card(name, menu, picture, title, ...contents) {
  return h(
    `.veil.thick.${name}`,
    { role: "alertdialog", "aria-label": title },
    h("header.bar", null, menu),
    h("section.panel.halt", null, h("span.marker", null, icon(picture)), h("h2", null, title), contents),
  );
}
