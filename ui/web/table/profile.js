// This device's own person: their name and face, and leaving the table.

import { common } from "../assets.js";
import { h } from "../dom.js";
import { button, closeDialog, face, icon, openDialog } from "../widgets.js";
import { t } from "../words.js";

/** @import {Client} from "../client.js" */

export const NAME_FIELD = { maxlength: 40, autocomplete: "nickname", required: true, spellcheck: "false" };

/** @param {Client} client */
export function profileButtons(client) {
  return [
    button("profile", t("Name and face"), () => openProfile(client), { icon: "person" }),
    button("leave", t("Leave"), () => confirmLeaving(client), { icon: "home" }),
  ];
}

/** A face is changed as it is touched, and the name when it is done. @param {Client} client */
function openProfile(client) {
  let name = client.status?.name ?? "";
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    name = target.value;
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (name.trim() !== client.status?.name) client.send({ type: "profile", name: name.trim() });
    closeDialog();
  };
  const form = () =>
    h(
      "form.profile",
      { onsubmit },
      h("input", { ...NAME_FIELD, name: "name", value: name, "aria-label": t("Your name"), oninput }),
      h("button.key.green", { name: "done" }, icon("tick"), t("OK")),
    );
  openDialog(
    () => t("Name and face"),
    () => [form(), faceChoice(client)],
  );
}

/** @param {Client} client */
function faceChoice(client) {
  const seats = client.status?.seats ?? [];
  const own = client.seat === null ? null : seats[client.seat];
  if (!own) return null;
  const choices = [...common().faces.keys()].map((number) => {
    const wearer = seats.find((seat) => seat.face === number);
    const props = {
      name: `face-${number}`,
      type: "button",
      disabled: Boolean(wearer) && wearer !== own,
      "aria-label": t("Face {number}", { number: number + 1 }),
      "aria-pressed": `${wearer === own}`,
      onclick: () => client.send({ type: "profile", face: number }),
    };
    return h("button", props, face(number, (wearer ?? own).colour));
  });
  return h(".faces", null, choices);
}

/** @param {Client} client */
function confirmLeaving(client) {
  openDialog(
    () => t("Leave the table?"),
    () => [
      client.seat !== null && h("p", null, t("Your seat is given up, and someone else may take it.")),
      h(
        ".row",
        null,
        button("leave-now", t("Leave"), () => client.send({ type: "leave" }), { icon: "home", look: "red" }),
        button("stay", t("Stay"), closeDialog, { icon: "play", look: "green" }),
      ),
    ],
  );
}
