/** With several games waiting for this player, one tap in the table's bar goes to the next. */

import { api } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { goTo } from "../browser/history.js";
import { tablePath } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { icon } from "../ui/icons.js";

/** @typedef {import("../api/types.js").Summary} Summary */

const DAY = 24 * 60 * 60 * 1000;
/** A game without a clock that has lain for longer no longer counts as waiting. */
const UNTIMED_DAYS = 14;

/** Those with a deadline first, the soonest before the others, and then the longest waiting. */
const soonestFirst = (/** @type {Summary} */ one, /** @type {Summary} */ other) =>
  (one.deadline ?? Infinity) - (other.deadline ?? Infinity) || one.updated - other.updated;

/**
 * Whether a clock or another person would wait for this player there.
 * @param {Summary} table
 * @param {import("../net/connection.js").TableConnection} connection
 */
function canWait(table, connection) {
  if (table.status !== "playing") return false;
  if (table.options.pace.kind !== "untimed") return true;
  const company = table.seats.some(({ guest }) => guest && guest !== connection.me);
  return company && table.updated + UNTIMED_DAYS * DAY > connection.now();
}

/**
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {HTMLElement} place
 */
export async function showNextGame(connection, place) {
  /** The most pressing first. @type {Summary[]} */
  let games = [];
  let latest = 0;
  let leaving = false;

  /** Those after this one come first, so that tapping on leads past all of them. */
  function waiting() {
    const all = games.filter((table) => table.your_turn);
    const here = all.findIndex(({ id }) => id === connection.view.id);
    return here < 0 ? all : [...all.slice(here + 1), ...all.slice(0, here)];
  }

  /** A move that is still on its way would be left behind. */
  function leaveOnceSent() {
    const [next] = waiting();
    if (!leaving || connection.unsent.moves.length > 0) return;
    leaving = false;
    if (next) goTo(tablePath(next.id));
  }

  function leave() {
    leaving = true;
    leaveOnceSent();
  }

  async function refresh() {
    const mine = ++latest;
    // Without an answer, the button stays as it is until the next turn.
    const answer = await api("GET", "/me/tables").catch(() => null);
    if (!answer || mine !== latest) return;
    games = answer.tables.filter((table) => canWait(table, connection)).sort(soonestFirst);
    const count = waiting().length;
    const label = t("next_game.label", { count });
    const named = { type: "button", class: "next-game", "aria-label": label, title: label };
    const words = h("span", null, t("next_game.short"));
    const chip = h("span", { class: "chip gold" }, words, h("b", null, count), icon("next"));
    render(place, count > 0 && h("button", { ...named, onclick: leave }, chip));
  }

  connection.on("unsent", leaveOnceSent);
  connection.on("view", ({ view, previous }) => {
    leaveOnceSent();
    const turnPassed = view.game?.turn !== previous?.game?.turn || view.status !== previous?.status;
    // Most people play one game at a time, and their turns need no request.
    if (turnPassed && games.some(({ id }) => id !== view.id)) refresh();
  });
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  await refresh();
}
