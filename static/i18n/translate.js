/**
 * The message catalogues. Choosing another language reloads the page.
 *
 * A catalogue is `messages/<language>/<area>.js`, whose default export maps keys to text with
 * `{placeholders}`, or to `{one, other}`, chosen by the value `count`. All areas are packed
 * together, so each key starts with a word of its own area.
 */

import { importPacked } from "../browser/later.js";
import { keptLanguages } from "../browser/site.js";
import { getSetting } from "../browser/storage.js";

/** @typedef {Record<string, string | number>} Values */

/** Each folder of `messages/`, with the name that its speakers know it by. */
export const LANGUAGES = { en: "English", de: "Deutsch" };

const wanted = [history.state?.language, getSetting("language"), ...navigator.languages];
const available = keptLanguages ?? Object.keys(LANGUAGES);

/** @type {string} */
export const language =
  wanted
    .map((tag) => String(tag).toLowerCase().split("-")[0])
    .find((code) => available.includes(code)) ?? available[0];

/** For dates and times: the reader's own variety of the language, such as en-GB. */
export const locale =
  navigator.languages.find((tag) => new RegExp(`^${language}-[A-Z]{2}$`).test(tag)) ?? language;

document.documentElement.lang = language;

const plurals = new Intl.PluralRules(language);
/** Asking `plurals` is slow, and every tap would ask some fifty times. @type {string[]} */
const forms = [];
const pluralOf = (/** @type {number} */ count) => (forms[count] ??= plurals.select(count));

/** @type {Record<string, string | Record<string, string>>} */
const messages = Object.create(null);

/** @param {typeof messages} more */
export const addMessages = (more) => Object.assign(messages, more);

/** Those of a first visit. The rest come with `later()`. */
export async function loadMessages() {
  addMessages((await importPacked(language)).default);
}

/**
 * @param {string} key
 * @param {Values} [values]
 * @returns {string}
 */
export function t(key, values = {}) {
  const entry = messages[key];
  if (entry === undefined) {
    console.error(`No message "${key}" in "${language}"`);
    return key;
  }
  const text =
    typeof entry === "string" ? entry : (entry[pluralOf(Number(values.count))] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (blank, name) => String(values[name] ?? blank));
}

/**
 * "Ada, Ben and Cleo".
 * @param {string[]} items
 */
export function listOf(items) {
  return new Intl.ListFormat(t("language.list_style")).format(items);
}

/**
 * A refusal in the reader's language. A message may have a variant for one of its details, such
 * as `refusal.out_of_stock.seed`. A code that this page does not know keeps the server's words.
 * @param {{code: string, message?: string, details?: Record<string, any>}} refusal
 * @returns {string}
 */
export function refusalText({ code, message, details = {} }) {
  const base = `refusal.${code}`;
  const variants = [details.piece, details.verb, details.field].map((word) => `${base}.${word}`);
  const key = [...variants, base].find((candidate) => candidate in messages);
  if (!key) return message ?? t("refusal.unknown");
  // A record's bad action carries the refusal of that action as its `reason`.
  const { reason, ...rest } = details;
  const why = reason ? refusalText({ code: reason, message: "", details: rest }) : "";
  const text = t(key, { ...details, why, message: message ?? "" });
  return message && /\{\w+\}/.test(text) ? message : text;
}
