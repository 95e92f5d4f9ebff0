// A game's screen: a table on the surface, the person who is at it, and the panels around it.

import { treeIcon } from "../art/trees.js";
import { h } from "../browser/dom.js";
import { getSetting, onSetting } from "../browser/storage.js";
import { t } from "../i18n/translate.js";
import { actionButton, message } from "./parts.js";
import { Surface } from "./surface.js";
import { alertOnTurn } from "./turn-alert.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Frame} Frame */
/** @typedef {import("./types.js").Panel} Panel */
/** @typedef {import("./types.js").Table} Table */

/** Long enough to see the last action land, and to undo it. */
const AUTO_END = 1200;
/** For so long after a timeout, a tap or key may still be meant for the turn that ran out. */
const LATE_TAP = 5000;

/** @template {Table} [T=Table] */
export class GameScreen {
  /** The seat that the person now at the screen has taken up. @type {number | null} */
  seat = null;
  /** @type {import("./types.js").PanelEntry<any>[]} */
  #entries;
  /** Each entry's panel, once it is due. @type {Panel[]} */
  #panels = [];
  /** The turn came back so soon after one ran out here that it must be taken up first. */
  #afterTimeout = false;
  #lateUntil = 0;
  #logBefore;
  #autoEnd = 0;
  /** The longest that the log has been since this person last acted; it shrinks when a move is taken back. */
  #reached = 0;

  /**
   * @param {T} table
   * @param {import("./types.js").PanelEntry<T>[]} entries
   * @param {import("./types.js").Slots} slots
   */
  constructor(table, entries, slots) {
    this.table = table;
    this.slots = slots;
    this.openedFinished = table.finished;
    this.#logBefore = table.frame().log;
    this.#entries = entries;
    /** @type {Surface} */
    this.surface = new Surface(this, slots);
    this.surface.addEventListener("drawn", () => this.#afterDrawing());
    onSetting("autoEnd", () => this.#afterDrawing());
    table.onChange(() => {
      this.#noteTimeouts();
      this.refresh();
    });
  }

  /** Start the panels that are now due, and draw. */
  refresh() {
    for (const [index, { create, when }] of this.#entries.entries())
      if (!when || when(this)) this.#panels[index] ??= create(this);
    this.surface.update();
  }

  /** @type {<A>(ask: (panel: Panel) => A) => A | undefined} */
  #first(ask) {
    for (const panel of this.#panels) {
      const answer = panel && ask(panel);
      if (answer) return answer;
    }
    return undefined;
  }

  #noteTimeouts() {
    const { own } = this.table;
    const { game, log } = this.table.frame();
    const timeouts = (/** @type {Frame["log"]} */ entries) =>
      entries.filter((each) => (each.timeout || each.planned) && own.includes(each.seat)).length;
    if (timeouts(log) > timeouts(this.#logBefore)) this.#lateUntil = performance.now() + LATE_TAP;
    this.#logBefore = log;
    const soon = this.#afterTimeout || performance.now() < this.#lateUntil;
    this.#afterTimeout = soon && own.includes(game.turn ?? -1);
  }

  /** The table's frame, for the seat that has been taken up. @returns {Frame} */
  frame() {
    const { own } = this.table;
    const frame = this.table.frame();
    if (!own.includes(this.seat ?? -1)) this.seat = frame.me;
    const takenUp = this.#awaited(frame) === null;
    return {
      ...frame,
      me: this.table.finished && own.length > 1 ? null : this.seat,
      canAct: frame.canAct && takenUp,
      canUndo: frame.canUndo && takenUp,
    };
  }

  /** @param {import("./types.js").Offer} offer */
  act(offer) {
    this.#reached = 0;
    this.table.act(offer);
  }

  undo() {
    this.table.undo();
  }

  /** @param {Scene} scene */
  endWarning({ game, position, canUndo }) {
    const ripe = position.offers.find(({ token }) => token);
    if (ripe && game.round === position.rounds)
      return t("end_warning.collect", { space: ripe.action.slice(-2), points: ripe.token ?? 0 });
    return !canUndo && position.offers.length > 1 && t("end_warning.nothing");
  }

  /** @param {Scene} scene */
  notice(scene) {
    return (
      this.#whyWaiting(scene) || (!scene.ahead && this.#first((panel) => panel.notice?.(scene)))
    );
  }

  /** @param {Scene} scene */
  #whyWaiting(scene) {
    const next = this.#awaited(scene);
    if (next !== null && next === this.seat)
      return message(t("game.timed_out"), t("game.timed_out.note"));
    if (next !== null)
      return message(t("game.pass", { name: scene.seats[next].name }), t("game.pass.note"));
    if (!scene.unsent || scene.canAct || scene.ahead) return null;
    return message(t("game.unsent"), t(scene.paused ? "game.unsent.paused" : "game.unsent.note"));
  }

  /** @param {Scene} scene */
  controls(scene) {
    const next = this.#awaited(scene);
    if (next === null) return this.#first((panel) => panel.controls?.(scene));
    const { name, species } = scene.seats[next];
    const label = next === this.seat ? t("game.timed_out.take") : t("game.pass.take", { name });
    return h(
      "div",
      { class: "hand-over", "data-key": "hand-over" },
      actionButton(
        "take-over",
        () => this.#takeOver(next),
        { class: "button gold large", autofocus: true },
        treeIcon(species),
        h("span", { class: "truncate" }, label),
      ),
      this.undoButton(scene),
    );
  }

  undoButton = (/** @type {Scene} */ scene) =>
    !this.#afterTimeout && this.#first((panel) => panel.undoButton?.(scene));
  overlay = (/** @type {Scene} */ scene) => this.#first((panel) => panel.overlay?.(scene));
  buttons = (/** @type {Scene} */ scene) => this.#first((panel) => panel.buttons?.(scene));
  seatButton = (/** @type {number} */ seat) => this.#first((panel) => panel.seatButton?.(seat));
  intercept = (/** @type {string} */ space) => this.#first((panel) => panel.intercept?.(space));
  tools = () => this.#panels.flatMap((panel) => panel.tools?.());

  /** @param {import("./types.js").Shortcut} shortcut */
  key(shortcut) {
    if (shortcut.key.toLowerCase() !== "n") return this.#first((panel) => panel.key?.(shortcut));
    const next = this.#awaited(this.frame());
    return () => next !== null && this.#takeOver(next);
  }

  /** The seat on turn, if it has yet to be taken up at this screen. */
  #awaited(/** @type {Frame} */ { game, result }) {
    const takenUp = game.turn === this.seat && !this.#afterTimeout;
    return !result && !takenUp && this.table.own.includes(game.turn ?? -1) ? game.turn : null;
  }

  /** @param {number} seat */
  #takeOver(seat) {
    this.seat = seat;
    this.#afterTimeout = false;
    this.#lateUntil = 0;
    this.surface.select(null);
  }

  #afterDrawing() {
    const { game, log, canAct, paused } = this.frame();
    const waiting = !this.table.finished && !paused && this.table.own.includes(game.turn ?? -1);
    alertOnTurn(waiting ? `${game.phase} ${game.round} ${game.turn}` : "");

    clearTimeout(this.#autoEnd);
    this.#reached = Math.max(this.#reached, log.length);
    const offers = this.surface.source === this ? this.surface.scene?.position.offers : [];
    const spent = canAct && offers?.length === 1 && offers[0].action === "end";
    if (spent && getSetting("autoEnd") && log.length === this.#reached) {
      this.#autoEnd = setTimeout(() => this.surface.endTurn(), AUTO_END);
    }
  }
}
