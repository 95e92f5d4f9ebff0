/** What someone typed or pasted: one of our links, a recovery key or an invite code. */

/**
 * @typedef {{path: string} | {secret: string, table?: string} | {key: string} | {invite: string}} Entry
 */

const MAX_TEXT = 10_000;
const MAX_READINGS = 3;
const ALPHABET = /^[ACDEFHJKMNPRTWXY3479]+$/i;
const INVITE_LENGTH = 8;
const KEY_LENGTH = 20;

/**
 * The readings of a text, the likeliest first. Words such as "when" look like part of a code, so
 * only the server can tell some of them apart.
 * @param {string} typed
 * @returns {Entry[]}
 */
export function readEntry(typed) {
  const text = typed
    .slice(0, MAX_TEXT)
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/&amp;/g, "&")
    // Mail and chat programs wrap a link in one of their own.
    .replace(/%(2F|23|26|3A|3D)/gi, decodeURIComponent);
  const link = readLink(text);
  if (link) return [link];

  const words = text.replace(/https?:\/\/\S+/gi, " ");
  const keys = codesIn(words, KEY_LENGTH);
  const invites = codesIn(words, INVITE_LENGTH);
  // Pieces of a key look like invites, and must not be sent off as such.
  const chain = /[a-z\d]+(\p{Pd}[a-z\d]+){3,}/iu.exec(words)?.[0] ?? "";
  const spelt = isAlmostKey(chain) ? [] : invites.filter(({ dashed }) => dashed);
  const mistyped = [chain, spelt.length ? "" : words].filter(isAlmostKey).map(bare);
  const keyCodes = keys.length ? keys.map(({ code }) => code) : mistyped.slice(0, 1);
  return [
    ...keyCodes.map((key) => ({ key })),
    ...(keyCodes.length ? spelt : invites).map(({ code }) => ({ invite: code })),
  ];
}

/** A key, give or take two slips of the hand. @param {string} text */
function isAlmostKey(text) {
  const letters = [...bare(text)];
  const strays = letters.filter((letter) => !ALPHABET.test(letter)).length;
  return Math.abs(letters.length - KEY_LENGTH) + strays <= 2;
}

/** The host is ignored, so that a link to an earlier address of the site works. */
function readLink(/** @type {string} */ text) {
  const device = /(?:\/device\/?#|^\s*(?=[\w-]{43}\s*$))([\w-]{1,43})(?:&([a-z2-7]{20}))?/i.exec(
    text,
  );
  if (device) return { secret: device[1], table: device[2] };
  const invite = /\/join(?:-group)?\/([a-z\d]{4}-?[a-z\d]{4}|[a-z\d-]{1,40})/i.exec(text);
  if (invite) return { invite: bare(invite[1]) };
  const table = /\/t\/([a-z2-7]{20})\/?(?:\?[\w=-]*)?(#ply=\d+)?/i.exec(text);
  if (table) return { path: `/t/${table[1].toLowerCase()}${table[2] ?? ""}` };
  const group = /\/(?:g|back)\/[a-z2-7]{20}/i.exec(text);
  if (group) return { path: group[0].toLowerCase() };
  const page = /\/\/\S+\/(rules|learn|back)\b/i.exec(text);
  return page && { path: `/${page[1].toLowerCase()}` };
}

/**
 * Each run of neighbouring words that spells a code of this length.
 * @param {string} text
 * @param {number} length
 */
function codesIn(text, length) {
  const words = [...text.matchAll(/[\p{L}\p{N}]+/gu)];
  const whole = bare(text);
  const runs = words.flatMap((first, start) => {
    let code = "";
    for (const word of words.slice(start, start + length)) {
      if (!ALPHABET.test(word[0])) break;
      code += word[0];
      if (code.length !== length) continue;
      const run = text.slice(first.index, word.index + word[0].length);
      const inFours = run.split(/[^a-z\d]+/i).every((part) => part.length % 4 === 0);
      const dashed = run.match(/\p{Pd}/gu)?.length === length / 4 - 1;
      return inFours || bare(run) === whole ? [{ code: bare(run), dashed, run }] : [];
    }
    return [];
  });
  return runs.sort((a, b) => likeness(b) - likeness(a)).slice(0, MAX_READINGS);
}

/**
 * How much a run looks like a code rather than like words.
 * @param {{run: string, dashed: boolean}} found
 */
function likeness({ run, dashed }) {
  const withDigits = run.split(/[^a-z\d]+/i).filter((part) => /\d/.test(part)).length;
  return 10 * Number(dashed) + 2 * Number(run === run.toUpperCase()) + withDigits;
}

/** @param {string} text */
const bare = (text) => text.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
