// Before a game: who has come, and what will be played. Only the host can change it.

import { common } from "../assets.js";
import { h } from "../dom.js";
import { GAMES } from "../games.js";
import { button, face } from "../widgets.js";
import { t, tn, tr } from "../words.js";
import { languageButton, tent } from "./door.js";
import { mayChange } from "./options.js";

export class Lobby {
  /** @param {import("../client.js").Client} client */
  constructor(client) {
    this.client = client;
  }

  get status() {
    return /** @type {import("../types.js").RoomStatus} */ (this.client.status);
  }

  /** What only the host may do. @param {import("../types.js").Request} request */
  #change(request) {
    return mayChange(this.client) && (() => this.client.send(request));
  }

  view() {
    const { status, client } = this;
    const start = status.may_start && (() => client.send({ type: "start" }));
    const free = status.seats.some((place) => !place.bot && !place.taken);
    return tent(
      h(".corner", null, languageButton("small")),
      h("h1.shout.smaller", null, tr(common().games[status.game].title)),
      h(
        ".lobby",
        null,
        h(
          "section.panel",
          null,
          h("h2", null, t("Who is playing?")),
          h(
            "ul.places",
            null,
            status.seats.map((place, seat) => this.#place(place, seat)),
          ),
          this.#addBot(),
          status.onlookers > 0 && h("p.aside", null, tn("{n} is watching", "{n} are watching", status.onlookers)),
          free && client.kept.code && h("p.aside", null, t("The code is {code}", { code: client.kept.code })),
        ),
        h(
          "section.panel",
          null,
          this.#games(),
          GAMES[status.game].options(client),
          status.is_host
            ? button("start", t("Let's go!"), start, { icon: "play", look: "green.big" })
            : h("p.waiting", null, free ? t("Waiting for the others…") : t("Waiting for the host…")),
        ),
      ),
    );
  }

  /** @param {import("../types.js").SeatInfo} place @param {number} seat */
  #place(place, seat) {
    const { client, status } = this;
    const { bots, usualBot } = common().games[status.game];
    const kinds = Object.keys(bots);
    const free = !place.bot && !place.taken;
    const next = place.bot ? kinds[(kinds.indexOf(place.bot) + 1) % kinds.length] : usualBot;
    const change = this.#change({ type: "change_bot", seat, bot: next });
    const remove = seat !== client.seat && this.#change({ type: "unseat", seat });
    const note = seat === client.seat ? t("You") : free ? t("Empty seat") : !place.bot && !place.here && t("Away");
    return h(
      "li",
      { is: { free, mine: seat === client.seat } },
      face(seat),
      h("bdi.name", null, place.name),
      note && h("small", null, note),
      place.bot && button(`bot-${seat}`, tr(bots[place.bot].title), change, { look: "small.plain" }),
      free && change && button(`bot-${seat}`, t("Let a bot play"), change, { icon: "bot", bare: true, look: "small" }),
      remove && button(`remove-${seat}`, t("Remove"), remove, { icon: "cross", bare: true, look: "small" }),
    );
  }

  #addBot() {
    const { seats, game } = this.status;
    const names = common().botNames.map(tr);
    const name = names.find((name) => seats.every((place) => place.name !== name)) ?? "";
    const add =
      seats.length < names.length && this.#change({ type: "add_seat", name, bot: common().games[game].usualBot });
    return add && button("add-bot", t("Add a bot"), add, { icon: "plus" });
  }

  #games() {
    const { games, game: chosen, is_host, fixed } = this.status;
    const choice = (/** @type {string} */ game) =>
      button(`game-${game}`, tr(common().games[game].title), this.#change({ type: "configure", game }), {
        on: game === chosen,
      });
    return games.length > 1 && is_host && !fixed && h(".row", null, games.map(choice));
  }
}
