// A bot's turn, drawn on the forest, with its reasons.

import { api } from "../api/http.js";
import { t } from "../i18n/translate.js";
import { parse } from "../rules/legality.js";
import { announce } from "../ui/announce.js";
import { toastRefusal } from "../ui/toast.js";
import { actionButton, dropButton, helpButton, keyFor, message } from "./parts.js";
import { turnOverlay } from "./picture.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("../api/types.js").Schemas["Reason"]} Reason */
/** @typedef {{actions: string[], reasons: string[], start: Scene["log"]}} Hint `start` is the log before it */

/** @param {Reason} reason */
function reasonText({ code, details }) {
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

/** @type {(live: import("./types.js").LiveScreen) => import("./types.js").Panel} */
export function hints(live) {
  const { connection } = live.table;

  function allowed() {
    const { options, seats } = connection.view;
    return options.hints || Boolean(seats[live.seat ?? -1]?.help?.hints);
  }

  async function ask() {
    const hint = await api("GET", `/tables/${connection.id}/hint`).catch(toastRefusal);
    const { step, log } = connection.view;
    if (hint?.step !== step) return null;
    return { actions: hint.actions, reasons: hint.reasons.map(reasonText), start: log };
  }

  return hintPanel(live.surface, ask, allowed);
}

/**
 * @param {import("./surface.js").Surface} surface
 * @param {() => Promise<Hint | null>} ask
 * @returns {import("./types.js").Panel & {toggle: () => Promise<void>}}
 */
export function hintPanel(surface, ask, allowed = () => true) {
  /** @type {Hint | null} */
  let given = null;
  let thinking = false;

  /** Ask for a hint, or put away the one that shows. */
  async function toggle() {
    if (thinking) return;
    const showing = surface.scene && restOf(surface.scene);
    given = null;
    thinking = !showing;
    surface.look(0);
    surface.select(null);
    if (showing) return;
    given = await ask();
    thinking = false;
    if (given) announce(t("hint.title", { advice: advice(given.actions) }), ...given.reasons);
    surface.update();
  }

  /** @param {Scene} scene */
  function notice(scene) {
    if (thinking && allowed()) return message(t("hint.thinking"));
    const rest = restOf(scene);
    if (!rest || !given) return null;
    const { actions, reasons } = given;
    // The reasons are those of the whole turn.
    const lines = rest.length === actions.length ? reasons.slice(0, 2) : [];
    // The forest numbers the later steps, which would not all fit here.
    const next = rest.slice(0, rest.findIndex((action) => !action.startsWith("buy")) + 1);
    const count = rest.slice(next.length).filter((action) => action !== "end").length;
    const title = t(count ? "hint.title_more" : "hint.title", { advice: advice(next), count });
    const text = message(title, lines.join(". "));
    text.classList.add("advice");
    const { verb, space, from, piece } = parse(rest[0]);
    const choose = () => surface.select(piece ? { piece } : { space, parent: from });
    return [
      text,
      dropButton(toggle, t("close")),
      verb !== "end" &&
        actionButton("follow-hint", choose, { class: "button confirm" }, t("hint.next")),
    ];
  }

  /** @param {Scene} scene */
  function overlay(scene) {
    const rest = restOf(scene);
    return rest && turnOverlay(scene, rest);
  }

  /** What is left of the hint, for as long as the player follows it. */
  function restOf(/** @type {Scene} */ { log }) {
    if (!given || !allowed()) return undefined;
    const { start, actions } = given;
    const done = log.slice(start.length).flatMap((entry) => entry.actions);
    const followed =
      log.length >= start.length && done.every((action, index) => action === actions[index]);
    if (followed && done.length < actions.length) return actions.slice(done.length);
    given = null;
    return undefined;
  }

  return {
    toggle,
    notice,
    overlay,
    buttons: ({ canAct }) => allowed() && helpButton("hint", canAct && toggle),
    key: keyFor("h", () => allowed() && surface.scene?.canAct && toggle()),
  };
}
