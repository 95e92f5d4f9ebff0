/** A socket that stays open: it notices silence, comes back, and follows the page's sleep. */

import { noteContact } from "../browser/contact.js";
import { root } from "../browser/site.js";

/**
 * @typedef {object} Listeners
 * @property {(message: any) => void} heard
 * @property {(code?: number) => void} lost  another try follows
 * @property {(reason: string) => void} refused  none follows
 * @property {() => void} [hungUp]  a socket is gone, for whatever reason
 * @property {() => void} stopping  `stopsAt` has changed
 * @property {() => void} [woke]  the page is back from sleep, and needs a new socket
 */

/** Two heartbeats and a little. */
const SILENCE = 12_000;
const FINAL_CLOSES = [4401, 4403, 4404];
const TOO_MANY = 4429;
export const DATABASE_AWAY = 1013;
const OWN_CLOSES = 4000;

export class Channel {
  /** The owner sets it to 0 once all is well. */
  failures = 0;
  /** When the operator will stop the server, as last heard. @type {number | null} */
  stopsAt = null;
  #url;
  #listeners;
  #hiddenLimit;
  /** @type {WebSocket | null} */
  #socket = null;
  #closed = false;
  #heardAt = 0;
  #timer = 0;
  #hiddenTimer = 0;

  /**
   * @param {string} path  under the API
   * @param {Listeners} listeners
   * @param {number} [hiddenLimit]  if given, a hidden page keeps its socket only for so long
   */
  constructor(path, listeners, hiddenLimit) {
    this.#url = `${location.origin.replace("http", "ws")}${root}/api/v1${path}`;
    this.#listeners = listeners;
    this.#hiddenLimit = hiddenLimit;
    addEventListener("online", () => this.#wake());
    // A frozen page, or one kept for Back, would keep its socket, and its person would seem here.
    addEventListener("pagehide", () => this.hangUp());
    document.addEventListener("freeze", () => this.hangUp());
    addEventListener("pageshow", (event) => event.persisted && this.#wake());
    document.addEventListener("visibilitychange", () => {
      clearTimeout(this.#hiddenTimer);
      if (!document.hidden) this.#wake();
      else if (hiddenLimit) this.#hiddenTimer = setTimeout(() => this.hangUp(), hiddenLimit);
    });
    this.#wake();
  }

  /** Open a fresh socket now. */
  connect() {
    this.hangUp();
    this.#closed = false;
    this.#socket = new WebSocket(this.#url);
    let first = true;
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      noteContact(true);
      this.#expectNews();
      // A server that is still about to stop says so again.
      if (first) this.#noteStop(null);
      first = false;
      if (message.type === "stopping") this.#noteStop(message.at);
      else this.#listeners.heard(message);
    };
    this.#socket.onclose = ({ code, reason }) => {
      noteContact(code === DATABASE_AWAY || code >= OWN_CLOSES);
      if (!FINAL_CLOSES.includes(code)) return this.retry(code);
      this.close();
      this.#listeners.refused(reason);
    };
    this.#expectNews();
  }

  /** @param {unknown} message */
  send(message) {
    this.#socket?.send(JSON.stringify(message));
  }

  /** Give this socket up, and open another after a wait. @param {number} [code] */
  retry(code) {
    this.hangUp();
    this.#timer = setTimeout(() => this.connect(), this.backOff() + (code === TOO_MANY ? 5000 : 0));
    this.#listeners.lost(code);
  }

  /** Count a failure, and give a wait that is spread so that a crowd does not return at once. */
  backOff() {
    return Math.min(250 * 2 ** this.failures++, 5000) * (0.5 + Math.random());
  }

  /** Until the page wakes. */
  hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#listeners.hungUp?.();
  }

  /** Until `connect`. */
  close() {
    this.#closed = true;
    this.hangUp();
  }

  /** @param {number | null} at */
  #noteStop(at) {
    if (at === this.stopsAt) return;
    this.stopsAt = at;
    this.#listeners.stopping();
  }

  #expectNews() {
    clearTimeout(this.#timer);
    this.#heardAt = Date.now();
    this.#timer = setTimeout(() => {
      noteContact(false);
      this.retry();
    }, SILENCE);
  }

  /** Timers stand still while a phone sleeps, so on waking ask the wall clock. */
  #wake() {
    if (this.#closed || (this.#hiddenLimit && document.hidden)) return;
    if (this.#socket && Math.abs(Date.now() - this.#heardAt) < SILENCE / 2) return;
    this.#listeners.woke?.();
    this.connect();
  }
}
