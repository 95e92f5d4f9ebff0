/** A table's chat. */

import { api } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { later } from "../browser/later.js";
import { recall, remember } from "../browser/storage.js";
import { ensureGuest } from "../guests/ensure-guest.js";
import { locale, t } from "../i18n/translate.js";
import { seatLabel } from "../seats/names.js";
import { isSeated, mySeats } from "../seats/roles.js";
import { identify, speakerLabel } from "../seats/speaker.js";
import { announce } from "../ui/announce.js";
import { button, select, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { iconButton } from "../ui/icons.js";
import { sendCommand } from "../ui/table-binding.js";
import { toastRefusal } from "../ui/toast.js";
import { Draft } from "./draft.js";
import { PHRASES, phraseButton, shownWords, wordsOf } from "./phrases.js";

/** @typedef {import("../api/types.js").ChatMessage} ChatMessage */
/** @typedef {import("./phrases.js").Phrase} Phrase */

/** How many messages the server sends at once. */
const PAGE = 50;
const TABLES_REMEMBERED = 50;
const PHRASES_REMEMBERED = 200;
/** A phrase that is older when it comes, as to a tab that was frozen, only joins the others. */
const FRESH = 30_000;

/** The messages and how far they have been read. Fires "change". */
export class Chat extends EventTarget {
  /** @type {ChatMessage[]} */
  messages = [];
  /** A seat's id. */
  chosenWriter = 0;
  /** @type {Set<HTMLElement>} */
  panelsInSight = new Set();
  /** The number of the first message, once that is known. */
  #oldest = 1;
  /** Whether the server has said what its chat holds, since the last snapshot. */
  #greeted = false;

  /** @param {import("../net/connection.js").TableConnection} connection */
  constructor(connection) {
    super();
    this.connection = connection;
    this.draft = new Draft(connection);
    connection.on("chat", (messages) => this.#hear(messages.map(worded)));
    connection.on("view", ({ snapshot }) => {
      if (snapshot) this.#greeted = false;
    });
    // Presence follows the chat, of which an empty one sends nothing.
    connection.on("presence", () => this.#greeted || this.#hear([]));
    document.addEventListener("visibilitychange", () => this.changed());
  }

  get hasOlder() {
    return this.messages.length >= PAGE && this.messages[0].number > this.#oldest;
  }

  get unread() {
    const { id, me } = this.connection;
    const marks = readMarks();
    // A restore gives numbers out again, to later lines.
    const [, read = 0, until = Infinity] = marks.find(([table]) => table === id) ?? [];
    // A line that came along to a rematch has a new number and no seat, but its old time.
    const carried = this.messages.filter(({ seat_id }) => seat_id === null).map(({ time }) => time);
    const elsewhere = marks.filter(([table]) => table !== id).map((mark) => mark[2]);
    const before = Math.max(...carried.filter((time) => elsewhere.includes(time)));
    const seen = seenPhrases();
    return this.messages
      .filter(
        ({ number, time, guest, seat_id }) =>
          guest !== me && (number > read || time > until) && (seat_id !== null || time > before),
      )
      .filter((message) => !seen.includes(phraseKey(message)));
  }

  get muted() {
    const { view, me } = this.connection;
    const { guests, spectators } = view.muted;
    return guests.includes(me ?? "") || (spectators && !isSeated(this.connection));
  }

  /** @param {ChatMessage} message */
  nameOf(message) {
    return speakerLabel(this.connection, message);
  }

  /** Who at a shared screen is writing: whoever was chosen, or else the guest in person. */
  get writer() {
    const seats = mySeats(this.connection);
    const playing = seats.filter(({ bot }) => !bot);
    return (
      seats.find(({ id }) => id === this.chosenWriter) ??
      playing.find(({ own }) => own) ??
      playing.at(0) ??
      seats.find(({ own }) => own)
    );
  }

  /** True if it went through. @param {{text: string} | {phrase: Phrase}} words */
  say(words) {
    return sendCommand(this.connection, { type: "chat", ...words, seat_id: this.writer?.id });
  }

  async loadOlder() {
    const { messages } = await api(
      "GET",
      `/tables/${this.connection.id}/chat?before=${this.messages[0].number}`,
    );
    this.messages = [...messages.filter(isBefore(this.messages[0])).map(worded), ...this.messages];
    if (messages.length < PAGE) this.#oldest = this.messages[0]?.number;
    this.changed();
  }

  changed() {
    const { id } = this.connection;
    const last = this.messages.at(-1);
    if (last && this.panelsInSight.size > 0 && !document.hidden) {
      const mark = [id, last.number, Math.max(...this.messages.map(({ time }) => time))];
      const others = readMarks().filter(([table]) => table !== id);
      remember("chat.read", [mark, ...others].slice(0, TABLES_REMEMBERED));
    }
    this.dispatchEvent(new Event("change"));
  }

  /**
   * These are the server's latest, so whatever is here from their first number on gives way. After
   * a restore, that is more than comes back.
   * @param {ChatMessage[]} messages
   */
  #hear(messages) {
    const [first] = messages;
    const known = this.messages.some(
      ({ number, time }) => number === first?.number && time === first.time,
    );
    // What is here may not lead up to them.
    const earlier = this.#greeted || known ? this.messages : [];
    const live = this.#greeted && !known;
    this.#greeted = true;
    this.messages = [...earlier.filter(isBefore(first)), ...messages];
    if (live) for (const message of messages) this.#popUp(message);
    if (messages.length === 1 && !known && this.unread.includes(first))
      announce(t("labelled", { label: this.nameOf(first), text: wordsOf(first) }));
    this.changed();
  }

  /** A phrase that was said just now, and at this table. @param {ChatMessage} message */
  async #popUp(message) {
    const { phrase, ply, time } = message;
    if (!phrase || ply === null || document.hidden || this.connection.now() - time > FRESH) return;
    remember("chat.seen", [phraseKey(message), ...seenPhrases()].slice(0, PHRASES_REMEMBERED));
    (await later()).showPhrase(this, message);
  }
}

/** @param {ChatMessage} message */
const worded = (message) => (message.deleted ? { ...message, text: t("chat.deleted") } : message);

/** @type {(line?: ChatMessage) => (message: ChatMessage) => boolean} */
const isBefore = (line) => (message) => message.number < (line?.number ?? 0);

/** @returns {[table: string, number: number, time?: number][]} */
const readMarks = () => recall("chat.read", []);

/** Those that have popped up, and so are not unread. @returns {string[]} */
const seenPhrases = () => recall("chat.seen", []);
/** Not its number, which changes at a rematch. @param {ChatMessage} message */
const phraseKey = ({ time, guest, phrase }) => `${time} ${guest} ${phrase}`;

const today = new Intl.DateTimeFormat(locale, { timeStyle: "short" });
const earlier = new Intl.DateTimeFormat(locale, { dateStyle: "short", timeStyle: "short" });

/**
 * @param {Chat["connection"]} connection
 * @param {ChatMessage} message
 */
export function chatLine(connection, message) {
  const { me } = connection;
  const { name, seat, mark, warn } = identify(connection, message);
  const recent = connection.now() - message.time < 12 * 3600_000;
  return h(
    "li",
    {
      class: `${seat?.species ?? ""} ${message.guest === me ? "mine" : ""}`,
      "data-key": message.number,
    },
    h(
      "p",
      { class: "chat-from" },
      h("b", { class: "truncate" }, name),
      mark && h("span", { class: warn ? "namesake" : "" }, mark),
      h("time", null, (recent ? today : earlier).format(message.time)),
    ),
    h("p", { dir: "auto" }, shownWords(message)),
  );
}

/** @param {Chat} chat */
function writerChoice(chat) {
  const { view } = chat.connection;
  const seats = mySeats(chat.connection);
  if (seats.length < 2) return null;
  /** @param {number} id */
  function choose(id) {
    chat.chosenWriter = id;
    chat.changed();
  }
  /** @type {[number, string][]} */
  const names = seats.map((seat) => [seat.id, seatLabel(view, view.seats.indexOf(seat))]);
  return select(names, chat.writer?.id ?? 0, choose, { "aria-label": t("chat.writer") });
}

/**
 * @param {Chat} chat
 * @param {AbortSignal} [signal]  ends the panel's life
 * @param {() => void} [onPhrase]  called as a phrase is tapped
 */
export function chatPanel(chat, signal, onPhrase) {
  const { connection, draft } = chat;
  const log = h("div", {
    class: "chat-log",
    role: "group",
    tabindex: 0,
    "aria-label": t("chat.messages"),
  });
  const input = textInput("text", {
    "aria-label": t("chat.message"),
    enterkeyhint: "send",
    value: draft.text,
    oninput: ({ target }) => draft.write(target.value),
  });
  const send = iconButton("send", t("chat.send"), () => {}, {
    type: "submit",
    // The field keeps the focus, and with it the keyboard.
    onmousedown: (event) => event.preventDefault(),
  });
  const writer = h("span", { class: "chat-writer" });
  const phrases = h("div", { class: "phrases", role: "group", "aria-label": t("chat.phrases") });
  const panel = h(
    "div",
    { class: "chat", "data-own": true },
    log,
    phrases,
    h("form", { onsubmit: say }, writer, input, send),
  );

  /** @param {SubmitEvent} event */
  async function say(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (!text || !(connection.me || (await ensureGuest(connection)))) return;
    draft.write("");
    input.focus();
    if (await chat.say({ text })) log.scrollTop = log.scrollHeight;
    else if (!draft.text) draft.write(text);
  }

  /** @param {Phrase} phrase */
  async function sayPhrase(phrase) {
    if (!(connection.me || (await ensureGuest(connection)))) return;
    onPhrase?.();
    if (await chat.say({ phrase })) log.scrollTop = log.scrollHeight;
  }

  async function showOlder() {
    const fromEnd = log.scrollHeight - log.scrollTop;
    await chat.loadOlder().catch(toastRefusal);
    log.scrollTop = log.scrollHeight - fromEnd;
  }

  function draw() {
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    render(
      log,
      chat.hasOlder && button(t("chat.older"), showOlder, { kind: "quiet" }),
      chat.messages.length > 0
        ? h(
            "ol",
            null,
            chat.messages.map((message) => chatLine(connection, message)),
          )
        : h("p", { class: "chat-empty soft" }, t("chat.empty")),
    );
    render(writer, writerChoice(chat));
    const { muted } = chat;
    render(
      phrases,
      PHRASES.map((phrase) => phraseButton(phrase, () => sayPhrase(phrase), muted)),
    );
    if (atEnd) log.scrollTop = log.scrollHeight;
    input.disabled = send.disabled = muted;
    input.placeholder = t(muted ? "chat.muted" : "chat.placeholder");
  }

  const sight = new IntersectionObserver(
    (entries) => {
      if (entries.at(-1)?.isIntersecting) chat.panelsInSight.add(panel);
      else chat.panelsInSight.delete(panel);
      chat.changed();
    },
    { threshold: 0.6 },
  );
  sight.observe(log);
  // A keyboard takes its room from the oldest lines.
  new ResizeObserver(() => log.scrollTo(0, log.scrollHeight)).observe(log);
  signal?.addEventListener("abort", () => {
    sight.disconnect();
    chat.panelsInSight.delete(panel);
  });
  chat.addEventListener("change", draw, { signal });
  connection.on(
    "view",
    ({ view, previous, snapshot }) => {
      if (snapshot || view.seats !== previous?.seats || view.muted !== previous.muted) draw();
    },
    { signal },
  );
  draw();
  return panel;
}

/** @param {Chat} chat */
function openSheet(chat) {
  const dialog = openDialog({ title: t("chat.title"), className: "chat-dialog" });
  return dialog.body.appendChild(chatPanel(chat, dialog.signal, dialog.close));
}

/**
 * Change the screen. Whoever is in the middle of a message goes on with it, in a sheet if need be.
 * @param {Chat} chat
 * @param {() => void} change
 */
export function keepWriting(chat, change) {
  const { draft } = chat;
  const { focused, writing } = draft.pause();
  change();
  draft.show();
  if (!focused || draft.resume() || !writing) return;
  openSheet(chat);
  draft.resume();
}

/** @param {Chat} chat */
export function openChat(chat) {
  let [panel] = chat.panelsInSight;
  if (!panel) {
    panel = openSheet(chat);
    // On a phone the keyboard would cover what the person came to read.
    if (matchMedia("(pointer: coarse)").matches) return;
  }
  panel.querySelector("input")?.focus();
}
