import { goTo } from "../browser/history.js";
import { root } from "../browser/site.js";

/** @param {string} id */
export const groupPath = (id) => `${root}/g/${id}`;

/** @type {(id: string, guest: string) => string} */
export const memberPath = (id, guest) => `${groupPath(id)}/members/${guest}`;

/** @type {(id: string, number: number) => string} */
export const seasonPath = (id, number) => `${groupPath(id)}/seasons/${number}`;

/** @param {string} id  the evening's */
export const eveningPath = (id) => `${root}/evening/${id}`;

/**
 * Resolves only after the Back button, so that a form which awaits it cannot be sent twice.
 * @param {string} id
 */
export function goToGroup(id) {
  goTo(groupPath(id));
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}
