// A game of Leo, played or watched. This device's own cards are always in sight.

import { load, recall, remember } from "../assets.js";
import { h } from "../dom.js";
import { prepare, play as sound } from "../sound.js";
import { menuButton } from "../table/menu.js";
import { button, icon, notify } from "../widgets.js";
import { t, tn } from "../words.js";
import { Director } from "./director.js";
import { openHelp } from "./lessons.js";
import { Chart } from "./map.js";
import { answerNote, ending, meetingNote, note } from "./notes.js";
import { art, cardView, figures, inOrder, isSame, portrait, tileName } from "./parts.js";
import { dayAndHours } from "./scenery.js";

/**
 * @import {Client} from "../client.js"
 * @import {BotAdvice, Card, LeoState} from "../types.js"
 */

/** What can be fetched while the players are still arriving. */
export const foresee = () => load("leo/art.json");

/** @param {Client} client */
export async function open(client) {
  await foresee();
  return () => new LeoPlay(client);
}

class LeoPlay {
  /** @type {Card | null} */
  #picked = null;
  /** @type {BotAdvice | null} */
  #answer = null;
  /** @type {"offered" | "looking" | "done"} the look at the tiles, in a game that has been resumed */
  #look = "offered";
  /** @type {Chart | null} */
  #chart = null;
  #fitted = "";
  #figures = figures();

  /** @param {Client} client */
  constructor(client) {
    this.client = client;
    /** @type {LeoState} */
    this.state = /** @type {LeoState} */ (client.state);
    this.director = new Director(this.state);
    prepare([
      "hop",
      "swish",
      "tick",
      "chime",
      "alarm",
      "lullaby",
      "birdsong",
      "pop",
      "signpost",
      ...Object.keys(art().hours),
    ]);
    if (client.seat !== null && !this.state.over && !recall("knows Leo")) {
      openHelp(this.state.notes.lessons);
      remember("knows Leo", true);
    }
  }

  close() {
    this.director.close();
  }

  /** @param {any} message */
  hear(message) {
    if (message.type === "state") {
      this.state = message;
      this.#picked = this.#answer = null;
      this.director.show(message);
      if (message.view.day === art().days || message.view.place > message.notes.places.length - 6) {
        prepare(["triumph", "never_mind"]);
      }
    } else if (message.type === "advice") {
      this.#answer = message;
      sound("chime", 0.3, 1.3);
    }
  }

  update() {
    const room = document.querySelector(".board")?.getBoundingClientRect();
    const fit = `${room?.top} ${room?.width} ${room?.height}`;
    if (!room?.height || fit === this.#fitted) return false;
    this.#fitted = fit;
    this.#chart = new Chart(this.state.view.setup.trail, this.state.notes.places, room);
    return true;
  }

  get #myTurn() {
    return this.client.choices.length > 0 && !this.director.busy;
  }

  get #landing() {
    return this.state.notes.landings.find((landing) => isSame(landing, this.#picked));
  }

  /** A first touch shows where a card leads, and a second plays it. @param {Card} card */
  #pick(card) {
    if (!this.#myTurn || this.state.view.phase !== "day") return;
    if (isSame(card, this.#picked)) this.client.act({ do: "play", colour: card.colour, steps: card.steps });
    this.#picked = card;
  }

  /** @param {number} place */
  #touch(place) {
    const tile = this.director.view.path[place];
    if (this.#picked && place === this.#landing?.place) this.#pick(this.#picked);
    else if (tile) notify(tileName(tile));
  }

  view() {
    const { client, director, state } = this;
    const { view, mane } = director;
    const mood = view.phase === "night" ? art().night : art().moods[view.hours];
    const recalled = this.#answer?.tiles ?? (this.#look === "looking" ? state.notes.look : []);
    const showing = {
      view,
      mane,
      recalled,
      landing: this.#landing,
      touch: (/** @type {number} */ p) => this.#touch(p),
    };
    const dusk = view.phase === "night" ? 0.6 : (0.3 * Math.max(0, view.hours / art().dayHours - 0.6)) / 0.4;
    const others = [...view.hands.keys()].filter((seat) => seat !== client.seat);
    return h(
      ".leo",
      {
        "data-phase": view.phase,
        is: { busy: director.busy },
        style: { "--zenith": mood.zenith, "--horizon": mood.horizon, "--dusk": dusk },
      },
      this.#figures,
      h(".jungle", null, this.#chart?.view(showing)),
      h(
        "header.bar",
        null,
        menuButton(client, () => openHelp(state.notes.lessons)),
        dayAndHours(view, mane),
      ),
      h(".notes", { role: "status" }, this.#note()),
      h(
        ".board",
        null,
        view.silent &&
          h("p.bubble.hush", null, icon("hush"), `${t("Shh!")} ${t("No talking until Leo meets a parrot")}`),
      ),
      h(
        ".team",
        null,
        others.map((seat) => this.#teammate(seat)),
      ),
      client.seat !== null && this.#hand(client.seat),
      state.over && !director.busy && ending(client, state),
    );
  }

  #note() {
    const { client, director, state } = this;
    const { view, mane, meeting, played } = director;
    const name = client.name(view.turn ?? 0);
    const landing = this.#landing;
    if (landing) {
      const words = landing.held_back
        ? t("Leo must stop on the last tile.")
        : landing.wins
          ? t("That reaches Bobo!")
          : t("Touch the card again to go.");
      return note(
        "picked",
        cardView(landing),
        words,
        button("go", t("Go!"), () => this.#pick(landing), { icon: "paw", look: "green" }),
      );
    }
    if (this.#answer) {
      return answerNote(client, this.#answer, view, () => {
        this.#answer = null;
      });
    }
    if (state.notes.look.length && this.#look !== "done" && !director.busy) return this.#lookNote();
    if (meeting) return meetingNote(meeting);
    if (played) return note("played", cardView(played.card), h("bdi", null, client.name(played.seat)));
    if (view.phase === "night") {
      const wake =
        this.#myTurn &&
        button("wake", t("Wake Leo"), () => client.act({ do: "wake" }), { icon: "sun", look: "green.stacked" });
      const words = t("Bobo has closed, and Leo's mane has grown. Study the animals and colours: they stay put!");
      return note("night", !wake && portrait(`leo${mane}`), words, wake);
    }
    if (state.over) return null;
    return note(
      "turn",
      portrait(`leo${mane}`),
      this.#myTurn ? t("{name}, pick a card.", { name }) : t("{name} is thinking…", { name }),
    );
  }

  #lookNote() {
    const to = (/** @type {"looking" | "done"} */ next) => () => {
      this.#look = next;
    };
    if (this.#look === "looking") {
      const words = t("Here is every tile that has been seen so far. This is your only look, so take your time!");
      return note("looking", null, words, button("looked", t("Done"), to("done"), { look: "green" }));
    }
    return note("look", null, t("Welcome back! Would you like a look at the tiles that you had seen?"), [
      button("look", t("Look"), to("looking"), { icon: "eye", look: "green.stacked" }),
      button("no-look", t("No, thanks"), to("done"), { icon: "cross", bare: true }),
    ]);
  }

  /** A bot's whole tray is the button that asks it. @param {number} seat */
  #teammate(seat) {
    const { client, director } = this;
    const { view } = director;
    const hand = view.hands[seat];
    const secret = !hand && [cardView(null), h("b", null, view.hand_sizes[seat])];
    const askable = client.status?.seats[seat].bot && client.seat !== null && view.setup.advice !== "none";
    const left = view.asked.includes(seat) ? null : view.questions;
    const label = view.silent ? t("Shh!") : left === null ? t("Ask") : t("Ask ({n})", { n: left });
    const ask = () => {
      if (view.silent) notify(t("No talking until Leo meets a parrot"));
      else if (left === 0)
        notify(tn("The team has {n} question left today", "The team has {n} questions left today", 0));
      else if (!director.busy) client.send({ type: "ask", bot: seat });
    };
    const props = { name: `ask-${seat}`, is: { turn: view.turn === seat }, onclick: askable && ask };
    return h(
      askable ? "button.mate" : ".mate",
      props,
      h(
        "span.who",
        null,
        icon(client.isAutomatic(seat) ? "bot" : "person"),
        h("bdi.name", null, client.name(seat)),
        secret,
      ),
      hand && h("span.held", null, inOrder(hand).map(cardView)),
      askable &&
        h("span.ask", { is: { on: this.#answer?.bot === seat } }, icon(view.silent ? "hush" : "thought"), label),
    );
  }

  /** @param {number} seat */
  #hand(seat) {
    const { view } = this.director;
    const turn = this.#myTurn && view.phase === "day";
    const cards = inOrder(view.hands[seat] ?? []).map((card) => {
      const name = `card-${card.colour}-${card.steps}`;
      const props = {
        key: name,
        name,
        disabled: !turn,
        is: { picked: isSame(card, this.#picked) },
        onclick: () => this.#pick(card),
      };
      return h(
        "button.pick",
        props,
        cardView(card),
        isSame(card, this.#answer?.card) && h("span.marker", null, icon("bot")),
      );
    });
    const name = this.client.name(seat);
    const words = turn ? t("{name}, pick a card.", { name }) : name;
    return h(".hand", { is: { turn, many: cards.length > 7 } }, h("bdi.name", null, words), h(".held", null, cards));
  }
}
