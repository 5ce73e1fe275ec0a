// The box that is being played with: its pieces and its cards.

import { asset } from "../assets.js";
import { h } from "../dom.js";
import { icon, openDialog, picture } from "../widgets.js";
import { tr } from "../words.js";

/**
 * @import {LessonPage, Player, Pose, ShowTuning, Wording} from "../types.js"
 * @typedef {{points: number, worth: Wording}} Value
 * @typedef {Value & {number: number, name: Wording, rule: Wording, each: boolean, doubled: Value | null,
 *   sounds: string[], colour: string, ink: string, symbol: string}} Card
 * @typedef {{kinds: Record<string, {number: number, label: Wording}>, cards: Record<string, Card>,
 *   tiles: Record<string, {deck: string, pieces: string[]}>, acts: Record<string, Wording>,
 *   prompts: Record<string, Wording>, waits: Record<string, Wording>, sounds: Record<string, Wording>, musicS: number,
 *   ringMm: number[], borderMm: number, marksMm: number[], rings: Record<string, string>,
 *   toolTable: import("./tools.js").ToolTable,
 *   buildingRules: Record<string, {sentence: Wording, can_wait: boolean}>, firstStack: {piece: string}[],
 *   lessons: LessonPage[], tuning: ShowTuning}} Contents
 */

export class Box {
  /** A guest star's card shows double points in the last act. */
  act = 1;

  /** @param {string} folder @param {Contents} contents */
  constructor(folder, contents) {
    this.folder = folder;
    this.contents = contents;
  }

  /** @param {string} kind */
  label(kind) {
    return tr(this.contents.kinds[kind].label);
  }

  /** @param {string} kind */
  picture(kind) {
    return picture(`${this.folder}/piece/${this.contents.kinds[kind].number}.webp`, this.label(kind));
  }

  /** Those of a player's pieces that have a pose, and whose shapes have come.
   * @param {Player} player @param {Record<string, Pose>} poses @returns {import("../ring/scene.js").Piece[]} */
  pieces(player, poses) {
    return player.pieces.flatMap(([name, kind]) => {
      const { number } = this.contents.kinds[kind];
      const [shape, paint] = [`shape/${number}.json`, `paint/${number}.webp`].map((f) => asset(`${this.folder}/${f}`));
      return shape && paint && poses[name] ? [{ name, shape, paint, pose: poses[name] }] : [];
    });
  }

  /** @param {string} id */
  card(id) {
    const card = this.contents.cards[id];
    return this.act === 3 && card.doubled ? { ...card, ...card.doubled } : card;
  }

  /** A card that lights up when it is `met`, once or more. @param {string} id */
  cardView(id, { met = 0, lost = false } = {}) {
    const { number, name, points, each, doubled, colour, ink, symbol } = this.card(id);
    return h(
      "span.card",
      { is: { met, lost }, style: { "--colour": colour, "--on-colour": ink } },
      icon(symbol),
      h("b.points", null, points, each && "+"),
      picture(`${this.folder}/card/${number}.webp`),
      h("span.title", null, h("span", null, tr(name))),
      this.act === 3 && doubled && h("b.doubled", null, "×2"),
      met > 0 && h("b.tick", null, met > 1 ? `×${met}` : icon("tick")),
      lost && h("b.crossed", null, icon("cross")),
    );
  }

  /** A card beside its rule. @param {string} id */
  ruleView(id) {
    const { worth, rule } = this.card(id);
    return h(".rule", null, this.cardView(id), h("p", null, h("b", null, tr(worth)), tr(rule)));
  }

  /** A row of cards, each of which explains itself when it is touched.
   * @param {string[]} ids @param {import("../types.js").ScoreSheet | null} [sheet] @param {string | null} [lost] */
  cardsView(ids, sheet, lost) {
    const cards = ids.map((id) => {
      const met = sheet?.awards.filter((award) => award.card === id).length;
      const onclick = () =>
        openDialog(
          () => tr(this.card(id).name),
          () => this.ruleView(id),
        );
      return h("button.pick", { key: id, name: `card-${id}`, onclick }, this.cardView(id, { met, lost: id === lost }));
    });
    return h(".cards", { is: { many: ids.length > 4 } }, cards);
  }
}
