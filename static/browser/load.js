/**
 * Loading modules and style sheets on demand, over a network that may fail.
 *
 * A browser remembers a failed import for the life of the page, but a fetch can be repeated. So a
 * module and its imports are first fetched into the HTTP cache, and imported only then.
 */

import { keepTrying, offerReload, pause, showRetrying } from "./retry.js";
import { build, root } from "./site.js";

const STATIC = new URL("..", import.meta.url).href;
const STATIC_IMPORT = /^(?:import|export)\b(?:[^;"(]*?\bfrom)?\s*"(\.[^"]+)";/gm;
const TIMEOUT = 20_000;

/** @type {Map<string, Promise<string>>} */
const sources = new Map();
/** @type {Map<string, Promise<unknown>>} */
const modules = new Map();
let mayReload = true;

/** @returns {Promise<never>} */
const never = () => new Promise(() => {});

/** From now on, no failed load reloads the page by itself. */
export function forbidReloads() {
  mayReload = false;
}

/**
 * `load(() => import("../game/hint.js"))`. The path is read from the function's source, so it must
 * be a plain string that names its folder. Every call for a module resolves once that is here.
 * @template T
 * @param {() => Promise<T>} importer
 */
export const load = (importer) => loadPath(String(importer).split(/"(?:\.+\/)?/)[1], importer);

/**
 * `load` for a path under static/ that is worked out as the page runs.
 * @template [T=any]
 * @param {string} path
 * @param {() => Promise<T>} [importer]
 */
export function loadPath(path, importer = () => import(STATIC + path)) {
  if (!modules.has(path)) {
    const imported = download(STATIC + path, new Set()).then(() => importOrReload(importer));
    modules.set(path, imported);
  }
  return /** @type {Promise<T>} */ (modules.get(path));
}

/**
 * Import without fetching first. It is quicker, and fits while the page has nothing to lose.
 * @template T
 * @param {() => Promise<T>} importer
 */
export const importOrReload = (importer) => importer().catch(recover);

/** @param {string} href */
export function addStyleSheet(href) {
  return keepTrying(async () => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    try {
      await new Promise((onload, onerror) => {
        document.head.append(Object.assign(link, { onload, onerror }));
      });
    } catch (error) {
      link.remove();
      // Only a fetch tells a network failure from a file that is gone.
      await fetchFile(href);
      throw error;
    }
  });
}

/**
 * @param {string} url
 * @param {Set<string>} seen
 */
async function download(url, seen) {
  if (seen.has(url) || isImported(url)) return;
  seen.add(url);
  const source = sources.get(url) ?? fetchFile(url);
  sources.set(url, source);
  const imports = [...(await source).matchAll(STATIC_IMPORT)];
  await Promise.all(imports.map(([, path]) => download(new URL(path, url).href, seen)));
}

/** Whether the browser has asked for this module by itself. @param {string} url */
function isImported(url) {
  const requests = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByName(url));
  return (
    requests.some(({ initiatorType }) => initiatorType !== "fetch") ||
    [...document.querySelectorAll("link")].some(({ href }) => href === url)
  );
}

/** @param {string} url */
async function fetchFile(url) {
  const text = await keepTrying(async () => {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT) });
    // An upgraded server has none of the old build's files.
    if (response.status === 404 && (await servedBuild()) !== build) return null;
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    return response.text();
  });
  return text ?? recover();
}

/** @returns {Promise<string>} */
async function servedBuild() {
  const response = await fetch(`${root}/api/v1/site`, { signal: AbortSignal.timeout(TIMEOUT) });
  if (!response.ok) throw new Error(`/site: ${response.status}`);
  return (await response.json()).build;
}

/**
 * After an upgrade or a failed import, only a reload helps. Unsent commands survive it.
 * @param {unknown} [error]
 */
async function recover(error) {
  if (error) console.warn(error);
  if (!mayReload) {
    offerReload();
    return never();
  }
  showRetrying();
  if ((await keepTrying(servedBuild)) === build) {
    // Leaving a page also fails its imports, and a quick reload would cancel that navigation.
    // A file that fails twice running may be broken, so then wait longer.
    await pause(Date.now() - (history.state?.reloaded ?? 0) < 30_000 ? 10_000 : 2000);
  }
  history.replaceState({ ...history.state, reloaded: Date.now() }, "");
  if (mayReload) location.reload();
  else offerReload();
  return never();
}
