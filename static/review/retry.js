// Playing a costly turn again, and hearing how the new one compares.

import { api } from "../api/http.js";
import { h } from "../browser/dom.js";
import { LocalTable } from "../game/local-table.js";
import { actionButton, dropButton, message } from "../game/parts.js";
import { endsTurn } from "../game/words.js";
import { t } from "../i18n/translate.js";
import { announce } from "../ui/announce.js";
import { toastRefusal } from "../ui/toast.js";
import { sameOutcome } from "./difference.js";
import { costlyReason, turnReason, whenText, wholePoints } from "./words.js";

/** @typedef {import("../api/types.js").Schemas["Mistake"]} Mistake */
/** @typedef {import("../game/types.js").Scene} Scene */
/** @typedef {import("../rules/types.js").State} State */

/**
 * @typedef {object} Setting
 * @property {import("../game/surface.js").Surface} surface
 * @property {() => import("../game/types.js").Frame["seats"]} seats
 * @property {string} tableId  of the game, whose expert judges a new turn
 */
/**
 * @typedef {object} Ways
 * @property {() => unknown} leave
 * @property {string} leaveLabel
 * @property {() => unknown} [onFound]  a turn was the expert's, or as good
 */
/** @typedef {{kind: string, text: string}} Verdict */

/** Smaller differences are within the expert's own error. */
const CLOSE = 0.5;

/** @param {State["log"]} log */
const actionsOf = (log) => log.flatMap(({ actions }) => actions);

/** @type {(points: number, why: string) => string} */
const behind = (points, why) =>
  `${t("retry.behind", { count: wholePoints(points) })} ${why}`.trim();

export class Retry extends LocalTable {
  #surface;
  #tableId;
  #start;
  #mistake;
  #ways;
  /** Once the turn has been ended. @type {Verdict | null} */
  #verdict = null;

  /**
   * @param {Setting} setting
   * @param {State} start  its log reaches back to the opening
   * @param {Mistake} mistake
   * @param {Ways} ways
   */
  constructor({ surface, seats, tableId }, start, mistake, ways) {
    super(start, seats, [mistake.seat]);
    this.onChange(() => surface.update());
    this.#surface = surface;
    this.#tableId = tableId;
    this.#start = start;
    this.#mistake = mistake;
    this.#ways = ways;
  }

  frame() {
    return { ...super.frame(), ...(this.#verdict && { canAct: false, canUndo: false }) };
  }

  /** @param {{actions: string[]}} offer */
  act(offer) {
    if (!endsTurn(offer)) return super.act(offer);
    const turn = [...actionsOf(this.state.log.slice(this.#start.log.length)), ...offer.actions];
    // `end` is not played, so that the forest stays as the turn left it.
    const placed = this.#start.game.phase === "setup";
    this.#say({ kind: "thinking", text: "" });
    if (placed) super.act(offer);
    const asked = this.#verdict;
    this.#judge(turn).then(
      (verdict) => this.#verdict === asked && this.#say(verdict),
      (error) => {
        toastRefusal(error);
        if (this.#verdict !== asked) return;
        if (placed) this.undo();
        this.#say(null);
      },
    );
  }

  /** @param {Scene} scene @returns {import("../game/types.js").Child} */
  notice({ ahead }) {
    if (ahead) return null;
    if (this.#verdict) return message(t(`retry.${this.#verdict.kind}`), this.#verdict.text);
    const { game } = this.#start;
    return [
      message(
        t("retry.title", { when: whenText(game) }),
        t(game.phase === "setup" ? "retry.place" : "retry.play"),
      ),
      dropButton(this.#ways.leave, this.#ways.leaveLabel, "stop"),
    ];
  }

  controls() {
    if (!this.#verdict) return null;
    const again = () => {
      while (this.state !== this.#start) this.undo();
      this.#say(null);
    };
    const primary = { class: "button primary", autofocus: true };
    return h(
      "div",
      { class: "turn-buttons retry-buttons", "data-key": "retry" },
      actionButton("again", again, {}, t("retry.again")),
      actionButton("back-to-review", this.#ways.leave, primary, this.#ways.leaveLabel),
    );
  }

  /** @param {import("../game/types.js").Shortcut} shortcut */
  key({ key }) {
    return key === "Escape" ? this.#ways.leave : undefined;
  }

  /** @param {Verdict | null} verdict */
  #say(verdict) {
    this.#verdict = verdict;
    if (verdict?.kind === "found" || verdict?.kind === "as_good") this.#ways.onFound?.();
    if (this.#surface.source !== this) return;
    this.#surface.update();
    if (verdict) announce(t(`retry.${verdict.kind}`), verdict.text);
  }

  /** @param {string[]} turn @returns {Promise<Verdict>} */
  async #judge(turn) {
    const { game, log } = this.#start;
    const { played, better, points_lost: before } = this.#mistake;
    const why = costlyReason(game, this.#mistake) ?? "";
    if (sameOutcome(game, turn, better)) return { kind: "found", text: why };
    if (sameOutcome(game, turn, played)) return { kind: "same", text: behind(before, why) };
    const path = /** @type {const} */ (`/tables/${this.#tableId}/assessment`);
    const { best, points_lost: lost } = await api("POST", path, { actions: actionsOf(log), turn });
    if (lost < CLOSE) return { kind: "as_good", text: turnReason(game, turn, played) };
    const close = wholePoints(lost) === wholePoints(before) || Math.abs(lost - before) < CLOSE;
    const kind = close ? "close" : lost < before ? "better" : "worse";
    return { kind, text: behind(lost, turnReason(game, best, turn)) };
  }
}
