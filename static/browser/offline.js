/**
 * Making the copy of the site that sw-offline.js answers from.
 *
 * Files are kept under their build's address. The page names its build and is stored last, so the
 * earlier copy is in use until the new one is whole.
 */

import { BUILD_HEADER, meetBuild, noteCopy } from "./contact.js";
import { pause } from "./retry.js";
import { currentRegistration, installWorker } from "./service-worker.js";
import { build, fileUrl, language, root } from "./site.js";

const PAGE = `${root}/`;
const PUZZLES = "puzzles";
const EVERY_COPY = [
  "packed/startup.js",
  "packed/main.js",
  "packed/shared.js",
  "packed/styles.css",
  "packed/later.js",
  "packed/later.css",
  "images/icon.svg",
  "images/your-turn.svg",
  PUZZLES,
];
const TIME_TO_INSTALL = 15_000;
const TIME_PER_FILE = 120_000;

/** @param {string} code */
const catalogues = (code) => [`packed/${code}.js`, `packed/later_${code}.js`];

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/**
 * Whether this build is kept whole, with these files too. It fetches only what is missing.
 * @param {string[]} [names]  as `fileUrl` takes them. Later builds' copies will have them too
 * @returns {Promise<boolean>}
 */
export function keepOffline(names = []) {
  const outcome = latest.then(() => keep(names)).catch(() => false);
  latest = outcome;
  return outcome;
}

/** @param {string[]} extras */
async function keep(extras) {
  const active = (await currentRegistration())?.active;
  const copy = await caches.open(`photosynthesis${root}`);
  const needed = [...EVERY_COPY, ...catalogues(language), ...extras];
  const keptBuild = (await copy.match(PAGE))?.headers.get(BUILD_HEADER);
  const held = await namesIn(copy, build);
  if (active && keptBuild === build && needed.every((name) => held.includes(name))) return true;

  if (!(await Promise.race([installWorker(), pause(TIME_TO_INSTALL)]))) return false;
  const inherited = keptBuild ? await namesIn(copy, keptBuild) : [];
  const missing = [...new Set([...needed, ...inherited])].filter((name) => !held.includes(name));
  // One at a time, which leaves the line free for what the person is doing.
  for (const name of missing) {
    const file = await fetchOwn(name === PUZZLES ? `${root}/api/v1/puzzles` : fileUrl(name));
    if (file.ok) await copy.put(fileUrl(name), file);
    // This build may do without a file that the last one had.
    else if (file.status !== 404) return false;
  }
  return switchOver(copy, needed);
}

/** @type {(copy: Cache, needed: string[]) => Promise<boolean>} */
async function switchOver(copy, needed) {
  const page = await fetchOwn(PAGE, { "Accept-Language": language });
  const held = await namesIn(copy, build);
  if (!(page.ok && needed.every((name) => held.includes(name)))) return false;
  const others = held.flatMap((name) => /^packed\/later_(.+)\.js$/.exec(name)?.[1] ?? []);
  const languages = [...new Set([language, ...others])].filter((code) =>
    catalogues(code).every((name) => held.includes(name)),
  );
  const text = (await page.text()).replace("<html", `<html data-kept="${languages.join(" ")}"`);
  const headers = new Headers(page.headers);
  for (const name of ["content-encoding", "content-length", "vary"]) headers.delete(name);
  await copy.put(PAGE, new Response(text, { headers }));
  for (const key of await copy.keys()) {
    const { pathname } = new URL(key.url);
    if (pathname !== PAGE && !pathname.startsWith(fileUrl(""))) await copy.delete(key);
  }
  noteCopy();
  return true;
}

/** @type {(copy: Cache, ofBuild: string) => Promise<string[]>} */
async function namesIn(copy, ofBuild) {
  const folder = `${location.origin}${root}/static/${ofBuild}/`;
  return (await copy.keys()).flatMap(({ url }) =>
    url.startsWith(folder) ? url.slice(folder.length) : [],
  );
}

/**
 * Rejects unless the server itself answers, with this build.
 * @type {(url: string, headers?: Record<string, string>) => Promise<Response>}
 */
async function fetchOwn(url, headers) {
  const ask = (/** @type {RequestCache} */ cache) =>
    fetch(url, { cache, headers, signal: AbortSignal.timeout(TIME_PER_FILE) });
  let answer = await ask("default");
  // The browser's own cache may hold a tunnel's page, or an earlier build's puzzles.
  if (answer.headers.get(BUILD_HEADER) !== build) answer = await ask("reload");
  const theirs = answer.headers.get(BUILD_HEADER);
  if (theirs === build) return answer;
  meetBuild(theirs);
  throw new Error(`${url} is not of this build`);
}
