// The figures around the forest: the players' cards, the dial, the hand and the log.

import { spacesIn } from "../board/geometry.js";
import { mayMove } from "../board/motion.js";
import { afterPaint, h, keeper, render } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { hand } from "./controls.js";
import { dial } from "./dial.js";
import { moveLog } from "./log.js";
import { WIDE } from "./parts.js";
import { playerCards } from "./players.js";

/** @typedef {import("./types.js").Scene} Scene */

/**
 * @typedef {object} Handlers
 * @property {(seat: number) => void} openSeat
 * @property {(ahead: number) => void} look
 * @property {(piece: string) => void} choosePiece
 * @property {(spaces: string[]) => void} mark
 * @property {(seat: number) => Node} [seatExtras]
 */

export class Figures {
  players = h("div", { class: "players", role: "group", "aria-label": t("game.players") });
  dial = h("div", { class: "dial", role: "group", "aria-label": t("dial.name") });
  hand = h("div", { class: "hand", "data-own": true, role: "group", "aria-label": t("game.hand") });
  log = h("div", { class: "log-box", role: "region", tabindex: 0, "aria-label": t("log.title") });
  #handlers;
  #keep = keeper();
  /** @type {Scene | undefined} */
  #drawn;
  /** @type {Scene | undefined} */
  #due;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    this.log.addEventListener("pointerover", ({ target }) => {
      const line = /** @type {Element} */ (target).closest("[data-spaces]");
      handlers.mark(spacesIn(line?.getAttribute("data-spaces") ?? ""));
    });
    // A finger leaves as soon as it is lifted.
    this.log.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType !== "touch") handlers.mark([]);
    });
  }

  /**
   * The forest and the prompt answer a tap, so these wait for the next frame. Another seat's hand
   * must not show for even that long.
   * @param {Scene} scene
   */
  show(scene) {
    this.#due = scene;
    if (scene.me === this.#drawn?.me && mayMove()) afterPaint(() => this.#draw());
    else this.#draw();
  }

  #draw() {
    const [scene, before, keep] = [this.#due, this.#drawn, this.#keep];
    if (!scene || scene === before) return;
    this.#drawn = scene;
    const { openSeat, look, choosePiece, seatExtras } = this.#handlers;
    render(this.players, playerCards(scene, keep, openSeat));
    // Moving these into each fresh card would have every card laid out again.
    for (const [seat, host] of this.players.querySelectorAll(".player-extras").entries())
      render(host, seatExtras?.(seat));
    this.dial.classList.toggle("asked", scene.ahead > 0 || Boolean(scene.choice?.offer));
    render(this.dial, dial(scene, keep, look));
    render(this.hand, hand(scene, keep, choosePiece));
    const logged =
      scene.log === before?.log && scene.seats === before.seats && this.log.hasChildNodes();
    if (!WIDE.matches || !logged) render(this.log, WIDE.matches && moveLog(scene));
  }
}
