// The players' chat in a replay: each line at the move where it was written.

import { api, isRefusal } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { chatLine } from "../chat/chat.js";
import { shownWords, wordsOf } from "../chat/phrases.js";
import { iconAction } from "../game/parts.js";
import { t } from "../i18n/translate.js";
import { isSeated } from "../seats/roles.js";
import { speakerLabel } from "../seats/speaker.js";
import { announce } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";

/** @typedef {import("../api/types.js").ChatMessage} ChatMessage */
/** @typedef {import("../net/connection.js").TableConnection} TableConnection */

/** The most lines that the server sends at once. */
const PAGE = 500;
/** How many lines the dial's room holds. */
const IN_NOTE = 2;

/** @param {TableConnection} connection */
const played = (connection) =>
  isSeated(connection) ||
  connection.view.results.some(({ guest }) => guest && guest === connection.me);

/** @type {(table: string) => Promise<ChatMessage[]>} */
async function wholeChat(table) {
  /** @type {ChatMessage[]} */
  let lines = [];
  for (let more = true; more; ) {
    const before = lines[0] ? `&before=${lines[0].number}` : "";
    const { messages } = await api("GET", `/tables/${table}/chat?count=${PAGE}${before}`);
    lines = [...messages, ...lines];
    more = messages.length === PAGE;
  }
  return lines;
}

export class Talk {
  /** The slider's ticks, which a drag snaps to. */
  marks = h("datalist", { id: "replay-chat", "data-own": true });
  /** @type {Map<number, ChatMessage[]>} */
  #byPly = new Map();
  /** @type {ChatMessage[]} */
  #lines = [];
  #loads = 0;
  #loading = false;
  #told = "";
  #note = h("div", { class: "replay-chat" });
  #replay;
  #connection;
  #life;

  /**
   * @param {import("./replay.js").Replay} replay
   * @param {AbortSignal} signal
   */
  constructor(replay, signal) {
    const { table, surface } = replay.live;
    this.#replay = replay;
    this.#connection = table.connection;
    this.#life = signal;
    surface.element.querySelector(".dial")?.before(this.#note);
    surface.addEventListener("drawn", () => this.#drawNote(), { signal });
    signal.addEventListener("abort", () => this.#note.remove());
    table.connection.on("chat", (lines) => this.#hear(lines), { signal });
    table.connection.on(
      "view",
      ({ view, previous, snapshot }) => {
        // Lines move back with the moves that are taken back.
        if (snapshot || view.log.length < (previous?.log.length ?? 0)) this.#load();
      },
      { signal },
    );
    this.#load();
  }

  /** @param {number} ply */
  at(ply) {
    return this.#byPly.get(ply) ?? [];
  }

  tool() {
    const attributes = { class: "icon-button tool", "aria-haspopup": "dialog" };
    return (
      this.#byPly.size > 0 &&
      iconAction("talk", t("replay.chat"), () => this.#openSheet(), icon("chat"), attributes)
    );
  }

  async #load() {
    if (!played(this.#connection)) return;
    const load = ++this.#loads;
    this.#loading = true;
    // A replay needs no network, and the next snapshot asks again.
    const lines = await wholeChat(this.#connection.id).catch((error) => {
      if (!isRefusal(error)) throw error;
      return this.#lines;
    });
    if (load !== this.#loads || this.#life.aborted) return;
    this.#loading = false;
    this.#show(lines);
  }

  /** @param {ChatMessage[]} fresh */
  #hear(fresh) {
    // The answer that is on its way may lack them.
    if (this.#loading) this.#load();
    else if (played(this.#connection))
      this.#show([...this.#lines.filter(({ number }) => number < fresh[0].number), ...fresh]);
  }

  /** @param {ChatMessage[]} lines */
  #show(lines) {
    this.#lines = lines;
    this.#byPly = new Map();
    for (const line of lines)
      if (line.ply !== null) this.#byPly.set(line.ply, [...this.at(line.ply), line]);
    render(
      this.marks,
      [...this.#byPly.keys()].map((value) => h("option", { value })),
    );
    this.#replay.live.surface.update();
  }

  #drawNote() {
    const { live, ply } = this.#replay;
    const { source, scene } = live.surface;
    // A choice's prompt may need this room, and looking ahead needs the dial.
    const lines = source === this.#replay && !scene?.choice && !scene?.ahead ? this.at(ply) : [];
    const shown = lines.slice(0, IN_NOTE).map((line) => ({
      name: speakerLabel(this.#connection, line),
      line,
    }));
    const more = lines.length - shown.length;
    render(
      this.#note,
      lines.length > 0 &&
        h(
          "button",
          { type: "button", "aria-haspopup": "dialog", onclick: () => this.#openSheet() },
          h(
            "span",
            { class: "replay-said" },
            shown.map(({ name, line }) =>
              h(
                "span",
                null,
                h("b", { class: "truncate" }, name),
                " ",
                h("bdi", null, shownWords(line)),
              ),
            ),
          ),
          more > 0 && h("span", { class: "chip" }, `+${more}`),
        ),
    );
    const told = shown
      .map(({ name, line }) => t("labelled", { label: name, text: wordsOf(line) }))
      .join(" ");
    if (told && told !== this.#told) announce(told);
    this.#told = told;
  }

  #openSheet() {
    const replay = this.#replay;
    replay.show(replay.ply);
    const count = replay.history.log.length;
    const moves = [...this.#byPly].map(([ply, lines]) => {
      function go() {
        dialog.close();
        replay.show(ply);
      }
      const label = ply ? t("replay.count", { ply, count }) : t("replay.start");
      return h(
        "div",
        null,
        button(label, go, { kind: "quiet", "aria-current": ply === replay.ply }),
        h(
          "ol",
          null,
          lines.map((line) => chatLine(this.#connection, line)),
        ),
      );
    });
    const content = h("div", { class: "chat-log replay-log" }, moves);
    const dialog = openDialog({ title: t("replay.chat"), content });
    const next = [...this.#byPly.keys()].findIndex((ply) => ply >= replay.ply);
    moves.at(next)?.scrollIntoView();
  }
}
