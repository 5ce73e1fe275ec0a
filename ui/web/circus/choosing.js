// Choosing: the draft of tiles, and the demand card that is replaced between acts.
// A first touch marks a choice and tells about it, and a second makes it. A bot points at its choice first.

import { h } from "../dom.js";
import { button, notify } from "../widgets.js";
import { t, tr } from "../words.js";

/** @param {import("../types.js").Action} action @returns {string} */
const subject = (action) => action.tile ?? action.card;

export class Choosing {
  /** @type {string | null} */
  #marked = null;

  /** @param {import("./play.js").CircusPlay} play */
  constructor(play) {
    this.play = play;
  }

  /** @param {any} message */
  hear(message) {
    if (message.type === "state" && (!this.#isOnTheTable() || message.legal.length)) this.#marked = null;
  }

  #isOnTheTable() {
    const { component_tiles: components, act_tiles: tiles } = this.play.state.view;
    return [...components, ...tiles].includes(this.#marked ?? "");
  }

  /** @param {number} seconds */
  update(seconds) {
    const { box, client, state } = this.play;
    const seat = client.seat ?? 0;
    // With no poses there is nothing to show, but the seat's shapes are fetched in time for its act.
    return this.play.showRing(seat, box.pieces(state.view.players[seat], {}), seconds, { heightMm: 150, gloom: 0.7 });
  }

  view() {
    const { play } = this;
    const { phase, acting, players } = play.state.view;
    const [chooser] = acting;
    const [name, mine] = [play.client.name(chooser), play.client.choices.length > 0];
    let words = mine ? t("{name}, swap one demand card", { name }) : t("{name} is swapping a demand card…", { name });
    if (phase === "draft" && !mine) words = t("{name} is choosing a tile…", { name });
    else if (phase === "draft" && players[chooser].tiles.length % 2) {
      words = t("{name}, take a tile from the other row", { name });
    } else if (phase === "draft") words = t("{name}, take a tile from either row", { name });
    // One's own pieces come first.
    const seats = [...players.keys()].sort((a, b) => Number(b === play.client.seat) - Number(a === play.client.seat));
    return h(
      ".choosing.window",
      { is: { mine } },
      play.banner(words, chooser),
      h(
        ".scroll",
        null,
        h(".offers", { is: { draft: phase === "draft" } }, phase === "draft" ? this.#draft() : this.#swap()),
        h(
          ".troupes",
          null,
          seats.map((seat) => this.#troupe(seat)),
        ),
      ),
      this.#details(),
    );
  }

  #draft() {
    const { box } = this.play;
    const { act, demands, component_tiles: components, act_tiles: tiles } = this.play.state.view;
    const tile = (/** @type {string} */ id) => {
      const { deck, pieces } = box.contents.tiles[id];
      const isCard = deck === "act2" || deck === "act3";
      const props = { is: { component: deck === "component", crowded: pieces.length > 2 } };
      const pictures = pieces.map((kind) => box.picture(kind));
      return isCard ? this.#offer(id, box.cardView(id), true) : this.#offer(id, h("span.tile", props, pictures), false);
    };
    return [
      h("section.demands", null, h("h2", null, t("The crowd wants to see")), box.cardsView(demands)),
      h("section", null, h("h2", null, t("Component tiles")), h(".tiles", null, components.map(tile))),
      h(
        "section",
        null,
        h("h2", null, [t("Act tiles"), t("Guest stars"), t("Challenges")][act - 1]),
        h(".tiles", null, tiles.map(tile)),
      ),
    ];
  }

  #swap() {
    const { box, state } = this.play;
    return h(
      "section.swap",
      null,
      h("p", null, t("Whoever has the least applause goes first, and swaps a card for the next of its colour.")),
      h(
        ".tiles",
        null,
        state.view.demands.map((id) => this.#offer(id, box.cardView(id), true)),
      ),
    );
  }

  /** @param {string} id */
  #action(id) {
    const action = this.play.client.choices.find((choice) => subject(choice) === id);
    return action && (() => this.play.client.act(action));
  }

  /** @param {string} id @param {import("../dom.js").Child} looks @param {boolean} tall */
  #offer(id, looks, tall) {
    const { client, state } = this.play;
    const allowed = state.view.on_offer.includes(id);
    const onclick = () => {
      if (this.#marked === id) this.#action(id)?.();
      else if (!allowed && client.choices.length) notify(t("the second tile must be of the other kind"));
      this.#marked = id;
    };
    const marked = id === this.#marked || id === subject(client.status?.pointing ?? {});
    return h("button.pick", { key: id, name: `choice-${id}`, is: { marked, allowed, tall }, onclick }, looks);
  }

  #details() {
    const { box, state } = this.play;
    const id = this.#marked;
    if (id === null) return null;
    const tile = state.view.phase === "draft" ? box.contents.tiles[id] : null;
    const card = tile?.deck === "component" || tile?.deck === "act1" ? null : box.card(id);
    const words = card
      ? [h("b", null, `${tr(card.name)} · ${tr(card.worth)}`), tile && tr(card.rule)]
      : h("b", null, tile?.pieces.map((kind) => box.label(kind)).join(", "));
    const choose = this.#action(id);
    const confirm =
      choose && button("confirm", tile ? t("Take it") : t("Swap it"), choose, { icon: "tick", look: "green" });
    return h("footer.panel.details", null, h("p", null, words), confirm);
  }

  /** What a seat owns. @param {number} seat */
  #troupe(seat) {
    const { play } = this;
    const { players, acting } = play.state.view;
    const { score, pieces, challenge } = players[seat];
    return h(
      "section.panel.troupe",
      { is: { acting: acting.includes(seat) } },
      h("header", null, play.client.face(seat), h("bdi.name", null, play.client.name(seat)), h("b.badge", null, score)),
      h(
        ".owned",
        null,
        pieces.map(([, kind]) => play.box.picture(kind)),
      ),
      challenge && h("small", null, tr(play.box.card(challenge).name)),
    );
  }
}
