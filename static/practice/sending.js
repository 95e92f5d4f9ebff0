// Bringing what was practised to the player's record, once the server answers.

import { api, isRefusal, PASSING, Refusal, retryLoad } from "../api/http.js";
import { contact } from "../browser/contact.js";
import { reloadPage } from "../browser/history.js";
import { pause } from "../browser/retry.js";
import { becomeGuest, currentGuest, getSite, madeUpName } from "../guests/guest.js";
import { givePassphrase } from "../guests/open-table.js";
import { t } from "../i18n/translate.js";
import { toast, toastRefusal } from "../ui/toast.js";
import { changeUnsent, heard, keep, unsent } from "./kept.js";

/** @typedef {import("./kept.js").Unsent} Unsent */

const BETWEEN_TRIES = 5000;

/** One refusal must not hold up the rest, unless they would all meet it. */
function unlessFinal(/** @type {unknown} */ error) {
  if (!isRefusal(error) || isRefusal(error, ...PASSING, "no_guest")) throw error;
}

/** A game makes a guest, as Play a bot does. */
const someGuest = () => becomeGuest("", madeUpName());

/** It stays in this browser until the server has it. @param {Unsent["games"][0]} game */
async function sendGame(game) {
  const done = () => changeUnsent("games", (games) => games.filter(({ id }) => id !== game.id));
  const table = await api("POST", "/me/practice-games", game).catch((error) => {
    // Another tab has sent it, with another ending.
    if (isRefusal(error, "key_reused")) done();
    throw error;
  });
  done();
  return table.id;
}

/**
 * The table that a game has become, or becomes now. Empty if it was not sent, and the person knows why.
 * @param {Unsent["games"][0]} game
 */
export async function sendNow(game) {
  let table = "";
  async function send() {
    await someGuest();
    table = await sendGame(game);
  }
  try {
    if (contact.away) throw new Refusal({ code: "offline" });
    await inTurn(send).catch(async (error) => {
      if (!isRefusal(error, "passphrase_required")) throw error;
      if (await givePassphrase()) await inTurn(send);
    });
  } catch (error) {
    if (isRefusal(error, "offline")) toast(t("practice.game.waits"));
    else toastRefusal(error);
  }
  return table;
}

async function sendAll() {
  const { solves, games, found } = unsent();
  // Puzzles wait until there is a guest.
  const guest = await (games.length > 0 ? someGuest() : currentGuest());
  if (!guest) return;
  for (const { puzzle, actions, ...result } of solves) {
    await api("PUT", `/me/puzzles/${puzzle}`, { actions, ...result }).catch(unlessFinal);
    keep("heard", { ...heard(), solves: [...heard().solves, { puzzle, ...result }] });
    changeUnsent("solves", (all) =>
      all.filter((each) => each.puzzle !== puzzle || each.solved_at !== result.solved_at),
    );
  }
  for (const { table, ply } of found) {
    await api("PUT", `/me/costly-turns/${table}/${String(ply)}`).catch(unlessFinal);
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
  const done = latest.then(async () => {
    await (navigator.locks?.request("practice", work) ?? work());
  });
  latest = done.catch(() => {});
  return done;
}

/** Sends, and then asks what this player has done on all their devices. */
async function exchange() {
  await sendAll();
  const [{ time, solves }, { games }] = await Promise.all([
    api("GET", "/me/puzzles"),
    api("GET", "/me/costly-turns"),
  ]);
  keep("heard", { ahead: time - Date.now(), solves, costly: games });
}

let wanted = false;
/** @type {Promise<void> | null} */
let exchanging = null;

async function exchangeWhileWanted() {
  while (wanted) {
    wanted = false;
    await inTurn(exchange).catch(async (error) => {
      if (!isRefusal(error)) throw error;
      if (!isRefusal(error, ...PASSING)) return;
      wanted = true;
      await pause(BETWEEN_TRIES);
    });
  }
}

/** Resolves once this browser and the server know the same, however long the server is away. */
export function keepInStep() {
  wanted = true;
  exchanging ??= exchangeWhileWanted().finally(() => {
    exchanging = null;
  });
  return exchanging;
}

/** @type {<K extends keyof Unsent>(kind: K, entry: Unsent[K][0]) => void} */
export function report(kind, entry) {
  changeUnsent(kind, (entries) => /** @type {any} */ ([...entries, entry]));
  keepInStep();
}

/** For the pages that show a player's record. */
export async function catchUpOnPractice() {
  const waiting = unsent().games.length;
  const known = (await retryLoad(getSite)).guest;
  await keepInStep();
  const count = waiting - unsent().games.length;
  if (count <= 0) return;
  // Without a guest, the home page has no list that the game could appear in.
  if (known) toast(t("practice.sent", { count }));
  else await reloadPage();
}
