// This device's side of the room: the socket, which finds its seat again after any drop, and all that it has been told.

import { recall, remember } from "./assets.js";
import { redraw } from "./dom.js";
import { face } from "./widgets.js";
import { shortened } from "./words.js";

const PING_MS = 3000;
const GIVE_UP_MS = 9000;
const PROMPT_MS = 2500; // for an answer, when the phone has just woken
const RETRY_MS = [200, 500, 1000, 2000];
const VOID = ["left", "unseated", "wrong_token", "wrong_code"]; // errors after which a ticket is of no more use
const GONE = [...VOID, "replaced"];
const SEAT = `seat ${location.pathname}`;
const FACE = "face"; // kept apart from the ticket, since it outlasts every game

/**
 * What a device joins with. Until it has a `token`, the `attempt` tells the host that a join which comes again is the
 * same one, so that a welcome which was lost on the way takes no second seat.
 * @typedef {{token?: string | null, code?: string, name?: string, attempt?: string}} Ticket
 */

export class Client {
  /** @type {Ticket | null} what it joins with; null at the door */
  ticket = null;
  connected = false;
  /** @type {{code: string, text: import("./types.js").Wording} | null} why it is at the door */
  refusal = null;
  /** @type {number | null} */
  seat = null;
  /** @type {import("./types.js").RoomStatus | null} */
  status = null;
  /** @type {import("./types.js").State | null} */
  state = null;
  /** @type {Map<number, import("./types.js").ActState>} */
  acts = new Map();
  /** How many hand commands have been sent, and how many of them heard. */
  sent = 0;
  heard = 0;
  /** Since it was last connected. */
  failedTries = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  #silence = 0;
  #retry = 0;

  /** @param {(message: any) => void} hear is given each message, once it has been taken in */
  constructor(hear) {
    this.hear = hear;
    setInterval(() => this.send({ type: "ping" }), PING_MS);
    document.addEventListener("visibilitychange", () => {
      this.send({ type: "presence", hidden: document.hidden }); // a frozen page still answers the socket's pings
      if (!document.hidden) this.#check();
    });
    addEventListener("online", () => this.#check());
    addEventListener("offline", () => this.#check());
    addEventListener("pageshow", (event) => event.persisted && this.#check());
    addEventListener("pagehide", () => this.#hangUp());
  }

  /** @returns {Ticket} */
  get kept() {
    return recall(SEAT) ?? {};
  }

  /** From the door. The ticket is stored at once, since the page may be refreshed before it is answered.
   * @param {string} name @param {string} code */
  joinAnew(name, code) {
    const attempt = this.ticket?.attempt ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    remember(SEAT, { name, code, attempt });
    this.join(this.kept);
  }

  /** @param {Ticket} ticket */
  join(ticket) {
    this.ticket = ticket;
    this.refusal = null;
    this.#connect();
  }

  #backToTheDoor() {
    this.#hangUp();
    this.ticket = this.status = this.state = null;
    this.failedTries = 0;
  }

  /** @param {import("./types.js").Request} request */
  send(request) {
    if (request.type === "profile" && typeof request.face === "number") remember(FACE, request.face);
    if (this.connected) this.#socket?.send(JSON.stringify(request));
  }

  /** @param {import("./types.js").Action} action */
  act(action) {
    this.send({ type: "act", n: this.state?.n ?? 0, action });
  }

  /** @param {string} what @param {object} [fields] */
  hand(what, fields) {
    this.send({ type: "hand", command: { do: what, ...fields }, seq: ++this.sent });
  }

  /** Short enough for a sentence or a tray. The lobby, the menu and the standings have names in full.
   * @param {number} seat */
  name(seat) {
    return shortened(this.fullName(seat));
  }

  /** @param {number} seat */
  fullName(seat) {
    return this.status?.seats[seat]?.name ?? "";
  }

  /** A player's face, on their colour. It is grey while they are away. @param {number} seat */
  face(seat) {
    const info = this.status?.seats[seat];
    return info && face(info.face, info.colour, this.isAway(seat));
  }

  /** @param {number} seat */
  isAway(seat) {
    return this.status?.seats[seat]?.state === "away";
  }

  /** Whether a bot is playing a seat. @param {number} seat */
  isAutomatic(seat) {
    const place = this.status?.seats[seat];
    return Boolean(place?.bot || place?.stand_in);
  }

  /** What this device's person may choose just now. */
  get choices() {
    return this.seat === null || this.isAutomatic(this.seat) ? [] : (this.state?.legal ?? []);
  }

  #connect() {
    this.#hangUp();
    const url = new URL("ws", location.href);
    url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    const socket = new WebSocket(url);
    socket.onopen = () => {
      const { token, code, name, attempt } = this.ticket ?? {};
      const proof = token ? { token } : { code, name, attempt, face: recall(FACE) };
      socket.send(
        JSON.stringify({ type: "join", protocol: 1, wants: ["table", "acts"], hidden: document.hidden, ...proof }),
      );
    };
    socket.onclose = () => this.#dropped();
    socket.onmessage = (event) => {
      this.#expect(GIVE_UP_MS);
      this.#take(JSON.parse(event.data));
    };
    this.#socket = socket;
    this.#expect(GIVE_UP_MS);
  }

  /** @param {number} withinMs */
  #expect(withinMs) {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => this.#dropped(), withinMs);
  }

  /** A phone that has been locked may hold a socket that only looks open. */
  #check() {
    if (this.connected) {
      this.send({ type: "ping" });
      this.#expect(PROMPT_MS);
    } else if (this.ticket) this.#connect();
  }

  #hangUp() {
    clearTimeout(this.#silence);
    clearTimeout(this.#retry);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.connected = false;
    redraw();
  }

  #dropped() {
    this.#hangUp();
    this.#retry = setTimeout(() => this.#connect(), RETRY_MS[Math.min(this.failedTries++, RETRY_MS.length - 1)]);
  }

  /** @param {import("./types.js").Report} message */
  #take(message) {
    if (message.type === "pong") return;
    if (message.type === "error" && (!this.connected || GONE.includes(message.code))) {
      this.#refused(message);
      return;
    }
    if (message.type === "welcome") {
      this.connected = true;
      this.failedTries = 0;
      this.seat = message.seat;
      this.heard = this.sent;
      this.acts.clear();
      this.ticket = { code: this.ticket?.code, name: this.kept.name, token: message.token };
      remember(SEAT, this.ticket);
    } else if (message.type === "table") {
      if (!message.started || message.serial !== this.status?.serial) this.state = null;
      this.status = message;
      if (message.name && message.name !== this.kept.name) remember(SEAT, { ...this.kept, name: message.name });
      this.#keepFace(message);
    } else if (message.type === "state") this.state = message;
    else if (message.type === "acts") this.#see(message);
    this.hear(message);
    redraw();
  }

  /** Until it chooses a face, a phone keeps the first that it was given. One that is lent to it for a game, because
   * its own was taken, is not kept. @param {import("./types.js").RoomStatus} status */
  #keepFace({ seats, mine }) {
    const worn = seats[mine[0] ?? -1]?.face;
    if (worn !== undefined && recall(FACE) === undefined) remember(FACE, worn);
  }

  /** A seat that another tab has taken is still this browser's. @param {any} error */
  #refused(error) {
    const isVoid = VOID.includes(error.code) || !this.ticket?.token;
    if (isVoid && this.kept.token === this.ticket?.token) remember(SEAT, { name: this.kept.name });
    this.#backToTheDoor();
    this.refusal = error;
  }

  /** @param {{acts: Record<string, any>, heard: number}} report */
  #see({ acts, heard }) {
    this.heard = Math.max(this.heard, heard);
    for (const [key, news] of Object.entries(acts)) {
      const seat = Number(key);
      const before = this.acts.get(seat);
      const poses = Object.entries({ ...before?.poses, ...news?.poses }).filter(([, pose]) => pose);
      if (news) this.acts.set(seat, { ...before, ...news, poses: Object.fromEntries(poses) });
      else this.acts.delete(seat);
    }
  }
}
