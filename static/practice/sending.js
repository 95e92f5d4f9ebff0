// Bringing what was practised to the player's record, once the server answers.

import { api, isRefusal, PASSING } from "../api/http.js";
import { recall } from "../browser/storage.js";
import { becomeGuest, currentGuest } from "../guests/guest.js";
import { t } from "../i18n/translate.js";
import { changeUnsent, heard, keep, unsent } from "./kept.js";

/** @typedef {import("./kept.js").Unsent} Unsent */

/** A refusal that will not pass, such as of a puzzle that is gone, ends the matter too. */
function unlessFinal(/** @type {unknown} */ error) {
  if (!isRefusal(error) || isRefusal(error, ...PASSING, "no_guest")) throw error;
}

/** The table that a practice game has become, if it was the last to be sent. @param {string} id */
export function tableOf(id) {
  const sent = recall("practice.sent", { id: "", table: "" });
  return sent.id === id ? sent.table : "";
}

/** It stays in this browser until the server has it. @param {Unsent["games"][0]} game */
export async function sendGame(game) {
  const table = await api("POST", "/me/practice-games", game);
  keep("sent", { id: game.id, table: table.id });
  changeUnsent("games", (games) => games.filter(({ id }) => id !== game.id));
  return table;
}

async function sendAll() {
  const { solves, games, found } = unsent();
  // A game makes a guest, as Play a bot does. Puzzles wait until there is one.
  const guest = await (games.length > 0 ? becomeGuest("", t("guest.unnamed")) : currentGuest());
  if (!guest) return;
  for (const { puzzle, actions, ...result } of solves) {
    await api("PUT", `/me/puzzles/${puzzle}`, { actions, ...result }).catch(unlessFinal);
    keep("heard", { ...heard(), solves: [...heard().solves, { puzzle, ...result }] });
    changeUnsent("solves", (all) => all.filter((each) => each.puzzle !== puzzle));
  }
  for (const { table, ply } of found) {
    await api("PUT", `/me/costly-turns/${table}/${ply}`).catch(unlessFinal);
    changeUnsent("found", (all) => all.filter((each) => each.table !== table || each.ply !== ply));
  }
  for (const game of games) await sendGame(game).catch(unlessFinal);
}

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/**
 * One at a time, also among tabs where the browser has locks: two must not each make a guest.
 * @type {(work: () => Promise<void>) => Promise<void>}
 */
function inTurn(work) {
  const done = latest.then(() => navigator.locks?.request("practice", work) ?? work());
  latest = done.catch(() => {});
  return done;
}

/** Rejects if the server is away. */
export const sendPractice = () => inTurn(sendAll);

/** Sends, and then asks what this player has done on all their devices. */
export const exchange = () =>
  inTurn(async () => {
    await sendAll();
    const [{ time, solves }, { games }] = await Promise.all([
      api("GET", "/me/puzzles"),
      api("GET", "/me/costly-turns"),
    ]);
    keep("heard", { ahead: time - Date.now(), solves, costly: games });
  });
