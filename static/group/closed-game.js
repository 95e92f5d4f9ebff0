/** What a member sees of a finished game that took no spectators: its result, and the way back. */

import { api, isRefusal, retryLoad } from "../api/http.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { showNotice } from "../layout/notice.js";
import { sitePage } from "../layout/site-page.js";
import { finishers } from "../seats/results.js";
import { groupLink } from "./at-table.js";
import { gameNotes } from "./history.js";

/**
 * False if it is no such game.
 * @param {HTMLElement} body
 * @param {string} id  the table's
 */
export async function showGroupsGame(body, id) {
  try {
    const { group } = await retryLoad(() => api("GET", `/tables/${id}/group`));
    if (!group?.member) return false;
    const table = await retryLoad(() => api("GET", `/groups/${group.id}/games/${id}`));
    if (table.status !== "finished") return false;
    const notes = h("p", { class: "soft small" }, gameNotes(table).join(" · "));
    const [title, text] = [t("closed_game.title"), t("closed_game.text")];
    showNotice(sitePage(body), title, text, finishers(table), notes, groupLink(group));
    return true;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return false;
  }
}
