// Sentences are written in English, and the host's catalogue has their Korean.

import { load, recall, remember } from "./assets.js";

const NAME_WIDTH = 14;

export let language = "en";
/** @type {Record<string, string>} */
let catalogue = {};

/** @param {string} code */
export async function setLanguage(code) {
  catalogue = code === "en" ? {} : await load(`words/${code}.json`);
  language = document.documentElement.lang = code;
}

export function preferredLanguage() {
  return (recall("language") ?? navigator.language).toLowerCase().split("-")[0] === "ko" ? "ko" : "en";
}

export function switchLanguage() {
  remember("language", language === "en" ? "ko" : "en");
  return setLanguage(preferredLanguage());
}

/** Translate a literal template. @param {string} template @param {Record<string, unknown>} [values] */
export function t(template, values = {}) {
  return fill(catalogue[template] ?? template, values);
}

/** Translate a literal template that depends on the count `{n}`.
 * @param {string} one @param {string} many @param {number} n @param {Record<string, unknown>} [values] */
export function tn(one, many, n, values = {}) {
  return fill(catalogue[one] ?? (n === 1 ? one : many), { n, ...values });
}

/** Whatever the host says, in the reader's language. A plain string is a user's own. @param {any} said @returns {string} */
export function tr(said) {
  if (Array.isArray(said)) return said.map(tr).join(", ");
  if (said === null || typeof said !== "object") return `${said ?? ""}`;
  if (!("template" in said)) return said[language] || said.en;
  return said.plural ? tn(said.template, said.plural, said.values.n, said.values) : t(said.template, said.values);
}

/** As Python's `format` does, for the specifications that sentences use.
 * @param {string} template @param {Record<string, unknown>} values */
function fill(template, values) {
  return template.replace(/\{\{|\}\}|\{(\w+)(?::([^}]*))?\}/g, (whole, name, specification = "") => {
    const value = values[name];
    if (!name) return whole[0];
    if (typeof value !== "number") return tr(value);
    const places = Number(/\.(\d)f/.exec(specification)?.[1] ?? Number.NaN);
    const digits = places >= 0 ? { minimumFractionDigits: places, maximumFractionDigits: places } : {};
    return value.toLocaleString("en", { useGrouping: specification.includes(","), ...digits });
  });
}

/** @param {number} seconds */
export function clockText(seconds) {
  const whole = Math.ceil(seconds - 1e-6);
  return `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
}

/** A name cut to about fourteen Latin letters, or half as many wide ones. @param {string} name */
export function shortened(name) {
  const letters = [...name];
  const width = (/** @type {string[]} */ some) => some.reduce((sum, letter) => sum + (letter < "\u1100" ? 1 : 2), 0);
  if (width(letters) <= NAME_WIDTH) return name;
  while (width(letters) > NAME_WIDTH - 2) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}
