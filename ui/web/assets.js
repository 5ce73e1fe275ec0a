// What the host makes for the page, and what the page remembers.

import { redraw } from "./dom.js";

const RETRY_MS = 1500;
/** @type {Map<string, Promise<any>>} */
const loading = new Map();
/** @type {Map<string, any>} */
const loaded = new Map();

/** It keeps trying while the host cannot be reached. @param {string} name @returns {Promise<any>} */
export function load(name) {
  const promise = loading.get(name) ?? fetched(name);
  loading.set(name, promise);
  return promise;
}

/** @param {string} name */
async function fetched(name) {
  for (;;) {
    try {
      const response = await fetch(`assets/${name}`);
      if (response.ok) {
        loaded.set(name, await (name.endsWith(".json") ? response.json() : picture(await response.blob())));
        redraw();
        return loaded.get(name);
      }
    } catch {
      // The Wi-Fi has gone, or the host has.
    }
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
  }
}

/** @param {Blob} blob */
async function picture(blob) {
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  await image.decode();
  return image;
}

/** A file if it has come. If not, the page is drawn again when it does. @param {string} name @returns {any} */
export function asset(name) {
  load(name);
  return loaded.get(name);
}

/**
 * @import {Described, Wording} from "./types.js"
 * @typedef {[string, boolean][]} Icon the path of each stroke, and whether it is filled
 * @typedef {{title: Wording, usualBot: string, bots: Record<string, Described>, icons: Record<string, Icon>}} LobbyEntry
 * @typedef {object} Common
 * @property {Record<string, Icon>} icons
 * @property {[string, Icon][][]} faces the colour and the strokes of each layer
 * @property {Wording[]} botNames
 * @property {Record<string, LobbyEntry & Record<string, any>>} games
 */

/** The page starts once this has come. @returns {Common} */
export const common = () => asset("common.json");

/** @type {Record<string, any>} */
const unstored = {};

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`tada ${key}`) ?? "null") ?? unstored[key];
  } catch {
    return unstored[key];
  }
}

/** A browser that stores nothing still remembers until it is refreshed. @param {string} key @param {unknown} value */
export function remember(key, value) {
  unstored[key] = value;
  try {
    localStorage.setItem(`tada ${key}`, JSON.stringify(value));
  } catch {
    // Private browsing, or no room.
  }
}
