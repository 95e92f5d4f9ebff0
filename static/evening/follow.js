/** An evening's tables, asked for again while the page is seen. */

import { api, isRefusal, PASSING } from "../api/http.js";
import { pause } from "../browser/retry.js";
import { t } from "../i18n/translate.js";
import { roundsOf } from "../seats/table-summary.js";

/** @typedef {import("../api/types.js").Schemas["Evening"]} Evening */
/** @typedef {Evening["tables"][number]} Table */

const LOOK_AGAIN = 3000;

export async function pauseUntilSeen(milliseconds = LOOK_AGAIN) {
  await pause(milliseconds);
  while (document.hidden)
    await new Promise((shown) =>
      document.addEventListener("visibilitychange", shown, { once: true }),
    );
}

/** Nobody waits for these answers, so an outage is only waited out. @param {unknown} error */
export function unlessPassing(error) {
  if (!isRefusal(error, ...PASSING)) throw error;
  return null;
}

/**
 * Until it has ended.
 * @param {string} id
 * @param {(evening: Evening) => unknown} show
 */
export async function followEvening(id, show) {
  for (;;) {
    const evening = await api("GET", `/evenings/${id}`).catch(unlessPassing);
    if (evening) show(evening);
    if (evening?.ended) return;
    await pauseUntilSeen();
  }
}

/** The seats, the leader first, each with its score where that may be seen. @param {Table} table */
export function placings({ seats, results, forest }) {
  const rows = seats.map((_, seat) => {
    const result = results.find((row) => row.seat === seat);
    const score = result ? result.score : (forest?.scores[seat] ?? null);
    return { seat, score, won: result?.won, rank: result ? (result.place ?? 0) : -(score ?? 0) };
  });
  return rows.sort((a, b) => a.rank - b.rank);
}

/** @param {Table} table */
export function stateText({ status, paused, round, options }) {
  if (status !== "playing") return t(`evening.${status}`);
  if (paused) return t("evening.paused");
  return t("evening.round", { round: round || 1, rounds: roundsOf(options.rules) });
}
