/** This browser's guest, and the site's settings. */

import { api, Refusal } from "../api/http.js";
import { recall, remember } from "../browser/storage.js";
import { t } from "../i18n/translate.js";
import { textInput } from "../ui/controls.js";
import { field } from "../ui/forms.js";

/** @typedef {import("../api/types.js").Guest} Guest */
/** @typedef {import("../api/types.js").Site} Site */

/** @type {Promise<Site> | null} */
let site = null;

/** The site's settings and this browser's guest, fetched once unless that fails. */
export function getSite() {
  site ??= api("GET", "/site").catch((error) => {
    site = null;
    throw error;
  });
  return site;
}

/** Asks afresh, since another tab may have made a guest, who must not be overwritten. */
export async function currentGuest() {
  site = null;
  return (await getSite()).guest;
}

/**
 * Create a guest with this name, or rename the existing one.
 * @param {string} typed
 * @param {string} [fallback]  for a new guest who typed nothing
 * @returns {Promise<Guest>}
 */
export async function becomeGuest(typed, fallback = "") {
  const guest = await currentGuest();
  const name = typed.trim() || (fallback && (guest?.name ?? fallback));
  if (!name) throw new Refusal({ code: "name_needed" });
  remember("name.typed", null, "sessionStorage");
  if (guest?.name === name) return guest;
  const named = await (guest ? api("PATCH", "/me", { name }) : api("POST", "/guests", { name }));
  site = null;
  if (!keepsCookies() && !(await currentGuest())) throw new Refusal({ code: "cookies_blocked" });
  return { id: named.id, name: named.name };
}

/** For whoever plays a bot without typing a name. Once made up, it stays in its language. */
export function madeUpName() {
  const name = recall("name.made_up", "") || t("guest.unnamed");
  remember("name.made_up", name);
  return name;
}

/** The guest's own cookie is hidden from scripts, and asking the server takes a round trip. */
function keepsCookies() {
  const probe = (/** @type {number} */ seconds) =>
    Object.assign(document, { cookie: `probe=1; max-age=${seconds}` }).cookie.includes("probe=1");
  const kept = probe(5);
  probe(0);
  return kept;
}

/** A name that the page made up is not worth offering again. */
export const offeredName = (name = "") => (name === recall("name.made_up", "") ? "" : name);

/**
 * A name that is typed, but not yet used, is offered again on this tab's next pages.
 * @param {string} [name]
 * @param {import("../browser/dom.js").Attributes} [attributes]
 */
export function nameField(name = "", attributes = {}) {
  const value = recall("name.typed", "", "sessionStorage") || offeredName(name);
  const hints = { autocomplete: "nickname", autocapitalize: "words", enterkeyhint: "go" };
  const input = textInput("name", { value, ...hints, ...attributes });
  input.addEventListener("input", () => remember("name.typed", input.value, "sessionStorage"));
  return field(t("guest.name"), input);
}
