/**
 * Saying things in the reader's language. Choosing another reloads the page.
 *
 * The server makes the messages from `messages/`. Each is text with `{placeholders}`, or such a
 * text for each plural form, chosen by the value `count`.
 */

import { varietyOf } from "../browser/languages.js";
import { importPacked } from "../browser/later.js";
import { language } from "../browser/site.js";

/** @typedef {Record<string, string | number>} Values */

export const locale = varietyOf(language, navigator.languages);

const numbers = new Intl.NumberFormat(locale);

/** Four digits stand without a separator, as in a rating or a code. @param {number} number */
export const numberOf = (number) =>
  Number.isInteger(number) && number < 10_000 ? String(number) : numbers.format(number);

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
  const count = Number(values.count);
  const text =
    typeof entry === "string" ? entry : (entry[count] ?? entry[pluralOf(count)] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (blank, name) => {
    const value = values[name] ?? blank;
    return typeof value === "number" ? numberOf(value) : value;
  });
}

/**
 * "Ada, Ben and Cleo". The site's English is British.
 * @param {string[]} items
 */
export function listOf(items) {
  return new Intl.ListFormat(language === "en" ? "en-GB" : language).format(items);
}

/**
 * A refusal in the reader's language. A message may have a variant for one of its details, such
 * as `refusal.out_of_stock.seed`. The server's own `message` is English, and is never shown.
 * @param {{code: string, details?: Record<string, any>}} refusal
 * @returns {string}
 */
export function refusalText({ code, details = {} }) {
  const base = `refusal.${code}`;
  const { reason, ...rest } = details;
  const variants = [rest.piece, rest.verb, rest.field, rest.rule].map((word) => `${base}.${word}`);
  const key = [...variants, base].find((candidate) => candidate in messages) ?? "refusal.unknown";
  // A record's bad action carries the refusal of that action as its `reason`.
  return t(key, { ...rest, why: reason ? refusalText({ code: reason, details: rest }) : "" });
}
