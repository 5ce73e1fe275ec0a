// The team's cards: a tray for each of the others, and this device's own hand.

import { h } from "../dom.js";
import { button, icon } from "../widgets.js";
import { t } from "../words.js";
import { cardView, inOrder, isSame } from "./parts.js";

/**
 * @import {Client} from "../client.js"
 * @import {BotAdvice, Card, LeoView} from "../types.js"
 */

/** At night it is nobody's turn. @param {LeoView} view @param {number} seat */
const hasTheTurn = (view, seat) => view.phase === "day" && view.turn === seat;

/** @param {Client} client @param {LeoView} view
 * @param {{mayAsk: number[], answer: BotAdvice | null}} advice the bots that would answer now, and the latest answer */
export function teamView(client, view, { mayAsk, answer }) {
  const others = [...view.hands.keys()].filter((seat) => seat !== client.seat);
  const trays = others.map((seat) => {
    const hand = view.hands[seat];
    const cards = hand ? inOrder(hand) : Array.from({ length: view.hand_sizes[seat] }, () => null);
    const isBot = Boolean(client.status?.seats[seat].bot);
    const advises = isBot && client.seat !== null && view.setup.advice !== "none";
    return h(
      ".mate",
      { "data-seat": seat, is: { turn: hasTheTurn(view, seat) } },
      client.face(seat),
      h(".who", null, h("bdi.name", null, client.name(seat)), h(".held", null, cards.map(cardView))),
      advises ? askButton(client, view, seat, mayAsk.includes(seat), answer) : client.isAutomatic(seat) && icon("bot"),
    );
  });
  return h(".team", { is: { crowded: trays.length > 2 } }, trays);
}

/** @param {Client} client @param {LeoView} view @param {number} bot @param {boolean} allowed
 * @param {BotAdvice | null} answer */
function askButton(client, view, bot, allowed, answer) {
  const left = view.asked.includes(bot) ? null : view.questions;
  const counted = [t("Ask"), left !== null && h("b.badge", null, left)];
  const ask = allowed && (() => client.send({ type: "ask", bot }));
  const how = { icon: view.silent ? "hush" : "thought", on: answer?.bot === bot, look: "stacked.ask" };
  return button(`ask-${bot}`, view.silent ? t("Shh!") : counted, ask, how);
}

/** @param {Client} client @param {LeoView} view @param {number} seat
 * @param {{pick: ((card: Card) => void) | null, picked: Card | null, advised?: Card | null}} choice */
export function handView(client, view, seat, { pick, picked, advised }) {
  const cards = inOrder(view.hands[seat] ?? []).map((card) => {
    const name = `card-${card.colour}-${card.steps}`;
    const props = {
      key: name,
      name,
      disabled: !pick,
      is: { picked: isSame(card, picked) },
      onclick: () => pick?.(card),
    };
    return h(
      "button.pick",
      props,
      cardView(card),
      isSame(card, advised) && h("span.marker.advised", null, icon("bot")),
    );
  });
  const is = { turn: hasTheTurn(view, seat), many: cards.length > 7 };
  return h(".hand", { "data-seat": seat, is }, !is.many && client.face(seat), h(".held", null, cards));
}
