/** A table's channel: keeps the view current, and gets each command through exactly once. */

import { Refusal } from "../api/http.js";
import { applyPatch } from "../api/patch.js";
import { meetBuild } from "../browser/contact.js";
import { onStored, recallAll, remember } from "../browser/storage.js";
import { Channel, DATABASE_AWAY } from "./channel.js";
import { isMove, Outbox } from "./outbox.js";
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
 * @property {null} stopping  `stopsAt` has changed
 * @property {null} unsent  the unsent moves changed, or became late, without a new view
 */

const FRAME_TOO_LARGE = 1009;
/** Refusals after which a move is kept, as its position still stands. */
const PASSING = ["rate_limited", "paused"];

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

  /** The guest's, from the first snapshot on. @type {Outbox | undefined} */
  #outbox;
  #outboxLife = new AbortController();
  #channel;
  /** Whether this socket has had its snapshot. */
  #ready = false;
  /**
   * One command travels at a time, so that a retry can never be overtaken.
   * @type {import("./outbox.js").Entry | null}
   */
  #inFlight = null;
  #retryTimer = 0;
  #clock = { server: Date.now(), local: performance.now() };

  /** @param {string} id  the table's */
  constructor(id) {
    super();
    this.id = id;
    this.#channel = new Channel(`/tables/${id}/socket`, {
      heard: (message) => this.#receive(message),
      lost: (code) => this.#lost(code),
      refused: (reason) => this.#refused(reason),
      stopping: () => this.#emit("stopping", null),
      woke: () => this.status === "online" && this.#setStatus("reconnecting"),
      hungUp: () => {
        clearTimeout(this.#retryTimer);
        this.#ready = false;
      },
    });
  }

  /** The server's list comes a moment after the table, and may lack us till then. @param {string} guest */
  isOnline(guest) {
    return guest === this.me || this.presence.online.includes(guest);
  }

  get stopsAt() {
    return this.#channel.stopsAt;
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
    if (this.status === "closed") this.#setStatus("connecting");
    this.#channel.connect();
  }

  /** @param {number} [code] */
  #lost(code) {
    if (code === FRAME_TOO_LARGE && this.#inFlight) {
      this.#outbox?.settle(this.#inFlight.command.id, { type: "refused", code: "too_large" });
    }
    this.#inFlight = null;
    this.#setStatus(code === DATABASE_AWAY ? "waiting" : "reconnecting");
  }

  /** @param {string} reason */
  #refused(reason) {
    // Without spectators, giving up one's last seat closes the socket ahead of the ack.
    const sent = this.#inFlight?.command;
    const left = reason === "spectators_off" && sent?.type === "leave";
    if (left) this.#outbox?.settle(sent.id, { type: "ack" });
    this.closeReason = left ? "left" : reason;
    for (const { command } of this.#outbox?.entries ?? []) {
      this.#outbox?.settle(command.id, { type: "refused", code: reason });
    }
    this.#resume();
    this.#setStatus("closed");
  }

  /** @param {import("../api/types.js").ServerMessage} message */
  #receive(message) {
    switch (message.type) {
      case "snapshot":
        return this.#begin(message);
      case "patch":
        return this.#patch(message);
      case "heartbeat":
        this.#setClock(message.time);
        if (!this.#inFlight) this.#channel.failures = 0;
        if (message.version > this.version) return this.#channel.retry();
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
    if (meetBuild(snapshot.build)) {
      this.#channel.hangUp();
      this.unsent.update([]);
      return;
    }
    if (!this.#outbox || this.me !== snapshot.guest) this.#openOutbox(snapshot.guest);
    this.#outbox?.adopt();
    this.me = snapshot.guest;
    this.#ready = true;
    this.#inFlight = null;
    this.#clock = { server: snapshot.time, local: performance.now() };
    this.#setView(snapshot.view, snapshot.version, true);
    this.#setStatus("online");
    this.#flush();
  }

  /** It is stored, so it outlives the page and the open tabs share it. @param {string | null} guest */
  #openOutbox(guest) {
    const prefix = `outbox.${this.id}.${guest}.`;
    this.#outbox = new Outbox(
      { all: () => recallAll(prefix), put: (id, entry) => remember(prefix + id, entry) },
      (dropped) => this.#emit("dropped", dropped),
    );
    this.#outboxLife.abort();
    this.#outboxLife = new AbortController();
    const hear = (/** @type {import("./outbox.js").Entry} */ entry) => {
      this.#outbox?.hear(entry);
      this.#flush();
    };
    onStored(prefix, hear, { signal: this.#outboxLife.signal });
  }

  /** @param {import("../api/types.js").Schemas["Patch"]} patch */
  #patch({ version, ops }) {
    if (version <= this.version) return;
    if (version > this.version + 1) return this.#channel.retry();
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
      const wait = this.#channel.backOff() + 1000 * (answer.details?.seconds ?? 0);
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
      if (this.#inFlight) this.#channel.send(this.#inFlight.command);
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
