/** Choosing a language. The server does the same with Accept-Language. */

/** @param {string} tag */
const bare = (tag) => tag.toLowerCase().split("-")[0];

/**
 * The first wanted language that there is, in the wanted region or else in another.
 * @param {readonly string[]} wanted  such as "fr-CA"
 * @param {readonly string[]} available
 */
export const nearest = (wanted, available) =>
  wanted
    .map(
      (tag) =>
        available.find((code) => code.toLowerCase() === tag.toLowerCase()) ??
        [...available].sort().find((code) => bare(code) === bare(tag)),
    )
    .find(Boolean) ?? available[0];

/**
 * The reader's own variety of a language, such as en-GB or es-419, for dates and numbers.
 * @type {(language: string, wanted: readonly string[]) => string}
 */
export const varietyOf = (language, wanted) =>
  wanted.find((tag) => /^[a-z]+-([A-Z]{2}|\d{3})$/.test(tag) && bare(tag) === bare(language)) ??
  language;
