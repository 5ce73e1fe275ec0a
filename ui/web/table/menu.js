// The menu during a game: help, sound, language, a pause, this device's own person, and the seats.

import { h } from "../dom.js";
import { isOn, turn } from "../sound.js";
import { button, closeDialog, openDialog } from "../widgets.js";
import { t, tr } from "../words.js";
import { languageButton } from "./door.js";
import { profileButtons } from "./profile.js";
import { seatList } from "./seats.js";

/**
 * @import {Client} from "../client.js"
 * @typedef {{help?: () => void, hasMusic?: boolean}} GameItems what a game adds to the menu
 */

/** With a stage, the band plays there. With none, it plays on the host's phone. @param {Client} client */
export const wantsMusic = (client) => isOn("music", Boolean(client.status?.is_host));

/** Those that someone is asking the host for, and those of others who have kept the table waiting for too long.
 * @param {Client} client */
function seatsToSeeTo({ status, seat: own }) {
  const needsIt = (/** @type {import("../types.js").SeatInfo} */ info, /** @type {number} */ seat) =>
    (info.asked && status?.is_host) || (info.overdue && own !== null && seat !== own);
  return (status?.seats ?? []).flatMap((info, seat) => (needsIt(info, seat) ? [seat] : []));
}

/** It stands out while something in the menu needs seeing to. @param {Client} client @param {GameItems} [items] */
export function menuButton(client, items = {}) {
  const { status } = client;
  const open = () =>
    openDialog(
      () => t("Menu"),
      () => menu(client, items),
    );
  const isUrgent = status?.unsaved || seatsToSeeTo(client).length > 0;
  return button("menu", t("Menu"), open, {
    icon: isUrgent ? "warning" : "menu",
    bare: true,
    look: isUrgent ? "red" : "",
  });
}

/** @param {Client} client @param {GameItems} items */
function menu(client, { help, hasMusic }) {
  const { status, seat } = client;
  if (!status) return null;
  const pause = () => {
    client.send({ type: "pause", on: true });
    closeDialog();
  };
  const mayPause = seat !== null && status.phase === "playing" && !status.halt?.paused_by.length;
  const sound = isOn("sound");
  const band = wantsMusic(client);
  const urgent = seatsToSeeTo(client);
  const rest = [...status.seats.keys()].filter((each) => !urgent.includes(each));
  return [
    status.unsaved && h("p.trouble", null, tr(status.unsaved)),
    urgent.length > 0 && seatList(client, status, urgent),
    h(
      ".grid",
      null,
      help && button("help", t("How to play"), help, { icon: "help" }),
      mayPause && button("pause", t("Pause"), pause, { icon: "pause" }),
      button("sound", t("Sound"), () => turn("sound", !sound), { icon: sound ? "sound" : "muted", on: sound }),
      hasMusic && button("music", t("Music"), () => turn("music", !band), { icon: "music", on: band }),
      languageButton(""),
      profileButtons(client),
    ),
    seatList(client, status, rest),
    client.kept.code && h("p.aside", null, t("The code is {code}", { code: client.kept.code })),
  ];
}
