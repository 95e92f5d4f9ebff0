/** A table's socket: keeps the view current, and gets each command through exactly once. */

import { Refusal } from "../api/http.js";
import { applyPatch } from "../api/patch.js";
import { reloadPage } from "../browser/history.js";
import { build, root } from "../browser/site.js";
import { isMove } from "./outbox.js";
import { storedOutbox } from "./stored-outbox.js";
import { Unsent } from "./unsent.js";

/** @typedef {import("../api/types.js").View} View */
/** @typedef {import("../api/types.js").ChatMessage} ChatMessage */
/** @typedef {"connecting" | "online" | "reconnecting" | "waiting" | "closed"} Status */
/**
 * @typedef {object} Events
 * @property {{view: View, previous: View | null, snapshot: boolean}} view
 * @property {Status} status
 * @property {import("../api/types.js").Presence} presence
 * @property {ChatMessage[]} chat  may repeat messages after a reconnection
 * @property {import("../api/types.js").Point} point
 * @property {import("./outbox.js").Dropped} dropped
 * @property {null} unsent  the unsent moves changed, or turned late, without a new view
 */

/** Two heartbeats and a little. */
const SILENCE = 12_000;
const FINAL_CLOSES = [4401, 4403, 4404];
const DATABASE_AWAY = 1013;
const TOO_MANY = 4429;
const FRAME_TOO_LARGE = 1009;
/** Refusals after which a move is kept, as its position still stands. */
const PASSING = ["rate_limited", "paused"];

/**
 * Doubling from a quarter of a second to five, and spread so that a crowd does not return at once.
 * @param {number} failures
 */
function backOff(failures) {
  return Math.min(250 * 2 ** failures, 5000) * (0.5 + Math.random());
}

export class TableConnection extends EventTarget {
  /** Set by the first "view" event. */
  view = /** @type {View} */ (/** @type {unknown} */ (null));
  version = -1;
  /** @type {string | null} */
  me = null;
  /** @type {Status} */
  status = "connecting";
  /** Why the server turned this page away, once `status` is "closed": a refusal, or "left". */
  closeReason = "";
  /** @type {import("../api/types.js").Presence} */
  presence = { online: [], spectators: [], spectator_count: 0 };
  unsent = new Unsent(() => this.#emit("unsent", null));

  /** The guest's, from the first snapshot on. @type {import("./outbox.js").Outbox | undefined} */
  #outbox;
  #outboxLife = new AbortController();
  /** @type {WebSocket | null} */
  #socket = null;
  /** Whether this socket has had its snapshot. */
  #ready = false;
  /**
   * One command travels at a time, so that a retry can never be overtaken.
   * @type {import("./outbox.js").Entry | null}
   */
  #inFlight = null;
  #failures = 0;
  #heardAt = 0;
  #timer = 0;
  #retryTimer = 0;
  #clock = { server: Date.now(), local: performance.now() };

  /** @param {string} id  the table's */
  constructor(id) {
    super();
    this.id = id;
    addEventListener("online", () => this.#wake());
    // A frozen page, or one kept for Back, would keep its socket, and its player would seem here.
    addEventListener("pagehide", () => this.#hangUp());
    document.addEventListener("freeze", () => this.#hangUp());
    addEventListener("pageshow", (event) => event.persisted && this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    this.reconnect();
  }

  /** The server's time, whatever this device's clock says. */
  now() {
    return this.#clock.server + performance.now() - this.#clock.local;
  }

  /**
   * Resolves on the ack, by which time `view` shows the command; rejects with a Refusal.
   * @param {import("../api/types.js").Command} command
   * @returns {Promise<unknown>}
   */
  send(command) {
    if (this.status === "closed") return Promise.reject(new Refusal({ code: this.closeReason }));
    return new Promise((resolve, reject) => {
      /** @param {any} answer */
      const answered = (answer) =>
        answer.type === "ack" ? resolve(answer) : reject(new Refusal(answer));
      this.#outbox?.add(command, this.view, { answered });
      this.#flush();
    });
  }

  /**
   * Queue an `act` or `undo` behind the unsent moves. If it is refused, "dropped" says so.
   * @param {import("./outbox.js").Move} command
   * @param {string} seen the `gameKey` of the position on screen
   */
  move(command, seen) {
    this.#outbox?.add(command, this.view, { seen });
    this.#flush();
  }

  /**
   * `addEventListener`, handing over the event's detail.
   * @template {keyof Events} K
   * @param {K} type
   * @param {(detail: Events[K]) => unknown} listener
   * @param {AddEventListenerOptions} [options]
   */
  on(type, listener, options) {
    const hear = (/** @type {Event} */ event) =>
      listener(/** @type {CustomEvent} */ (event).detail);
    this.addEventListener(type, hear, options);
  }

  /** Open a fresh socket now. A socket keeps its first identity, so a new guest needs this. */
  reconnect() {
    this.#hangUp();
    if (this.status === "closed") this.#setStatus("connecting");
    const origin = location.origin.replace("http", "ws");
    const socket = new WebSocket(`${origin}${root}/api/v1/tables/${this.id}/socket`);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#lost(event.code, event.reason);
    this.#socket = socket;
    this.#expectNews(SILENCE);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    clearTimeout(this.#retryTimer);
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = this.#inFlight = null;
    this.#ready = false;
  }

  /** @param {number} within */
  #expectNews(within) {
    clearTimeout(this.#timer);
    this.#heardAt = Date.now();
    this.#timer = setTimeout(() => this.#lost(), within);
  }

  /** Timers stand still while a phone sleeps, so on waking ask the wall clock. */
  #wake() {
    if (this.status === "closed") return;
    if (this.#socket && Math.abs(Date.now() - this.#heardAt) < SILENCE / 2) return;
    if (this.status === "online") this.#setStatus("reconnecting");
    this.reconnect();
  }

  #lost(code = 0, reason = "") {
    if (code === FRAME_TOO_LARGE && this.#inFlight) {
      this.#outbox?.settle(this.#inFlight.command.id, { type: "refused", code: "too_large" });
    }
    // Without spectators, giving up one's last seat closes the socket ahead of the ack.
    const sent = this.#inFlight?.command;
    const left = reason === "spectators_off" && sent?.type === "leave";
    if (left) this.#outbox?.settle(sent.id, { type: "ack" });
    this.#hangUp();
    if (FINAL_CLOSES.includes(code)) {
      this.closeReason = left ? "left" : reason;
      for (const { command } of this.#outbox?.entries ?? []) {
        this.#outbox?.settle(command.id, { type: "refused", code: reason });
      }
      this.#flush();
      this.#setStatus("closed");
      return;
    }
    this.#setStatus(code === DATABASE_AWAY ? "waiting" : "reconnecting");
    const wait = backOff(this.#failures++) + (code === TOO_MANY ? 5000 : 0);
    this.#timer = setTimeout(() => this.reconnect(), wait);
  }

  /** @param {import("../api/types.js").ServerMessage} message */
  #receive(message) {
    this.#expectNews(SILENCE);
    switch (message.type) {
      case "snapshot":
        return this.#begin(message);
      case "patch":
        return this.#patch(message);
      case "heartbeat":
        this.#setClock(message.time);
        if (!this.#inFlight) this.#failures = 0;
        if (message.version > this.version) return this.#lost();
        this.#outbox?.adopt();
        return this.#flush(true);
      case "ack":
      case "refused":
        return this.#answered(message);
      case "presence":
        this.presence = message;
        return this.#emit("presence", message);
      case "chat":
        return this.#emit("chat", message.messages);
      case "point":
        return this.#emit("point", message);
    }
  }

  /** @param {import("../api/types.js").Schemas["Snapshot"]} snapshot */
  #begin(snapshot) {
    if (snapshot.build !== build && history.state?.reloadedFor !== snapshot.build) {
      // The server was upgraded. Old code must not read its view; the outbox survives the reload.
      history.replaceState({ ...history.state, reloadedFor: snapshot.build }, "");
      this.#hangUp();
      this.unsent.update([]);
      reloadPage();
      return;
    }
    if (this.#outbox && this.me === snapshot.guest) this.#outbox.adopt();
    else {
      this.#outboxLife.abort();
      this.#outboxLife = new AbortController();
      this.#outbox = storedOutbox(snapshot.view.id, snapshot.guest, {
        dropped: (dropped) => this.#emit("dropped", dropped),
        changed: () => this.#flush(),
        signal: this.#outboxLife.signal,
      });
    }
    this.me = snapshot.guest;
    this.#ready = true;
    this.#clock = { server: snapshot.time, local: performance.now() };
    this.#setView(snapshot.view, snapshot.version, true);
    this.#setStatus("online");
    this.#flush();
  }

  /** @param {import("../api/types.js").Schemas["Patch"]} patch */
  #patch({ version, ops }) {
    if (version <= this.version) return;
    if (version > this.version + 1) return this.#lost();
    this.#setView(applyPatch(this.view, ops), version, false);
    this.#flush();
  }

  /** @param {import("./outbox.js").Answer & {id: string | null}} answer */
  #answered(answer) {
    const sent = this.#inFlight;
    // A refusal without an id can only be about the one command that is travelling.
    if (!sent || (answer.id ?? sent.command.id) !== sent.command.id) return;
    const unavailable = answer.code === "unavailable";
    this.#setStatus(unavailable ? "waiting" : "online");
    if (unavailable || (isMove(sent) && PASSING.includes(answer.code ?? ""))) {
      const wait = backOff(this.#failures++) + 1000 * (answer.details?.seconds ?? 0);
      this.#retryTimer = setTimeout(() => this.#resume(), wait);
      return;
    }
    this.#outbox?.settle(sent.command.id, answer);
    this.#resume();
  }

  #resume() {
    this.#inFlight = null;
    this.#flush();
  }

  /** Send the next command, if the way is free. `current`: the server has just confirmed the view. */
  #flush(current = false) {
    if (this.#ready && !this.#inFlight) {
      this.#inFlight = this.#outbox?.next(this.view, current) ?? null;
      if (this.#inFlight) this.#socket?.send(JSON.stringify(this.#inFlight.command));
    }
    if (this.#countUnsent()) this.#emit("unsent", null);
  }

  #countUnsent() {
    return this.unsent.update(this.#outbox?.unsent(this.view) ?? []);
  }

  /**
   * A message may be late and a server's clock slow, so a reading takes only a little back.
   * @param {number} time
   */
  #setClock(time) {
    this.#clock = { server: Math.max(time, this.now() - 100), local: performance.now() };
  }

  /**
   * @param {View} view
   * @param {number} version
   * @param {boolean} snapshot
   */
  #setView(view, version, snapshot) {
    const previous = this.view;
    this.view = view;
    this.version = version;
    this.#countUnsent();
    this.#emit("view", { view, previous, snapshot });
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.#emit("status", status);
  }

  /**
   * @template {keyof Events} K
   * @param {K} type
   * @param {Events[K]} detail
   */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
