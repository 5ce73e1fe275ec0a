// Acts out the beats of each move in order. `view` is the game as far as it has been shown, so nothing runs ahead of Leo.

import { calm, redraw } from "../dom.js";
import { playEffect } from "../sound.js";
import { art, isSame } from "./parts.js";

/** @import {LeoState, LeoView, MoveBeat} from "../types.js" */

export class Director {
  /** @type {MoveBeat | null} the card that is being played */
  played = null;
  /** @type {MoveBeat | null} the latest, until the next card or nightfall */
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
      for (const beat of events.length ? notes.beats : []) {
        this.view = { ...this.view, ...this.#change(beat, view) };
        redraw();
        await this.#wait(beat);
      }
      this.view = view;
      this.mane = notes.mane;
      this.played = null;
      this.#queue.shift();
      redraw();
    }
  }

  /** It hurries while another action is waiting, and neither waits nor sounds once more are. @param {MoveBeat} beat */
  async #wait({ seconds, sound }) {
    const actions = this.#queue.length;
    if (actions > 2 || !actions || document.hidden) return;
    if (sound) playEffect(sound);
    if (!calm.matches) await new Promise((wake) => setTimeout(wake, (1000 * seconds) / actions));
  }

  /** What a beat does to the view. @param {MoveBeat} beat @param {LeoView} after @returns {Partial<LeoView>} */
  #change(beat, after) {
    const { hands, hand_sizes: sizes, path } = this.view;
    switch (beat.subject) {
      case "card":
        this.played = beat;
        this.meeting = null;
        return {
          hands: hands.map((hand) => hand?.filter((card) => !isSame(card, beat.card)) ?? null),
          hand_sizes: sizes.map((size, seat) => size - Number(seat === beat.seat)),
        };
      case "hop":
        return { place: beat.place };
      case "flip":
        return { path: path.map((tile, place) => (place === beat.place ? beat.tile : tile)) };
      case "meeting":
        this.meeting = beat;
        return {};
      case "hour":
        return { hours: beat.clock - art().opening };
      case "talking":
        return { silent: false };
      case "home":
        this.played = this.meeting = null;
        return { place: 0, phase: "night", turn: after.turn };
      case "mane":
        this.mane = beat.mane;
        return {};
      case "rewind":
      case "hide":
        return after;
      default:
        return {};
    }
  }
}
