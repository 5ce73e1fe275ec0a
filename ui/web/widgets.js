// Buttons, icons, dialogs and notices, as the window has them.

import { asset, common } from "./assets.js";
import { h, redraw } from "./dom.js";
import { t } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

const NOTICE_MS = 3500;
/** @type {Record<string, [string, boolean][]>} */
const OWN_ICONS = {
  menu: [["M4 6H20M4 12H20M4 18H20", false]],
  more: [["M5 12h.1M12 12h.1M19 12h.1M4.5 11.5h1v1h-1zM11.5 11.5h1v1h-1zM18.5 11.5h1v1h-1z", false]],
  music: [["M9 17V6L19 4V15M9 17a2.3 2.3 0 1 1 0-.1zM19 15a2.3 2.3 0 1 1 0-.1z", false]],
  finger: [["M9 13V4.5a1.5 1.5 0 0 1 3 0V10L18 11.5V17L16.500 21H10L5 15L6.500 13.500L9 15.500Z", true]],
  same: [["M5 9H19M5 15H19", false]],
  different: [["M5 9H19M5 15H19M16 4L8 20", false]],
};

/** @param {import("./assets.js").Icon} strokes */
const paths = (strokes) => strokes.map(([d, filled]) => h("path", { d, fill: filled ? "currentColor" : "none" }));

/** @param {string} name @param {import("./dom.js").Props} [props] */
export function icon(name, props) {
  const sets = [OWN_ICONS, common().icons, ...Object.values(common().games).map((game) => game.icons)];
  const strokes = sets.find((set) => name in set)?.[name] ?? [];
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true", ...props }, paths(strokes));
}

/** A player's face, on their colour. @param {number} number @param {string} colour */
export function face(number, colour, away = false) {
  const layers = common().faces[number].map(([color, strokes]) => h("g", { color }, paths(strokes)));
  const drawing = h("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, layers);
  return h("span.marker.player", { "data-face": number, is: { away }, style: { "--colour": colour } }, drawing);
}

/**
 * A wooden key. `name` identifies it in any language, and a `bare` one has its label for screen readers only. One that
 * is `quick` answers as it is touched, which a second finger can do too.
 * @param {string} name @param {Child} label @param {(() => unknown) | null | false} action
 * @param {{icon?: string, look?: string, on?: boolean, bare?: boolean, quick?: boolean}} [how]
 */
export function button(name, label, action, { icon: picture, look = "", on, bare, quick } = {}) {
  const press = action || (() => {});
  const props = {
    key: name,
    name,
    type: "button",
    disabled: !action,
    is: { on, bare },
    "aria-label": bare && label,
    "aria-pressed": on === undefined ? null : `${on}`,
    onpointerdown: quick && press,
    onclick: (/** @type {PointerEvent} */ event) => (quick && (event.detail || event.pointerType)) || press(),
  };
  return h(`button.key${look && `.${look}`}`, props, picture && icon(picture), !bare && h("span", null, label));
}

/** A picture of the host's, which is clear until it has come. @param {string} name @param {string} [alt] */
export function picture(name, alt = "") {
  const image = asset(name);
  return image ? h("img.picture", { src: image.src, alt, draggable: "false" }) : h("span.picture");
}

/** A key with a large picture over its label.
 * @param {string} name @param {string} file @param {Child} label @param {(() => unknown) | null | false} action
 * @param {boolean} [on] */
export function pictureButton(name, file, label, action, on) {
  const pressed = on === undefined ? null : `${on}`;
  const props = { key: name, name, type: "button", disabled: !action, is: { on }, "aria-pressed": pressed };
  return h("button.key.plain.pictured", { ...props, onclick: action }, picture(file), h("span", null, label));
}

export function confetti() {
  const scatter = (/** @type {number} */ n, /** @type {number} */ by) => (n * by) % 1;
  const scraps = Array.from({ length: 36 }, (_, n) =>
    h("i", {
      style: { left: `${100 * scatter(n, 0.618)}%`, "--hue": n * 47, "--wait": `${-4 * scatter(n, 0.377)}s` },
    }),
  );
  return h(".confetti", null, scraps);
}

/** @type {{title: () => string, body: () => Child, onClose?: () => void} | null} */
let dialog = null;
/** @type {{words: string, timer: number} | null} */
let notice = null;

/** Its contents are asked for at each drawing.
 * @param {() => string} title @param {() => Child} body @param {() => void} [onClose] */
export function openDialog(title, body, onClose) {
  dialog = { title, body, onClose };
  redraw();
}

export function closeDialog() {
  dialog?.onClose?.();
  dialog = null;
  redraw();
}

export const hasDialog = () => dialog !== null;

/** @param {string} words */
export function notify(words) {
  clearTimeout(notice?.timer);
  const timer = setTimeout(() => {
    notice = null;
    redraw();
  }, NOTICE_MS);
  notice = { words, timer };
  redraw();
}

export function dialogView() {
  if (!dialog) return null;
  const outside = (/** @type {Event} */ event) => event.target === event.currentTarget && closeDialog();
  const close = button("close", t("Close"), closeDialog, { icon: "cross", bare: true });
  return h(
    ".veil",
    { onclick: outside },
    h(
      "section.panel.dialog",
      { role: "dialog", "aria-modal": "true", "aria-label": dialog.title() },
      h("header", null, h("h2", null, dialog.title()), close),
      h(".body", null, dialog.body()),
    ),
  );
}

export function noticeView() {
  return h(".notices", { role: "status" }, notice && h("p.bubble", { key: notice.timer }, notice.words));
}
