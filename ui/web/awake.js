// Keeps a phone's screen on, so that it does not lock while its owner waits for a turn.
//
// Over plain HTTP there is no `navigator.wakeLock`, but browsers also stay awake for a video that is playing. Ours is a
// stream from a blank canvas, which needs no file and no codec. Chromium (`VideoWakeLock`) wants it on screen, and
// Firefox (`ShouldCreateVideoWakeLock`) takes any stream. WebKit (`shouldDisableSleep`) passes over a video that loops
// or is muted, so there it has a silent sound track, and must be made at a touch.

import { silence } from "./sound.js";

const FRAME_MS = 1000;
const TOUCHES = ["click", "touchend"]; // an iPhone makes no click of a touch beside the buttons, nor of a drag
const NEEDS_SOUND = navigator.vendor.startsWith("Apple");

/** @type {HTMLVideoElement | null} */
let video = null;
let isLocked = false;

function blankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const pen = canvas.getContext("2d");
  const stream = canvas.captureStream();
  const drawFrame = () => pen?.fillRect(0, 0, 16, 16);
  drawFrame();
  setInterval(drawFrame, FRAME_MS);
  const track = NEEDS_SOUND ? silence() : null;
  if (track) stream.addTrack(track);
  const made = Object.assign(document.createElement("video"), {
    id: "awake",
    muted: !track,
    playsInline: true,
    srcObject: stream,
  });
  made.setAttribute("aria-hidden", "true");
  document.body.prepend(made);
  return made;
}

/** @param {boolean} isATouch */
async function hold(isATouch) {
  if (document.hidden || isLocked) return;
  if (navigator.wakeLock) {
    const lock = await navigator.wakeLock.request("screen");
    isLocked = true;
    lock.onrelease = () => {
      isLocked = false;
    };
  } else if (video || isATouch || !NEEDS_SOUND) {
    video ??= blankVideo();
    await video.play();
  }
}

/** A browser may refuse, and lets go whenever the page is hidden, so this asks again at each touch and each return. */
export function stayAwake() {
  const ask = (/** @type {Event | null} */ event) =>
    hold(TOUCHES.includes(event?.type ?? "")).catch((error) => console.warn("The screen cannot be kept on.", error));
  for (const type of TOUCHES) addEventListener(type, ask);
  document.addEventListener("visibilitychange", ask);
  ask(null);
}
