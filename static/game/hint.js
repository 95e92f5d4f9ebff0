// A bot's turn, drawn on the forest, with its reasons.

import { api } from "../api/http.js";
import { t, useMessages } from "../i18n/translate.js";
import { parse } from "../rules/legality.js";
import { announce } from "../ui/announce.js";
import { toastRefusal } from "../ui/toast.js";
import { actionButton, message } from "./parts.js";
import { turnOverlay } from "./picture.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("../api/types.js").Schemas["Reason"]} Reason */

await useMessages("hint");

const KNOWN = [
  "setup_income",
  "collect",
  "more_light",
  "shade_rivals",
  "avoid_waste",
  "ready_to_collect",
  "toward_token",
  "claim_space",
  "buy_ahead",
  "save_light",
  "nothing_to_do",
  "final_light",
  "tie_break",
];

/** @param {Reason} reason */
function reasonText({ code, message, details }) {
  if (!KNOWN.includes(code)) return message;
  const piece = details.piece ? t(`piece.a.${details.piece}`) : "";
  return t(`hint.${code}`, { ...details, piece, count: details.rounds ?? details.leaves ?? 0 });
}

/** A turn as advice: "buy a seed, plant c3 from b2". */
export function advice(/** @type {string[]} */ actions) {
  const steps = actions.length > 1 ? actions.filter((action) => action !== "end") : actions;
  return steps
    .map(parse)
    .map(({ verb, space, from, piece }) =>
      t(`hint.do.${verb}`, { space, from, piece: piece && t(`piece.a.${piece}`) }),
    )
    .join(", ");
}

/** @param {import("./types.js").LiveScreen} live */
export const createPanel = ({ table, surface }) => new Hint(table.connection, surface);

class Hint {
  /** @type {{start: Scene["log"], actions: string[], reasons: Reason[]} | null} */
  #given = null;
  #thinking = false;
  #connection;
  #surface;

  /**
   * @param {import("../net/connection.js").TableConnection} connection
   * @param {import("./surface.js").Surface} surface
   */
  constructor(connection, surface) {
    this.#connection = connection;
    this.#surface = surface;
  }

  get #allowed() {
    return this.#connection.view.options.hints;
  }

  /** Ask for a hint, or put away the one that shows. */
  async open() {
    if (this.#thinking) return;
    const showing = this.#surface.scene && this.#rest(this.#surface.scene);
    this.#given = null;
    this.#thinking = !showing;
    this.#surface.look(0);
    this.#surface.select(null);
    if (showing) return;
    const hint = await api("GET", `/tables/${this.#connection.id}/hint`).catch(toastRefusal);
    const { step, log } = this.#connection.view;
    this.#thinking = false;
    if (hint?.step === step) {
      this.#given = { ...hint, start: log };
      announce(
        `${t("hint.title", { advice: advice(hint.actions) })}. ${hint.reasons.map(reasonText).join(". ")}`,
      );
    }
    this.#surface.update();
  }

  /** @param {Scene} scene */
  notice(scene) {
    if (this.#thinking && this.#allowed) return message(t("hint.thinking"));
    const rest = this.#rest(scene);
    if (!rest || !this.#given) return null;
    const { actions, reasons } = this.#given;
    // The reasons are those of the whole turn.
    const lines = rest.length === actions.length ? reasons.slice(0, 2).map(reasonText) : [];
    // The forest numbers the later steps, which would not all fit here.
    const next = rest.slice(0, rest.findIndex((action) => !action.startsWith("buy")) + 1);
    const count = rest.slice(next.length).filter((action) => action !== "end").length;
    const title = t(count ? "hint.title_more" : "hint.title", { advice: advice(next), count });
    const notice = message(title, lines.join(". "));
    notice.classList.add("advice");
    const { verb, space, from, piece } = parse(rest[0]);
    const choose = () => this.#surface.select(piece ? { piece } : { space, parent: from });
    return [notice, verb !== "end" && actionButton("follow-hint", choose, {}, t("hint.next"))];
  }

  /** @param {Scene} scene */
  overlay(scene) {
    const rest = this.#rest(scene);
    return rest && turnOverlay(scene, rest);
  }

  /** What is left of the hint, for as long as the player follows it. */
  #rest(/** @type {Scene} */ { log }) {
    if (!this.#given || !this.#allowed) return undefined;
    const { start, actions } = this.#given;
    const done = log.slice(start.length).flatMap((entry) => entry.actions);
    const followed =
      log.length >= start.length && done.every((action, index) => action === actions[index]);
    if (followed && done.length < actions.length) return actions.slice(done.length);
    this.#given = null;
    return undefined;
  }
}
