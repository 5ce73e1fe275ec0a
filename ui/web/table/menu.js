// The menu during a game: help, sound, language, a pause, and the host's say over the seats.

import { h } from "../dom.js";
import { isOn, turn } from "../sound.js";
import { button, closeDialog, icon, openDialog } from "../widgets.js";
import { t, tr } from "../words.js";
import { languageButton } from "./door.js";

/** @typedef {import("../client.js").Client} Client */

/** With a stage, the band plays there. With none, it plays on the host's phone. @param {Client} client */
export const wantsMusic = (client) => isOn("music", Boolean(client.table?.is_host));

/** @param {Client} client @param {() => void} help */
export function menuButton(client, help) {
  const open = () =>
    openDialog(
      () => t("Menu"),
      () => menu(client, help),
    );
  return button("menu", t("Menu"), open, { icon: client.table?.unsaved ? "warning" : "menu", bare: true });
}

/** @param {Client} client @param {() => void} help */
function menu(client, help) {
  const { table, state, seat } = client;
  if (!table) return null;
  const pause = () => {
    client.send("pause", { on: true });
    closeDialog();
  };
  const [sound, band] = [isOn("sound"), wantsMusic(client)];
  return [
    table.unsaved && h("p.trouble", null, tr(table.unsaved)),
    h(
      ".grid",
      null,
      button("help", t("How to play"), help, { icon: "help" }),
      button("pause", t("Pause"), seat !== null && !state?.over && pause, { icon: "pause" }),
      button("sound", t("Sound"), () => turn("sound", !sound), { icon: sound ? "sound" : "muted", on: sound }),
      table.game === "circus" && button("music", t("Music"), () => turn("music", !band), { icon: "music", on: band }),
      languageButton(""),
    ),
    h(
      "ul.places",
      null,
      table.seats.map((place, number) => seatRow(client, place, number)),
    ),
    client.kept.code && h("p.aside", null, t("The code is {code}", { code: client.kept.code })),
  ];
}

/** @param {Client} client @param {import("../types.js").Place} place @param {number} seat */
function seatRow(client, place, seat) {
  const mayHandOver = client.table?.is_host && !place.bot && !client.state?.over;
  const handOver = () => client.send("stand_in", { seat, on: !place.stand_in });
  const label = place.stand_in ? t("Hand it back") : t("Let a bot play");
  const away = !place.bot && !place.here;
  const free = mayHandOver && away && place.taken && (() => client.send("unseat", { seat }));
  return h(
    "li",
    { is: { mine: seat === client.seat } },
    h("span.marker", null, icon(client.isAutomatic(seat) ? "bot" : "person")),
    h("bdi.name", null, place.name),
    away && h("small", null, place.taken ? t("Away") : t("Empty seat")),
    mayHandOver && button(`stand-in-${seat}`, label, handOver, { look: "small" }),
    free && button(`free-${seat}`, t("Free the seat"), free, { icon: "cross", bare: true, look: "small" }),
  );
}

/** Each seat chooses its own hand. @param {Client} client */
export function handChoice(client) {
  const place = client.seat === null ? null : client.table?.seats[client.seat];
  const hands = [
    ["gentle", "heart", t("Gentle hand"), t("It climbs and sets the piece down for you.")],
    ["free", "finger", t("Free hand"), t("No help: lift it over, and lower it yourself.")],
  ];
  const choices = hands.map(([hand, picture, title, about]) => {
    const choose = () => client.send("choose_hand", { hand });
    const key = button(`hand-${hand}`, title, choose, { icon: picture, on: place?.hand === hand });
    return h(".option", null, key, h("small", null, about));
  });
  return place && h(".row", null, choices);
}
