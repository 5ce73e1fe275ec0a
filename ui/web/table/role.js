// A strip over the game for whoever is not playing it: a watcher, or a player whose seat a bot has.

import { h } from "../dom.js";
import { button, icon, openDialog } from "../widgets.js";
import { t } from "../words.js";
import { seatList } from "./seats.js";

/** @param {import("../client.js").Client} client */
export function roleStrip(client) {
  const { status, seat } = client;
  if (!status?.started || !client.state) return null;
  if (seat === null) {
    const words =
      status.asking === null
        ? t("You are watching.")
        : t("The host has been asked for {name}'s seat.", { name: client.name(status.asking) });
    const choose = () =>
      openDialog(
        () => t("Take a seat"),
        () => client.status && seatList(client, client.status),
      );
    const hasAChoice = status.asking === null && status.seats.some((info) => info.may_take);
    const sit = button("take-a-seat", t("Take a seat"), choose, { icon: "seat", look: "small.green" });
    return strip("eye", words, hasAChoice && sit);
  }
  if (status.seats[seat]?.state !== "covered" || status.phase !== "playing") return null;
  const takeBack = () => client.send({ type: "stand_in", seat, on: false });
  const back = button("take-back", t("Take my seat back"), takeBack, { icon: "seat", look: "small.green" });
  return strip("bot", t("A bot is playing for you."), back);
}

/** @param {string} picture @param {string} words @param {import("../dom.js").Child} action */
function strip(picture, words, action) {
  return h(".role", { role: "status" }, icon(picture), h("span", null, words), action);
}
