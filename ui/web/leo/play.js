// A game of Leo, played or watched. This device's own cards are always in sight.

import { load, recall, remember } from "../assets.js";
import { h } from "../dom.js";
import { prepare, play as sound } from "../sound.js";
import { isNewTo } from "../table/lessons.js";
import { menuButton } from "../table/menu.js";
import { button, icon, notify } from "../widgets.js";
import { t } from "../words.js";
import { Director } from "./director.js";
import { openHelp } from "./lessons.js";
import { Chart } from "./map.js";
import { answerNote, ending, meetingNote, note } from "./notes.js";
import { art, cardView, figures, isSame, portrait, tileName } from "./parts.js";
import { dayAndHours } from "./scenery.js";
import { handView, teamView } from "./seats.js";

/**
 * @import {Client} from "../client.js"
 * @import {Child} from "../dom.js"
 * @import {BotAdvice, Card, LeoState} from "../types.js"
 */

const LOOKED = "looked at Leo's tiles";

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
  #isLooking = false; // at the tiles that had been seen, in a game that has been resumed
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
    if (client.seat !== null && !this.state.over && isNewTo("leo")) openHelp(this.state.notes.lessons);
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
    const fit = JSON.stringify(room);
    if (!room?.height || fit === this.#fitted) return false;
    this.#fitted = fit;
    this.#chart = new Chart(this.state.view.setup.trail, this.state.notes.places, room, this.#chart);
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
    const showing = {
      view,
      mane,
      recalled: this.#answer?.tiles ?? (this.#isLooking ? state.notes.look : []),
      landing: this.#landing,
      touch: (/** @type {number} */ place) => this.#touch(place),
    };
    const dusk = view.phase === "night" ? 0.6 : (0.3 * Math.max(0, view.hours / art().dayHours - 0.6)) / 0.4;
    const isFree = !director.busy && client.seat !== null && !client.isAutomatic(client.seat);
    const choice = {
      pick: this.#myTurn && view.phase === "day" ? (/** @type {Card} */ card) => this.#pick(card) : null,
      picked: this.#picked,
      advised: this.#answer?.card,
    };
    return h(
      ".leo",
      {
        "data-phase": view.phase,
        is: { busy: director.busy },
        style: { "--zenith": mood.zenith, "--horizon": mood.horizon, "--dusk": dusk },
      },
      this.#figures,
      h(".jungle", null, this.#chart?.view(showing)),
      h("header.bar", null, menuButton(client, { help: () => openHelp(state.notes.lessons) }), dayAndHours(view, mane)),
      h(".notes", { role: "status" }, this.#note()),
      h(".board"),
      // The sign keeps its room while it is not shown, so that the path never moves.
      view.setup.silent_morning &&
        h("p.bubble.hush", { is: { ended: !view.silent } }, icon("hush"), t("No talking until Leo meets a parrot")),
      teamView(client, view, { mayAsk: isFree ? state.notes.may_ask : [], answer: this.#answer }),
      client.seat !== null && !client.isAutomatic(client.seat) && handView(client, view, client.seat, choice),
      state.over && !director.busy && ending(client, state),
    );
  }

  #note() {
    const { client, director, state } = this;
    const { view, meeting, played } = director;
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
    if (this.#hasALook && !director.busy) return this.#lookNote();
    if (meeting)
      return meetingNote(meeting, !director.busy && !state.over && this.#whoseTurn(this.#myTurn && icon("finger")));
    if (played) return note("played", cardView(played.card), this.#says(played.seat, client.name(played.seat)));
    if (state.over) return null;
    if (view.phase === "night") return this.#nightNote();
    return note("turn", this.#myTurn && this.#pointer(), this.#whoseTurn());
  }

  /** For those who cannot read: a finger on a card. */
  #pointer() {
    return h("span.touch-a-card", null, cardView(null), icon("finger"));
  }

  /** @param {number} seat @param {string} words @param {Child} [sign] */
  #says(seat, words, sign) {
    return h("b.whose", null, this.client.face(seat), sign, h("bdi", null, words));
  }

  /** @param {Child} [sign] */
  #whoseTurn(sign) {
    const seat = this.director.view.turn ?? 0;
    const name = this.client.name(seat);
    const words = this.#myTurn ? t("{name}, pick a card.", { name }) : t("{name} is thinking…", { name });
    return this.#says(seat, words, sign);
  }

  /** Whoever may wake Leo need not be the one who starts the new day. */
  #nightNote() {
    const { client, state } = this;
    const study = t("Study the animals and colours: they stay put!");
    if (this.director.busy) return note("night", portrait(`leo${this.director.mane}`), study);
    if (this.#myTurn) {
      const wake = () => client.act({ do: "wake" });
      return note(
        "night",
        icon("eye"),
        study,
        button("wake", t("Wake Leo"), wake, { icon: "sun", look: "green.stacked" }),
      );
    }
    const [waker] = state.acting;
    return note("night", icon("eye"), [
      study,
      this.#says(waker, t("{name} will wake Leo.", { name: client.name(waker) })),
    ]);
  }

  /** The one look is spent as soon as it begins, so that a refresh does not offer it again. */
  get #hasALook() {
    const { look, look_id: id } = this.state.notes;
    return look.length > 0 && (this.#isLooking || recall(LOOKED) !== id);
  }

  #lookNote() {
    const answer = (/** @type {boolean} */ isLooking) => () => {
      remember(LOOKED, this.state.notes.look_id);
      this.#isLooking = isLooking;
    };
    if (this.#isLooking) {
      const words = t("Here is every tile that has been seen so far. This is your only look, so take your time!");
      return note(
        "looking",
        null,
        words,
        button("looked", t("Done"), answer(false), { icon: "tick", look: "green.stacked" }),
      );
    }
    return note("look", null, t("Welcome back! Would you like a look at the tiles that you had seen?"), [
      button("look", t("Look"), answer(true), { icon: "eye", look: "green.stacked" }),
      button("no-look", t("No, thanks"), answer(false), { icon: "cross", bare: true }),
    ]);
  }
}
