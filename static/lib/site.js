/** Where this site lives. It may stand under a sub-path, so every address starts with `root`. */

export const root = document.documentElement.dataset.root ?? "";
export const build = document.documentElement.dataset.build ?? "";

/** @param {string} id */
export const tablePath = (id) => `${root}/t/${id}`;

/** @param {string} id */
export function goToTable(id) {
  location.assign(tablePath(id));
}
