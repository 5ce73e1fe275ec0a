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

/** It stands out while something in the menu needs seeing to. @param {Client} client @param {GameItems} [items] */
export function menuButton(client, items = {}) {
  const { status } = client;
  const open = () =>
    openDialog(
      () => t("Menu"),
      () => menu(client, items),
    );
  const isUrgent = status?.unsaved || (status?.is_host && status.seats.some((seat) => seat.asked));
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
  const asked = [...status.seats.keys()].filter((each) => status.is_host && status.seats[each].asked);
  const rest = [...status.seats.keys()].filter((each) => !asked.includes(each));
  return [
    status.unsaved && h("p.trouble", null, tr(status.unsaved)),
    asked.length > 0 && seatList(client, status, asked),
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
