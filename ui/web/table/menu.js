// The menu during a game: help, sound, language, a pause, and the host's say over the seats.

import { h } from "../dom.js";
import { isOn, turn } from "../sound.js";
import { button, closeDialog, icon, openDialog } from "../widgets.js";
import { t, tr } from "../words.js";
import { languageButton } from "./door.js";

/** @typedef {import("../client.js").Client} Client */

/** With a stage, the band plays there. With none, it plays on the host's phone. @param {Client} client */
export const wantsMusic = (client) => isOn("music", Boolean(client.status?.is_host));

/** @param {Client} client @param {() => void} help @param {boolean} [hasMusic] */
export function menuButton(client, help, hasMusic = false) {
  const open = () =>
    openDialog(
      () => t("Menu"),
      () => menu(client, help, hasMusic),
    );
  return button("menu", t("Menu"), open, { icon: client.status?.unsaved ? "warning" : "menu", bare: true });
}

/** @param {Client} client @param {() => void} help @param {boolean} hasMusic */
function menu(client, help, hasMusic) {
  const { status, state, seat } = client;
  if (!status) return null;
  const pause = () => {
    client.send({ type: "pause", on: true });
    closeDialog();
  };
  const [sound, band] = [isOn("sound"), wantsMusic(client)];
  return [
    status.unsaved && h("p.trouble", null, tr(status.unsaved)),
    h(
      ".grid",
      null,
      button("help", t("How to play"), help, { icon: "help" }),
      button("pause", t("Pause"), seat !== null && !state?.over && pause, { icon: "pause" }),
      button("sound", t("Sound"), () => turn("sound", !sound), { icon: sound ? "sound" : "muted", on: sound }),
      hasMusic && button("music", t("Music"), () => turn("music", !band), { icon: "music", on: band }),
      languageButton(""),
    ),
    h(
      "ul.places",
      null,
      status.seats.map((place, number) => seatRow(client, place, number)),
    ),
    client.kept.code && h("p.aside", null, t("The code is {code}", { code: client.kept.code })),
  ];
}

/** @param {Client} client @param {import("../types.js").SeatInfo} place @param {number} seat */
function seatRow(client, place, seat) {
  const mayHandOver = client.status?.is_host && !place.bot && !client.state?.over;
  const handOver = () => client.send({ type: "stand_in", seat, on: !place.stand_in });
  const label = place.stand_in ? t("Hand it back") : t("Let a bot play");
  const away = !place.bot && !place.here;
  const free = mayHandOver && away && place.taken && (() => client.send({ type: "unseat", seat }));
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
