// Playing a costly turn again, and hearing how the new one compares.

import { api } from "../api/http.js";
import { h } from "../browser/dom.js";
import { closeOnBack } from "../browser/history.js";
import { LocalTable } from "../game/local-table.js";
import { actionButton, dropButton, message } from "../game/parts.js";
import { endsTurn } from "../game/words.js";
import { t } from "../i18n/translate.js";
import { announce } from "../ui/announce.js";
import { toastRefusal } from "../ui/toast.js";
import { sameOutcome } from "./difference.js";
import { whenText, wholePoints, whyText } from "./words.js";

/** @typedef {import("../api/types.js").Schemas["Mistake"]} Mistake */
/** @typedef {import("../game/types.js").Scene} Scene */
/** @typedef {import("../rules/types.js").State} State */

/** Smaller differences are within the expert's own error. */
const CLOSE = 0.5;

/** @param {State["log"]} log */
const actionsOf = (log) => log.flatMap(({ actions }) => actions);

export class Retry extends LocalTable {
  #live;
  #start;
  #mistake;
  #leave;
  /** A headline and its lines, once the turn has been ended. @type {string[] | null} */
  #verdict = null;

  /**
   * @param {import("../game/types.js").LiveScreen} live
   * @param {State} start
   * @param {Mistake} mistake
   * @param {() => unknown} leave
   */
  constructor(live, start, mistake, leave) {
    super(start, () => live.frame().seats, [mistake.seat]);
    this.onChange(() => live.surface.update());
    this.#live = live;
    this.#start = start;
    this.#mistake = mistake;
    this.#leave = leave;
    // Two entries, so that the review finds one left: browsers skip one that is added after Back.
    const shown = live.surface.whileShowing(this);
    closeOnBack(() => {}, shown);
    closeOnBack(leave, shown);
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
    this.#say([t("retry.thinking")]);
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

  /** @param {Scene} scene */
  notice({ ahead }) {
    if (ahead) return null;
    if (this.#verdict) return message(this.#verdict[0], ...this.#verdict.slice(1));
    const { game } = this.#start;
    return [
      message(
        t("retry.title", { when: whenText(game) }),
        t(game.phase === "setup" ? "retry.place" : "retry.play"),
      ),
      dropButton(this.#leave, t("retry.back"), "stop"),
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
      actionButton("back-to-review", this.#leave, primary, t("retry.back")),
    );
  }

  /** @param {import("../game/types.js").Shortcut} shortcut */
  key({ key }) {
    return key === "Escape" ? this.#leave : undefined;
  }

  /** @param {string[] | null} verdict */
  #say(verdict) {
    this.#verdict = verdict;
    if (this.#live.surface.source !== this) return;
    this.#live.surface.update();
    if (verdict) announce(verdict.join(". "));
  }

  /** @param {string[]} turn */
  async #judge(turn) {
    const { game, log } = this.#start;
    const { played, better, points_lost: before } = this.#mistake;
    if (sameOutcome(game, turn, better)) return [t("retry.found"), whyText(game, turn, played)];
    const same = sameOutcome(game, turn, played);
    const path = /** @type {const} */ (`/tables/${this.#live.table.id}/assessment`);
    const { best, points_lost: lost } = same
      ? { best: better, points_lost: before }
      : await api("POST", path, { actions: actionsOf(log), turn });
    if (lost < CLOSE) return [t("retry.as_good"), whyText(game, turn, played)];
    const [now, then] = [wholePoints(lost), wholePoints(before)];
    const close = now === then || Math.abs(lost - before) < CLOSE;
    const kind = same ? "same" : close ? "close" : lost < before ? "better" : "worse";
    const behind = t("retry.behind", { count: now });
    return [t(`retry.${kind}`), `${behind} ${whyText(game, best, turn)}`];
  }
}
