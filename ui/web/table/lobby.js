// Before a game: who has come, and what will be played. Only the host can change it.

import { common } from "../assets.js";
import { h } from "../dom.js";
import { GAMES } from "../games.js";
import { button, pictureButton } from "../widgets.js";
import { t, tn, tr } from "../words.js";
import { languageButton, tent } from "./door.js";
import { mayChange } from "./options.js";
import { profileButtons } from "./profile.js";
import { playTooButton, seatList } from "./seats.js";

/** @import {RoomStatus} from "../types.js" */

export class Lobby {
  /** @param {import("../client.js").Client} client */
  constructor(client) {
    this.client = client;
  }

  view() {
    const { client } = this;
    const status = /** @type {RoomStatus} */ (client.status);
    return tent(
      "gathering",
      h("header", null, h("h1.shout.smaller", null, tr(common().games[status.game].title)), languageButton("small")),
      h(
        ".lobby.scroll",
        null,
        h(
          "section.panel",
          null,
          this.#games(status),
          h("h2", null, t("Who is playing?")),
          seatList(client, status),
          playTooButton(client, status),
          this.#addBot(status),
          status.onlookers > 0 && h("p.aside", null, tn("{n} is watching", "{n} are watching", status.onlookers)),
          client.kept.code && h("p.aside", null, t("The code is {code}", { code: client.kept.code })),
          h(".row", null, profileButtons(client)),
        ),
        h("section.panel", null, GAMES[status.game].options(client)),
      ),
      h("footer", null, status.trouble && h("p.bubble.wrong", null, tr(status.trouble)), this.#start(status)),
    );
  }

  /** @param {RoomStatus} status */
  #start(status) {
    const { client } = this;
    if (status.is_host) {
      const start = status.may_start && (() => client.send({ type: "start" }));
      return button("start", t("Let's go!"), start, { icon: "play", look: "green.big" });
    }
    if (client.seat === null) return h("p.waiting", null, t("You are watching."));
    const isFull = status.seats.every((seat) => seat.state !== "open");
    return h("p.waiting", null, isFull ? t("Waiting for the host…") : t("Waiting for the others…"));
  }

  /** @param {RoomStatus} status */
  #addBot({ seats, game }) {
    const { client } = this;
    const names = common().botNames.map(tr);
    const name = names.find((each) => seats.every((seat) => seat.name !== each));
    if (!name || seats.length === names.length || !mayChange(client)) return null;
    const add = () => client.send({ type: "add_seat", name, bot: common().games[game].usualBot });
    return button("add-bot", t("Add a bot"), add, { icon: "bot" });
  }

  /** @param {RoomStatus} status */
  #games(status) {
    const { client } = this;
    const choices = status.games.map((game) => {
      const choose = () => client.send({ type: "configure", game });
      const title = tr(common().games[game].title);
      return pictureButton(`game-${game}`, `${game}/door.webp`, title, choose, game === status.game);
    });
    return choices.length > 1 && mayChange(client) && h(".row.games", null, choices);
  }
}
