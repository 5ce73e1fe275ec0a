// The seats as a list, with all that this device may do about each. The lobby, the menu and the waiting card show it.

import { common } from "../assets.js";
import { h } from "../dom.js";
import { button, closeDialog } from "../widgets.js";
import { t, tr } from "../words.js";
import { mayChange } from "./options.js";

/**
 * @import {Client} from "../client.js"
 * @import {Request, RoomStatus, SeatInfo} from "../types.js"
 */

/** @param {Client} client @param {RoomStatus} status @param {number[]} [seats] */
export function seatList(client, status, seats = [...status.seats.keys()]) {
  const rows = seats.map((seat) => {
    const info = status.seats[seat];
    return h(
      "li",
      { key: seat, is: { free: info.state === "open", mine: seat === client.seat } },
      client.face(seat),
      h(".who", null, h("bdi.name", null, info.name), h("small", null, howItStands(client, status, seat))),
      h(".actions", null, actions(client, status, seat)),
    );
  });
  return h("ul.places", null, rows);
}

/** @param {Client} client @param {RoomStatus} status @param {number} seat */
function howItStands(client, status, seat) {
  const { state, asked, overdue } = status.seats[seat];
  if (status.asking === seat) return t("You have asked for this seat");
  if (asked) return t("Another device asks for this seat");
  if (state === "open") return t("Empty seat");
  if (state === "away") return t("Away");
  if (state === "covered") return t("A bot is playing");
  if (seat === client.seat) return t("You");
  return overdue && t("Has not played for a while");
}

/** @param {Client} client @param {RoomStatus} status @param {number} seat */
function actions(client, status, seat) {
  const info = status.seats[seat];
  /** @param {string} name @param {string} label @param {string} icon @param {Request} request */
  const sends = (name, label, icon, request, look = "small") =>
    button(`${name}-${seat}`, label, () => client.send(request), { icon, look });
  const sit = () => {
    client.send({ type: "sit", seat });
    closeDialog();
  };
  const taking = info.state === "open" ? t("Play here") : t("Ask for this seat");
  return [
    client.seat === null &&
      info.may_take &&
      status.asking !== seat &&
      button(`sit-${seat}`, taking, sit, { icon: "seat", look: "small.green" }),
    info.asked &&
      status.is_host && [
        sends("allow", t("Allow"), "tick", { type: "allow", seat, on: true }, "small.green"),
        sends("refuse", t("No"), "cross", { type: "allow", seat, on: false }),
      ],
    status.started ? duringAGame(client, status, seat, sends) : beforeAGame(client, status, info, seat),
  ];
}

/** @param {Client} client @param {RoomStatus} status @param {number} seat
 * @param {(name: string, label: string, icon: string, request: Request) => import("../dom.js").Child} sends */
function duringAGame(client, status, seat, sends) {
  const { state, overdue, taken, here } = status.seats[seat];
  if (state === "bot" || status.phase !== "playing") return null;
  const isCovered = state === "covered";
  const mayHandOver = status.is_host || seat === client.seat || (overdue && !isCovered && client.seat !== null);
  const label = isCovered ? t("Hand it back") : t("Let a bot play");
  return [
    mayHandOver && sends("stand-in", label, isCovered ? "person" : "bot", { type: "stand_in", seat, on: !isCovered }),
    status.is_host && taken && !here && sends("free", t("Free the seat"), "cross", { type: "unseat", seat }),
  ];
}

/** @param {Client} client @param {RoomStatus} status @param {SeatInfo} info @param {number} seat */
function beforeAGame(client, status, { bot, state }, seat) {
  const { bots, usualBot } = common().games[status.game];
  const kinds = Object.keys(bots);
  const next = bot ? kinds[(kinds.indexOf(bot) + 1) % kinds.length] : usualBot;
  const change = mayChange(client) && (() => client.send({ type: "change_bot", seat, bot: next }));
  const remove = mayChange(client) && seat !== client.seat && (() => client.send({ type: "unseat", seat }));
  return [
    bot && button(`bot-${seat}`, tr(bots[bot].title), change, { icon: "bot", look: "small.plain" }),
    state === "open" &&
      change &&
      button(`bot-${seat}`, t("Let a bot play"), change, { icon: "bot", bare: true, look: "small" }),
    remove && button(`remove-${seat}`, t("Remove"), remove, { icon: "cross", bare: true, look: "small" }),
  ];
}

/** For a watcher, where the lobby has room for another seat. @param {Client} client @param {RoomStatus} status */
export function playTooButton(client, status) {
  const sit = () => client.send({ type: "sit" });
  return status.may_sit && button("play-too", t("Play too"), sit, { icon: "person", look: "green" });
}
