// Acts out a game's events in order. `view` is the game as far as it has been shown, so nothing runs ahead of Leo.

import { calm, redraw } from "../dom.js";
import { play as sound } from "../sound.js";
import { art, isSame } from "./parts.js";

/** @import {Action, Card, LeoState, Tile} from "../types.js" */

const HOP_S = 0.36;
const HOUR_S = 0.36;

export class Director {
  /** @type {{seat: number, card: Card} | null} the card that is being played */
  played = null;
  /** @type {{card: Card, tile: Tile, hours: number, endedSilence: boolean} | null} the latest, until the next card */
  meeting = null;
  /** @type {LeoState[]} */
  #queue = [];

  /** @param {LeoState} state */
  constructor(state) {
    this.view = state.view;
    this.mane = state.notes.mane;
  }

  get busy() {
    return this.#queue.length > 0;
  }

  close() {
    this.#queue.length = 0;
  }

  /** @param {LeoState} state */
  async show(state) {
    if (this.#queue.push(state) > 1) return;
    while (this.#queue.length) {
      const [{ events, view, notes }] = this.#queue;
      if (!events.length) this.meeting = null; // what led to it was missed
      for (const event of events) await this.#act(event, events);
      [this.view, this.mane, this.played] = [view, notes.mane, null];
      this.#queue.shift();
      redraw();
    }
  }

  /** It does not wait, or sound, once the game has gone on by more than one action.
   * @param {number} seconds @param {Partial<LeoState["view"]>} change @param {Parameters<typeof sound>} [heard] */
  async #beat(seconds, change, heard) {
    this.view = { ...this.view, ...change };
    redraw();
    if (this.#queue.length > 2 || !this.#queue.length || document.hidden) return;
    if (heard) sound(...heard);
    if (!calm.matches) await new Promise((wake) => setTimeout(wake, (1000 * seconds) / this.#queue.length));
  }

  /** @param {Action} event @param {Action[]} all */
  async #act(event, all) {
    if (event.type === "played") await this.#walk(event);
    else if (event.type === "flipped")
      await this.#meet(
        event,
        all.some(({ type }) => type === "silence_ended"),
      );
    else if (event.type === "won") await this.#beat(0.8, {}, ["triumph"]);
    else if (event.type === "lost") await this.#beat(1.6, {}, ["never_mind", 0.45]);
    else if (event.type === "day_broke") await this.#beat(0, {}, ["birdsong", 0.35]);
    else if (event.type === "night_fell") {
      await this.#beat(1.6, {}, ["alarm", 0.35]);
      this.meeting = null;
      await this.#beat(0.6, { place: 0 }, ["lullaby", 0.4]);
    }
  }

  /** @param {Action} event */
  async #walk({ seat, card, start, end }) {
    [this.played, this.meeting] = [{ seat, card }, null];
    const hands = this.view.hands.map((hand) => hand?.filter((each) => !isSame(each, card)) ?? null);
    const sizes = this.view.hand_sizes.map((size, n) => size - Number(n === seat));
    await this.#beat(0.5, { hands, hand_sizes: sizes }, ["swish", 0.3, 1.4]);
    for (let place = start + 1; place <= end; place++) {
      await this.#beat(HOP_S, { place }, ["hop", 0.5, 2 ** ((place - start - 1) / 6)]);
    }
  }

  /** @param {Action} event @param {boolean} endedSilence */
  async #meet({ place, tile, hours, clock_from: from, clock_to: to }, endedSilence) {
    this.meeting = this.played && { card: this.played.card, tile, hours, endedSilence };
    await this.#beat(0.8, { path: this.view.path.map((each, n) => (n === place ? tile : each)) }, [tile.kind, 0.45]);
    if (!hours) await this.#beat(0.3, {}, ["chime", 0.5]);
    for (let hour = from + 1; hour <= to; hour++) {
      await this.#beat(HOUR_S, { hours: hour - art().opening }, ["tick", 0.6, 1 - 0.2 * (hour % 2)]);
    }
  }
}
