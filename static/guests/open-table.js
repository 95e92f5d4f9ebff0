/** Opening a table: once, and on a server that may want a passphrase for it. */

import { api, apiWith, isRefusal, OUTAGES } from "../api/http.js";
import { pause } from "../browser/retry.js";
import { goToTable } from "../browser/site.js";
import { recall, remember } from "../browser/storage.js";
import { t } from "../i18n/translate.js";
import { newId } from "../net/outbox.js";
import { textInput } from "../ui/controls.js";
import { field } from "../ui/forms.js";
import { promptDialog } from "../ui/prompt-dialog.js";
import { becomeGuest, madeUpName } from "./guest.js";

/** @typedef {(send: typeof api) => Promise<{id: string}>} Opening */

const RESEND_AFTER = [300, 1200];

/** Kept while the page is, so that a tap after a lost answer gets the table of the tap before. */
let key = newId();
addEventListener("pagehide", () => {
  key = newId();
});

/**
 * Make a request that opens a table, and go there. It ends early only if a passphrase is needed
 * and the person gives up.
 * @param {Opening} request  must use `send` in place of `api`
 * @param {string} [name]  as typed; without one, a new guest gets a made-up name
 */
export async function openTable(request, name = "") {
  await becomeGuest(name, madeUpName());
  return createAndGo(request, goToTable);
}

/**
 * The same for anything else that is made once, by someone who is a guest already.
 * @param {Opening} request
 * @param {(id: string) => Promise<unknown>} go
 */
export async function createAndGo(request, go) {
  const waits = [...RESEND_AFTER];
  for (;;) {
    try {
      return await go((await request(apiWith({ "Idempotency-Key": key }))).id);
    } catch (error) {
      if (isRefusal(error, "passphrase_required")) {
        if (!(await givePassphrase())) return;
      } else if (isRefusal(error, "key_reused")) key = newId();
      else if (isRefusal(error, ...OUTAGES) && waits.length > 0) await pause(waits.shift() ?? 0);
      else throw error;
    }
  }
}

/** The operator's own link ends in `#passphrase=…`. It is kept, and taken out of the address bar. */
export function keepPassphraseOfLink() {
  const passphrase = new URLSearchParams(location.hash.slice(1)).get("passphrase");
  if (!passphrase) return;
  remember("passphrase", passphrase);
  history.replaceState(history.state, "", location.pathname + location.search);
}

/** False if the person has to be asked, and gives up. */
export async function givePassphrase() {
  const passphrase = recall("passphrase", "");
  const taken = passphrase && (await api("POST", "/me/passphrase", { passphrase }).catch(ifWrong));
  remember("passphrase", null);
  return Boolean(taken) || askPassphrase();
}

/** @param {unknown} error */
function ifWrong(error) {
  if (!isRefusal(error, "wrong_passphrase", "invalid_request")) throw error;
}

function askPassphrase() {
  const input = textInput("passphrase", { type: "password", autocomplete: "current-password" });
  return promptDialog({
    title: t("passphrase.title"),
    text: t("passphrase.text"),
    fields: field(t("passphrase.label"), input),
    confirm: t("continue"),
    submit: ({ passphrase }) => api("POST", "/me/passphrase", { passphrase }),
  });
}

/**
 * Start a game against bots, and go there.
 * @param {import("../api/types.js").Level[]} bots
 * @param {string} [name]
 */
export function playBots(bots, name) {
  const table = { seats: bots.length + 1, bots, start: true };
  return openTable((send) => send("POST", "/tables", table), name);
}
