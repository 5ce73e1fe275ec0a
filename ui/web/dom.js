// Screens describe what should be there, and `patch` changes only what differs, so that a finger never loses its
// button. Strings only ever become text nodes: no name can become markup.

/**
 * @typedef {Record<string, any>} Props
 * @typedef {{tag: string, classes: string, props: Props, children: (Shape | string)[]}} Shape
 * @typedef {Shape | string | number | null | undefined | false | Children} Child
 * @typedef {Child[]} Children
 */

/**
 * A whole screen. `update` returns true for as long as it is moving by itself.
 * @typedef {object} Screen
 * @property {() => Child} view
 * @property {(seconds: number) => boolean} [update]
 * @property {(message: import("./types.js").Report) => void} [hear]
 * @property {(event: KeyboardEvent) => void} [key]
 * @property {() => void} [close]
 */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, Shape>} */
const shown = new WeakMap();

/**
 * `what` is a tag and its classes, as in "button.big.green". In `props`, `is` switches further classes, `style` sets
 * properties, `on…` listens, and a new `key` makes a new element.
 * @param {string} what @param {Props | null} [props] @param {Children} children @returns {Shape}
 */
export function h(what, props, ...children) {
  const [tag, ...classes] = what.split(".");
  for (const [name, on] of Object.entries(props?.is ?? {})) if (on) classes.push(name);
  return { tag: tag || "div", classes: classes.join(" "), props: props ?? {}, children: flat(children) };
}

/** What is absent keeps its place as an empty text, so that its neighbours keep theirs.
 * @param {Children} children @returns {(Shape | string)[]} */
function flat(children) {
  return children.flatMap((c) => (Array.isArray(c) ? flat(c) : typeof c === "number" ? `${c}` : c || ""));
}

/** @param {Element} parent @param {Children} children */
export function patch(parent, children) {
  const wanted = flat(children);
  const inSvg = parent.namespaceURI === SVG;
  wanted.forEach((shape, index) => {
    const old = parent.childNodes[index];
    const node = fits(old, shape) ? old : make(shape, inSvg);
    if (typeof shape !== "string") update(/** @type {HTMLElement} */ (node), shape);
    else if (node.nodeValue !== shape) node.nodeValue = shape;
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {Node | undefined} node @param {Shape | string} shape */
function fits(node, shape) {
  if (!node || typeof shape === "string") return node?.nodeType === Node.TEXT_NODE;
  const before = shown.get(node);
  return before?.tag === shape.tag && before.props.key === shape.props.key;
}

/** @param {Shape | string} shape @param {boolean} inSvg */
function make(shape, inSvg) {
  if (typeof shape === "string") return document.createTextNode(shape);
  return inSvg || shape.tag === "svg" ? document.createElementNS(SVG, shape.tag) : document.createElement(shape.tag);
}

/** @param {HTMLElement} element @param {Shape} shape */
function update(element, shape) {
  const before = shown.get(element);
  if (before === shape) return;
  shown.set(element, shape);
  if ((before?.classes ?? "") !== shape.classes) element.setAttribute("class", shape.classes);
  const old = before?.props ?? {};
  for (const name of new Set([...Object.keys(old), ...Object.keys(shape.props)])) {
    const value = shape.props[name];
    if (name === "key" || name === "is" || value === old[name]) continue;
    if (name === "style") {
      for (const key of Object.keys({ ...old.style, ...value })) {
        if (value?.[key] !== old.style?.[key]) element.style.setProperty(key, value?.[key] ?? null);
      }
    } else if (name.startsWith("on")) Reflect.set(element, name, value && listener(value));
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  patch(element, shape.children);
}

/** @param {(event: Event) => void} handle */
function listener(handle) {
  return (/** @type {Event} */ event) => {
    handle(event);
    redraw();
  };
}

/** @type {(seconds: number) => boolean} */
let onFrame = () => false;
let requested = false;
let lastMs = 0;

/** Frames are drawn only while something changes, which spares a phone's battery.
 * @param {(seconds: number) => boolean} frame returns whether it wants another */
export function drawWith(frame) {
  onFrame = frame;
  redraw();
}

export function redraw() {
  if (requested) return;
  requested = true;
  requestAnimationFrame((nowMs) => {
    requested = false;
    const moving = onFrame(lastMs ? Math.min(0.25, (nowMs - lastMs) / 1000) : 0);
    lastMs = moving ? nowMs : 0;
    if (moving) redraw();
  });
}

export const calm = matchMedia("(prefers-reduced-motion: reduce)");
