// The window's sounds. Each is fetched when it is first wanted, and none while the page is silent.

import { asset, load, recall, remember } from "./assets.js";

const AHEAD_S = 1.2; // a tune is handed to the speaker this far ahead
const IN_STEP_S = 0.3;

/** @typedef {{rate: number, samples: string[], times: number[][], buffers?: AudioBuffer[]}} Recording */

/** @type {AudioContext | null} */
let context = null;
/** @type {{out: GainNode, startS: number, laidS: number} | null} */
let tune = null;
let folder = "";

/** Each game has its own sounds. @param {string} game */
export function useSoundsOf(game) {
  folder = `${game}/sound`;
}

// A browser lets a page sound only once it has been touched, and again after each time that the phone is locked.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    // An iPhone's silent switch mutes any other kind of session. This kind stops other apps' music, so it is only for
    // as long as our own sound is on.
    const session = Reflect.get(navigator, "audioSession");
    if (session) session.type = isOn("sound") ? "playback" : "ambient";
    if (isOn("sound") && window.AudioContext) context ??= new AudioContext();
    if (context && context.state !== "running") context.resume().catch(() => {}); // the next touch tries again
  });
}

/** A sound track on which nothing is played. */
export function silence() {
  if (!window.AudioContext) return null;
  context ??= new AudioContext();
  return context.createMediaStreamDestination().stream.getAudioTracks()[0];
}

/** @param {"sound" | "music"} what @param {boolean} [usually] @returns {boolean} */
export function isOn(what, usually = true) {
  return recall(what) ?? usually;
}

/** @param {"sound" | "music"} what @param {boolean} on */
export function turn(what, on) {
  remember(what, on);
  music(null);
}

/** @param {string[]} names */
export function prepare(names) {
  if (isOn("sound")) for (const name of names) load(`${folder}/${name}.json`);
}

/** @param {AudioContext} audio @param {Recording} recording */
function buffers(audio, recording) {
  // Some browsers refuse a buffer below 22,050 samples a second, so a slower one has samples put between its own.
  const times = Math.ceil(22050 / recording.rate);
  recording.buffers ??= recording.samples.map((coded) => {
    const levels = Array.from(atob(coded), (letter) => ((letter.charCodeAt(0) << 24) >> 24) / 127);
    const samples = levels.map((level) => (Math.sign(level) * (256 ** Math.abs(level) - 1)) / 255);
    const buffer = audio.createBuffer(1, samples.length * times, recording.rate * times);
    const channel = buffer.getChannelData(0);
    for (let n = 0; n < channel.length; n++) {
      channel[n] = (samples[Math.floor(n / times)] + (samples[Math.ceil(n / times)] ?? 0)) / 2;
    }
    return buffer;
  });
  return recording.buffers;
}

/** @param {AudioContext} audio @param {number} gain */
function speaker(audio, gain) {
  const out = new GainNode(audio, { gain });
  out.connect(audio.destination);
  return out;
}

/** @param {string} name */
export function play(name, volume = 0.6, pitch = 1) {
  const recording = isOn("sound") && context?.state === "running" && asset(`${folder}/${name}.json`);
  if (!context || !recording) return;
  const source = new AudioBufferSourceNode(context, { buffer: buffers(context, recording)[0], playbackRate: pitch });
  source.connect(speaker(context, volume));
  source.start();
}

/** A sound that the room has chosen. @param {import("./types.js").SoundEffect} effect */
export const playEffect = ({ name, volume, pitch }) => play(name, volume, pitch);

/** Call often with the game's time, which the galop then follows, looping. Null stops it.
 * @param {number | null} atS @param {number} [lengthS] */
export function music(atS, lengthS = 1) {
  /** @type {Recording | undefined} */
  const recording = atS !== null && isOn("sound") && context?.state === "running" && asset(`${folder}/galop.json`);
  const nowS = (atS ?? 0) % lengthS;
  if (tune && !(recording && context && Math.abs(context.currentTime - tune.startS - nowS) < IN_STEP_S)) {
    tune.out.disconnect();
    tune = null;
  }
  if (!recording || !context) return;
  tune ??= { out: speaker(context, 0.5), startS: context.currentTime - nowS, laidS: nowS };
  if (tune.laidS > nowS + AHEAD_S / 2) return;
  for (const [index, buffer] of buffers(context, recording).entries()) {
    for (const timeS of recording.times[index]) {
      if (timeS < tune.laidS || timeS >= nowS + AHEAD_S) continue;
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(tune.out);
      source.start(Math.max(0, tune.startS + timeS));
    }
  }
  tune.laidS = nowS + AHEAD_S;
}
