/** Where this site lives. It may stand under a sub-path, so every address starts with `root`. */

import { goTo } from "./history.js";

export const root = document.documentElement.dataset.root ?? "";
export const build = document.documentElement.dataset.build ?? "";

/** As startup.js has chosen it. A browser that translates the page changes the attribute later. */
export const language = document.documentElement.lang;
export const languages = document.documentElement.dataset.languages?.split(" ") ?? [];

/** The languages of the offline copy, if this page was started from it. */
export const keptLanguages = document.documentElement.dataset.kept?.split(" ");

/** A table at `?screen` is only looked at, even by someone who sits there. */
export const onBigScreen = new URLSearchParams(location.search).has("screen");

/** @param {string} id */
export const tablePath = (id) => `${root}/t/${id}`;

/**
 * Resolves only after the Back button, so that a form which awaits it cannot be sent twice.
 * @param {string} id
 */
export function goToTable(id) {
  goTo(tablePath(id));
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

/** A file of this build, by its path in static/. */
export const fileUrl = (/** @type {string} */ path) => `${root}/static/${build}/${path}`;

export const logoUrl = fileUrl("images/icon.svg");

/**
 * The browser's offer to install the site, which it makes once and early.
 * @type {{offer: (Event & {prompt?: () => Promise<unknown>}) | null}}
 */
export const installation = { offer: null };
addEventListener("beforeinstallprompt", (event) => {
  installation.offer = event;
});
