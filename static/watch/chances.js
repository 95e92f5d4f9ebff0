// Asks for the chances of winning once a turn, for as long as someone looks at them.

import { api, isRefusal } from "../api/http.js";
import { pause } from "../browser/retry.js";
import { endsTurn } from "../game/words.js";

/** Quick bots take several turns in this time, and many friends can share one address. */
const BETWEEN_REQUESTS = 1500;
const AFTER_A_FAILURE = 5000;

/**
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {() => void} changed
 */
export function followChances(connection, changed) {
  const chances = { latest: /** @type {number[] | null} */ (null), failed: false, refresh };
  let [answered, busy] = ["", false];

  /** Call this whenever they are drawn. */
  async function refresh() {
    const ended = connection.view.log.filter(endsTurn);
    const turn = `${ended.length} ${ended.at(-1)?.actions}`;
    if (busy || turn === answered || document.hidden) return;
    busy = true;
    try {
      chances.latest = (await api("GET", `/tables/${connection.id}/chances`)).chances;
      [answered, chances.failed] = [turn, false];
    } catch (error) {
      if (!isRefusal(error)) throw error;
      [chances.latest, chances.failed] = [null, true];
    }
    changed();
    await pause(chances.failed ? AFTER_A_FAILURE : BETWEEN_REQUESTS);
    busy = false;
    changed();
  }

  return chances;
}
