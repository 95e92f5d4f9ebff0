/** Fetching a packed file after the page has started, over a network that may fail. */

import { askBuild, meetBuild } from "./contact.js";
import { keepTrying } from "./retry.js";
import { fileUrl, language } from "./site.js";

/** @type {<T>(name: string, load: (url: string) => Promise<T>) => Promise<T>} */
function fetchPacked(name, load) {
  let failures = 0;
  return keepTrying(async () => {
    try {
      // A browser remembers a failed import by its address.
      return await load(fileUrl(`packed/${name}${failures ? `?${failures}` : ""}`));
    } catch (error) {
      console.warn(error);
      failures++;
      // An upgraded server has none of this build's files.
      askBuild().then(meetBuild, () => {});
      throw error;
    }
  });
}

/** @type {(name: string) => Promise<any>} */
export const importPacked = (name) => fetchPacked(`${name}.js`, (url) => import(url));

/** @type {Promise<unknown> | undefined} */
let styled;

/** @param {string} href */
function addStyles(href) {
  styled ??= new Promise((onload, reject) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload });
    link.onerror = (error) => {
      link.remove();
      styled = undefined;
      reject(error);
    };
    document.head.append(link);
  });
  return styled;
}

const LATER_MODULES = ["later", `later_${language}`];

/** Nobody has asked for it yet, so a failure is no news. */
export const prefetch = () =>
  Promise.allSettled([
    ...LATER_MODULES.map((name) => import(fileUrl(`packed/${name}.js`))),
    addStyles(fileUrl("packed/later.css")),
  ]);

/** @type {Promise<typeof import("../later.js")> | undefined} */
let rest;

/** What static/later.js lists, with its messages and styles: `(await later()).openRules()`. */
export function later() {
  rest ??= Promise.all([
    ...LATER_MODULES.map(importPacked),
    fetchPacked("later.css", addStyles),
  ]).then(([code, messages]) => {
    code.addMessages(messages.default);
    return code;
  });
  return rest;
}
