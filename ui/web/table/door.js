// The door: a name, and the code if it was not scanned.

import { h, redraw } from "../dom.js";
import { button, icon, picture } from "../widgets.js";
import { language, switchLanguage, t, tr } from "../words.js";
import { NAME_FIELD } from "./profile.js";

const ADVISE_AFTER_TRIES = 2;

/** The striped tent behind the door and the lobby.
 * @param {"entrance" | "gathering"} kind @param {import("../dom.js").Children} children */
export function tent(kind, ...children) {
  return h(`main.tent.${kind}`, null, children);
}

/** Safari sometimes loads a page from the local network, and then never opens its socket.
 * @param {import("../client.js").Client} client */
export function connectionAdvice(client) {
  const words = t(
    "The game does not answer. Is this phone on the host's Wi-Fi? On an iPhone, turn off iCloud Private Relay, or try another browser.",
  );
  return client.failedTries >= ADVISE_AFTER_TRIES && h("p.advice", { role: "alert" }, words);
}

export function languageButton(look = "square") {
  const other = language === "en" ? "한국어" : "English";
  return button("language", other, () => switchLanguage().then(redraw), { icon: "globe", look });
}

export class Door {
  /** @param {import("../client.js").Client} client */
  constructor(client) {
    this.client = client;
    this.scanned = location.hash.slice(1).toUpperCase().replace(/\W/g, "");
    this.typed = { name: client.kept.name ?? "", code: this.scanned };
  }

  view() {
    const { client } = this;
    if (client.refusal?.code === "wrong_code") this.scanned = "";
    const coming = client.ticket?.token ? this.#returning() : client.refusal?.code === "replaced" && this.#elsewhere();
    return tent(
      "entrance",
      h(".corner", null, languageButton("small")),
      h(".billing", null, h("h1.shout", null, "Tada!"), h(".poster", null, picture("poster.webp"))),
      coming || this.#form(),
    );
  }

  #returning() {
    return h(
      ".panel.door",
      null,
      h(".spinner"),
      h("p", null, t("Looking for the game…")),
      connectionAdvice(this.client),
    );
  }

  #elsewhere() {
    const { client } = this;
    const back = () => client.join(client.kept);
    return h(
      ".panel.door",
      null,
      h("p", null, tr(client.refusal?.text)),
      button("play-here", t("Play here instead"), back, { icon: "play", look: "green.big" }),
    );
  }

  #form() {
    const { client, typed } = this;
    const join = (/** @type {Event} */ event) => {
      event.preventDefault();
      client.joinAnew(typed.name.trim(), typed.code.replace(/\W/g, "").toUpperCase());
    };
    // Last week's token is no news to someone who has just scanned this week's code.
    const stale = client.refusal?.code === "wrong_token" && this.scanned;
    const advice = client.ticket && connectionAdvice(client);
    return h(
      "form.panel.door",
      { onsubmit: join },
      this.#field("name", t("Your name"), { ...NAME_FIELD, enterkeyhint: "go" }),
      !this.scanned &&
        this.#field("code", t("The code on the big screen"), {
          maxlength: 12,
          autocomplete: "off",
          autocapitalize: "characters",
        }),
      h("p.trouble", { role: "alert" }, !stale && tr(client.refusal?.text)),
      advice,
      h("button.key.green.big", { name: "join", disabled: Boolean(client.ticket) && !advice }, icon("play"), t("Join")),
    );
  }

  /** @param {"name" | "code"} name @param {string} label @param {object} props */
  #field(name, label, props) {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      this.typed[name] = target.value;
    };
    const input = h("input", { name, value: this.typed[name], required: true, spellcheck: "false", oninput, ...props });
    return h("label", null, label, input);
  }
}
