// Before a game: who has come, and what will be played. Only the host can change it.

import { common } from "../assets.js";
import { h } from "../dom.js";
import { button, icon } from "../widgets.js";
import { t, tn, tr } from "../words.js";
import { languageButton, tent } from "./door.js";
import { handChoice } from "./menu.js";

const TRAILS = 9999; // so many paths can be asked for by number

export class Lobby {
  /** @param {import("../client.js").Client} client */
  constructor(client) {
    this.client = client;
  }

  get table() {
    return /** @type {import("../types.js").Table} */ (this.client.table);
  }

  /** What only the host may do, in a game that is not a saved one. @param {string} type @param {object} fields */
  #change(type, fields) {
    return this.table.is_host && !this.table.fixed && (() => this.client.send(type, fields));
  }

  /** @param {object} options */
  #configure(options) {
    return this.#change("configure", { game: this.table.game, options });
  }

  view() {
    const { table, client } = this;
    const start = table.may_start && (() => client.send("start"));
    const free = table.seats.some((place) => !place.bot && !place.taken);
    return tent(
      h(".corner", null, languageButton("small")),
      h("h1.shout.smaller", null, tr(common().games[table.game].title)),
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
            table.seats.map((place, seat) => this.#place(place, seat)),
          ),
          this.#addBot(),
          table.onlookers > 0 && h("p.aside", null, tn("{n} is watching", "{n} are watching", table.onlookers)),
          free && client.kept.code && h("p.aside", null, t("The code is {code}", { code: client.kept.code })),
        ),
        h(
          "section.panel",
          null,
          this.#games(),
          table.game === "circus" ? this.#circus() : this.#leo(),
          table.is_host
            ? button("start", t("Let's go!"), start, { icon: "play", look: "green.big" })
            : h("p.waiting", null, free ? t("Waiting for the others…") : t("Waiting for the host…")),
        ),
      ),
    );
  }

  /** @param {import("../types.js").Place} place @param {number} seat */
  #place(place, seat) {
    const { client, table } = this;
    const { bots, usualBot } = common().games[table.game];
    const kinds = Object.keys(bots);
    const ring = Object.values(common().rings)[seat];
    const free = !place.bot && !place.taken;
    const next = place.bot ? kinds[(kinds.indexOf(place.bot) + 1) % kinds.length] : usualBot;
    const change = this.#change("change_bot", { seat, bot: next });
    const remove = seat !== client.seat && this.#change("unseat", { seat });
    const note = seat === client.seat ? t("You") : free ? t("Empty seat") : !place.bot && !place.here && t("Away");
    return h(
      "li",
      { is: { free, mine: seat === client.seat } },
      h("span.marker", { style: { "--colour": ring.colour } }, icon(place.bot ? "bot" : "person")),
      h("bdi.name", null, place.name),
      note && h("small", null, note),
      place.bot && button(`bot-${seat}`, tr(bots[place.bot].title), change, { look: "small.plain" }),
      free && change && button(`bot-${seat}`, t("Let a bot play"), change, { icon: "bot", bare: true, look: "small" }),
      remove && button(`remove-${seat}`, t("Remove"), remove, { icon: "cross", bare: true, look: "small" }),
    );
  }

  #addBot() {
    const { seats, game } = this.table;
    const names = common().botNames.map(tr);
    const name = names.find((name) => seats.every((place) => place.name !== name));
    const add = seats.length < names.length && this.#change("add_seat", { name, bot: common().games[game].usualBot });
    return add && button("add-bot", t("Add a bot"), add, { icon: "plus" });
  }

  #games() {
    const { games, game: chosen, is_host, fixed } = this.table;
    const choice = (/** @type {string} */ game) =>
      button(`game-${game}`, tr(common().games[game].title), this.#change("configure", { game }), {
        on: game === chosen,
      });
    return games.length > 1 && is_host && !fixed && h(".row", null, games.map(choice));
  }

  /** @param {string} name @param {string} picture @param {string} title @param {string} about @param {boolean} on
   * @param {object} options */
  #option(name, picture, title, about, on, options) {
    const change = this.#configure(options);
    const key = button(name, title, change, { icon: picture, on, look: "plain" });
    return (change || on) && h(".option", null, key, h("small", null, about));
  }

  #circus() {
    const { timed } = this.table.options;
    const quick = t("Two minutes for each act, and tokens for speed.");
    return [
      h(
        ".row",
        null,
        this.#option("timed", "clock", t("To the music"), quick, timed, { timed: true }),
        this.#option("relaxed", "heart", t("Relaxed"), t("Take your time"), !timed, { timed: false }),
      ),
      handChoice(this.client),
    ];
  }

  #leo() {
    const { options } = this.table;
    const variants = Object.entries(common().variants).map(([name, { title, about }]) =>
      this.#option(name, name, tr(title), tr(about), options[name], { [name]: !options[name] }),
    );
    const levels = Object.keys(common().advice);
    const { title, about } = common().advice[options.advice];
    const advice = levels[(levels.indexOf(options.advice) + 1) % levels.length];
    const another = this.#configure({ trail: 1 + Math.floor(Math.random() * TRAILS) });
    return [
      h(
        ".options",
        null,
        variants,
        this.#option("advice", "thought", `${t("Ask")}: ${tr(title)}`, tr(about), true, { advice }),
      ),
      h(".row.trail", null, sketch(options.trail), another && button("trail", t("Another path"), another)),
    ];
  }
}

/** @param {import("../types.js").Trail} trail */
function sketch({ tiles, size }) {
  const discs = tiles.map(([x, y]) => h("circle", { cx: x, cy: -y, r: size / 5 }));
  const line = h("polyline", { points: tiles.map(([x, y]) => `${x},${-y}`).join(" ") });
  return h("svg.sketch", { viewBox: "-340 -165 680 310", role: "img", "aria-label": t("The path") }, line, discs);
}
